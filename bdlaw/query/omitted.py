"""What an act's page tells of a provision that it no longer prints under its number."""

import re

from bdlaw.model.act import Act, Clause, Note, Section
from bdlaw.model.numbers import members, slug

_LABEL = re.compile(r"\(([^\s()]{1,5})\)")
# Where a note turns from what was changed to the change, or to the place of it.
_SUBJECT_ENDS = re.compile(r" (?:was|were|omitted|repealed|after|before|in|of)\b| এর |আইন|অধ্যাদেশ")
_ABOUT_CLAUSES = re.compile(
    r"\W*(?:The )?(?:sub[- ]*)?(?:sections?|clauses?) ?\(|\W*(?:উপ-? ?)?(?:ধারা|দফা) ?\(", re.I
)
_LEADING_DIGITS = re.compile(r"\d{1,9}")


def note_omitting(act: Act, section: Section, path: list[Clause], label: str) -> Note | None:
    """The note that says that a clause was omitted. `path` leads to what it was a part of."""
    start, end = (path[-1].offset, path[-1].end) if path else (0, len(section.text))
    notes = act.notes_by_number()
    for anchor in section.anchors:
        note = notes.get(anchor.note)
        is_there = start <= anchor.offset <= end + 1  # its marker may start the next line
        if note and is_there and slug(label) in _omitted_labels(note):
            return note
    return None


def _omitted_labels(note: Note) -> list[str]:
    record = note.amendment
    if record is None or record.action not in ("omitted", "repealed") or record.old_words:
        return []
    if not _ABOUT_CLAUSES.match(note.text):
        return []
    subject = _SUBJECT_ENDS.split(note.text, maxsplit=1)[0]
    return [slug(label) for label in _LABEL.findall(subject)]


def unnumbered_row_for(act: Act, number: str) -> Section | None:
    """An omitted row with no number, at the place where a section of this number would be."""
    digits = _LEADING_DIGITS.match(number)
    if digits is None:
        return None
    wanted = int(digits[0])
    for row in act.sections:
        before = _LEADING_DIGITS.search(row.key)  # the 58 of `after-58`
        if row.number or row.status == "active" or before is None or int(before[0]) > wanted:
            continue
        if not any(int(before[0]) < other <= wanted for other in _numbers_of(act)):
            return row
    return None


def _numbers_of(act: Act) -> list[int]:
    return [number for section in act.sections for number, *_ in members(section.number or "")]
