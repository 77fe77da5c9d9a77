"""Acts, sections and changes, laid out for a terminal."""

from collections.abc import Iterator
from itertools import groupby

from bdlaw import ActFile, AsAmended, Caveat, Citer, Diff, EnglishSection, Provision
from bdlaw.cli import file_layout
from bdlaw.cli.caveat_layout import in_brief, in_full, indented, width
from bdlaw.cli.common import styled
from bdlaw.model.act import Act, Note, Section
from bdlaw.model.answers.amendment_history import amendment_history
from bdlaw.model.answers.reading import Reading
from bdlaw.model.hints import command, crawl_command
from bdlaw.model.urls import official_url
from bdlaw.render import plain
from bdlaw.text.display import printable
from bdlaw.text.word_diff import Edit, abridged

_MOST_CITERS = 40
_EDIT_MARKS = {
    "same": ("{}", "reset"),
    "removed": ("[-{}-]", "red"),
    "added": ("{{+{}+}}", "green"),
}


def _head(act: Act, caveats: list[Caveat]) -> Iterator[str]:
    """What the parser found odd on the page can be long, and so it stands at the foot."""
    yield from in_full(caveat for caveat in caveats if caveat.scope == "answer")
    yield " ".join([act.title, *(label.text for label in (act.number_line, act.date_raw) if label)])
    yield from in_full(c for c in caveats if c.scope == "act" and c.kind != "source")


def _foot(reading: Reading, caveats: list[Caveat]) -> Iterator[str]:
    act, source = reading.act, reading.source
    yield ""
    yield from in_full(caveat for caveat in caveats if caveat.kind == "source")
    state = "Has a repeal notice." if act.repealed else "No repeal notice."
    if reading.standing.has_ended:
        state = f"{reading.standing.in_a_word.capitalize()}."
    checked = "" if act.cross_checked else ", not cross-checked with a contents page"
    yield f"{state} Captured {source.captured_at[:10]} ({source.origin}{checked})."
    yield f"Last checked against the site on {source.checked_at[:10]}."
    yield f"Official text: {official_url(act.act_id)}"


def _notes(notes: list[Note]) -> Iterator[str]:
    if notes:
        yield "\nNotes"
        yield from (
            plain.wrapped(f"{plain.raised(n.number)} {n.text}", width(), "  ") for n in notes
        )


def contents(
    reading: Reading, caveats: list[Caveat], files: list[ActFile], english: list[EnglishSection]
) -> Iterator[str]:
    """The headings of `english` stand beside the act's own."""
    act, headings = reading.act, {section.key: section.heading for section in english}
    yield from _head(act, caveats)
    if any(caveat.kind == "outstanding_by_law" for caveat in caveats):
        yield f"`{command('effects')} {act.act_id} --outstanding` lists them."
    yield from file_layout.file_list(files)
    for front in act.front_matter():
        if front is not act.repeal_notice:
            yield "\n" + plain.passage(front, width())
    yield ""
    opening = act.divisions_by_section()
    for section in reading.sections:
        yield from (f"\n{division.heading}" for division in opening.get(section.key, ()))
        remark = "" if section.status == "active" else f" ({section.status})"
        if not reading.act.section(section.key):
            remark = " (inserted, and not on the page)"
        if section.belongs_to:
            remark = f" (part of {section.belongs_to})"
        name = section.heading or section.opening()
        yield f"  {section.number or section.key:>6}  {name}{remark}"
        if heading := headings.get(section.key):
            yield f"{'':10}{heading}"
    yield from _notes(act.notes_outside_sections())
    yield from _foot(reading, caveats)


def provision(found: Provision, in_english: bool = False) -> Iterator[str]:
    act, section, clauses = found.act, found.section, found.clause_path
    yield from _head(act, found.caveats)
    if found.english and in_english:
        yield from file_layout.english(found.english)
        yield "\nThe Bengali text, as captured:"
    yield from filter(None, (section.part, section.chapter, section.cross_heading))
    remark = "" if section.status == "active" else f" ({section.status})"
    name = f"{act.term.capitalize()} {section.number or section.key}{found.clause_labels}"
    yield f"\n{name}: {section.heading or ''}{remark}\n"
    yield from in_full(caveat for caveat in found.caveats if caveat.scope == "section")
    if found.as_amended:
        yield from _as_amended(found.as_amended, section)
    detached = [] if clauses else found.detached_rows
    yield from _detached(act, section, detached, before=True)
    start, end = found.span
    numbers = found.note_numbers
    yield plain.passage(section, width(), start, end)
    sides = [side for side in section.side_headings if start < side.offset < end]
    if sides:
        yield f"\nSide headings: {'; '.join(side.listed or side.text for side in sides)}"
    yield from _detached(act, section, detached, before=False)
    numbers += [number for row in detached for number in row.note_numbers()]
    if found.english and not in_english:
        option = command(f"show {act.act_id} {section.key} --language en")
        yield f"\n{found.english.label}: {option}"
    if other := found.counterpart:
        yield f"\n{other.citation}: {command(f'show {other.act_id} {other.key}')}"
    by_number = act.notes_by_number()
    notes = [by_number[number] for number in numbers if number in by_number]
    yield from _notes(notes)
    if history := amendment_history(section, notes, start, end):
        yield "\nAmendment history (pattern-matched)"
        for entry in history:
            marker = "" if entry.note is None else f"{plain.raised(entry.note)} "
            yield f"  {marker}{entry.summary}"
    yield from _cited_by(found)
    yield from _foot(found.reading, found.caveats)


