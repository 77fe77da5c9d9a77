"""Rows to sections and divisions, with the contents page held against them."""

import re
from dataclasses import dataclass, field

from bdlaw.model.act import Passage, Section, SideHeading, Span, Status
from bdlaw.model.numbers import UniqueKeys, members, section_key
from bdlaw.model.text import is_bengali, squeeze, words
from bdlaw.parsing import numbering
from bdlaw.parsing.divisions import Outline
from bdlaw.parsing.layout import Row

_OMITTED = "omitted|ommitted|deleted|বিলুপ্ত"
_REPEALED = r"repealed|rep\.|রহিত"
_GONE_HEADING = re.compile(rf"[\W\d]*(?:[A-Zক-হ]\W+)?(?:({_REPEALED})|{_OMITTED}|\*\*)", re.I)
_GONE_REMARK = re.compile(
    rf"(?:({_REPEALED})|{_OMITTED})(?:,? by |[ .।৷\]]*$)|(?:বলে|দ্বারা) ?(?:(রহিত)|বিলুপ্ত)", re.I
)
_ONLY_STARS = re.compile(r"[\s\[\]().।৷*]*")
_OPENS_CLAUSE = re.compile(r"[\s\[.]{0,6}\(\S{1,6}\)")


@dataclass
class Draft:
    """A section's rows, before they are joined."""

    number: str | None
    key: str
    number_span: Span | None
    rows: list[tuple[Row, str | None]] = field(default_factory=list)  # with the listed heading


def read_sections(
    rows: list[Row], lines: list[str] | None, warnings: list[str]
) -> tuple[list[Section], Outline]:
    """`lines` has one line of the contents page for each row."""
    outline = Outline()
    sections = []
    for draft in _drafts(rows, lines, warnings):
        if headings := draft.rows[0][0].headings:
            outline.open(headings, draft.key)
        sections.append(_join(draft, outline))
    return sections, outline


def _drafts(rows: list[Row], lines: list[str] | None, warnings: list[str]) -> list[Draft]:
    drafts: list[Draft] = []
    keys = UniqueKeys()
    previous: str | None = None
    previous_key = "0"
    for position, row in enumerate(rows):
        text = row.body.text
        printed, start, end = numbering.row_number(text, previous) or (None, 0, 0)
        line = lines[position] if lines else ""
        listed, _, heading_offset = (line and numbering.opening_number(line)) or (None, 0, 0)
        number, key = _agree(printed, listed, line, warnings)
        gone = number is None and _lost_its_text(row)
        if gone and (number := numbering.heading_number(row.margin.text)):
            key = section_key(number)
        if number:
            unique = keys.claim(key)
            if unique != key:
                warnings.append(f"Section number {number} is repeated; the repeat is {unique}.")
            if number[0] == "l" or (number[0].isascii() and _among_bengali(number, previous, text)):
                warnings.append(f"Section number {number} is printed with a look-alike character.")
            drafts.append(Draft(number, unique, Span(start, end - start) if printed else None))
            previous, previous_key = number, unique
        elif not drafts or gone or row.headings:
            drafts.append(Draft(None, keys.claim(f"after-{previous_key}"), None))
        drafts[-1].rows.append((row, _listed_heading(line[heading_offset:].strip(), row)))
    return drafts


def _among_bengali(number: str, previous: str | None, text: str) -> bool:
    """An ASCII 8 looks like ৪ (act 1517)."""
    return not previous[0].isascii() if previous else is_bengali(text) and number.isascii()


def _agree(
    printed: str | None, listed: str | None, line: str, warnings: list[str]
) -> tuple[str | None, str]:
    """A row's number and key, from the row and from the contents page."""
    if not printed or not listed:
        number = printed or listed
        return number, section_key(number) if number else ""
    ours, theirs = members(printed), members(listed)
    if ours[:1] != theirs[:1]:
        warnings.append(
            f"The contents page numbers a section {listed}, and its text is numbered {printed}."
        )
        return listed, section_key(listed)
    # The site cuts `138 and 139` into a number and a heading: "138. Omitted & 139."
    cut = len(ours) > len(theirs) and ours[-1] in members(line)
    return printed if cut else listed, section_key(printed)


