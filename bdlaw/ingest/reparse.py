"""Rebuilds all that is derived from the stored pages, with no network.

Parsing takes most of the time, so its results wait in a temporary file. One short transaction then
migrates the schema and replaces the derived tables. A kill at any point leaves the old store or
the new one, and readers go on meanwhile.
"""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from bdlaw.ingest.capture import reindex
from bdlaw.ingest.parallel import workers
from bdlaw.ingest.pdf.indexing import index_all
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault
from bdlaw.parsing.pages import parse_saved_pages
from bdlaw.store.damage import examine
from bdlaw.store.db import schema
from bdlaw.store.db.connection import DamagedStoreError, beyond_rebuilding
from bdlaw.store.derived import tables
from bdlaw.store.derived.packing import PackedAct
from bdlaw.store.folder import Store
from bdlaw.store.records.history import StoredCapture


@dataclass
class ReparseReport:
    acts: int = 0
    changed: list[int] = field(default_factory=list)
    problems: dict[int, list[str]] = field(default_factory=dict)


class _ParsedAct(NamedTuple):
    act_id: int
    readings: list[tuple[StoredCapture, PackedAct]]
    changed: bool
    problems: list[str]


def reparse(store: Store, progress: Progress = no_progress) -> ReparseReport:
    """A capture that no longer parses keeps the reading it has, and is named."""
    with store.locked(to_rebuild=True):
        return rebuild(store, progress)


def rebuild(store: Store, progress: Progress, in_parallel: bool = True) -> ReparseReport:
    """The same, for a caller who holds the lock."""
    damage = examine(store.db)
    if damage.of_records:
        raise beyond_rebuilding(store.db.file, damage.of_records[0])
    act_ids = tables.acts_to_derive(store.db)
    try:
        with tempfile.TemporaryFile(dir=store.folder) as parsed:
            with workers(len(act_ids) if in_parallel else 0) as pool:
                tasks = [(store.folder, act_id) for act_id in act_ids]
                for done, act in enumerate(pool.map(_parse, tasks), 1):
                    pickle.dump(act, parsed)
                    progress(done, 2 * len(act_ids))
            try:
                report = _replace(store, parsed, len(act_ids), bool(damage.of_derived), progress)
            except DamagedStoreError:  # inside the search index, where SQLite's check is blind
                report = _replace(store, parsed, len(act_ids), True, progress)
    except OSError as error:
        raise StoreError(
            f"Cannot write in {store.folder}: {error.strerror}. The store was left as it was."
        ) from None
    with suppress(StoreError):  # without the room for this, the file only stays larger
        store.db.run("VACUUM")
        store.db.rows("PRAGMA wal_checkpoint(PASSIVE)")
    return report


def _parse(task: tuple[Path, int]) -> _ParsedAct:
    folder, act_id = task
    store = Store(folder, create=False)
    readings, changed, problems, bodies_read = [], False, [], None
    with closing(store.db):
        history = store.captures.history(act_id)
        for capture in history.set_aside:  # it is parsed anew if it is ever accepted
            with suppress(StoreError):
                readings.append((capture, _kept_reading(store, capture)))
        for capture in history.captures:
            try:
                if not (pages := store.captures.pages(capture)):
                    raise StoreError("its pages are missing")
                # A sync captures the same pages again and again.
                bodies = [(page.kind, page.body) for page in pages]
                if bodies != bodies_read:
                    packed = PackedAct.of(parse_saved_pages(act_id, pages).act)
                    bodies_read = bodies
            except (Fault, StoreError) as error:
                problems.append(f"capture of {capture.captured_at[:10]}: {error}")
                with suppress(StoreError):
                    readings.append((capture, _kept_reading(store, capture)))
            else:
                readings.append((capture, packed))
                changed = changed or packed.document.sha256 != capture.document
    return _ParsedAct(act_id, readings, changed, problems)


def _kept_reading(store: Store, capture: StoredCapture) -> PackedAct:
    """What an earlier version read, in today's form."""
    act = store.captures.act(capture)
    for notice in act.notices():
        if notice.amendment and not notice.amendments:  # schema 1 kept only the main change
            notice.amendments = [notice.amendment]
    return PackedAct.of(act)


def _replace(
    store: Store, parsed: IO[bytes], count: int, damaged: bool, progress: Progress
) -> ReparseReport:
    report = ReparseReport(count)
    with store.index.in_bulk():
        schema.migrate(store.db)
        tables.recreate(store.db, damaged)
        for done, act in enumerate(_read_back(parsed, count), 1):
            for capture, packed in act.readings:
                store.captures.reparsed(capture, packed)
            if act.problems:
                report.problems[act.act_id] = act.problems
            if act.changed:
                report.changed.append(act.act_id)
            if _is_readable(store, act):
                reindex(store, act.act_id, act.readings[-1][1])
            progress(count + done, 2 * count)
        index_all(store)
        store.milestones.reach("rebuilt")
    return report


def _is_readable(store: Store, act: _ParsedAct) -> bool:
    """Not so if both the pages and the reading of a capture that the index needs are lost."""
    history, read = store.captures.history(act.act_id), {c.id for c, _ in act.readings}
    return bool(read) and all(c.id in read for c in (history.current, history.emptied) if c)


def _read_back(parsed: IO[bytes], count: int) -> Iterator[_ParsedAct]:
    parsed.seek(0)
    for _ in range(count):
        yield pickle.load(parsed)
