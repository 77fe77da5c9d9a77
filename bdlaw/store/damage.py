"""A damaged store: what can be mended from its pages, and copying out what can still be read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bdlaw.model.errors import StoreError
from bdlaw.store.db import schema
from bdlaw.store.db.connection import DamagedStoreError, can_write, connect
from bdlaw.store.db.database import Database
from bdlaw.store.derived import tables

ZEROED_RUN = 16  # so many zero bytes in a row are in no text that bdlaw wrote

# Past a damaged page, each next rowid is tried. This many span the gaps between act ids too.
_MOST_TRIES = 20_000


@dataclass
class Damage:
    of_derived: list[str] = field(default_factory=list)  # `reparse` mends it
    of_records: list[str] = field(default_factory=list)  # only a copy or `recover` can


def examine(db: Database) -> Damage:
    damage = Damage(of_records=_zeroed_records(db))
    if (whole_file := _complaint(db, "PRAGMA integrity_check(1)")) is None:
        damage.of_derived += [f"table {table} is missing" for table in tables.missing(db)]
        return damage
    for table in db.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage"):
        if complaint := _complaint(db, f"PRAGMA integrity_check({_quoted(table)})"):
            found = damage.of_derived if table in tables.TABLES else damage.of_records
            found.append(f"table {table}: {complaint}")
    if not damage.of_derived and not damage.of_records:
        # Pages that nothing uses, or an FTS5 index, which SQLite looks into from version 3.44.
        mendable = "never used" in whole_file or "fts5" in whole_file.lower()
        (damage.of_derived if mendable else damage.of_records).append(f"the file: {whole_file}")
    return damage


def _zeroed_records(db: Database) -> list[str]:
    """A lost sector that lies inside a text leaves a sound table, which SQLite's check passes."""
    found = []
    for table in db.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage"):
        sql = "SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'"
        columns = [] if table in tables.TABLES else db.column(sql, table)
        zeroed = " OR ".join(
            f"instr(CAST({_quoted(column)} AS BLOB), zeroblob({ZEROED_RUN}))" for column in columns
        )
        with suppress(DamagedStoreError):  # which SQLite's check does tell of
            if columns and db.row(f"SELECT 1 FROM {_quoted(table)} WHERE {zeroed} LIMIT 1"):
                found.append(f"table {table}: a row is partly zeroed")
    return found


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _complaint(db: Database, check: str) -> str | None:
    try:
        said: str = db.value(check)
    except DamagedStoreError as error:
        return str(error.__cause__)
    lines = [line for line in said.splitlines() if not line.startswith("***")]
    return None if lines == ["ok"] else lines[0]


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
        present = db.column("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
        # Rows may be lost, so a place in the old log of changes must not hold in the new store.
        made_anew = (*tables.TABLES, "derived_by", "change_log")
        records = [table for table in present if table not in made_anew]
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
