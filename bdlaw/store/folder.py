"""The data folder: where it is, what is in it, and its one lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bdlaw.model.errors import BusyError, InputError
from bdlaw.store.audit import Audit
from bdlaw.store.batches import Batches
from bdlaw.store.captures import Captures
from bdlaw.store.database import Database
from bdlaw.store.deliveries import Deliveries
from bdlaw.store.index import Index
from bdlaw.store.queue import Queue
from bdlaw.store.settings import StoredSettings


def data_folder(chosen: str | os.PathLike[str] | None = None) -> Path:
    if chosen := chosen or os.environ.get("BDLAW_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    here = Path.cwd()
    project = next((f for f in (here, *here.parents) if (f / "scrapy.cfg").is_file()), here)
    return project / "data"


class Store:
    def __init__(self, folder: Path, create: bool = True) -> None:
        """Without `create`, a folder without a store reads as an empty one, and stays as it is."""
        self.folder = folder
        file = folder / "bdlaw.sqlite3"
        try:
            if create:
                folder.mkdir(parents=True, exist_ok=True)
            self.db = Database(file if create or file.exists() else None)
        except OSError as error:
            raise InputError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
        self.settings = StoredSettings(self.db)
        self.queue = Queue(self.db)
        self.batches = Batches(self.db)
        self.audit = Audit(self.db)
        self.captures = Captures(self.db)
        self.index = Index(self.db)
        self.deliveries = Deliveries(self.db)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For crawl, retry, import, reparse and deliver. The system frees it if a process dies."""
        from filelock import FileLock, Timeout  # slow to import, and readers never need it

        lock = FileLock(self.folder / "bdlaw.lock", thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise BusyError(
                f"Another crawl, import, reparse or delivery is running on {self.folder}, and holds"
                " its lock. Wait for it to end; `bdlaw status` shows a crawl's progress."
            ) from None
        try:
            yield
        finally:
            lock.release()
