"""`bdlaw verify`: holds the whole store against its pages."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from bdlaw.ingest.parallel import workers
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.ingest.upgrade import upgrade
from bdlaw.model.act import Act
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.hints import command, crawl_command
from bdlaw.parsing.pages import parse_saved_pages
from bdlaw.store.damage import Damage, examine
from bdlaw.store.db.connection import DamagedStoreError
from bdlaw.store.derived import fulltext
from bdlaw.store.derived.packing import PackedAct
from bdlaw.store.folder import Store
from bdlaw.store.records.history import History, StoredCapture


@dataclass
class VerifyReport:
    acts: int = 0
    changed: list[int] = field(default_factory=list)  # by the upgrade, if one was due
    problems: dict[int, list[str]] = field(default_factory=dict)
    store_problems: list[str] = field(default_factory=list)  # those of no one act


def verify(store: Store, progress: Progress = no_progress) -> VerifyReport:
    """An outdated store is upgraded, once its records are known to be sound."""
    damage = examine(store.db)
    if damage.of_records:  # nothing that they say of an act can be relied on
        cure = f"Restore a copy, or save the rest with `{command('recover NEW_FOLDER')}`."
        found = [f"The store is damaged ({what}). {cure}" for what in damage.of_records]
        return VerifyReport(store_problems=found)
    report = VerifyReport()
    if store.is_outdated():
        report.changed, damage = upgrade(store).changed, Damage()  # its indexes are new
    report.store_problems = _index_problems(store, damage)
    act_ids = sorted({*store.captures.act_ids(), *store.queue.ids("success")})
    report.acts = len(act_ids)
    with workers(len(act_ids)) as pool:
        checks = pool.map(_problems_of, [(store.folder, act_id) for act_id in act_ids])
        for done, (act_id, problems) in enumerate(zip(act_ids, checks, strict=True), 1):
            if problems:
                report.problems[act_id] = problems
            progress(done, len(act_ids))
    return report


def _rebuilds_it() -> str:
    return f"`{command('reparse')}` rebuilds it."


def _index_problems(store: Store, damage: Damage) -> list[str]:
    if damage.of_derived:
        return [f"An index is damaged ({what}). {_rebuilds_it()}" for what in damage.of_derived]
    try:
        fulltext.check(store.db)
    except DamagedStoreError:
        return [f"The search index is damaged, so searches may miss sections. {_rebuilds_it()}"]
    except StoreError as error:
        return [f"The search index could not be checked: {error.__cause__ or error}."]
    if not store.pdf_index.agrees_with_pages():
        return [f"The index of PDFs is not what was read of them. {_rebuilds_it()}"]
    return []


def _problems_of(task: tuple[Path, int]) -> list[str]:
    folder, act_id = task
    store, problems = Store(folder, create=False), []
    try:
        with closing(store.db), store.db.snapshot():
            history = store.captures.history(act_id)
            if not history.captures:
                problems.append("it is marked as captured, and has no capture")
            for capture in history.captures:
                try:
                    problem = _difference(store, history, capture)
                except (Fault, StoreError) as error:
                    problem = _described(error)
                if problem:
                    problems.append(f"capture of {capture.captured_at[:10]}: {problem}")
            problems += _file_problems(store, act_id)
    except DamagedStoreError as error:
        problems.append(_described(error))
    return problems


def _file_problems(store: Store, act_id: int) -> Iterator[str]:
    """Of earlier versions too. A PDF that could not be read is no fault of the store."""
    versions = [file for own in store.files.versions(act_id).values() for file in own]
    stored = {file.file: file.sha256 for file in versions}
    stored |= {name: sha256 for sha256, _, name in store.captures.files(act_id).values()}
    for name, sha256 in stored.items():
        if _hash_of(store.folder / name) != sha256:
            yield f"the attachment {name} is missing or changed"
        try:
            store.pdf_texts.pages(sha256)
        except StoreError as error:
            yield _described(error)


def _described(error: Exception) -> str:
    return "it is in a damaged table" if isinstance(error, DamagedStoreError) else str(error)


def _hash_of(file: Path) -> str | None:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    except OSError:
        return None


def _difference(store: Store, history: History, capture: StoredCapture) -> str | None:
    if not (pages := store.captures.pages(capture)):
        return "its pages are missing"
    try:
        parsed = parse_saved_pages(capture.act_id, pages)
    except Fault as fault:
        if fault.reason is Reason.WRONG_ACT:
            return f"{fault}. `{command(f'captures reject {_naming(capture)}')}` sets it aside."
        raise
    if parsed.doubt and capture is history.current and not capture.verdict:
        return (  # an earlier bdlaw, with fewer checks, believed it
            f"{parsed.doubt}. `{crawl_command(f'-a acts={capture.act_id} -a refresh=1')}` fetches"
            f" it again; or use `{command(f'captures reject {_naming(capture)}')}`, or `accept`."
        )
    fresh, stored = parsed.act, store.captures.act(capture)
    if fresh != stored:
        return f"{_first_difference(stored, fresh)} is not what the pages give. {_rebuilds_it()}"
    if capture is not history.current:
        return None
    packed = PackedAct.of(stored)
    if history.emptied and store.captures.act(history.emptied).repealed:
        packed.summary.repealed = True
    table = store.index.differing_table(packed)
    if table is None:
        return None
    return f"the index of {table} is not what the pages give. {_rebuilds_it()}"


def _naming(capture: StoredCapture) -> str:
    return f"{capture.act_id} {capture.id}"


def _first_difference(stored: Act, fresh: Act) -> str:
    for ours, theirs in zip(stored.sections, fresh.sections, strict=False):
        if ours != theirs:
            return f"section {theirs.key}"
    return next(name for name in Act.__slots__ if getattr(stored, name) != getattr(fresh, name))
