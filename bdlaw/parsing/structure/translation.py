"""Finds the sections, schedules and date of an official English text in the pages of its PDF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from bdlaw.model.pdf import (
    PdfPage,
    PdfTable,
    PrintedLine,
    Rows,
    TranslatedSchedule,
    TranslatedSection,
    Translation,
)
from bdlaw.model.verbs import REMOVALS, english
from bdlaw.parsing.dates import find_date
from bdlaw.parsing.structure.pdf_tables import joined_tables
from bdlaw.text.folding import letters, one_line
from bdlaw.text.numbers import integer

_OPENING = re.compile(
    r"""
    (?:[\d*]{0,3}\s?\[\s?)*                  # footnote markers, each with its bracket
    (?P<value>[1-9]\d{0,2})[- ]?(?P<letters>[A-Z]{0,2})
    (?:\s?\.(?!\d)\s*|\s+(?=[A-Z][a-z]))     # a stop, which a printer may have dropped
    (?P<rest>.*)
    """,
    re.X,
)
_HEADING_END = re.compile(
    r"""
    [.:]\]?\s?[-–—―−_\ufffd]+     # a stop, and a dash of any kind
  | \s?[—―]+                      # a long dash alone
  | \s?–\s?(?=\(1\))              # a short one, before the first sub-section
    """,
    re.X,
)
_OMITTED = re.compile(rf"\W*(?:\d\[)?(?:\*\s?\*|{english('editors', *REMOVALS)})")
_MARKERS = r"[\d\[ ]*"  # of footnotes, each with its bracket
_DIVISION = re.compile(rf"{_MARKERS}(?:CHAPTER|PART|Chapter|Part)[-– ]+(?:[IVXLC]+|\d+)[A-Z]?\]?")
_SCHEDULE = re.compile(
    rf"""
    {_MARKERS}
    (?:THE[ ])?(?:\w+[ ])?SCHEDULES?       # THE FIRST SCHEDULE
    (?:[-– ]+(?:[IVX]+|\d+))?\]?           # SCHEDULE-II
    """,
    re.I | re.X,
)
_SIGNATURE = re.compile(r"(?:By (?:the )?order|On behalf) of the (?:President|Government),?")
_NEW_PARAGRAPH = re.compile(r"(?:\d*\[)*(?:\(\w{1,6}\)\s|Provided|Explanation|Illustration|\*)")
_PARAGRAPH_END = re.compile(r"(?:[.;:—–-]|[;,] (?:and|or))[\]”]*$")
_LAW = re.compile(r"(?P<kind>Act|Ordinance) No\.? ?(?P<number>[IVXLC]+|\d+) of (?P<year>\d{4})")
_DATED = re.compile(r"\bDated?\b.*", re.I)
# The gazette's masthead is in the Bijoy font, which spells the months so. Its digits are ASCII.
_BIJOY_MONTHS = {
    "Rvby": "January",
    "†de": "February",
    "gvP©": "March",
    "GwcÖj": "April",
    "†g ": "May",
    "Ryb": "June",
    "RyjvB": "July",
    "AvM": "August",
    "†m‡Þ": "September",
    "A‡±vei": "October",
    "b‡f": "November",
    "wW‡m": "December",
}
_FRONT_PAGES = 3
_HEADING_LINES = 4
_OPENINGS_SKIPPED = 200  # at most, between two sections
_SURE = 5  # the weight of an opening that has every sign of one


class _TextLine(NamedTuple):
    page: int
    text: str  # on one line, with single spaces
    printed: PrintedLine


@dataclass
class _Opening:
    """A line that may open a section."""

    at: int
    value: int
    letters: str
    heading: str | None
    weight: int  # how much it looks like one

    @property
    def order(self) -> tuple[int, str]:
        return self.value, self.letters


def read_translation(pages: Sequence[PdfPage]) -> Translation:
    lines = [
        _TextLine(page.page, one_line(line.text), line)
        for page in pages
        for line in page.layout.lines
        if line.role != "footnote"
    ]
    openings = [opening for at in range(len(lines)) if (opening := _opening(lines, at))]
    end = _start_of_schedules(lines, openings)
    chosen = _in_order([opening for opening in openings if opening.at < end])
    if 2 * sum(opening.heading is not None for opening in chosen) <= len(chosen):
        chosen = []  # a numbered list, such as a schedule is
    unread = {page.page for page in pages if page.method != "text_layer"}
    tables = joined_tables(pages)
    ends = [opening.at for opening in chosen[1:]] + [end]
    return Translation(
        date=_date(pages[:_FRONT_PAGES]),
        laws_noted=sorted(set(_laws_noted(pages))),
        sections=[
            _section(opening, lines[opening.at : until], unread, tables)
            for opening, until in zip(chosen, ends, strict=False)
        ],
        schedules=_schedules(lines[end:]) if chosen else [],
    )


def _opening(lines: list[_TextLine], at: int) -> _Opening | None:
    line = lines[at]
    if line.printed.role == "table" or not (found := _OPENING.fullmatch(line.text)):
        return None
    words = found["rest"]
    for following in lines[at + 1 : at + _HEADING_LINES]:
        if _OPENING.match(following.text) or _NEW_PARAGRAPH.match(following.text):
            break
        words += f" {following.text}"
    bold = line.printed.bold
    is_bold = len(bold) > 2 and 0 <= line.text.find(bold) <= found.start("rest") + 3
    dash = _HEADING_END.search(words)
    heading = None
    if dash and (is_bold or dash[0].startswith(".")):
        heading = words[: dash.start()]
    elif is_bold:
        heading = bold
    has_stop = "." in line.text[found.end("letters") : found.start("rest")]
    if (heading is None and not _OMITTED.match(words)) or not (has_stop or (is_bold and dash)):
        return None
    return _Opening(
        at=at,
        value=int(found["value"]),
        letters=found["letters"],
        heading=heading and heading.strip(" .—–-"),
        weight=_weight(is_bold, has_dash=bool(dash)),
    )


def _weight(is_bold: bool, has_dash: bool) -> int:
    if is_bold and has_dash:
        return _SURE
    return 3 if is_bold or has_dash else 1


def _start_of_schedules(lines: list[_TextLine], openings: list[_Opening]) -> int:
    """Their paragraphs are numbered as sections are. A table of contents names them too."""
    first = next((opening.at for opening in openings if opening.weight == _SURE), None)
    if first is None:
        first = openings[0].at if openings else 0
    for at in range(first, len(lines)):
        if _heads_a_schedule(lines[at]):
            return at
    return len(lines)


def _heads_a_schedule(line: _TextLine) -> bool:
    return bool(_SCHEDULE.fullmatch(line.text) and (line.text.isupper() or line.printed.bold))


def _schedules(lines: list[_TextLine]) -> list[TranslatedSchedule]:
    """A heading with nothing under it, such as "THE SCHEDULES", is none."""
    starts = [at for at, line in enumerate(lines) if _heads_a_schedule(line)]
    return [
        TranslatedSchedule(
            lines[at].text.lstrip("0123456789[ "), lines[at].page, lines[end - 1].page
        )
        for at, end in pairwise([*starts, len(lines)])
        if end > at + 1
    ]


def _in_order(openings: list[_Opening]) -> list[_Opening]:
    """The weightiest run with rising numbers, which leaves out lists and quoted sections."""
    best: list[tuple[int, int | None]] = []  # of the run that ends at each, with the one before
    for at, opening in enumerate(openings):
        runs = []
        for before in range(max(0, at - _OPENINGS_SKIPPED), at):
            if openings[before].order < opening.order:
                bonus = 1 if opening.value - openings[before].value <= 1 else 0  # for the very next
                runs.append((best[before][0] + bonus, before))
        weight, previous = max(runs, default=(0, None))
        best.append((weight + opening.weight, previous))
    chosen = []
    last = max(range(len(best)), key=lambda at: best[at][0], default=None)
    while last is not None:
        chosen.append(openings[last])
        last = best[last][1]
    return chosen[::-1]


def _section(
    opening: _Opening, lines: list[_TextLine], unread: set[int], tables: list[PdfTable]
) -> TranslatedSection:
    own = [lines[0]]
    for line in lines[1:]:
        is_division = _DIVISION.fullmatch(line.text) and (line.text.isupper() or line.printed.bold)
        if is_division or _SIGNATURE.fullmatch(line.text):
            break
        own.append(line)
    while len(own) > 1 and _is_cross_heading(own[-1]):
        own.pop()
    return TranslatedSection(
        number=f"{opening.value}{opening.letters}",
        heading=opening.heading,
        text=_paragraphs(own),
        first_page=own[0].page,
        last_page=own[-1].page,
        unread_pages=sorted(page for page in unread if own[0].page < page <= own[-1].page + 1),
        tables=[
            _cells_of(list(run), tables)
            for is_table, run in groupby(own, lambda line: line.printed.role == "table")
            if is_table
        ],
    )


def _cells_of(lines: list[_TextLine], tables: list[PdfTable]) -> Rows | None:
    """Those of the ruled table that has just these lines' letters, so that no word is lost."""
    printed = sorted(letters("".join(line.text for line in lines)))
    words = {word for line in lines for word in line.text.split()}
    for table in tables:
        if table.first_page == lines[0].page:
            cells = " ".join(cell or "" for row in table.rows for cell in row)
            # A table that runs over a page prints its head again, and its cells have that once.
            is_joined = table.last_page > table.first_page and words == set(cells.split())
            if is_joined or printed == sorted(letters(cells)):
                return table.rows
    return None


