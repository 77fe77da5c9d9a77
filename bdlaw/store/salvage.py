"""Copies the rows that can still be read out of a damaged SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bdlaw.model.errors import StoreError
from bdlaw.store import derived, schema
from bdlaw.store.connection import can_write, connect
from bdlaw.store.database import Database
from bdlaw.store.integrity import ZEROED_RUN

# Past a damaged page, each next rowid is tried. This many span the gaps between act ids too.
_MOST_TRIES = 20_000


def salvage(damaged: Path, new: Path) -> list[str]:
    """Make `new` a store of the same schema version. Returns the tables that have lost rows."""
    try:
        source, _ = connect(damaged, can_write(damaged))
        source.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is cut short
        source.execute("PRAGMA query_only = ON")
        source.execute("BEGIN")
        version = source.execute("PRAGMA user_version").fetchone()[0]
        source.execute("SELECT count(*) FROM sqlite_schema").fetchone()
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"Nothing can be read from {damaged} ({error}). Restore it from a copy."
        ) from None
    with closing(source), closing(Database(new)) as db, db.transaction():
        if not 1 <= version <= schema.SCHEMA_VERSION:
            raise StoreError(f"{damaged} has schema version {version}, unknown to this bdlaw.")
        schema.migrate(db, version)
        tables = db.column("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
        # Rows may be lost, so a place in the old log of changes must not hold in the new store.
        made_anew = (*derived.TABLES, "derived_by", "change_log")
        records = [table for table in tables if table not in made_anew]
        _copy(source, db, "documents")  # for the captures whose pages are lost
        incomplete = [table for table in records if not _copy(source, db, table)]
        # Half a capture has no source to cite, and its id would clash with a later one.
        db.run("DELETE FROM pages WHERE capture_id NOT IN (SELECT id FROM captures)")
        db.run("DELETE FROM captures WHERE id NOT IN (SELECT capture_id FROM pages)")
        return incomplete


def _copy(source: sqlite3.Connection, db: Database, table: str) -> bool:
    """Whether every row was copied."""
    columns = db.column("SELECT name FROM pragma_table_info(?)", table)
    names, marks = ", ".join(columns), ", ".join("?" for _ in columns)
    definition = db.value("SELECT sql FROM sqlite_schema WHERE name = ?", table)
    read = _rows_in_order if "WITHOUT ROWID" in definition else _rows_by_rowid
    insert, whole = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", True
    for row in read(source, table, names):
        if row is None or _is_zeroed(row) or not db.run(insert, *row).rowcount:
            whole = False
    return whole


def _is_zeroed(row: sqlite3.Row) -> bool:
    """SQLite cannot tell that a lost sector ends inside a value. A blob's hash tells of its own."""
    return any(isinstance(value, str) and "\0" * ZEROED_RUN in value for value in row)


def _rows_in_order(
    source: sqlite3.Connection, table: str, names: str
) -> Iterator[sqlite3.Row | None]:
    """Up to the first damage, for which None stands."""
    try:
        yield from source.execute(f"SELECT {names} FROM {table}")
    except sqlite3.DatabaseError:
        yield None


def _rows_by_rowid(
    source: sqlite3.Connection, table: str, names: str
) -> Iterator[sqlite3.Row | None]:
    """Those after a damaged page too. None stands for what cannot be read."""
    find = f"SELECT rowid FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    fetch = f"SELECT {names} FROM {table} WHERE rowid = ?"
    last, tries = 0, 0
    while tries < _MOST_TRIES:
        try:
            if (found := source.execute(find, (last,)).fetchone()) is None:
                return
            last, tries = max(found[0], last + 1), 0
        except sqlite3.DatabaseError:
            last, tries = last + 1, tries + 1
        try:
            row = source.execute(fetch, (last,)).fetchone()
        except sqlite3.DatabaseError:
            row = None
        yield row
