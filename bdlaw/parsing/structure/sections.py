"""Rows to sections and divisions, with the contents page held against them."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from bdlaw.model import page_warnings
from bdlaw.model.act import Division, Label, Section, SideHeading
from bdlaw.model.passage import Passage, Span
from bdlaw.parsing.amendments.remarks import has_lost_its_text, section_status
from bdlaw.parsing.markup.layout import Row
from bdlaw.parsing.structure import numbering
from bdlaw.text.folding import is_bengali, squeeze, words
from bdlaw.text.numbers import UniqueKeys, designator, members, section_key

Level = Literal["part", "chapter", "cross_heading"]
_LEVELS: tuple[Level, ...] = ("part", "chapter", "cross_heading")

_OPENS_WITH_NUMBER = re.compile(r"\n(?=\[?(?:Sections? )?\d)")


class Outline:
    def __init__(self) -> None:
        self.divisions: list[Division] = []
        self._open: list[Division] = []
        # The headings of the open part, chapter and cross-heading, and the innermost's key.
        self.place: tuple[str | None, str | None, str | None, str | None] = (None, None, None, None)
        self._keys = UniqueKeys()

    def open(self, headings: list[tuple[str, Label]], first_section: str) -> None:
        """Open the divisions whose headings stand above a section."""
        groups: list[tuple[Level, dict[str, Label]]] = []
        for role, label in headings:
            level = next(level for level in _LEVELS if level in role)
            slot = "number" if role.endswith("-no") else "name"
            if not groups or groups[-1][0] != level or "name" in groups[-1][1] or slot == "number":
                groups.append((level, {}))
            groups[-1][1][slot] = label
        for level, labels in groups:
            if any(label.text or label.anchors for label in labels.values()):
                self._begin(level, labels.get("number"), labels.get("name"), first_section)

    def _begin(self, level: Level, number: Label | None, name: Label | None, first: str) -> None:
        self._open = [d for d in self._open if _LEVELS.index(d.level) < _LEVELS.index(level)]
        parent = self._open[-1].key if self._open else None
        short = designator(number.text) if number else ""
        step = f"{level.removeprefix('cross_')}/{short or f'at-{first}'}"
        division = Division(
            level=level,
            key=self._keys.claim(f"{parent}/{step}" if parent else step),
            number=number,
            name=name,
            parent=parent,
            first_section=first,
        )
        self._open.append(division)
        self.divisions.append(division)
        headings = {one.level: one.heading for one in self._open}
        self.place = (
            headings.get("part"),
            headings.get("chapter"),
            headings.get("cross_heading"),
            division.key,
        )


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
    keys = {section.key for section in sections}
    sections = [part for section in sections for part in _parted(section, keys)]
    return sections, outline


def _parted(section: Section, keys: set[str]) -> list[Section]:
    """One row may hold several repealed sections, a paragraph each (act 88, 30 to 32)."""
    parts = [section]
    while (rest := _next_in_row(parts[-1], keys)) is not None:
        keys.add(rest.key)
        parts.append(rest)
    return parts


def _next_in_row(section: Section, keys: set[str]) -> Section | None:
    """Cut off the next section, if it opens a paragraph and one of the two has lost its text."""
    text = section.text
    if not section.number or section.tables or "]" not in text:
        return None
    for found in _OPENS_WITH_NUMBER.finditer(text):
        cut = found.end()
        printed = numbering.opening_number(text[cut : cut + 60])
        if not printed or not numbering.follows(printed.number, section.number):
            continue
        before = section_status(section.heading or "", text[: cut - 1], section.body_offset)
        after = section_status("", text[cut:].partition("\n")[0], printed.end)
        key = section_key(printed.number)
        if key in keys or before == after == "active":
            continue
        rest = replace(
            section,
            key=key,
            number=printed.number,
            number_span=Span(printed.start, printed.end - printed.start),
            text=text[cut:],
            status=section_status("", text[cut:], printed.end),
            former_keys=[],
        )
        for marks in ("anchors", "bold", "links", "images", "references", "side_headings"):
            kept = [mark for mark in getattr(section, marks) if mark.offset < cut]
            moved = [mark for mark in getattr(section, marks) if mark.offset >= cut]
            setattr(section, marks, kept)
            setattr(rest, marks, [replace(mark, offset=mark.offset - cut) for mark in moved])
        for span in (*section.bold, *section.links, *section.references):
            span.length = min(span.length, cut - 1 - span.offset)
        rest.heading = rest.side_headings[0].text if rest.side_headings else None
        section.text, section.status = text[: cut - 1], before
        return rest
    return None


def _drafts(rows: list[Row], lines: list[str] | None, warnings: list[str]) -> list[Draft]:
    drafts: list[Draft] = []
    keys = UniqueKeys()
    previous: str | None = None
    previous_key = "0"
    for position, row in enumerate(rows):
        text = row.body.text
        line = lines[position] if lines else ""
        in_text = numbering.row_number(text, previous)
        in_line = numbering.opening_number(line) if line else None
        printed = in_text.number if in_text else None
        listed = in_line.number if in_line else None
        number, key = _agree(printed, listed, line, warnings)
        gone = number is None and has_lost_its_text(row.margin.text, text)
        if gone and (number := numbering.heading_number(row.margin.text)):
            key = section_key(number)
        if number:
            unique = keys.claim(key)
            if unique != key:
                warnings.append(
                    page_warnings.REPEATED_NUMBER.format(section=number, other_section=unique)
                )
            if number[0] == "l" or (number[0].isascii() and _among_bengali(number, previous, text)):
                warnings.append(page_warnings.LOOK_ALIKE.format(section=number))
            span = Span(in_text.start, in_text.end - in_text.start) if in_text else None
            drafts.append(Draft(number, unique, span))
            previous, previous_key = number, unique
        elif not drafts or gone or row.headings:
            drafts.append(Draft(None, keys.claim(f"after-{previous_key}"), None))
        heading = line[in_line.end :] if in_line else line
        drafts[-1].rows.append((row, _listed_heading(heading.strip(), row)))
    return drafts


def _among_bengali(number: str, previous: str | None, text: str) -> bool:
    """An ASCII 8 looks like ৪ (act 1517)."""
    if previous:
        return not previous[0].isascii()
    return is_bengali(text) and number.isascii()


def _agree(
    printed: str | None, listed: str | None, line: str, warnings: list[str]
) -> tuple[str | None, str]:
    """A row's number and key, from the row and from the contents page."""
    if not printed or not listed:
        number = printed or listed
        return number, section_key(number) if number else ""
    ours, theirs = members(printed), members(listed)
    if ours[:1] != theirs[:1]:
        warnings.append(page_warnings.NUMBERS_DIFFER.format(section=listed, printed=printed))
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


