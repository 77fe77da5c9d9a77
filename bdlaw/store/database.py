"""The SQLite file: its schema version, its transactions, and its errors in plain words."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

from bdlaw.model.errors import StoreError

SCHEMA_VERSION = 1
_APPLICATION_ID = 0x62646C77  # "bdlw"


class Database:
    """Safe to share between threads: each gets a connection of its own."""

    def __init__(self, file: Path | None) -> None:
        """Without a file, an empty store in memory."""
        self.file = file
        self._local = threading.local()
        with self._explained():
            self._prepare()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.file or ":memory:", timeout=60, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA synchronous = NORMAL")
            self._local.connection = connection
        return connection

    def _prepare(self) -> None:
        version = self.value("PRAGMA user_version")
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"{self.file} has schema version {version}, and this bdlaw knows versions up to"
                f" {SCHEMA_VERSION}. Upgrade bdlaw; the store was not touched."
            )
        if self.value("PRAGMA application_id") != _APPLICATION_ID:
            self._create()
        self.run("PRAGMA journal_mode = WAL")

    def _create(self) -> None:
        with self.transaction():  # another process may be creating it at this moment
            if self.value("PRAGMA application_id") != _APPLICATION_ID:
                if self.value("SELECT count(*) FROM sqlite_schema"):
                    raise StoreError(f"{self.file} is a database, but not a bdlaw store.")
                for statement in _statements():
                    self.run(statement)
                self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {SCHEMA_VERSION}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # a bug of ours
        except sqlite3.DatabaseError as error:
            raise StoreError(self._explain(error)) from error

    def _explain(self, error: sqlite3.DatabaseError) -> str:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return (
                f"Cannot write {self.file}: the disk is full or failing ({error})."
                " What was stored stays. Free some space and run the same command again."
            )
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return (
                f"The store {self.file} is damaged ({error}). It was left as it is:"
                " restore it from a copy, or see docs/store.md for recovery."
            )
        return f"Cannot use the store {self.file}: {error}."

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            return self._connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        with self._explained():
            return self._connection.execute(sql, values)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        with self.transaction(), self._explained():
            return self._connection.executemany(sql, rows).rowcount

    @contextmanager
    def transaction(self, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        if self._connection.in_transaction:
            yield
            return
        self.run(begin)
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self._connection.rollback()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that all see one state of the store, whatever a crawl adds meanwhile."""
        with self.transaction("BEGIN"):
            yield

    def close(self) -> None:
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()


def _statements() -> Iterator[str]:
    # `executescript` would commit the transaction that makes creation all or nothing.
    statement = ""
    for line in resources.files(__package__).joinpath("schema.sql").read_text("utf-8").splitlines():
        statement += line + "\n"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
