"""What is derived from each act's current capture: its summary, its citations and the search."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model.capture import CatalogueEntry
from bdlaw.model.passage import Cited
from bdlaw.model.serial import from_json
from bdlaw.store.db.database import Database
from bdlaw.store.derived import find_rows, fulltext
from bdlaw.store.derived.effects import CommencementRow, CreditsRow, DivisionRow, InstructionsRow
from bdlaw.store.derived.packing import CitationRow, OutlineRow, PackedAct, SectionRow
from bdlaw.store.records.queue import AMONG, listed
from bdlaw.text.titles import TitleKeys

_ENTRIES = f"SELECT {', '.join(CatalogueEntry._fields)} FROM corpus"
# Tables with an `act_id` and these columns. Their rows are the `PackedAct` field of the same name.
_PLAIN_TABLES = {
    "titles": TitleKeys._fields,
    "sections": SectionRow._fields,
    "outlines": OutlineRow._fields,
    "citations": CitationRow._fields,
    "instructions": InstructionsRow._fields,
    "credits": CreditsRow._fields,
    "divisions": DivisionRow._fields,
    "commencements": CommencementRow._fields,
    "definitions": find_rows.DefinitionRow._fields,
    "notes": find_rows.NoteRow._fields,
    "mentions": find_rows.MentionRow._fields,
    "glosses": find_rows.GlossRow._fields,
}


class IndexedCitation(NamedTuple):
    act_id: int
    position: int  # rises through the act's text
    key: str
    target: int | None
    target_key: str | None
    cited: Cited | None


@dataclass(frozen=True)
class SearchFilters:
    """None lets everything through."""

    act_id: int | None = None
    years: tuple[int, int] | None = None
    language: str | None = None
    repealed: bool | None = None
    amending: bool | None = None
    ended: frozenset[int] = frozenset()  # the acts that count as repealed

    def conditions(self) -> dict[str, object]:
        """SQL on the view `corpus`, each with its value."""
        low, high = self.years or (None, None)
        ended = ", ".join(f"{act_id:d}" for act_id in sorted(self.ended))
        conditions = {
            "act_id = ?": self.act_id,
            "year >= ?": low,
            "year <= ?": high,
            "language = ?": self.language,
            f"(act_id IN ({ended})) = ?": self.repealed,
            "amending = ?": self.amending,
        }
        return {sql: value for sql, value in conditions.items() if value is not None}


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._unsearchable: set[int] | None = None  # the acts that wait, inside `in_bulk`

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """One transaction for several acts, whose words go into the search together at its end.

        FTS5 then writes one new piece of its index, and has fewer to merge as the store grows.
        """
        with self._db.transaction():
            self._unsearchable = set()
            try:
                yield
                for act_id in sorted(self._unsearchable):
                    fulltext.add(self._db, act_id)
            finally:
                self._unsearchable = None

    def document(self, act_id: int) -> str | None:
        """The hash of the document that the act's rows were made from."""
        document: str | None = self._db.value("SELECT document FROM acts WHERE act_id = ?", act_id)
        return document

    def replace(self, act: PackedAct) -> None:
        act_id = act.summary.act_id
        with self._db.transaction():
            self.remove(act_id)
            for table, (columns, rows) in _tables_of(act).items():
                self._db.run_many(
                    f"INSERT INTO {table} (act_id, {', '.join(columns)})"
                    f" VALUES (?, {', '.join('?' for _ in columns)})",
                    ((act_id, *row) for row in rows),
                )
            if self._unsearchable is None:
                fulltext.add(self._db, act_id)
            else:
                self._unsearchable.add(act_id)

    def remove(self, act_id: int) -> None:
        with self._db.transaction():
            if self._unsearchable and act_id in self._unsearchable:
                self._unsearchable.remove(act_id)
            else:
                fulltext.remove(self._db, act_id)
            for table in ("acts", *_PLAIN_TABLES):
                self._db.run(f"DELETE FROM {table} WHERE act_id = ?", act_id)

    def differing_table(self, act: PackedAct) -> str | None:
        """The first table whose rows are not those that `replace` would write."""
        for table, (columns, rows) in _tables_of(act).items():
            sql = f"SELECT {', '.join(columns)} FROM {table} WHERE act_id = ? ORDER BY rowid"
            if [tuple(row) for row in self._db.rows(sql, act.summary.act_id)] != rows:
                return table
        return None

    def mark_repealed(self, act_id: int) -> None:
        self._db.run("UPDATE acts SET repealed = 1 WHERE act_id = ?", act_id)

    def entries(self) -> list[CatalogueEntry]:
        return [_entry(row) for row in self._db.rows(f"{_ENTRIES} ORDER BY act_id")]

    def title_keys(self) -> dict[int, TitleKeys]:
        rows = self._db.rows("SELECT act_id, year, letters FROM titles")
        return {act_id: TitleKeys(*keys) for act_id, *keys in rows}

    def entry(self, act_id: int) -> CatalogueEntry | None:
        row = self._db.row(f"{_ENTRIES} WHERE act_id = ?", act_id)
        return _entry(row) if row else None

    def numbers(self, act_id: int) -> list[tuple[str, str | None]]:
        sql = "SELECT key, number FROM sections WHERE act_id = ? ORDER BY id"
        return [(key, number) for key, number in self._db.rows(sql, act_id)]

    def outlines(self, act_id: int) -> dict[str, str]:
        """The `clause_outline` of each section that has clauses."""
        sql = "SELECT key, outline FROM outlines WHERE act_id = ?"
        return {row["key"]: row["outline"] for row in self._db.rows(sql, act_id)}

    def texts(self, act_id: int) -> list[tuple[str, str]]:
        sql = "SELECT key, text FROM sections WHERE act_id = ? ORDER BY id"
        return [(key, text) for key, text in self._db.rows(sql, act_id)]

    def citations(self, target: int | None, years: list[int]) -> list[IndexedCitation]:
        """Those that link the act, or name a law of one of these years, and so may mean it."""
        rows = self._db.rows(
            "SELECT act_id, citations.rowid, key, target, target_key, cited"
            " FROM citations JOIN corpus USING (act_id)"
            f" WHERE target = ? OR citations.year {AMONG}",
            target,
            listed(years),
        )
        return [
            IndexedCitation(act, at, key, to, to_key, from_json(Cited, cited) if cited else None)
            for act, at, key, to, to_key, cited in rows
        ]

    def search(
        self, match: str, filters: SearchFilters, limit: int, skip: int = 0
    ) -> list[sqlite3.Row]:
        """The best sections for an FTS5 expression."""
        used = filters.conditions()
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
        return [
            row
            for row_id, score in best
            for row in self._db.rows(
                "SELECT corpus.*, key, s.number AS section_number, s.heading, s.text, -? AS score"
                " FROM sections s JOIN corpus USING (act_id) WHERE id = ?",
                score,
                row_id,
            )
        ]

    def count(self, match: str, filters: SearchFilters) -> int:
        """How many sections match an FTS5 expression."""
        return self._count("search", "sections INDEXED BY sections_by_id", match, filters)

    def count_notes(self, match: str, filters: SearchFilters) -> int:
        return self._count("note_search", "notes", match, filters)

    def _count(self, index: str, table: str, match: str, filters: SearchFilters) -> int:
        used = filters.conditions()
        sql = (
            f"SELECT count(*) FROM {index} CROSS JOIN {table} ON id = {index}.rowid"
            f" CROSS JOIN corpus USING (act_id) WHERE {' AND '.join([f'{index} MATCH ?', *used])}"
        )
        return int(self._db.value(sql, match, *used.values()))

    def search_notes(
        self, match: str, filters: SearchFilters, limit: int, skip: int = 0
    ) -> list[sqlite3.Row]:
        """The best footnotes for an FTS5 expression, each with the section that it is a note on."""
        used = filters.conditions()
        return self._db.rows(
            "SELECT best.*, s.number AS section_number, s.heading FROM ("
            " SELECT corpus.*, id, key, notes.number AS note, notes.text,"
            " -bm25(note_search) AS score"
            " FROM note_search CROSS JOIN notes ON id = note_search.rowid"
            " CROSS JOIN corpus USING (act_id)"
            f" WHERE {' AND '.join(['note_search MATCH ?', *used])}"
            " ORDER BY score DESC, act_id, id LIMIT ? OFFSET ?"
            ") best LEFT JOIN sections s USING (act_id, key) ORDER BY score DESC, act_id, best.id",
            match,
            *used.values(),
            limit,
            skip,
        )


def _tables_of(act: PackedAct) -> dict[str, tuple[tuple[str, ...], list[tuple[object, ...]]]]:
    """The columns of each table, `act_id` aside, and the act's rows in it."""
    summary = {"document": act.document.sha256, **act.summary.model_dump(exclude={"act_id"})}
    acts = {"acts": (tuple(summary), [tuple(summary.values())])}
    return acts | {name: (columns, getattr(act, name)) for name, columns in _PLAIN_TABLES.items()}


def _entry(row: sqlite3.Row) -> CatalogueEntry:
    act_id, title, kind, series, number, year, language, repealed, amending = row
    return CatalogueEntry(
        act_id, title, kind, series, number, year, language, bool(repealed), bool(amending)
    )
