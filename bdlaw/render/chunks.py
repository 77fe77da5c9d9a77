"""Cuts a section's text into pieces for retrieval. The pieces, joined, are the text.

A section that is too long is cut at each of its clauses, and a clause that is too long at each of
its own. So a piece depends on its own clause alone, and an insertion above leaves it as it was.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from bdlaw.model.act import Clause, Section
from bdlaw.text.numbers import UniqueKeys, slug

_WEAKER_CUTS = tuple(map(re.compile, (r"\n", r"[.;।৷] ", r"\s")))
_SHORT_SHARE = 20  # a clause under a twentieth of the limit says too little to stand alone
_BEFORE_LABEL = 20  # characters, for the editors' brackets and stars


class Piece(NamedTuple):
    start: int
    end: int
    name: str  # "" for a whole section, "#2-b" from clause (2)(b) on, "#2-b~2" for what follows it


def pieces(section: Section, limit: int) -> Iterator[Piece]:
    if section.text:
        yield from _cut(section.text, Piece(0, len(section.text), ""), section.clauses, limit)


def _cut(text: str, whole: Piece, clauses: list[Clause], limit: int) -> Iterator[Piece]:
    if whole.end - whole.start <= limit:
        yield whole
    elif parts := _parts(text, whole, clauses, limit):
        for part, children in parts:
            yield from _cut(text, part, children, limit)
    else:
        yield from _cut_plain_text(text, whole, limit)


def _parts(
    text: str, whole: Piece, clauses: list[Clause], limit: int
) -> list[tuple[Piece, list[Clause]]]:
    """One for each clause, with its children. The words that lead in go with the first."""
    names = UniqueKeys()
    starts: list[tuple[int, str, list[Clause]]] = []
    for clause in clauses:
        # From the start of the paragraph, so that an editor's bracket stays with its clause.
        paragraph = text.rfind("\n", max(0, clause.offset - _BEFORE_LABEL), clause.offset) + 1
        name = f"{whole.name}{'-' if whole.name else '#'}{names.claim(slug(clause.label))}"
        start = (paragraph or clause.offset) if starts else whole.start
        if not starts or starts[-1][0] < start < whole.end:
            starts.append((start, name, clause.children))
    parts: list[tuple[Piece, list[Clause]]] = []
    ends = [start for start, _, _ in starts[1:]] + [whole.end]
    for (start, name, children), end in zip(starts, ends, strict=False):
        if parts and (end - start) * _SHORT_SHARE < limit and end - parts[-1][0].start <= limit:
            parts[-1] = (parts[-1][0]._replace(end=end), [])
        else:
            parts.append((Piece(start, end, name), children))
    return parts


def _cut_plain_text(text: str, whole: Piece, limit: int) -> Iterator[Piece]:
    start, number = whole.start, 1
    while start < whole.end:
        end = whole.end if whole.end - start <= limit else _weaker_cut(text, start, start + limit)
        yield Piece(start, end, whole.name if number == 1 else f"{whole.name}~{number}")
        start, number = end, number + 1


def _weaker_cut(text: str, start: int, end: int) -> int:
    for pattern in _WEAKER_CUTS:
        if ends := [found.end() for found in pattern.finditer(text, (start + end) // 2, end)]:
            return ends[-1]
    letters = (at for at in range(end, start, -1) if unicodedata.category(text[at])[0] != "M")
    return next(letters, end)


def clause_path(section: Section, start: int, end: int) -> list[str]:
    """The labels of the clauses that hold the whole of a piece."""
    path, clauses = [], section.clauses
    while clause := _holding(clauses, start, end):
        if "\n" in section.text[start : clause.offset]:
            break
        path.append(clause.label)
        clauses = clause.children
    return path


def _holding(clauses: list[Clause], start: int, end: int) -> Clause | None:
    for clause in clauses:
        # A piece ends after its line feed, and a clause before it.
        if clause.offset - _BEFORE_LABEL <= start < clause.end and end <= clause.end + 1:
            return clause
    return None
