"""Acts, sections and changes, laid out for a terminal."""

import shutil
import sys
from collections.abc import Iterator
from itertools import groupby

from bdlaw.cli.common import styled
from bdlaw.corpus.diff import Diff
from bdlaw.corpus.hints import crawl_command
from bdlaw.corpus.library import Citer, Reading
from bdlaw.corpus.word_diff import Edit, abridged
from bdlaw.model.act import Clause, Note, Section, amendment_history
from bdlaw.model.text import printable
from bdlaw.model.urls import official_url
from bdlaw.render import plain

_MOST_CITERS = 40
_EDIT_MARKS = {
    "same": ("{}", "reset"),
    "removed": ("[-{}-]", "red"),
    "added": ("{{+{}+}}", "green"),
}


def _width() -> int | None:
    return min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None


def _head(reading: Reading) -> Iterator[str]:
    act = reading.act
    yield " ".join([act.title, *(label.text for label in (act.number_line, act.date_raw) if label)])
    if act.repeal_notice:
        yield plain.wrapped(f"REPEALED: {act.repeal_notice.text}", _width())


def _foot(reading: Reading) -> Iterator[str]:
    act, source = reading.act, reading.source
    yield ""
    yield from (f"Warning: {warning}" for warning in act.warnings)
    state = "Repealed" if act.repealed else "No repeal notice"
    checked = "" if act.cross_checked else ", not cross-checked with a contents page"
    yield f"{state}. Captured {source.captured_at[:10]} ({source.origin}{checked})."
    yield f"Official text: {official_url(act.act_id)}"


def _notes(notes: list[Note]) -> Iterator[str]:
    if notes:
        yield "\nNotes"
        yield from (
            plain.wrapped(f"{plain.raised(n.number)} {n.text}", _width(), "  ") for n in notes
        )


def contents(reading: Reading) -> Iterator[str]:
    act = reading.act
    yield from _head(reading)
    for front in act.front_matter():
        if front is not act.repeal_notice:
            yield "\n" + plain.passage(front, _width())
    yield ""
    opening = act.divisions_by_section()
    for section in act.sections:
        yield from (f"\n{division.heading}" for division in opening.get(section.key, ()))
        gone = f" ({section.status})" * (section.status != "active")
        yield f"  {section.number or section.key:>6}  {section.heading or section.opening()}{gone}"
    if act.attachments:
        yield "\nFiles"
        for file in act.attachments:
            where = file.file or file.url or "(the site links no file)"
            yield f"  {file.group}: {file.title}  {where}"
    yield from _notes(act.notes_outside_sections())
    yield from _foot(reading)


def provision(
    reading: Reading, section: Section, clauses: list[Clause], citers: list[Citer]
) -> Iterator[str]:
    act = reading.act
    yield from _head(reading)
    yield from filter(None, (section.part, section.chapter, section.cross_heading))
    gone = f" ({section.status})" * (section.status != "active")
    path = "".join(c.label if c.label.startswith("(") else f" {c.label} " for c in clauses).rstrip()
    name = f"{act.term.capitalize()} {section.number or section.key}{path}"
    yield f"\n{name}: {section.heading or ''}{gone}\n"
    start, end, numbers = 0, len(section.text), section.note_numbers()
    if clauses:
        start, end = len(section.text[: clauses[-1].offset].rstrip("[ ")), clauses[-1].end
        # A marker that opens a clause around this one, or the section, speaks of it too.
        around = [section.body_offset, *(clause.offset for clause in clauses)]
        numbers = [
            anchor.note
            for anchor in section.anchors
            if start <= anchor.offset <= end or any(at - 8 <= anchor.offset <= at for at in around)
        ]
    yield plain.passage(section, _width(), start, end)
    if sides := [
        side.listed or side.text for side in section.side_headings if start < side.offset < end
    ]:
        yield f"\nSide headings: {'; '.join(sides)}"
    by_number = act.notes_by_number()
    notes = [by_number[number] for number in numbers if number in by_number]
    yield from _notes(notes)
    if history := amendment_history(notes):
        yield "\nAmendment history (pattern-matched)"
        yield from (
            f"  {plain.raised(note.number)} {record.describe()}" for note, record in history
        )
    if citers:
        yield "\nCited by (pattern-matched)"
        by_act = [
            (key, [c.number or c.key for c in group])
            for key, group in groupby(citers, lambda c: (c.act_id, c.title))
        ]
        for (act_id, title), keys in by_act[:_MOST_CITERS]:
            yield plain.wrapped(f"{title} (act {act_id}): {', '.join(keys)}", _width(), "  ")
        if len(by_act) > _MOST_CITERS:
            yield f"  and {len(by_act) - _MOST_CITERS} more acts; --json lists them all."
    yield from _foot(reading)


def _edited(edits: list[Edit]) -> str:
    pieces = []
    for op, text in abridged(edits):
        form, color = _EDIT_MARKS[op]
        pieces.append(styled(form.format(text.rstrip()), color) + text[len(text.rstrip()) :])
    return "  " + "".join(pieces).rstrip().replace("\n", "\n  ")


def changes(diff: Diff) -> Iterator[str]:
    yield styled(diff.title)
    versions = ", ".join(f"{side.version} ({side.captured_at[:10]})" for side in diff.versions)
    yield f"Versions: {versions}"
    if len(diff.versions) == 1:
        yield "No change of text is known: there is one version so far."
        yield f"`{crawl_command(f'-a acts={diff.act_id} -a refresh=1')}` looks again."
        return
    yield f"From version {diff.old.version} to {diff.new.version}"
    for name in ("added", "removed", "moved", "changed"):
        if keys := getattr(diff, name):
            yield f"{name.capitalize()}: {', '.join(keys)}"
    if not diff.sections:
        yield "No change in the text of any section."
    for name, edits in (
        ("Repeal notice", diff.repeal),
        ("Title, preamble and headings", diff.front_matter),
    ):
        if edits:
            yield f"\n{styled(name)}\n{_edited(edits)}"
    for change in diff.sections:
        yield "\n" + styled(f"{change.key}  {change.heading or ''}")
        yield from (_edited(edits) for edits in (change.heading_edits, change.edits) if edits)
    for name in ("notes_added", "notes_removed", "files_added", "files_removed"):
        if texts := getattr(diff, name):
            yield "\n" + styled(name.replace("_", " ").capitalize())
            yield from (f"  {printable(text)}" for text in texts)