def _is_cross_heading(line: _TextLine) -> bool:
    return line.printed.bold == line.text and not _PARAGRAPH_END.search(line.text)


def _paragraphs(lines: list[_TextLine]) -> str:
    """Lines are joined, and no word is changed. A table keeps its layout, and is indented."""
    text = lines[0].text
    for before, line in pairwise(lines):
        if line.printed.role == "table":
            text += f"\n {line.printed.text}"
        elif before.printed.role == "table" or (
            _NEW_PARAGRAPH.match(line.text) and _PARAGRAPH_END.search(before.text)
        ):
            text += f"\n{line.text}"
        elif before.text.endswith("-") and before.text[-2:-1].isalpha():
            text += line.text  # "sub-" and "section"
        else:
            text += f" {line.text}"
    return text


def _laws_noted(pages: Sequence[PdfPage]) -> Iterator[tuple[str, int, int]]:
    for page in pages:
        notes = one_line(" ".join(x.text for x in page.layout.lines if x.role == "footnote"))
        for law in _LAW.finditer(notes):
            if number := integer(law["number"]):
                yield law["kind"].lower(), int(law["year"]), number


def _date(pages: Sequence[PdfPage]) -> str | None:
    if pages:
        for line in pages[0].layout.lines:
            if (dated := _DATED.match(line.text.strip())) and (date := find_date(dated[0])):
                return date
    for page in pages:
        for spelt, month in _BIJOY_MONTHS.items():
            found = re.search(rf", {spelt}\S* ?(\d\d?, ?\d{{4}})", page.layout.margins)
            if found and (date := find_date(f"{month} {found[1]}")):
                return date
    return None
