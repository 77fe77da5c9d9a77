"""The data folder: where it is, what is in it, and its one lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bdlaw.model.errors import BusyError, InputError, StoreError
from bdlaw.model.hints import command
from bdlaw.store.db import schema
from bdlaw.store.db.connection import read_only_error
from bdlaw.store.db.database import Database
from bdlaw.store.derived import tables
from bdlaw.store.derived.index import Index
from bdlaw.store.derived.pdf_index import PdfIndex
from bdlaw.store.meanings import MeaningsFile
from bdlaw.store.records.attachments import Files
from bdlaw.store.records.audit import Audit
from bdlaw.store.records.batches import Batches
from bdlaw.store.records.captures import Captures
from bdlaw.store.records.change_log import ChangeLog
from bdlaw.store.records.choices import Scope, StoredSettings
from bdlaw.store.records.deliveries import Deliveries
from bdlaw.store.records.listing import Listing, Milestones
from bdlaw.store.records.pdf_texts import PdfTexts
from bdlaw.store.records.queue import Queue


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    file = folder / "bdlaw.lock"
    lock = FileLock(file, thread_local=False)
    try:
        file.open("ab").close()  # filelock can take a file that it may not open for a busy one
        lock.acquire(timeout=0)
    except Timeout:
        raise BusyError(
            f"Another crawl, import, reparse or delivery is running on {folder}, and holds"
            " its lock. Wait for it to end; `bdlaw status` shows a crawl's progress."
        ) from None
    except OSError as error:
        raise StoreError(
            f"Cannot write the lock file {file}: {error.strerror}."
            " Whoever changes the corpus must be able to write that file."
        ) from None
    try:
        yield
    finally:
        lock.release()


def data_folder(chosen: str | os.PathLike[str] | None = None) -> Path:
    if chosen := chosen or os.environ.get("BDLAW_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    here = Path.cwd()
    project = next((f for f in (here, *here.parents) if (f / "scrapy.cfg").is_file()), here)
    return project / "data"


class Store:
    """The tables of one data folder, as they are. `ingest.upgrade.open_store` is the way in."""

    def __init__(self, folder: Path, create: bool = True, stays_open: bool = True) -> None:
        """Without `create`, a folder without a store reads as an empty one, and stays as it is."""
        self.folder = folder
        self._holds_lock = False
        file = folder / "bdlaw.sqlite3"
        try:
            if create:
                folder.mkdir(parents=True, exist_ok=True)
            self.db = Database(file if create or file.exists() else None, stays_open)
            if not self.db.is_writable and not file.exists():
                raise read_only_error(folder)
        except OSError as error:
            raise InputError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
        if schema.version_of(self.db) == 0:
            self._create_tables()
        self.db.before_write = self._before_write
        self.settings = StoredSettings(self.db)
        self.queue = Queue(self.db)
        self.scope = Scope(self.db)
        self.batches = Batches(self.db)
        self.audit = Audit(self.db)
        self.change_log = ChangeLog(self.db)
        self.captures = Captures(self.db)
        self.files = Files(self.db)
        self.pdf_texts = PdfTexts(self.db)
        self.pdf_index = PdfIndex(self.db)
        self.index = Index(self.db)
        self.deliveries = Deliveries(self.db)
        self.listing = Listing(self.db)
        self.milestones = Milestones(self.db)
        self.meanings = MeaningsFile(folder)

    def _create_tables(self) -> None:
        with self.db.transaction():
            if schema.version_of(self.db) == 0:  # or another process was first
                schema.migrate(self.db)
                tables.recreate(self.db)
        self.db.use_write_ahead_log()

    def is_outdated(self) -> bool:
        """Whether it has an older schema, or other code made its acts and indexes."""
        return not tables.are_current(self.db)

    def require_current(self) -> None:
        """For a program that runs on while a backup is restored, or another version upgrades."""
        if self.is_outdated():
            raise StoreError(
                f"Another version of bdlaw has written the store in {self.folder} since it was"
                f" opened. Start this program again, or run `{command('upgrade')}`."
            )

    def _before_write(self) -> None:
        """Queueing and settings take no lock."""
        if not self._holds_lock:
            self._require_writable()
            self.require_current()

    def _require_writable(self) -> None:
        if not self.db.is_writable:
            raise read_only_error(self.folder)

    def require_unlocked(self) -> None:
        with folder_lock(self.folder):
            pass

    @contextmanager
    def locked(self, to_rebuild: bool = False) -> Iterator[None]:
        """For whatever writes or delivers acts. Only a rebuild may write an outdated store."""
        self._require_writable()
        with folder_lock(self.folder):
            self._holds_lock = True
            try:
                if not to_rebuild:
                    self.require_current()
                self.db.use_write_ahead_log()  # a copy by VACUUM INTO has lost it
                yield
            finally:
                self._holds_lock = False