def _as_amended(amended: AsAmended, section: Section) -> Iterator[str]:
    yield f"{amended.label}. New words are in {{+ +}}."
    if amended.heading != section.heading:
        yield f"Heading: {amended.heading}"
    yield indented(amended.marked(), "    ")
    yield from (indented(f"{gap.mark} {gap.reason}", "") for gap in amended.gaps)
    yield "\nAs captured:" if section.text else "\nThe captured page does not have it."


def _cited_by(found: Provision) -> Iterator[str]:
    of_clause = found.clause_cited_by
    yield from _citers(f"Cited by, naming {found.clause_labels.strip()}", of_clause)
    title = "Cited by"
    if found.clause_path:
        title += f", as a whole {found.act.section_term} or in other parts"
    yield from _citers(title, [citer for citer in found.cited_by if citer not in of_clause])


def _detached(act: Act, section: Section, rows: list[Section], before: bool) -> Iterator[str]:
    """The rows that the page prints before the section, or those after it."""
    keys = [other.key for other in act.sections]
    for row in rows:
        if (keys.index(row.key) < keys.index(section.key)) == before:
            where = "before" if before else "after"
            title = f"Printed {where} the {act.section_term}, as {row.key}: {row.heading or ''}"
            text = plain.passage(row, width())
            yield f"{title}\n{text}\n" if before else f"\n{title}\n{text}"


def _citers(title: str, citers: list[Citer]) -> Iterator[str]:
    if not citers:
        return
    yield f"\n{title} (pattern-matched)"
    by_act = [
        (act, [citer.number or citer.key for citer in group])
        for act, group in groupby(citers, lambda citer: (citer.act_id, citer.title))
    ]
    for (act_id, act_title), keys in by_act[:_MOST_CITERS]:
        yield plain.wrapped(f"{act_title} (act {act_id}): {', '.join(keys)}", width(), "  ")
    if len(by_act) > _MOST_CITERS:
        yield f"  and {len(by_act) - _MOST_CITERS} more acts; --json lists them all."


def edited(edits: list[Edit]) -> str:
    pieces = []
    for op, text in abridged(edits):
        form, color = _EDIT_MARKS[op]
        pieces.append(styled(form.format(text.rstrip()), color) + text[len(text.rstrip()) :])
    return "  " + "".join(pieces).rstrip().replace("\n", "\n  ")


def changes(diff: Diff) -> Iterator[str]:
    yield styled(diff.title)
    known = [caveat for caveat in diff.caveats if caveat.scope == "act"]
    yield from map(printable, in_brief(known, indent=""))
    versions = ", ".join(f"{side.version} ({side.captured_at[:10]})" for side in diff.versions)
    yield f"Versions: {versions}"
    if len(diff.versions) == 1:
        yield "No change of text is known: there is one version so far."
        yield f"`{crawl_command(f'-a acts={diff.act_id} -a refresh=1')}` looks again."
        return
    yield f"From version {diff.old.version} to {diff.new.version}"
    for name, keys in (
        ("Added", diff.added),
        ("Removed", diff.removed),
        ("Moved", diff.moved),
        ("Changed", diff.changed),
    ):
        if keys:
            yield f"{name}: {', '.join(keys)}"
    if not diff.sections:
        yield "No change in the text of any section."
    for name, edits in (
        ("Repeal notice", diff.repeal),
        ("Title, preamble and headings", diff.front_matter),
    ):
        if edits:
            yield f"\n{styled(name)}\n{edited(edits)}"
    for change in diff.sections:
        was = f" (was {change.old_key})" if change.old_key else ""
        yield "\n" + styled(f"{change.key}{was}  {change.heading or ''}")
        yield printable(f"  ({change.explanation})")
        yield from (edited(edits) for edits in (change.heading_edits, change.edits) if edits)
    for name, texts in (
        ("Notes added", diff.notes_added),
        ("Notes removed", diff.notes_removed),
        ("Files added", diff.files_added),
        ("Files removed", diff.files_removed),
    ):
        if texts:
            yield "\n" + styled(name)
            yield from (f"  {printable(text)}" for text in texts)
