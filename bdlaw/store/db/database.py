"""The SQLite file: statements, transactions and snapshots."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import psutil

from bdlaw.model.errors import StoreError
from bdlaw.store.db.connection import (
    beside,
    can_write,
    connect,
    explain,
    file_state,
    require_sqlite,
)

_NETWORK_FILE_SYSTEMS = frozenset(
    [
        *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "afs", "webdav", "davfs"),
        *("ceph", "lustre", "9p", "vboxsf", "fuse.sshfs", "fuse.glusterfs", "fuse.rclone"),
    ]
)


def is_on_network(file: PurePath) -> bool:
    """The path must be resolved. On Windows, that turns a mapped drive into its share."""
    if file.drive:
        return not file.drive.endswith(":")
    mounts = [m for m in psutil.disk_partitions(all=True) if file.is_relative_to(m.mountpoint)]
    # Of two mounts at one point, the later one covers the earlier.
    mounts.sort(key=lambda mount: len(mount.mountpoint))
    return bool(mounts) and mounts[-1].fstype in _NETWORK_FILE_SYSTEMS


@dataclass(eq=False)
class _Session:
    connection: sqlite3.Connection
    guarded: bool  # by SQLite's locks; if not, we watch the files for a writer ourselves
    file_state: object
    log_state: object


class Database:
    """Safe to share between threads: each gets a connection of its own."""

    def __init__(self, file: Path | None, stays_open: bool = True) -> None:
        """Without a file, an empty database in memory. Opening writes nothing.

        A program that runs for long must not stay open: it would go on reading a file that a backup
        has replaced, and its log would be applied to that backup.
        """
        require_sqlite()
        self.file = file
        self._stays_open = stays_open or file is None
        self.is_writable = file is None or can_write(file)
        self.is_on_network = file is not None and is_on_network(file.resolve())
        self.before_write: Callable[[], None] | None = None
        self._local = threading.local()

    @property
    def _session(self) -> _Session:
        session: _Session | None = getattr(self._local, "session", None)
        if session and self._is_out_of_date(session):
            self.close()
            session = None
        if session is None:
            states = self.file_states()
            with self._explained(opening=True):
                connection, guarded = connect(self.file, self.is_writable, self.is_on_network)
                if not self.is_on_network:  # only with the log does this risk no damage
                    connection.execute("PRAGMA synchronous = NORMAL")
            session = self._local.session = _Session(connection, guarded, *states)
        return session

    def _is_out_of_date(self, session: _Session) -> bool:
        if session.guarded or session.connection.in_transaction:
            return False
        return (session.file_state, session.log_state) != self.file_states()

    @contextmanager
    def _explained(self, opening: bool = False) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # a bug of ours
        except sqlite3.DatabaseError as error:
            self._require_unchanged()
            raise explain(error, self.file, opening) from error

    def _require_unchanged(self) -> None:
        session: _Session | None = getattr(self._local, "session", None)
        if session and not session.guarded and session.file_state != self.file_states()[0]:
            raise StoreError(f"{self.file} was changed while it was being read. Try again.")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._explained():
                yield self._session.connection
        finally:
            self._let_go()

    def _let_go(self) -> None:
        if not self._stays_open and not self._is_in_transaction:
            self.close()

    @property
    def _is_in_transaction(self) -> bool:
        session: _Session | None = getattr(self._local, "session", None)
        return session is not None and session.connection.in_transaction

    def _execute(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        with self._connection() as connection:
            return connection.execute(sql, values)

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._connection() as connection:
            return connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """A statement that writes."""
        if self.before_write and not self._is_in_transaction:
            self.before_write()
        return self._execute(sql, values)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        with self.transaction(), self._explained():
            return self._session.connection.executemany(sql, rows).rowcount

    def run_script(self, script: str) -> None:
        """Unlike sqlite3's `executescript`, this does not commit the transaction that it is in."""
        statement = ""
        for line in script.splitlines():
            statement += line + "\n"
            if sqlite3.complete_statement(statement):
                self.run(statement)
                statement = ""
        self.run(statement)  # a last one without its semicolon, or nothing

    def use_write_ahead_log(self) -> None:
        """It lets readers and a writer work side by side. The file remembers it."""
        if not self.is_on_network:
            self.run("PRAGMA journal_mode = WAL")

    def add_function(self, name: str, function: Callable[[str], str]) -> None:
        """For this thread's statements."""
        self._session.connection.create_function(name, 1, function, deterministic=True)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        if self._is_in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        connection = self._session.connection
        try:
            yield
            self._execute("COMMIT")
        finally:
            if self._is_in_transaction:
                connection.rollback()
            self._let_go()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that all see one state of the store, whatever a crawl adds meanwhile."""
        if self._is_in_transaction:
            yield
            return
        self._execute("BEGIN")
        session = self._session
        try:
            self.rows("SELECT 1 FROM sqlite_schema LIMIT 1")  # the first read fixes the state
            yield
            self._require_unchanged()
        finally:
            if getattr(self._local, "session", None) is session:  # or it was closed meanwhile
                session.connection.rollback()
                self._let_go()

    def file_states(self) -> tuple[object, object]:
        """Of the file and of its log. They differ once either has been written or replaced."""
        if self.file is None:
            return None, None
        log = file_state(beside(self.file, "-wal"))
        return file_state(self.file), log if log and log.size else None

    def close(self) -> None:
        """This thread's connection. Those of other threads close when they end."""
        if session := self._local.__dict__.pop("session", None):
            session.connection.close()
