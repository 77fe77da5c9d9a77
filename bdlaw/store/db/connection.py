"""Opening the SQLite file, also where it cannot be written, and its errors in plain words."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from bdlaw.model.errors import StoreError
from bdlaw.model.hints import command

OLDEST_SQLITE = (3, 35)  # for RETURNING, and ON CONFLICT without a target
_BUSY_SECONDS = 60


class DamagedStoreError(StoreError):
    """SQLite found that a part of the file is not what it wrote."""


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise StoreError(
            f"bdlaw needs SQLite {needed} or newer, and this Python has SQLite"
            f" {sqlite3.sqlite_version}. Use a Python that is built with a newer one."
        )


def can_write(file: Path) -> bool:
    """SQLite writes its log beside the file, so the folder counts too."""
    effective = os.access in os.supports_effective_ids
    paths = [path for path in (file, file.parent) if path.exists()]
    return all(os.access(path, os.W_OK, effective_ids=effective) for path in paths)


def beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


class FileState(NamedTuple):
    inode: int
    modified_at: int
    size: int


def file_state(file: Path) -> FileState | None:
    """Changes whenever the file does."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return FileState(status.st_ino, status.st_mtime_ns, status.st_size)


def connect(
    file: Path | None, writable: bool, on_network: bool = False
) -> tuple[sqlite3.Connection, bool]:
    """Also says whether SQLite's locks guard the connection against a writer.

    They need the `-shm` file, which a reader of a read-only folder cannot create, and which two
    machines cannot share. So a store on the network gets a rollback journal in place of its log.
    """
    if file is None or writable:
        connection = _connect(str(file or ":memory:"))
        if on_network:
            connection.execute("PRAGMA journal_mode = DELETE")
        return connection, True
    address, log = f"{sqlite_uri(file.absolute())}?mode=ro", beside(file, "-wal")
    if log.exists() and beside(file, "-shm").exists() and not on_network:
        return _connect(address), True
    if log.exists() and log.stat().st_size:
        # Copied during a crawl. `immutable` would pass over the acts that are only in the log.
        connection = _connect(f"{address}&vfs={'win32-none' if os.name == 'nt' else 'unix-none'}")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
        return connection, False
    return _connect(f"{address}&immutable=1"), False


def sqlite_uri(file: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes into the path."""
    path = file.as_posix()
    return f"file://{'' if path.startswith('/') else '/'}{quote(os.fsencode(path), safe='/:')}"


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
    connection.row_factory = sqlite3.Row
    return connection


def read_only_error(folder: Path) -> StoreError:
    return StoreError(
        f"The data folder {folder} is read-only. To change it, work on a copy that you may write."
    )


def beyond_rebuilding(file: Path | None, what: object) -> DamagedStoreError:
    return DamagedStoreError(
        f"The store {file} is damaged ({what}). It was left as it is. Restore a copy, or save what"
        f" can still be read with `{command('recover NEW_FOLDER')}`."
    )


def explain(error: sqlite3.DatabaseError, file: Path | None, opening: bool = False) -> StoreError:
    """Damage that shows on `opening` is in the schema, or the file has been cut short."""
    code, said = getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error)
    if code == sqlite3.SQLITE_CANTOPEN and file and file.exists() and not os.access(file, os.R_OK):
        return StoreError(f"Cannot read the store {file}: Permission denied.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return StoreError(
            f"Cannot write {file}: the disk is full or failing ({said})."
            " What was stored stays. Free some space and run the same command again."
        )
    if code == sqlite3.SQLITE_NOTADB:
        return DamagedStoreError(
            f"The store {file} is damaged ({said}). It was left as it is: restore it from a copy."
        )
    if code == sqlite3.SQLITE_CORRUPT and opening:
        return beyond_rebuilding(file, said[:100])
    if code == sqlite3.SQLITE_CORRUPT or said.startswith(
        (
            "no such table",
            "vtable constructor failed",
            "invalid fts5 file format",
            "Could not decode to UTF-8",
        )
    ):
        return DamagedStoreError(
            f"The store {file} is damaged ({said[:100]}). It was left as it is."
            f" `{command('verify')}` finds the damage, and says how to mend it."
        )
    if code == sqlite3.SQLITE_READONLY and file:
        return read_only_error(file.parent)
    if code == sqlite3.SQLITE_BUSY:
        return StoreError(f"Another process has been writing {file} for a minute. Try again later.")
    if said.startswith("no such module: fts5"):
        return StoreError("bdlaw needs SQLite's FTS5 module, and this Python's SQLite lacks it.")
    return StoreError(f"Cannot use the store {file}: {said}.")
