"""`bdlaw reparse` and `bdlaw verify`: the stored pages, read again with no network."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from bdlaw.corpus.capture import read_act, reindex
from bdlaw.corpus.parallel import Progress, no_progress, workers
from bdlaw.model.act import Act
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault
from bdlaw.store.folder import Store
from bdlaw.store.history import StoredCapture
from bdlaw.store.packing import PackedAct, section_rows


@dataclass
class Rereading:
    acts: int = 0
    changed: list[int] = field(default_factory=list)
    problems: dict[int, list[str]] = field(default_factory=dict)


@lru_cache(maxsize=1)
def _store_at(folder: Path) -> Store:
    """A worker process opens the store once."""
    return Store(folder, create=False)


def reparse(store: Store, progress: Progress = no_progress) -> Rereading:
    """An act that no longer parses keeps the reading it has, and is named."""
    with store.locked():
        act_ids = store.captures.act_ids()
        report = Rereading(len(act_ids))
        with workers(len(act_ids)) as pool:
            results = pool.map(_reparse, [(store.folder, act_id) for act_id in act_ids])
            for done, (act_id, (fresh, problems)) in enumerate(
                zip(act_ids, results, strict=True), 1
            ):
                with store.db.transaction():
                    for capture, packed in fresh:
                        store.captures.reparsed(capture, packed)
                    if fresh:
                        reindex(store, act_id, fresh[-1][1], force=True)
                if any(capture.document != packed.document.sha256 for capture, packed in fresh):
                    report.changed.append(act_id)
                if problems:
                    report.problems[act_id] = problems
                progress(done, len(act_ids))
    return report


def _reparse(task: tuple[Path, int]) -> tuple[list[tuple[StoredCapture, PackedAct]], list[str]]:
    store, act_id = _store_at(task[0]), task[1]
    fresh, problems = [], []
    for capture in store.captures.history(act_id).captures:
        try:
            act, _ = read_act(act_id, store.captures.pages(capture))
            fresh.append((capture, PackedAct.of(act)))
        except (Fault, StoreError) as error:
            problems.append(f"capture of {capture.captured_at[:10]}: {error}")
    return fresh, problems


def verify(store: Store, progress: Progress = no_progress) -> Rereading:
    act_ids = sorted({*store.captures.act_ids(), *store.queue.ids("success")})
    report = Rereading(len(act_ids))
    with workers(len(act_ids)) as pool:
        results = pool.map(_verify, [(store.folder, act_id) for act_id in act_ids])
        for done, (act_id, problems) in enumerate(zip(act_ids, results, strict=True), 1):
            if problems:
                report.problems[act_id] = problems
            progress(done, len(act_ids))
    return report


def _verify(task: tuple[Path, int]) -> list[str]:
    store, act_id = _store_at(task[0]), task[1]
    problems = []
    with store.db.snapshot():
        history = store.captures.history(act_id)
        for capture in history.captures:
            try:
                problem = _difference(store, capture, capture is history.current)
            except (Fault, StoreError) as error:
                problem = str(error)
            if problem:
                problems.append(f"capture of {capture.captured_at[:10]}: {problem}")
        for sha256, _, name in store.captures.files(act_id).values():
            file = store.folder / name
            if not file.is_file() or hashlib.sha256(file.read_bytes()).hexdigest() != sha256:
                problems.append(f"the attachment {name} is missing or changed")
    return problems if history.captures else ["it is marked as captured, and has no capture"]


def _difference(store: Store, capture: StoredCapture, is_current: bool) -> str | None:
    if not (pages := store.captures.pages(capture)):
        return "its pages are missing"
    fresh, _ = read_act(capture.act_id, pages)
    stored = store.captures.act(capture)
    cure = "`bdlaw reparse` rebuilds it."
    if fresh != stored:
        return f"{_first_difference(stored, fresh)} is not what the pages give. {cure}"
    if is_current and store.index.section_rows(capture.act_id) != section_rows(fresh):
        return f"a section in the search index is not what the pages give. {cure}"
    return None


def _first_difference(stored: Act, fresh: Act) -> str:
    for ours, theirs in zip(stored.sections, fresh.sections, strict=False):
        if ours != theirs:
            return f"section {theirs.key}"
    return next(name for name in Act.__slots__ if getattr(stored, name) != getattr(fresh, name))
