"""Rows that the page prints without a number: which section they were, or are part of."""

import re
from itertools import groupby

from bdlaw.model import page_warnings
from bdlaw.model.act import Act, Section
from bdlaw.model.renumbering import give_number
from bdlaw.model.verbs import REMOVALS
from bdlaw.parsing.amendments.notes import read_amendments
from bdlaw.parsing.citations.grammar import STRICT
from bdlaw.parsing.citations.laws import find_laws
from bdlaw.parsing.citations.provisions import find_citations, one_list
from bdlaw.parsing.structure.clauses import PlaceInSeries, find_labels
from bdlaw.text.folding import bengali_digits
from bdlaw.text.numbers import SectionIndex

_BRACKETED_NUMBER = re.compile(r"(?<=^[Ss]ection )\((\w{1,9})\)")
_BETWEEN_CITATIONS = re.compile(f"{STRICT.words.joiner}? ?")
# "Section 5 was omitted" and "ধারা ৫ X আইন ... বিলুপ্ত", but not "ধারা ৫ এর দফা (ক)".
_PART_OF_IT = re.compile(r"\(|[- ]?এর |ের |র |,? (?:sub|clause|proviso)")
_RANKS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth".split()  # noqa: SIM905
_RANKED_ANNEX = re.compile(
    rf"""
    ^\[?
    (?: (?P<rank>{"|".join(_RANKS)})[ ](?P<ranked>Exception|Explanation|Proviso)
      | (?P<numbered>Exception|Explanation)[ ](?P<number>\d)
    )
    """,
    re.M | re.X,
)
_LONGEST_RANGE = 300


def number_omitted_sections(act: Act) -> None:
    """A bare `[***]` takes its number from the note "Section 18A was omitted by ..."."""
    notes = act.notes_by_number()

    def told(section: Section) -> list[str]:
        if section.number or section.status == "active":
            return []
        lists = [_omitted_numbers(notes[n].text) for n in section.note_numbers() if n in notes]
        lists = [numbers for numbers in lists if numbers]
        return lists[0] if lists and all(other == lists[0] for other in lists) else []

    runs = [(numbers, list(rows)) for numbers, rows in groupby(act.sections, told) if numbers]
    for numbers, group in runs:
        known = SectionIndex((s.key, s.number) for s in act.sections)
        # The note may also tell of sections that have kept their numbers.
        missing = [number for number in numbers if not known.has(number)]
        if len(group) == 1 and len(missing) > 1:
            missing = [", ".join(missing)]
        if len(missing) == len(group):
            for section, number in zip(group, missing, strict=True):
                give_number(act, section, number, "note")


def _omitted_numbers(note: str) -> list[str]:
    """The sections that a note opens with, if it says that they were omitted."""
    note = _BRACKETED_NUMBER.sub(r"\1", note)
    opening = []
    end = 0
    for citation in find_citations(note):
        if not _BETWEEN_CITATIONS.fullmatch(note, end, citation.start):
            break
        opening.append(citation)
        end = citation.end
    cited = one_list(note, opening)
    if not cited or any(number.clauses for number in cited) or _PART_OF_IT.match(note, end):
        return []
    records = read_amendments(note, find_laws(note)).every
    if not records or records[-1].action not in REMOVALS:
        return []
    numbers: list[str] = []
    for number in cited:
        if number.ends_range and numbers:
            if not (numbers[-1] + number.number).isdecimal():
                return []
            inside = map(str, range(int(numbers[-1]) + 1, int(number.number))[:_LONGEST_RANGE])
            numbers += inside if number.number.isascii() else map(bengali_digits, inside)
        numbers.append(number.number)
    return numbers


def place_stray_rows(act: Act) -> None:
    """Say which section a living row without a number is part of, or warn that it is not clear.

    Such a row stands alone because a heading opens above it. The site prints some out of order.
    """
    sections = act.sections
    for at, row in enumerate(sections):
        if row.number and len(row.side_headings) > 1:
            _doubt_later_rows(act, row, sections[max(0, at - 1) : at] + sections[at + 1 : at + 2])
        if row.number or row.status != "active" or not row.text:
            continue
        before = next((s for s in reversed(sections[:at]) if s.number), None)
        after = next((s for s in sections[at + 1 :] if s.number), None)
        if before is None:
            continue  # a preamble, or a first section that was never numbered
        neighbours = [s for s in (before, after) if s and s.status == "active"]
        fitting = [section for section in neighbours if _fills_a_gap(row, section)]
        if len(fitting) == 1:
            row.belongs_to = fitting[0].key
            continue
        row.may_belong_to = [section.key for section in fitting or neighbours]
        near = " or ".join(row.may_belong_to)
        warning = page_warnings.STRAY_ROW_BESIDE if near else page_warnings.STRAY_ROW
        act.warnings.append(warning.format(row=row.key, term=act.section_term, numbers=near))


def _doubt_later_rows(act: Act, section: Section, neighbours: list[Section]) -> None:
    """A row with no heading above it is joined to the section before. That is in doubt where it
    repeats a label of that section which a neighbour lacks (act 75, sections 3 and 4)."""
    starts = {side.offset for side in section.side_headings}
    series = _series(section)
    repeats = [
        place
        for offset, place in series
        if offset in starts and any(at < offset and place == earlier for at, earlier in series)
    ]
    for neighbour in neighbours:
        if neighbour.number and any(_is_missing_from(neighbour, place) for place in repeats):
            section.may_belong_to.append(neighbour.key)
            term = act.section_term
            act.warnings.append(
                page_warnings.STRAY_TEXT.format(term=term, number=section.key, other=neighbour.key)
            )


def _series(section: Section) -> list[tuple[int, PlaceInSeries]]:
    """The places of a text's outermost labels, and of "Second Exception" and its like."""
    outermost = {clause.offset for clause in section.clauses}
    found = [
        (label.offset, place)
        for label in find_labels(section.text, section.body_offset)
        if label.offset in outermost
        for place in label.places
    ]
    for annex in _RANKED_ANNEX.finditer(section.text):
        if annex["rank"]:
            place = PlaceInSeries(annex["ranked"], _RANKS.index(annex["rank"]) + 1, "")
        else:
            place = PlaceInSeries(annex["numbered"], int(annex["number"]), "")
        found.append((annex.start(), place))
    return found


def _fills_a_gap(row: Section, section: Section) -> bool:
    return any(_is_missing_from(section, place) for offset, place in _series(row) if offset < 3)


def _is_missing_from(section: Section, place: PlaceInSeries) -> bool:
    """Whether the section lacks this label, and has the one before it or after it."""
    theirs = [other for _, other in _series(section)]
    return place not in theirs and any(place.follows(p) or p.follows(place) for p in theirs)
