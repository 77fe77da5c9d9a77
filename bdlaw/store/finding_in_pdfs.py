"""What `find` asks of the index, with the passages of PDFs counted among the sections."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bdlaw.store.database import Database
from bdlaw.store.finding import FindIndex, fts5_rarity
from bdlaw.store.pdf_index import ListedFile, PdfIndex
from bdlaw.store.queue import AMONG

# A passage's id among the sections is its row id, plus this for each file up to its own.
_FILE_STRIDE = 1 << 32
# A page's share of the score that a section would have. A gazette copy repeats the act's text.
_SHARES = {"schedule": 1.0, "authentic_text": 1.0, "other": 0.8, "gazette": 0.5}
_OCR_SHARE = 0.8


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
