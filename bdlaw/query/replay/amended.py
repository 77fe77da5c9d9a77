"""An act's sections as amended today, by the changes that have commenced and its page lacks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from bdlaw.model.act import Act, Section
from bdlaw.model.answers.amended import Applied, AsAmended
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.reading import Reading
from bdlaw.model.passage import Span
from bdlaw.query.replay.draft import Draft
from bdlaw.query.replay.engine import replay
from bdlaw.text.numbers import printed_number
from bdlaw.text.word_diff import word_diff


def add_amended(reading: Reading) -> None:
    due: dict[str, list[Effect]] = defaultdict(list)
    for effect in reading.outstanding:
        if effect.section and effect.state != "not_commenced":
            due[effect.section].append(effect)
    for key, effects in due.items():
        section = reading.act.section(key)
        captured = Draft(section.text, section.heading) if section else Draft("")
        draft, made, gaps = replay(captured, effects)
        if not made or not (section or draft.number):
            continue
        reading.as_amended[key] = AsAmended(
            text=draft.text,
            heading=draft.heading,
            changed=list(_new_words(captured.text, draft.text)),
            applied=list(dict.fromkeys(map(Applied.of, made))),
            gaps=gaps,
        )
        if section is None:
            reading.inserted.append(unprinted_section(key, draft.heading))


def unprinted_section(key: str, heading: str | None = None) -> Section:
    """One that an amendment inserts, and no page has."""
    return replace(Draft("", heading).as_section(key), number=printed_number(key))


def _new_words(captured: str, amended: str) -> Iterator[Span]:
    """No span runs past the end of its paragraph."""
    done = 0
    for op, text in word_diff(captured, amended):
        for line in filter(None, map(str.strip, text.split("\n"))) if op != "removed" else ():
            start = amended.find(line, done)
            if start >= 0:
                done = start + len(line)
                if op == "added":
                    yield Span(start, len(line))


def act_as_amended(reading: Reading) -> Act:
    """Only to look a provision up in."""
    return replace(reading.act, sections=[_as_amended(reading, s) for s in reading.sections])


def _as_amended(reading: Reading, section: Section) -> Section:
    if (amended := reading.as_amended.get(section.key)) is None:
        return section
    return with_text(section, amended.text)


def with_text(section: Section, text: str) -> Section:
    draft = Draft(text, section.heading)
    return replace(draft.as_section(section.key), number=section.number, clauses=draft.clauses)
