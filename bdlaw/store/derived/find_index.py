"""What `find`, `define` and the names of laws ask of the index, with or without the PDFs."""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bdlaw.store.db.database import Database
from bdlaw.store.derived.pdf_index import ListedFile, PdfIndex
from bdlaw.store.records.queue import AMONG, listed

_LONGEST_HEADING_AS_TERM = 40

# A passage's id among the sections is its row id, plus this for each file up to its own.
_FILE_STRIDE = 1 << 32
# A page's share of the score that a section would have. A gazette copy repeats the act's text.
_SHARES = {"schedule": 1.0, "authentic_text": 1.0, "other": 0.8, "gazette": 0.5}
_OCR_SHARE = 0.8


def fts5_rarity(rows: int, total: int) -> float:
    """What FTS5's BM25 multiplies the score of a phrase by, if so many rows have it."""
    return max(1e-6, math.log(max(total - rows + 0.5, 0.5) / (rows + 0.5)))


class FindIndex:
    def __init__(self, db: Database) -> None:
        self._db = db

    def count(self, match: str) -> int:
        return int(self._db.value("SELECT count(*) FROM search WHERE search MATCH ?", match))

    def section_ids(self, match: str) -> list[int]:
        return self._db.column("SELECT rowid FROM search WHERE search MATCH ?", match)

    def keys_matching(self, act_id: int, match: str) -> list[str]:
        """Of one act's sections, whose ids are an unbroken run."""
        return self._db.column(
            "SELECT key FROM search CROSS JOIN sections ON id = search.rowid WHERE search MATCH ?1"
            " AND search.rowid >= (SELECT min(id) FROM sections WHERE act_id = ?2)"
            " AND search.rowid <= (SELECT max(id) FROM sections WHERE act_id = ?2)",
            match,
            act_id,
        )

    def section_scores(self, match: str, heading_weight: float) -> Sequence[Sequence[Any]]:
        """The id and the BM25 score of each section that matches."""
        sql = "SELECT rowid, -bm25(search, ?, 1) FROM search WHERE search MATCH ?"
        return self._db.rows(sql, heading_weight, match)

    def titled(self, match: str) -> list[int]:
        return self._db.column("SELECT rowid FROM title_search WHERE title_search MATCH ?", match)

    def first_sections(self) -> list[tuple[int, int, int]]:
        """The id of each act's first section, the act's id, and its number of sections.

        The ids of an act's sections are an unbroken run.
        """
        sql = (
            "SELECT (SELECT min(id) FROM sections s WHERE s.act_id = a.act_id), act_id,"
            " (SELECT max(id) FROM sections s WHERE s.act_id = a.act_id) FROM acts a"
        )
        runs = self._db.rows(sql)
        return sorted((first, act_id, last - first + 1) for first, act_id, last in runs if first)

    def section_count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM sections"))

    def headings(self, section_ids: Iterable[int]) -> Sequence[Sequence[Any]]:
        """Each section's id and heading, and the length of its text."""
        sql = f"SELECT id, heading, length(text) FROM sections WHERE id {AMONG}"
        return self._db.rows(sql, listed(section_ids))

    def keys(self, section_ids: Iterable[int]) -> dict[int, str]:
        rows = self._db.rows(f"SELECT id, key FROM sections WHERE id {AMONG}", listed(section_ids))
        return {row["id"]: row["key"] for row in rows}

    def ids_of(self, places: Sequence[tuple[int, str]]) -> dict[int, tuple[int, str]]:
        """Of those of these acts and keys that are in the index."""
        rows = self._db.rows(
            "SELECT s.id, act_id, s.key FROM json_each(?) AS place CROSS JOIN sections s"
            " ON act_id = json_extract(value, '$[0]') AND s.key = json_extract(value, '$[1]')",
            json.dumps(places),
        )
        return {section_id: (act_id, key) for section_id, act_id, key in rows}

    def section(self, section_id: int) -> sqlite3.Row:
        sql = "SELECT act_id, key, number, heading, text FROM sections WHERE id = ?"
        return self._db.rows(sql, section_id)[0]

    def sections_keyed(self, key: str) -> list[tuple[int, int]]:
        """The id of each section with this key, and its act's."""
        sql = "SELECT id, act_id FROM sections WHERE key = ? COLLATE NOCASE ORDER BY act_id"
        return [(section_id, act_id) for section_id, act_id in self._db.rows(sql, key)]

    def times_linked(self) -> dict[int, int]:
        """For each act, how many others link it."""
        sql = (
            "SELECT target, count(DISTINCT act_id) FROM citations"
            " WHERE target IS NOT NULL AND target != act_id GROUP BY target"
        )
        return {row[0]: row[1] for row in self._db.rows(sql)}

    def times_numbered(self) -> dict[tuple[str, int, int], int]:
        """For each kind, number and year, how many acts cite it."""
        sql = "SELECT kind, number, year, count(*) FROM mentions GROUP BY kind, number, year"
        return {(kind, number, year): n for kind, number, year, n in self._db.rows(sql)}

    def mentions(self, name_key: str) -> list[sqlite3.Row]:
        """The laws that acts cite by this name, the most cited first."""
        return self._db.rows(
            "SELECT min(name) AS name, title_year, kind, series, number, year FROM mentions"
            " WHERE name_key = ? GROUP BY title_year, kind, series, number, year"
            " ORDER BY count(*) DESC, year DESC, number",
            name_key,
        )

    def glosses(self) -> list[tuple[str, str]]:
        """English and Bengali: from brackets, and from the headings of the two Constitutions."""
        in_brackets = self._db.rows(
            "SELECT english, bengali FROM glosses GROUP BY english, bengali"
            " ORDER BY count(*) DESC, english, bengali"
        )
        in_bengali = self._headings_of_constitution("bn")
        headings = [
            (english, in_bengali[key])
            for key, english in self._headings_of_constitution("en").items()
            if key in in_bengali and len(english) <= _LONGEST_HEADING_AS_TERM
        ]
        return headings + [(english, bengali) for english, bengali in in_brackets]

    def _headings_of_constitution(self, language: str) -> dict[str, str]:
        rows = self._db.rows(
            "SELECT key, heading FROM acts CROSS JOIN sections USING (act_id)"
            " WHERE kind = 'constitution' AND language = ? AND heading != '' ORDER BY act_id, id",
            language,
        )
        return {row["key"]: row["heading"] for row in rows}

    def defining_sections(self, term_keys: list[str]) -> list[int]:
        return self._db.column(
            "SELECT DISTINCT s.id FROM definitions d JOIN sections s USING (act_id, key)"
            f" WHERE term_key {AMONG} AND scope IS NOT 'amended_act'",
            json.dumps(term_keys),
        )

    def definitions(self, term_keys: list[str]) -> list[sqlite3.Row]:
        return self._db.rows(
            "SELECT corpus.*, key, s.number AS section_number, term, term_key, clause, scope,"
            " substr(s.text, start + 1, length) AS text"
            " FROM definitions d JOIN sections s USING (act_id, key) JOIN corpus USING (act_id)"
            f" WHERE term_key {AMONG} ORDER BY act_id, d.rowid",
            json.dumps(term_keys),
        )

    def terms_holding(self, term_key: str, limit: int) -> list[str]:
        return self._db.column(
            "SELECT min(term) FROM definitions JOIN corpus USING (act_id) WHERE instr(term_key, ?)"
            " GROUP BY term_key ORDER BY count(*) DESC, term_key LIMIT ?",
            term_key,
            limit,
        )


