"""What is derived from each act's current capture: its summary, its citations and the search."""

import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model.act import Cited
from bdlaw.model.capture import Summary
from bdlaw.model.serial import from_json
from bdlaw.store.database import Database
from bdlaw.store.packing import PackedAct, SectionRow
from bdlaw.store.queue import AMONG, listed

MATCH_START, MATCH_END = "\x0e", "\x0f"


class IndexedCitation(NamedTuple):
    act_id: int
    key: str
    target: int | None
    target_key: str | None
    cited: Cited | None


@dataclass(frozen=True)
class Filters:
    """None lets everything through."""

    act_id: int | None = None
    years: tuple[int, int] | None = None
    language: str | None = None
    repealed: bool | None = None
    amending: bool | None = None


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db

    def document(self, act_id: int) -> str | None:
        """The hash of the document that the act's rows were made from."""
        document: str | None = self._db.value("SELECT document FROM acts WHERE act_id = ?", act_id)
        return document

    def replace(self, act: PackedAct) -> None:
        db, act_id = self._db, act.summary.act_id
        db.run(
            "DELETE FROM search WHERE rowid IN (SELECT id FROM sections WHERE act_id = ?)", act_id
        )
        db.run("DELETE FROM sections WHERE act_id = ?", act_id)
        db.run("DELETE FROM citations WHERE act_id = ?", act_id)
        _, *summary = act.summary.model_dump().values()
        values = (act_id, act.document.sha256, *summary)
        db.run("REPLACE INTO acts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *values)
        rows = list(enumerate(act.sections, (db.value("SELECT max(id) FROM sections") or 0) + 1))
        db.run_many(
            "INSERT INTO sections VALUES (?, ?, ?, ?, ?, ?)",
            ((row_id, act_id, *row[:4]) for row_id, row in rows),
        )
        db.run_many(
            "INSERT INTO citations VALUES (?, ?, ?, ?, ?, ?)",
            ((act_id, *row) for row in act.citations),
        )
        db.run_many(
            "INSERT INTO search (rowid, heading, text) VALUES (?, ?, ?)",
            ((row_id, *row[4:]) for row_id, row in rows),
        )

    def mark_repealed(self, act_id: int) -> None:
        self._db.run("UPDATE acts SET repealed = 1 WHERE act_id = ?", act_id)

    def summaries(self) -> list[Summary]:
        return [Summary(**row) for row in self._db.rows("SELECT * FROM corpus ORDER BY act_id")]

    def summary(self, act_id: int) -> Summary | None:
        row = self._db.row("SELECT * FROM corpus WHERE act_id = ?", act_id)
        return Summary(**row) if row else None

    def numbers(self, act_id: int) -> list[tuple[str, str | None]]:
        sql = "SELECT key, number FROM sections WHERE act_id = ? ORDER BY id"
        return [(key, number) for key, number in self._db.rows(sql, act_id)]

    def section_rows(self, act_id: int) -> list[SectionRow]:
        rows = self._db.rows(
            "SELECT key, number, s.heading, s.text, search.heading, search.text FROM sections s"
            " LEFT JOIN search ON search.rowid = id WHERE act_id = ? ORDER BY id",
            act_id,
        )
        return [tuple(row) for row in rows]

    def citations(self, target: int, years: list[int]) -> list[IndexedCitation]:
        """Those that link the act, or name a law of one of these years, and so may mean it."""
        rows = self._db.rows(
            "SELECT act_id, key, target, target_key, cited FROM citations JOIN queue USING (act_id)"
            f" WHERE target = ? OR year {AMONG} ORDER BY act_id, citations.rowid",
            target,
            listed(years),
        )
        return [
            IndexedCitation(act, key, to, to_key, from_json(Cited, cited) if cited else None)
            for act, key, to, to_key, cited in rows
        ]

    def search(self, match: str, filters: Filters, limit: int, skip: int = 0) -> list[sqlite3.Row]:
        """The best sections for an FTS5 expression. `marked` has the words that matched."""
        low, high = filters.years or (None, None)
        conditions = {
            "act_id = ?": filters.act_id,
            "year >= ?": low,
            "year <= ?": high,
            "language = ?": filters.language,
            "repealed = ?": filters.repealed,
            "amending = ?": filters.amending,
        }
        used = {sql: value for sql, value in conditions.items() if value is not None}
        best = self._db.rows(
            "SELECT id, bm25(search, 4, 1) AS score FROM search"
            " CROSS JOIN sections INDEXED BY sections_by_id ON id = search.rowid"
            f" CROSS JOIN corpus USING (act_id) WHERE {' AND '.join(['search MATCH ?', *used])}"
            " ORDER BY score, act_id, id LIMIT ? OFFSET ?",
            match,
            *used.values(),
            limit,
            skip,
        )
        marks = f"'{MATCH_START}', '{MATCH_END}'"
        return [
            row
            for row_id, score in best
            for row in self._db.rows(
                "SELECT corpus.*, key, s.number AS section_number, s.heading, s.text, -? AS score,"
                f" highlight(search, 1, {marks}) AS marked"
                " FROM search JOIN sections s ON id = search.rowid JOIN corpus USING (act_id)"
                " WHERE search MATCH ? AND search.rowid = ?",
                score,
                match,
                row_id,
            )
        ]
