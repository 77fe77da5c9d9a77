"""Hits in PDFs: pages, and the sections of official English texts."""

import sys
from typing import Any

from bdlaw.model.pdf import FROZEN_LABEL, OCR_LABEL
from bdlaw.model.text import one_line
from bdlaw.query.english import EnglishText
from bdlaw.query.library import Library
from bdlaw.query.search import FilePlace, Hit, all_of, match_terms, searchable, snippets
from bdlaw.render.paths import pdf_path
from bdlaw.store.index import SearchFilters
from bdlaw.store.pdf_index import ListedFile


def search_files(
    library: Library, query: str, filters: SearchFilters, limit: int, skip: int
) -> list[Hit]:
    terms, index = match_terms(searchable(query)), library.store.pdf_index
    if not terms or not index.exists():
        return []
    found = index.search(all_of(terms), filters, limit, skip)
    wanted = [phrase for term in terms for phrase in term]
    cut = snippets([one_line(row["text"]) for _, row in found], wanted)
    return [
        Hit(**_page_fields(library, file, row), score=row["score"], **snippet)
        for (file, row), snippet in zip(found, cut, strict=True)
    ]


def count_in_files(library: Library, query: str, filters: SearchFilters) -> int:
    terms, index = match_terms(searchable(query)), library.store.pdf_index
    if not terms or not index.exists():
        return 0
    return len(index.search(all_of(terms), filters, sys.maxsize, 0))


def _page_fields(library: Library, file: ListedFile, row: Any) -> dict[str, Any]:
    place = FilePlace(
        kind=file.kind,
        title=file.title,
        url=file.url,
        sha256=file.sha256,
        file=file.file,
        page=row["page"],
        method=row["method"],
        link=pdf_path(file.act_id, file.sha256, row["page"]),
    )
    act = library.catalogue.acts[file.act_id]._asdict()
    return act | {"key": None, "number": None, "heading": None, "file": place}


class PassageHits:
    """Makes hits of the passages that `find` has ranked."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._texts: dict[int, EnglishText] = {}

    def fields(self, file: ListedFile, row: Any) -> dict[str, Any]:
        """An English section that pairs with no Bengali one is a hit on its page."""
        fields = _page_fields(self._library, file, row)
        if not row["number"]:
            return fields | {"notes": [OCR_LABEL if row["method"] == "ocr" else FROZEN_LABEL]}
        if file.act_id not in self._texts:
            reading = self._library.require(file.act_id)
            self._texts[file.act_id] = EnglishText(self._library, reading)
        if english := self._texts[file.act_id].numbered(file.sha256, row["number"]):
            return fields | {
                "key": english.key,
                "number": english.number,
                "heading": english.heading,
                "notes": [f"{english.label}.", *english.warnings],
            }
        note = f"The English section {row['number']} pairs with no section of the captured act."
        return fields | {"notes": [note]}