def _join(draft: Draft, outline: Outline) -> Section:
    first, listed = draft.rows[0]
    body = first.body
    pieces = [body.text] if body.text else []
    offsets, length = [0], len(body.text)
    for row, _ in draft.rows[1:]:
        offsets.append(length + (1 if pieces and row.body.text else 0))
        _move_marks(row.body, offsets[-1], into=body)
        if row.body.text:
            pieces.append(row.body.text)
        length = offsets[-1] + len(row.body.text)
    margins = [
        SideHeading(row.margin.text, row.margin.anchors, offset, row_listed)
        for (row, row_listed), offset in zip(draft.rows, offsets, strict=True)
        if row.margin.text or row.margin.anchors or row_listed
    ]
    body.text = "\n".join(pieces)
    heading = listed or first.margin.text
    status = section_status(heading, body.text, draft.number_span.end if draft.number_span else 0)
    part, chapter, cross_heading, division = outline.place
    # "23.-24." (act 4) is a range, which its first number opens too.
    first_number, is_range, _ = (draft.number or "").partition(".-")
    return Section(
        **body.text_and_marks(),
        key=draft.key,
        number=draft.number,
        number_span=draft.number_span,
        heading=heading or None,
        status=status,
        part=part,
        chapter=chapter,
        cross_heading=cross_heading,
        division=division,
        side_headings=margins,
        clauses=[],
        quotations=[],
        former_keys=[section_key(first_number)] if is_range else [],
    )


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
