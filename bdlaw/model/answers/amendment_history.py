"""The changes that a section's notes and its own text tell of, as one list for readers."""

from typing import NamedTuple

from bdlaw.model.act import Note, Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.outline import way_label, ways


class HistoryEntry(NamedTuple):
    note: int | None  # None for a remark in the section's own text
    record: Amendment
    summary: str


def amendment_history(
    section: Section, notes: list[Note], start: int = 0, end: int | None = None
) -> list[HistoryEntry]:
    """The oldest first. Of the remarks, only those between two offsets of the text."""
    entries = [
        HistoryEntry(note.number, record, record.describe())
        for note in notes
        for record in note.amendments
    ]
    for record in section.amendments:
        if record.span and start <= record.span.offset < (end or len(section.text)):
            part = _part_at(section, record.span.offset)
            entries.append(HistoryEntry(None, record, part + record.describe()))
    # "A and B were substituted for C and D" has two records, which read alike.
    distinct = {(entry.note, entry.summary): entry for entry in entries}.values()
    return sorted(distinct, key=lambda entry: (entry.record.year or 0, entry.record.number or 0))


def _part_at(section: Section, offset: int) -> str:
    """A remark in a living section is about one part, and must not read as about the whole."""
    if section.status != "active":
        return ""
    paragraph = section.text.rfind("\n", 0, offset) + 1
    opening = [way for way, clause in ways(section.clauses) if paragraph <= clause.offset < offset]
    return f"{way_label(opening[-1]).strip()}: " if opening else "A part: "
