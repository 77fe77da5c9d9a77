"""Cuts a section's text into pieces for retrieval. The pieces, joined, are the text."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator

from bdlaw.model.act import Clause, Section

_WEAKER_CUTS = tuple(map(re.compile, (r"\n", r"[.;।৷] ", r"\s")))


def _clause_cuts(clauses: list[Clause], text: str, depth: int) -> Iterator[tuple[int, int]]:
    for clause in clauses:
        # From the start of the paragraph, so that an editor's bracket stays with its clause.
        yield text.rfind("\n", max(0, clause.offset - 20), clause.offset) + 1, depth
        yield from _clause_cuts(clause.children, text, depth + 1)


def chunk_spans(section: Section, limit: int) -> Iterator[tuple[int, int]]:
    text = section.text
    cuts = sorted(_clause_cuts(section.clauses, text, 0))
    start = 0
    while len(text) - start > limit:
        end = start + limit
        within = cuts[bisect_right(cuts, (start, 99)) : bisect_right(cuts, (end, 99))]
        # The outermost clause that leaves a piece of fair size, and the latest of those.
        best = max(within, key=lambda c: (c[0] - start >= limit // 4, -c[1], c[0]), default=None)
        cut = best[0] if best else _weaker_cut(text, start, end)
        yield start, cut
        start = cut
    if start < len(text):
        yield start, len(text)


def _weaker_cut(text: str, start: int, end: int) -> int:
    for pattern in _WEAKER_CUTS:
        if ends := [found.end() for found in pattern.finditer(text, (start + end) // 2, end)]:
            return ends[-1]
    letters = (at for at in range(end, start, -1) if unicodedata.category(text[at])[0] != "M")
    return next(letters, end)


def clause_path(section: Section, start: int, end: int) -> list[str]:
    """The labels of the clauses that hold the whole of a piece."""
    path, clauses = [], section.clauses
    while clause := next(
        (c for c in clauses if c.offset - 20 <= start and start < c.end >= end - 1), None
    ):
        if "\n" in section.text[start : clause.offset]:
            break
        path.append(clause.label)
        clauses = clause.children
    return path
