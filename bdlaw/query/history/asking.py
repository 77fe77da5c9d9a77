"""Answers to `effects`, `history` and `show --on`, for a law and a section as they were typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bdlaw.model import clock
from bdlaw.model.act import Act, Section
from bdlaw.model.answers import caveats, day_caveats
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.hints import command
from bdlaw.model.naming import TERMS, law_name
from bdlaw.model.urls import official_url
from bdlaw.parsing.citations.laws import find_laws
from bdlaw.query.history.answers import ActOn, TextOn
from bdlaw.query.history.text_on import SectionPast
from bdlaw.query.history.timeline import Event, timeline
from bdlaw.query.library import Library
from bdlaw.query.names.citation import Citation, act_named
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.query.provisions.lookup import find_provision, only_as_amended
from bdlaw.query.replay.amended import unprinted_section, with_text
from bdlaw.text.message import Message, in_terminal, joined, say, verbatim
from bdlaw.text.numbers import section_key, slug

_OF_ANY_SECTION = (day_caveats.REBUILT, day_caveats.CONSOLIDATED)
_NUMBER = re.compile(r"\d{1,3}-?[^\W\d]{0,8}")


def _clause_notes(act: Act, section: Section, typed: str, then: TextOn) -> list[Message]:
    """The text on a day is that of a whole section. This says so to one who asked for a clause."""
    if "(" not in typed:
        return []
    asked = {"clause": verbatim(typed), "term": TERMS[act.section_term]}
    whole = say("{clause} was asked for, and the whole {term} is given.", **asked)
    if then.text is None:
        return [say("{clause} was asked for, and this answer is about the whole {term}.", **asked)]
    try:
        _, clauses = find_provision(
            replace(
                act,
                sections=[section if then.text == section.text else with_text(section, then.text)],
            ),
            typed,
        )
    except NotFoundError:
        return [
            joined([whole, say("No such clause was found in its text of {day}.", day=then.date)])
        ]
    except InputError:  # several clauses have that label
        return [whole]
    return [whole] if clauses else []  # ৩০৪(খ) may be the section ৩০৪খ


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
    reading = library.require(act_id)
    found = only_as_amended(reading, section) if reading.inserted else None
    if found is None:
        refuse_if_not_yet_shown(library, act_id, section)
        found = _ever_captured(library, reading.act, section)
    then = section_on(library, reading, found, day)
    doubts = caveats.of_request(citation.note, *_clause_notes(reading.act, found, section, then))
    known = [*doubts, *then.caveats, *_of_the_act(library, reading, day, found)]
    return replace(then, caveats=caveats.distinct(known))


def act_on(library: Library, citation: Citation, typed_day: str) -> ActOn:
    act_id, day = citation.act_id, clock.start_of(typed_day)[:10]
    reading = library.require(act_id)
    sections = [section_on(library, reading, s, day) for s in every_section(library, reading)]
    shared = [c for then in sections for c in then.caveats if c in _OF_ANY_SECTION]
    return ActOn(
        act_id=act_id,
        title=reading.act.title,
        url=official_url(act_id),
        date=day,
        standing=library.effects.lives.standing_on(act_id, day),
        caveats=caveats.distinct(
            [*caveats.of_request(citation.note), *shared, *_of_the_act(library, reading, day)]
        ),
        sections=[
            replace(then, caveats=[c for c in then.caveats if c.scope != "act" and c not in shared])
            for then in sections
        ],
    )


def every_section(library: Library, reading: Reading) -> list[Section]:
    """With those that only an earlier capture has, each after the one that it followed there."""
    sections = list(reading.sections)
    for version in reversed(library.effects.evidence.versions(reading.act.act_id)[:-1]):
        place = 0
        for old in version.act.sections:
            keys = [section.key for section in sections]
            if old.key in keys:
                place = keys.index(old.key) + 1
            elif old.number and not reading.section(old.key):
                sections.insert(place, old)
                place += 1
    return sections


def section_on(library: Library, reading: Reading, section: Section, day: str) -> TextOn:
    then = SectionPast(library, reading.act.act_id, section).on(day)
    known = list(then.caveats)
    if then.basis == "rebuilt" or (then.text and then.undone):
        known.append(day_caveats.REBUILT)
    if then.basis == "consolidated":
        known.append(day_caveats.CONSOLIDATED)
    if then.reason:
        known += [
            day_caveats.no_text(day, why)
            for why in [joined([verbatim(g.mark), g.reason]) for g in then.gaps] or [then.reason]
        ]
    if then.text == section.text:
        known += caveats.of_status(reading.act, section)
    known += caveats.of_outstanding(then.outstanding)
    known += _of_ordinances(library, reading, section, then)
    return replace(then, caveats=[*known, *caveats.of_bounds(reading.act, section)])


def _of_ordinances(
    library: Library, reading: Reading, section: Section, then: TextOn
) -> Iterator[caveats.Caveat]:
    """The words of a day may rest on an ordinance, or on the presumption that one had lapsed."""
    resting = []
    for effect in (*reading.unsettled_on(section), *reading.outstanding_on(section)):
        lapse = library.effects.lives.fate(effect.by_act_id).lapse
        if lapse and lapse.kind == "presumed_lapsed" and lapse.since <= then.date:
            yield day_caveats.uncertain_text(then.date, effect.warning())
        is_in_it = then.text and effect not in then.outstanding and not effect.bears_on_life
        since = effect.effective or effect.enacted or ""
        has_begun = effect.state != "not_commenced" and since <= then.date
        if effect.provisional and is_in_it and has_begun:
            resting.append(replace(effect, shown=True))
    yield from caveats.of_unsettled(resting, "section")


def _of_the_act(
    library: Library, reading: Reading, day: str, section: Section | None = None
) -> list[caveats.Caveat]:
    then = library.effects.lives.standing_on(reading.act.act_id, day)
    is_made = day >= (reading.act.date or f"{reading.act.year or 0:04}")
    return [
        *day_caveats.of_standing_on(day, then, reading.standing),
        *(day_caveats.of_reach(reading.act, day) if is_made else ()),
        *reading.source_caveats(section),
    ]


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


def lapsed_insertions(library: Library, act_id: int, typed: str) -> list[Effect]:
    """Why the page may have lost the provision that was asked for."""
    key, label = slug(typed.partition("(")[0]), f"({typed.rpartition('(')[2]}"
    return [
        effect
        for effect in library.effects.ordered_on(act_id)
        if effect.state == "lapsed" and effect.action in ("inserted", "added") and effect.whole
        if slug(effect.section or "") == key and label in (effect.clause or label)
    ]


def refuse_if_not_yet_shown(library: Library, act_id: int, typed: str) -> None:
    if effect := inserted_later(library, act_id, typed):
        missing = say(
            "The captured page of {law} has no section {number}.",
            law=law_name(effect.law, act_id),
            number=effect.section,
        )
        how = in_terminal(
            f"`{command('show')} {effect.by_act_id} {effect.by_section}` prints its words.",
            law_name(say("Read its words."), effect.by_act_id, effect.by_section),
        )
        raise NotFoundError(joined([joined([missing, effect.warning()]), how], "\n"))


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
        for effect in lapsed_insertions(library, act.act_id, number):
            if effect.section and not effect.clause:
                return unprinted_section(effect.section)
        raise
