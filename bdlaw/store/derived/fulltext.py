"""The FTS5 tables. They index folded text and keep none: a plain table has the one copy."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import NamedTuple

from bdlaw.store.db.database import Database
from bdlaw.text.spelling import index_form

MATCH_START, MATCH_END = "\x0e", "\x0f"
_TOKENIZER = """tokenize="porter unicode61 categories 'L* Nd Co M*'" """  # as in acts.sql


class _FullTextTable(NamedTuple):
    name: str
    source: str  # the plain table, whose row ids it shares
    columns: dict[str, str]  # each with the column of the source that it indexes

    def folded_rows(self, db: Database, act_id: int) -> list[tuple[object, ...]]:
        columns = ", ".join(self.columns.values())
        rows = db.rows(f"SELECT rowid, {columns} FROM {self.source} WHERE act_id = ?", act_id)
        return [(row_id, *map(index_form, texts)) for row_id, *texts in rows]


_TABLES = (
    _FullTextTable("search", "sections", {"heading": "all_headings", "text": "text"}),
    _FullTextTable("note_search", "notes", {"text": "text"}),
    _FullTextTable("title_search", "acts", {"title": "title"}),
)
# Its rows are not an act's, so pdf_index.py writes them.
_OF_PDFS = _FullTextTable("pdf_search", "pdf_passages", {"heading": "heading", "text": "text"})


def add(db: Database, act_id: int) -> None:
    """Index an act's rows of the plain tables."""
    for table in _TABLES:
        db.run_many(
            f"INSERT INTO {table.name} (rowid, {', '.join(table.columns)})"
            f" VALUES (?, {', '.join('?' for _ in table.columns)})",
            table.folded_rows(db, act_id),
        )


def remove(db: Database, act_id: int) -> None:
    """FTS5 has to be told the words that it indexed, so call this while the rows are there."""
    for table in _TABLES:
        db.run_many(
            f"INSERT INTO {table.name} ({table.name}, rowid, {', '.join(table.columns)})"
            f" VALUES ('delete', ?, {', '.join('?' for _ in table.columns)})",
            table.folded_rows(db, act_id),
        )


def marked(texts: Sequence[str], terms: Iterable[str]) -> list[str]:
    """Each text folded, with marks around what any of these FTS5 phrases matches."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(f"CREATE VIRTUAL TABLE hits USING fts5(text, {_TOKENIZER})")
        scratch.executemany(
            "INSERT INTO hits (rowid, text) VALUES (?, ?)", enumerate(map(index_form, texts))
        )
        sql = "SELECT rowid, highlight(hits, 0, ?, ?) FROM hits WHERE hits MATCH ?"
        found = dict(scratch.execute(sql, (MATCH_START, MATCH_END, " OR ".join(terms))))
    return [found.get(at, "") for at in range(len(texts))]


def check(db: Database) -> None:
    """Raise `DamagedStoreError` unless each index is sound, and has just its source's words."""
    for table in (*_TABLES, _OF_PDFS):
        _check(db, table)


def _check(db: Database, table: _FullTextTable) -> None:
    """FTS5's check counts as a write. So it runs on a temporary copy of the index, which also works
    in a read-only folder and holds up no crawl.
    """
    name = table.name
    with db.snapshot():  # which ends in a rollback, and so takes the copy away again
        db.rows(f"SELECT rowid FROM {name} WHERE {name} MATCH 'act' LIMIT 1")  # reads its settings
        db.add_function("fold", index_form)
        folded = ", ".join(f"fold({source}) AS {own}" for own, source in table.columns.items())
        db.run(f"CREATE TEMP VIEW folded AS SELECT rowid AS id, {folded} FROM main.{table.source}")
        content = "content=folded, content_rowid=id"
        own_columns = ", ".join(table.columns)
        db.run(f"CREATE VIRTUAL TABLE temp.copy USING fts5({own_columns}, {content}, {_TOKENIZER})")
        db.run("SAVEPOINT created")
        db.run("ROLLBACK TO created")  # or FTS5 would go on taking its new table for empty
        for part, columns in (
            ("data", "id, block"),
            ("idx", "segid, term, pgno"),
            ("docsize", "id, sz"),
        ):
            db.run(
                f"REPLACE INTO temp.copy_{part} ({columns})"
                f" SELECT {columns} FROM main.{name}_{part}"
            )
        db.run("INSERT INTO temp.copy (copy, rank) VALUES ('integrity-check', 1)")
        db.run("DROP TABLE temp.copy")  # for the next check, should the caller hold a snapshot
        db.run("DROP VIEW temp.folded")