def _listed_heading(listed: str, row: Row) -> str | None:
    """The contents page's heading, where it says more than the margin does."""
    if not listed or squeeze(listed) == squeeze(row.margin.text):
        return None
    # Some Orders have no headings, and list the first words of the text instead (act 415).
    opening = "".join(words(listed))[:40]
    if not row.margin.text and opening in "".join(words(row.body.text[:200])):
        return None
    return listed


def _lost_its_text(row: Row) -> bool:
    text = row.body.text
    if _OPENS_CLAUSE.match(text) or not (text or row.margin.text):
        return False
    return _status(row.margin.text, text) != "active" and (
        bool(text) or bool(_GONE_HEADING.match(row.margin.text))
    )


def _may_be_gone(body: str) -> bool:
    """A quick look, which spares most sections the patterns."""
    if "\n" in body or len(body) < 20 or "*" in body:
        return "\n" not in body or bool(_ONLY_STARS.fullmatch(body))
    if not body.isascii() and ("বিলুপ্ত" in body or "রহিত" in body):
        return True
    lower = body.encode("ascii", "ignore").lower()
    return b"mitted" in lower or b"rep" in lower or b"deleted" in lower


def _status(heading: str, text: str, body_offset: int = 0) -> Status:
    if len(text) > 600 + body_offset:
        return "active"
    body = text[body_offset:].strip()
    if not _may_be_gone(body) or _OPENS_CLAUSE.match(body):
        return "active"
    by_heading = _GONE_HEADING.match(heading[:60])
    if _ONLY_STARS.fullmatch(body) and ("*" in body or by_heading):
        return "repealed" if by_heading and by_heading[1] else "omitted"
    found = _GONE_REMARK.search(body) if "\n" not in body else None
    if found and not body.startswith("Sub-section"):
        # "Act X is hereby repealed." is a living section. An editor's remark opens a sentence,
        # or stands in brackets.
        remark = found[0][0].isupper() or found.start() < 3
        bracketed = body.startswith("[") and not re.search("hereby|shall|হইল|হইবে", body)
        if remark or bracketed or (by_heading and not found[0].isascii()):
            return "repealed" if found[1] or found[2] else "omitted"
    return "active"


def _join(draft: Draft, outline: Outline) -> Section:
    first, listed = draft.rows[0]
    body = first.body
    pieces = [body.text] if body.text else []
    offsets, length = [0], len(body.text)
    for row, _ in draft.rows[1:]:
        offsets.append(length + (1 if pieces and row.body.text else 0))
        _move_marks(row.body, offsets[-1], into=body)
        pieces += [row.body.text] if row.body.text else []
        length = offsets[-1] + len(row.body.text)
    margins = [
        SideHeading(row.margin.text, row.margin.anchors, offset, row_listed)
        for (row, row_listed), offset in zip(draft.rows, offsets, strict=True)
        if row.margin.text or row.margin.anchors or row_listed
    ]
    body.text = "\n".join(pieces)
    heading = listed or first.margin.text
    status = _status(heading, body.text, draft.number_span.end if draft.number_span else 0)
    name = draft.key, draft.number, draft.number_span, heading or None
    return Section(*body.as_passage(), *name, status, *outline.place, margins, [], [])


def _move_marks(row: Passage, offset: int, into: Passage) -> None:
    cells = [cell for table in row.tables for cells in table.rows for cell in cells]
    for span in (*row.bold, *row.tables, *cells, *row.links, *row.images, *row.references):
        span.offset += offset
    for anchor in row.anchors:
        anchor.offset += offset
    into.anchors += row.anchors
    into.bold += row.bold
    into.tables += row.tables
    into.links += row.links
    into.images += row.images
    into.references += row.references
