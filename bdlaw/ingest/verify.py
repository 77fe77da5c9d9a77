"""`bdlaw verify`: holds the whole store against its pages, and changes nothing."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from bdlaw.ingest.parallel import workers
from bdlaw.ingest.progress import Progress, no_progress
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
from bdlaw.text.folding import squeeze


@dataclass
class VerifyReport:
    acts: int = 0
    changed: list[int] = field(default_factory=list)  # sound, and due to be parsed again
    problems: dict[int, list[str]] = field(default_factory=dict)
    store_problems: list[str] = field(default_factory=list)  # those of no one act


def verify(store: Store, progress: Progress = no_progress) -> VerifyReport:
    damage = examine(store.db)
    if damage.of_records:  # nothing that they say of an act can be relied on
        cure = f"Restore a copy, or save the rest with `{command('recover NEW_FOLDER')}`."
        found = [f"The store is damaged ({what}). {cure}" for what in damage.of_records]
        return VerifyReport(store_problems=found)
    report = VerifyReport(store_problems=_index_problems(store, damage))
    outdated = store.is_outdated()
    act_ids = sorted({*store.captures.act_ids(), *store.queue.ids("success")})
    report.acts = len(act_ids)
    with workers(len(act_ids)) as pool:
        checks = pool.map(_check_act, [(store.folder, act_id, outdated) for act_id in act_ids])
        for done, check in enumerate(checks, 1):
            if check.problems:
                report.problems[check.act_id] = check.problems
            elif check.reads_differently:
                report.changed.append(check.act_id)
            progress(done, len(act_ids))
    return report


def _rebuilds_it() -> str:
    return f"`{command('reparse')}` rebuilds it."


def _index_problems(store: Store, damage: Damage) -> list[str]:
    if damage.of_derived:
        return [f"An index is damaged ({what}). {_rebuilds_it()}" for what in damage.of_derived]
    try:
        fulltext.check(store.db, against_sections=not store.is_outdated())
    except DamagedStoreError:
        return [f"The search index is damaged, so searches may miss sections. {_rebuilds_it()}"]
    except StoreError as error:
        return [f"The search index could not be checked: {error.__cause__ or error}."]
    if not store.is_outdated() and not store.pdf_index.agrees_with_pages():
        return [f"The index of PDFs is not what was read of them. {_rebuilds_it()}"]
    return []


@dataclass
class _ActCheck:
    act_id: int
    problems: list[str] = field(default_factory=list)
    reads_differently: bool = False


def _check_act(task: tuple[Path, int, bool]) -> _ActCheck:
    folder, act_id, outdated = task
    store, check = Store(folder, create=False), _ActCheck(act_id)
    try:
        with closing(store.db), store.db.snapshot():
            history = store.captures.history(act_id)
            if not history.captures:
                check.problems.append("it is marked as captured, and has no capture")
            for capture in history.captures:
                try:
                    problem = _difference(store, history, capture, outdated, check)
                except (Fault, StoreError) as error:
                    problem = _described(error)
                if problem:
                    check.problems.append(f"capture of {capture.captured_at[:10]}: {problem}")
            check.problems += _file_problems(store, act_id)
    except DamagedStoreError as error:
        check.problems.append(_described(error))
    return check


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


def _difference(
    store: Store, history: History, capture: StoredCapture, outdated: bool, check: _ActCheck
) -> str | None:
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
        # Another version's parser may have divided the same words in another way.
        if not outdated or squeeze(fresh.content_raw) != squeeze(stored.content_raw):
            return (
                f"{_first_difference(stored, fresh)} is not what the pages give. {_rebuilds_it()}"
            )
        check.reads_differently = True
    if capture is not history.current:
        return None
    if outdated:  # only this much is the same in every version's tables
        texts = [(section.key, section.text) for section in stored.sections]
        table = None if store.index.texts(capture.act_id) == texts else "sections"
    else:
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