class FindIndexWithPdfs(FindIndex):
    def __init__(self, db: Database) -> None:
        super().__init__(db)
        self._files = PdfIndex(db).files()
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, file in enumerate(self._files):
            self._places[file.sha256].append(place)
        self._passages = db.value("SELECT count(*) FROM pdf_passages") if self._files else 0
        self._sections = super().section_count()

    def passage(self, section_id: int) -> tuple[ListedFile, Any] | None:
        """The file and the row of `pdf_passages`; None for a section of an act's own text."""
        if section_id < _FILE_STRIDE:
            return None
        place, row_id = divmod(section_id, _FILE_STRIDE)
        return self._files[place - 1], self._db.row(
            "SELECT * FROM pdf_passages WHERE id = ?", row_id
        )

    def _matches(self, match: str, heading_weight: float = 1) -> Sequence[Any]:
        sql = (
            "SELECT id, sha256, method, number, is_in_sections, -bm25(pdf_search, ?, 1) AS score"
            " FROM pdf_search CROSS JOIN pdf_passages ON id = pdf_search.rowid"
            " WHERE pdf_search MATCH ?"
        )
        return self._db.rows(sql, heading_weight, match) if self._passages else []

    def _scored(self, rows: Sequence[Any]) -> Iterator[tuple[int, float]]:
        """An official text is ranked by its sections, and any other file by its pages."""
        for row in rows:
            for place in self._places.get(row["sha256"], ()):
                kind = self._files[place].kind
                if row["is_in_sections"] if kind == "authentic_text" else row["number"]:
                    continue
                share = _SHARES[kind] * (_OCR_SHARE if row["method"] == "ocr" else 1)
                yield (place + 1) * _FILE_STRIDE + row["id"], share * row["score"]

    def count(self, match: str) -> int:
        return super().count(match) + len(list(self._scored(self._matches(match))))

    def section_ids(self, match: str) -> list[int]:
        return super().section_ids(match) + [i for i, _ in self._scored(self._matches(match))]

    def section_scores(self, match: str, heading_weight: float) -> Sequence[Sequence[Any]]:
        """Each index weighs a word by its own rarity, so both are brought to that of the whole."""
        sections = super().section_scores(match, heading_weight)
        if not self._passages:
            return sections
        rows = self._matches(match, heading_weight)
        passages = list(self._scored(rows))
        whole = fts5_rarity(len(sections) + len(passages), self.section_count())
        of_sections = whole / fts5_rarity(len(sections), self._sections)
        of_passages = whole / fts5_rarity(len(rows), self._passages)
        return [(i, score * of_sections) for i, score in sections] + [
            (i, score * of_passages) for i, score in passages
        ]

    def first_sections(self) -> list[tuple[int, int, int]]:
        sql = "SELECT sha256, count(*) FROM pdf_passages GROUP BY sha256"
        sizes = dict(map(tuple, self._db.rows(sql))) if self._passages else {}
        files = [
            (at * _FILE_STRIDE, file.act_id, sizes.get(file.sha256, 0))
            for at, file in enumerate(self._files, 1)
        ]
        return super().first_sections() + files

    def section_count(self) -> int:
        return int(self._sections + self._passages)

    def headings(self, section_ids: Iterable[int]) -> Sequence[Sequence[Any]]:
        ids = list(section_ids)
        found = list(super().headings(ids))
        if passages := [i for i in ids if i >= _FILE_STRIDE]:
            sql = f"SELECT id, heading, length(text) FROM pdf_passages WHERE id {AMONG}"
            row_ids = json.dumps([i % _FILE_STRIDE for i in passages])
            rows = {row[0]: row for row in self._db.rows(sql, row_ids)}
            found += [(i, *rows[i % _FILE_STRIDE][1:]) for i in passages]
        return found
