"""Answers about one act or section, as plain text."""

import re
from collections.abc import Iterator

from bdlaw import Corpus, Effect, Event, Provenance, Provision, TextOn
from bdlaw.mcp_server.pages import Answer
from bdlaw.model.act import Section
from bdlaw.model.answers.effect import NO_PROOF, by_provision
from bdlaw.model.answers.reading import Reading
from bdlaw.render import plain
from bdlaw.text.numbers import section_key

# The form in which hits and contents name a section. A key such as `after-498` or `23-24` is no
# citation that a person would write, and has to be given apart from its act.
_BY_KEY = re.compile(r"act (?P<act_id>[0-9]+) section (?P<key>\S+)", re.I)


def _act_and_section(citation: str) -> tuple[str, str | None]:
    if found := _BY_KEY.fullmatch(citation.strip()):
        return found["act_id"], found["key"]
    return citation, None


def source_line(about: Provenance | TextOn) -> str:
    return f"Act id {about.act_id}. Official text: {about.url} Captured {about.captured_at[:10]}."


def section(corpus: Corpus, citation: str) -> Answer:
    provision = corpus.section(*_act_and_section(citation))
    title = _with_heading(provision.citation, provision.heading)
    blocks = [
        *_as_amended(provision),
        *_text(provision),
        *_amending_words(provision.outstanding),
        *_notes(provision),
        *_english(provision),
    ]
    return Answer([title, source_line(provision.provenance())], provision.warnings, blocks)


def _with_heading(citation: str, heading: str | None) -> str:
    return f"{citation}: {heading}" if heading else citation


def _as_amended(provision: Provision) -> Iterator[str]:
    if amended := provision.as_amended:
        yield f"{amended.label}. New words are in {{+ +}}."
        yield amended.marked()
        yield from (f"{gap.mark} {gap.reason}" for gap in amended.gaps)
        yield "\nAs captured:" if provision.text else "\nThe captured page does not have it."


def _text(provision: Provision) -> Iterator[str]:
    section = provision.section
    if provision.clause:
        yield plain.passage(section, None, *provision.span)
        yield f"\n(This is only a part of {provision.act.cite(section)}.)"
        return
    yield plain.passage(section, None)
    for row in provision.detached_rows:
        yield f"\nPart of it that the page prints apart: {row.heading or ''}"
        yield plain.passage(row, None)


def _amending_words(outstanding: list[Effect]) -> Iterator[str]:
    for first, *_ in by_provision(outstanding):
        if first.wording:
            yield f"\nThe words of {first.by_citation}, which the text above does not show:"
            yield first.wording


def _notes(provision: Provision) -> Iterator[str]:
    by_number = provision.act.notes_by_number()
    numbers = provision.note_numbers
    if not provision.clause:
        numbers += [number for row in provision.detached_rows for number in row.note_numbers()]
    notes = [by_number[number] for number in dict.fromkeys(numbers) if number in by_number]
    if notes:
        yield "\nFootnotes:"
    for note in notes:
        yield f"{plain.raised(note.number)} {note.text}"


def _english(provision: Provision) -> Iterator[str]:
    if english := provision.english:
        warnings = "".join(f"\nWARNING: {warning}" for warning in english.warnings)
        yield f"\n{english.label}, of the whole section: {english.url}{warnings}\n{english.text}"
    if other := provision.counterpart:
        yield f'\nIn the other language: get_section("act {other.act_id} article {other.key}")'


def section_on(corpus: Corpus, citation: str, day: str) -> Answer:
    act, section = _act_and_section(citation)
    then = corpus.text_on(act, section, day)
    head = [
        _with_heading(then.citation, then.heading),
        source_line(then),
        f"On {then.date}: {then.basis_in_words}",
    ]
    blocks = []
    if then.text is not None:
        blocks.append(then.text)
    elif then.partial_text is not None:
        head.append("The text below has gaps, whose words on that day are NOT known.")
        blocks.append(then.partial_text)
    elif then.nearest_text is not None:
        head.append(
            f"The text below is NOT that day's. It is the nearest known, of {then.nearest_date}."
        )
        blocks.append(then.nearest_text)
    blocks += _amending_words(list(dict.fromkeys([*then.outstanding, *then.quoted])))
    if then.applied:
        blocks += ["\nApplied:", *(step.summary for step in then.applied)]
    if then.undone:
        blocks += ["\nUndone, the newest first:", *dict.fromkeys(u.summary for u in then.undone)]
    return Answer([*head, NO_PROOF], then.warnings, blocks)


def contents(corpus: Corpus, name: str) -> Answer:
    reading, about = corpus.reading(name), corpus.about(name)
    act = reading.act
    labels = [label.text for label in (act.number_line, act.date_raw) if label]
    head = [
        " ".join([act.title, *labels]),
        source_line(about),
        f'Read one with get_section, as "act {act.act_id} section NUMBER".',
    ]
    blocks = [passage.text for passage in (act.long_title, act.preamble) if passage]
    for file in act.attachments:
        blocks.append(f"File, whose text is not given here: {file.title} {file.url or ''}")
    return Answer(head, about.warnings, [*blocks, "", *_headings(reading)])


def _headings(reading: Reading) -> Iterator[str]:
    opening = reading.act.divisions_by_section()
    changed = {effect.section for effect in reading.outstanding}
    for section in reading.sections:
        for division in opening.get(section.key, ()):
            yield f"\n{division.heading}"
        line = f"{_label(section)}  {section.heading or section.opening()}"
        if section.status != "active":
            line += f" ({section.status})"
        if section.key in changed:
            line += " (an amendment is outstanding)"
        yield line


def _label(section: Section) -> str:
    """The printed number, and the key too where that number would not open this section."""
    if section.number is None:
        return section.key
    if section.key != section_key(section.number) or "-" in section.key:
        return f"{section.number} (as NUMBER, give {section.key})"
    return section.number


def history(corpus: Corpus, citation: str) -> Answer:
    act, section = _act_and_section(citation)
    events = corpus.history(act, section)
    about = corpus.about(act, section)
    head = [
        f"History of {about.citation}",
        source_line(about),
        f"A year alone is that of the law's name. {NO_PROOF}",
    ]
    return Answer(head, about.warnings, [_event(event) for event in events])


def _event(event: Event) -> str:
    line = f"{event.date or 'undated'}  {event.kind}: {event.summary}"
    if event.by_act_id:
        line += f" (act {event.by_act_id})"
    return line + plain.state_mark(event.state, event.outstanding)
