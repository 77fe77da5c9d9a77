"""Answers to `effects`, `history` and `show --on`, for a law and a section as they were typed."""

import re
from contextlib import suppress
from dataclasses import replace

from bdlaw.model import clock
from bdlaw.model.act import Act, Section
from bdlaw.model.answers import caveats
from bdlaw.model.answers.effect import Effect
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.hints import command
from bdlaw.model.passage import Span
from bdlaw.parsing.citations.laws import find_laws
from bdlaw.parsing.structure.clauses import find_clauses
from bdlaw.query.history.answers import TextOn
from bdlaw.query.history.text_on import SectionPast
from bdlaw.query.history.timeline import Event, timeline
from bdlaw.query.library import Library
from bdlaw.query.names.citation import Citation, act_named
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.query.provisions.lookup import find_provision
from bdlaw.text.numbers import section_key, slug

_LEADING_NUMBER = re.compile(r"\W*\d[^\s.।৷]*[.।৷]")

_NUMBER = re.compile(r"\d{1,3}-?[^\W\d]{0,8}")


def _clause_notes(act: Act, section: Section, typed: str, then: TextOn) -> list[str]:
    """The text on a day is that of a whole section. This says so to one who asked for a clause."""
    if "(" not in typed:
        return []
    whole = f"{typed} was asked for, and the whole {act.section_term} is given."
    if then.text is None:
        return [f"{typed} was asked for, and this answer is about the whole {act.section_term}."]
    try:
        _, clauses = find_provision(replace(act, sections=[_with_text(section, then.text)]), typed)
    except NotFoundError:
        return [f"{whole} No such clause was found in its text of {then.date}."]
    except InputError:  # several clauses have that label
        return [whole]
    return [whole] if clauses else []  # ৩০৪(খ) may be the section ৩০৪খ


def _with_text(section: Section, text: str) -> Section:
    if text == section.text:
        return section
    number = _LEADING_NUMBER.match(text)
    span = Span(0, number.end()) if number else None
    earlier = replace(section, text=text, number_span=span, tables=[], quotations=[])
    return replace(earlier, clauses=find_clauses(earlier))


def effects_of(names: Library, library: Library, typed: str | None) -> list[Effect]:
    """What a law changed, and then what changed it. `names` knows the acts by their names."""
    if typed is None:
        return [effect for found in library.effects.all_outstanding().values() for effect in found]
    try:
        act_id = act_named(names, typed).act_id
    except InputError:
        laws = [mention.law for mention in find_laws(typed[:500]) if mention.law]
        if len(laws) == 1 and (found := library.effects.of_law(laws[0])):
            return found
        raise
    if act_id not in library.catalogue.acts:
        library.require_capture(act_id)
    return [*library.effects.by(act_id), *library.effects.on(act_id)]


def history_of(library: Library, act_id: int, section: str | None) -> list[Event]:
    act = library.require(act_id).act
    if section is None:
        return timeline(library, act, None)
    waiting = inserted_later(library, act_id, section)
    key = waiting.section if waiting else _ever_captured(library, act, section).key
    return timeline(library, act, key)


def text_on(library: Library, citation: Citation, section: str, typed_day: str) -> TextOn:
    act_id, day = citation.act_id, clock.start_of(typed_day)[:10]
    refuse_if_not_yet_shown(library, act_id, section)
    reading = library.require(act_id)
    captured = _ever_captured(library, reading.act, section)
    then = SectionPast(library, act_id, captured.key).on(day)
    clause_notes = _clause_notes(reading.act, captured, section, then)
    known = [*caveats.of_request(citation.note, *clause_notes), *then.caveats]
    if then.basis == "rebuilt":
        known.append(caveats.REBUILT)
    if then.reason:
        known.append(caveats.no_text(day, then.reason))
    known += caveats.of_standing_on(day, then.standing, reading.standing)
    if then.text == captured.text:
        known += caveats.of_status(reading.act, captured)
    known += caveats.of_outstanding(then.outstanding)
    resting = [e for e in reading.unsettled_on(captured) if e.provisional and then.text]
    known += caveats.of_unsettled((e for e in resting if (e.effective or "") <= day), "section")
    known += caveats.of_bounds(reading.act, captured)
    return replace(then, caveats=caveats.distinct([*known, *reading.source_caveats]))


def inserted_later(library: Library, act_id: int, typed: str) -> Effect | None:
    """The outstanding effect that inserts a section which the captured page does not have."""
    library.require_capture(act_id)
    number = _NUMBER.search(typed)
    key = section_key(number[0]).lower() if number else None
    for effect in library.effects.outstanding(act_id):
        is_new = effect.action in ("inserted", "added") and effect.whole and not effect.clause
        if is_new and key == (effect.section or "").lower():
            return None if library.resolver.sections(act_id).has(effect.section or "") else effect
    return None


def lapsed_insertions(library: Library, act_id: int, typed: str) -> list[str]:
    """Why the page may have lost the provision that was asked for, in sentences."""
    key = slug(typed.partition("(")[0])
    return [
        effect.warning()
        for effect in library.effects.ordered_on(act_id)
        if effect.state == "lapsed" and effect.action in ("inserted", "added") and effect.whole
        if slug(effect.section or "") == key
    ]


def refuse_if_not_yet_shown(library: Library, act_id: int, typed: str) -> None:
    if effect := inserted_later(library, act_id, typed):
        raise NotFoundError(
            f"The captured page of {effect.law} has no section {effect.section}. {effect.warning()}"
            f"\n`{command('show')} {effect.by_act_id} {effect.by_section}` prints its words."
        )


def _ever_captured(library: Library, act: Act, typed: str) -> Section:
    """A section may be gone from the page, and a clause may not have stood on the day asked."""
    with suppress(InputError):  # ৩০৪(খ) may be the section ৩০৪খ
        return find_provision(act, "".join(typed.partition(")")[:2]))[0]
    number = typed.partition("(")[0]
    try:
        return find_provision(act, number)[0]
    except InputError:
        captures = library.store.captures
        history = captures.history(act.act_id, library.as_of)
        for version in reversed(history.versions[:-1]):
            with suppress(InputError):
                return find_provision(numbered_act(captures, history, version), number)[0]
        raise
