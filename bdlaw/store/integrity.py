"""SQLite's own checks, sorted by whether the damage can be mended from the stored pages."""

from contextlib import suppress
from dataclasses import dataclass, field

from bdlaw.store import derived
from bdlaw.store.connection import DamagedStoreError
from bdlaw.store.database import Database

ZEROED_RUN = 16  # so many zero bytes in a row are in no text that bdlaw wrote


@dataclass
class Damage:
    of_derived: list[str] = field(default_factory=list)  # `reparse` mends it
    of_records: list[str] = field(default_factory=list)  # only a copy or `recover` can


def examine(db: Database) -> Damage:
    damage = Damage(of_records=_zeroed_records(db))
    if (whole_file := _complaint(db, "PRAGMA integrity_check(1)")) is None:
        damage.of_derived += [f"table {table} is missing" for table in derived.missing(db)]
        return damage
    for table in db.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage"):
        if complaint := _complaint(db, f"PRAGMA integrity_check({_quoted(table)})"):
            found = damage.of_derived if table in derived.TABLES else damage.of_records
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
        columns = [] if table in derived.TABLES else db.column(sql, table)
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
