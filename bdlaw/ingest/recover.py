"""`bdlaw recover`: a new data folder from what can still be read of a damaged one."""

import shutil
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.ingest.reparse import reparse
from bdlaw.model.errors import InputError, StoreError
from bdlaw.store.damage import salvage
from bdlaw.store.folder import Store


@dataclass
class RecoverReport:
    acts: int
    damaged_tables: list[str]
    problems: dict[int, list[str]]
    requeued: list[int]  # they have lost a page or a capture, and are pending again


def recover(damaged: Path, new: Path, progress: Progress = no_progress) -> RecoverReport:
    """The damaged folder is only read."""
    file = damaged / "bdlaw.sqlite3"
    try:
        if not file.is_file():
            raise InputError(f"There is no store in {damaged}.")
        if new.exists() and (not new.is_dir() or any(new.iterdir())):
            raise InputError(f"{new} is not an empty folder. Name a new one.")
        new.mkdir(parents=True, exist_ok=True)
        partial = new / f"{file.name}.part"  # so that a killed recovery passes for no store
        try:
            damaged_tables = salvage(file, partial)
            if (damaged / "attachments").is_dir():
                shutil.copytree(damaged / "attachments", new / "attachments")
            partial.rename(new / file.name)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot recover into {new}: {error.strerror or error}.") from None
    store = Store(new)
    with closing(store.db):
        problems = reparse(store, progress).problems
        captured = store.captures.act_ids()
        if "queue" in damaged_tables:
            store.queue.add(dict.fromkeys(captured))
        for act_id in set(store.queue.ids("success")) - set(captured):
            problems[act_id] = ["its captures are lost"]
        requeued = sorted(problems.keys() & set(store.queue.ids()))
        store.queue.refresh(requeued)
        return RecoverReport(len(store.index.entries()), damaged_tables, problems, requeued)
