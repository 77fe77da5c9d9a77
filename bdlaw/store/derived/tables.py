"""The derived tables as a whole: whether this code made them, and making them afresh."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

from bdlaw.store.db import schema
from bdlaw.store.db.database import Database

# All that decides what is derived from a page. A test holds these lists against the imports.
DERIVING_CODE = (
    "parsing",
    "model",
    "text",
    "store/derived",
    "store/records/compression.py",
    "store/records/history.py",
    "ingest/capture.py",
    "ingest/pdf/indexing.py",
)
ONLY_FOR_ANSWERS = (
    "model/answers",
    "model/hints.py",
    "parsing/citations/typed",
    "store/derived/find_index.py",
)
# Python's own parser would take longer than a look-up, and its trees differ between versions.
_DOCSTRING = re.compile(r'(?:\A|(?<=:)\n +)"""(?s:.*?)"""')
_COMMENT = re.compile(r"(?:^| +)(?:#|--)(?: .*)?$", re.M)
_SCRIPT = "".join(
    resources.files("bdlaw.store.derived").joinpath(name).read_text("utf-8")
    for name in ("acts.sql", "pdfs.sql")
)
_FULL_TEXT_TABLES = re.findall(r"^CREATE VIRTUAL TABLE (\w+)", _SCRIPT, re.M)
# With the tables in which FTS5 keeps each index.
TABLES = (
    *_FULL_TEXT_TABLES,
    *(
        f"{table}_{part}"
        for table in _FULL_TEXT_TABLES
        for part in ("data", "idx", "content", "docsize", "config")
    ),
    *re.findall(r"^CREATE TABLE (\w+)", _SCRIPT, re.M),
)


@cache
def fingerprint() -> str:
    """Changes whenever that code does, so there is no number for anyone to forget."""
    code = (without_comments(file.read_text("utf-8")) for file in deriving_files())
    return hashlib.sha256("".join(code).encode()).hexdigest()


def deriving_files(paths: Iterable[str] = DERIVING_CODE) -> Iterator[Traversable]:
    for path in sorted(set(paths) - set(ONLY_FOR_ANSWERS)):
        entry = resources.files("bdlaw").joinpath(path)
        if entry.is_dir():
            yield from deriving_files(f"{path}/{child.name}" for child in entry.iterdir())
        elif path.endswith((".py", ".sql")) and not entry.name.startswith("."):
            yield entry


def without_comments(code: str) -> str:
    """Python or SQL, less its docstrings, its comments and the white space that they leave."""
    lines = _DOCSTRING.sub("", _COMMENT.sub("", code)).splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines if line.strip())


def are_current(db: Database) -> bool:
    """Whether the store has this code's schema, and this code made them."""
    with db.snapshot():
        if schema.version_of(db) < schema.SCHEMA_VERSION:
            return False
        return bool(db.value("SELECT fingerprint FROM derived_by") == fingerprint())


def missing(db: Database) -> list[str]:
    """Those that this code made, and that are gone."""
    if not are_current(db):
        return []
    present = db.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    # An FTS5 index that keeps no text has no content table.
    return [table for table in TABLES if table not in present and not table.endswith("_content")]


def acts_to_derive(db: Database) -> list[int]:
    """Every act with any capture, be it only one that is set aside."""
    return db.column("SELECT DISTINCT act_id FROM captures ORDER BY act_id")


def recreate(db: Database, damaged: bool = False) -> None:
    """Leave them empty, and marked as this code's. The caller fills them in one transaction.

    SQLite must read a table to drop it. So `damaged` ones are only struck from the schema, which
    leaves their pages unused in the file until a VACUUM.
    """
    with db.transaction():
        if damaged:
            cookie = db.value("PRAGMA schema_version")
            db.run("PRAGMA writable_schema = ON")
            db.run_many("DELETE FROM sqlite_schema WHERE tbl_name = ?", [(t,) for t in TABLES])
            db.run(f"PRAGMA schema_version = {cookie + 1}")  # so that all readers load it again
            db.run("PRAGMA writable_schema = RESET")
        else:
            for table in TABLES:
                db.run(f"DROP TABLE IF EXISTS {table}")
        db.run_script(_SCRIPT)
        db.run("DELETE FROM derived_by")
        db.run("INSERT INTO derived_by (fingerprint) VALUES (?)", fingerprint())
