"""A search within one act takes in its official English text, after the act's own sections."""

import sys

from bdlaw.query.library import Library
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.search.exact import Hit, PassageHits, all_of, match_terms, searchable, snippets
from bdlaw.store.derived.index import SearchFilters
from bdlaw.text.folding import one_line


def english_hits(library: Library, query: str, filters: SearchFilters) -> list[Hit]:
    """Without the sections whose own text matches too."""
    terms, store = match_terms(searchable(query)), library.store
    if not terms or filters.act_id is None:
        return []
    if (source := EnglishText(library, library.require(filters.act_id)).source) is None:
        return []
    match, file = all_of(terms), source[0]
    own = {row["key"] for row in store.index.search(match, filters, sys.maxsize)}
    rows = store.pdf_index.search_sections(match, file.sha256, filters)
    cut = snippets([one_line(row["text"]) for row in rows], [p for term in terms for p in term])
    passages = PassageHits(library)
    hits = (
        Hit(**passages.fields(file, row), score=row["score"], **snippet)
        for row, snippet in zip(rows, cut, strict=True)
    )
    return [hit for hit in hits if hit.key not in own]
