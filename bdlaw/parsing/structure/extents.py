"""Finds the text that each marker's brackets enclose. The source drops many a bracket."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bdlaw.model.act import Act, Label, Note, Section
from bdlaw.model.amendment import Extent, ExtentPlace
from bdlaw.model.passage import Anchor, Passage
from bdlaw.text.folding import squeeze

_OPENS = re.compile(r" ?\[")
_STARS = re.compile(r"[* ]*\]")
_CLOSING_MARKS = re.compile(r"[\s\].।৷]*")
_NAMES_A_DIVISION = re.compile(r"(?i)^(?:the )?(?:chapter|part)|অধ্যা(?:য়|\u09df)|পরিচ্ছেদ")


@dataclass
class _Brackets:
    """How the brackets of one text pair up."""

    closing: dict[int, int]  # by the offset of the opening one
    unclosed: list[int]
    unopened: list[int]

    @classmethod
    def of(cls, text: str) -> "_Brackets":
        found = cls({}, [], [])
        for bracket in re.finditer(r"[\[\]]", text):
            if bracket[0] == "[":
                found.unclosed.append(bracket.start())
            elif found.unclosed:
                found.closing[found.unclosed.pop()] = bracket.start()
            else:
                found.unopened.append(bracket.start())
        return found

    def sure_end(self, opening: int) -> int | None:
        """A pair is in doubt after a bracket that is never closed, since it may have taken that
        one's partner, and before one that was never opened, which may be its own."""
        if (self.unclosed and self.unclosed[0] < opening) or (
            self.unopened and self.unopened[-1] > opening
        ):
            return None
        return self.closing.get(opening)


def add_extents(act: Act) -> None:
    """Give each note's records the span of its marker, if it has just one marker."""
    numbers = Counter(note.number for note in act.notes)
    notes = {n.number: n for n in act.notes if n.amendments and numbers[n.number] == 1}
    if not notes:
        return
    markers = Counter(anchor.note for anchor in act.anchors())
    paired = {s.key: _Brackets.of(s.text) for s in act.sections if "[" in s.text or "]" in s.text}
    extents = dict(_across_sections(act, notes, paired))
    for place, key, index, text, anchors in _marked_texts(act):
        brackets = paired.get(key or "") if place == "section" else _Brackets.of(text)
        for anchor in anchors:
            note, opens = notes.get(anchor.note), _OPENS.match(text, anchor.offset)
            if note and opens and brackets and anchor.note not in extents:
                start = opens.end()
                end = _stated_end(text, start, note) or brackets.sure_end(start - 1)
                if end is not None:
                    extents[anchor.note] = Extent(start, end - start, place, key, index)
                    _drop_swapped_words(note, text[start:end])
    for number, extent in extents.items():
        if markers[number] == 1:
            for record in notes[number].amendments:
                record.span = extent


def _marked_texts(
    act: Act,
) -> Iterator[tuple[ExtentPlace, str | None, int | None, str, list[Anchor]]]:
    """Each text that has markers: its place, key, which side heading it is, and the text itself."""
    holders: list[tuple[ExtentPlace, str | None, int | None, Label | Passage | None]] = [
        ("title", None, None, Label(act.title, act.title_anchors)),
        ("long_title", None, None, act.long_title),
        ("preamble", None, None, act.preamble),
    ]
    for division in act.divisions:
        holders.append(("division_number", division.key, None, division.number))
        holders.append(("division_name", division.key, None, division.name))
    for section in act.sections:
        for index, heading in enumerate(section.side_headings):
            if heading.anchors:
                holders.append(("side_heading", section.key, index, heading))
        if section.anchors:
            holders.append(("section", section.key, None, section))
    for place, key, which, holder in holders:
        if holder and holder.anchors:
            yield place, key, which, holder.text, holder.anchors


def _stated_end(text: str, start: int, note: Note) -> int | None:
    """Stars, or just the words that the note quotes, end at the next bracket in any case."""
    if stars := _STARS.match(text, start):
        return stars.end() - 1
    end = text.find("]", start)
    words = note.amendments[0].new_words if len(note.amendments) == 1 else None
    return end if words and end > 0 and squeeze(text[start:end]) == squeeze(words) else None


def _drop_swapped_words(note: Note, enclosed: str) -> None:
    """Some notes name the words the wrong way round: the page shows what they call the old ones."""
    for record in note.amendments:
        if record.old_words and record.old_words == enclosed.strip() != record.new_words:
            record.old_words = record.new_words = None


def _across_sections(
    act: Act, notes: dict[int, Note], paired: dict[str, _Brackets]
) -> Iterator[tuple[int, Extent]]:
    """Brackets that open one section and close a later one, as their note says they should.

    They are taken out of `paired`, where they would cast doubt on the pairs between them.
    """
    opened: tuple[Section, Note] | None = None
    for section in act.sections:
        brackets = paired.get(section.key)
        if not brackets or not (brackets.unclosed or brackets.unopened):
            continue
        if opened and len(brackets.unopened) == 1 and not brackets.unclosed:
            (first, note), end = opened, brackets.unopened[0]
            if _CLOSING_MARKS.fullmatch(section.text, end) and _names(note, act, section):
                start = paired[first.key].unclosed.pop() + 1
                brackets.unopened.clear()
                extent = Extent(
                    offset=start,
                    length=len(first.text) - start,
                    place="section",
                    key=first.key,
                    last_key=section.key,
                    last_end=end,
                )
                yield note.number, extent
        opened = None
        if len(brackets.unclosed) == 1 and brackets.unclosed[0] <= section.body_offset:
            at = [a.note for a in section.anchors if a.offset == brackets.unclosed[0]]
            opened = (section, notes[at[-1]]) if at and at[-1] in notes else None


def _names(note: Note, act: Act, section: Section) -> bool:
    named = any((r.act_id, r.section) == (act.act_id, section.key) for r in note.references)
    return named or bool(_NAMES_A_DIVISION.search(note.text[:40]))
