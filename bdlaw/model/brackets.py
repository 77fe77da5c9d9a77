"""The square brackets in a section's text, and whether the notes beside them are about them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from bdlaw.model.act import Note, Section
from bdlaw.model.verbs import REMOVALS, bengali, english
from bdlaw.text.folding import letters

_BRACKETED = re.compile(r"\[(?P<words>[^\[\]]*)(?P<closed>\])?")
# The editors' own words, in the place of the law's.
_REMARK = re.compile(
    rf"""
    \W*{english("editors", *REMOVALS)}
  | .{{0,80}}?{english("editors")}[ ]by\b
  | .{{0,200}}?{bengali("editors", *REMOVALS)}\W*$
    """,
    re.X | re.I,
)
_MARKER_REACH = 2  # characters between a marker and its bracket
_LEAST_LIKENESS = 0.6
_MOST_LETTERS_COMPARED = 300


class Bracket(NamedTuple):
    """An opening bracket."""

    offset: int
    words: str  # up to the next bracket of either kind
    is_closed: bool  # by that next bracket, so that `words` are all that it holds
    markers: list[int]  # the numbers of the notes that stand beside it

    @property
    def is_remark(self) -> bool:
        return bool(_REMARK.match(self.words))

    def contradicts(self, note: Note) -> bool:
        """Whether it holds other words than the note says. The site misnumbers some markers."""
        held = letters(self.words)[:_MOST_LETTERS_COMPARED]
        if len(note.amendments) != 1 or not held or not self.is_closed or self.is_remark:
            return False
        record = note.amendments[0]
        if record.action == "omitted":
            return "*" not in self.words
        quoted = letters(record.new_words or "")[:_MOST_LETTERS_COMPARED]
        if record.throughout or quoted in letters(self.words) or held in quoted:
            return False
        return SequenceMatcher(None, held, quoted, autojunk=False).ratio() < _LEAST_LIKENESS


def brackets_in(section: Section) -> Iterator[Bracket]:
    for found in _BRACKETED.finditer(section.text):
        markers = [
            anchor.note
            for anchor in section.anchors
            if abs(anchor.offset - found.start()) <= _MARKER_REACH
        ]
        yield Bracket(found.start(), found["words"], bool(found["closed"]), markers)


def misplaced_notes(section: Section, notes: dict[int, Note]) -> set[int]:
    """The notes that fit none of the brackets which they mark in a section."""
    if not section.anchors:
        return set()
    contradicted, fitting = set(), set()
    for bracket in brackets_in(section):
        for number in bracket.markers:
            if number in notes and bracket.contradicts(notes[number]):
                contradicted.add(number)
            else:
                fitting.add(number)
    return contradicted - fitting
