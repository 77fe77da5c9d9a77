"""One timeline of an act or a section: its making, its amendments and its captures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from bdlaw.model.act import Act
from bdlaw.model.answers.caveats import changes_by
from bdlaw.model.answers.effect import MISPLACED_NOTE, MISPLACED_PROVISION, Effect, State, grouped
from bdlaw.model.answers.life import StageKind
from bdlaw.model.naming import law_name
from bdlaw.model.serial import to_data
from bdlaw.query.changes.causes import Cause
from bdlaw.query.changes.diff import Diff
from bdlaw.query.library import Library
from bdlaw.text.message import Message, joined, say, say_count, sentence, verbatim
from bdlaw.text.numbers import printed_number

EventKind = Literal[
    "enacted", "commencement", "amendment", "repeal", "revival", "lapse", "re_enactment", "capture"
]
# The other stages of a life are told by the act's own date, or by their effects.
_OF_STAGES: dict[StageKind, EventKind] = {
    "commenced": "commencement",
    "lapsed": "lapse",
    "presumed_lapsed": "lapse",
    "repeal_lapsed": "lapse",
    "re_enacted": "re_enactment",
    "re_enacts": "re_enactment",
}
_CAUSES: dict[Cause, Message] = {
    "amendment": say("by an amendment"),
    "lapse": say("by a lapse"),
    "site_edit": say("by the site, with no note"),
}
_MOST_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened to an act or a section. docs/effects.md describes each field."""

    date: str | None  # a day, or a year where no more is known
    kind: EventKind
    summary: Message
    by_act_id: int | None = None
    by_law: str | None = None
    state: State | None = None
    outstanding: bool = False
    sections: list[str] = field(default_factory=list)
    version: int | None = None
    effects: list[Effect] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """An entry of `bdlaw history --json`."""
        return to_data(self)


def timeline(library: Library, act: Act, key: str | None) -> list[Event]:
    """The oldest first, and those without a date last."""
    effects = [
        effect
        for effect in library.effects.on(act.act_id)
        if key is None or effect.section == key or effect.bears_on_life
    ]
    enacted = Event(
        date=act.date or (str(act.year) if act.year else None),
        kind="enacted",
        summary=say("{law} was made.", law=verbatim(act.title)),
        by_law=act.title,
    )
    events = [
        *_amendments(effects, key),
        *_stages(library, act),
        *_lapses(library, effects),
        *_captures(library, act.act_id, key),
    ]
    return [enacted, *sorted(events, key=lambda event: event.date or "9999")]


def _stages(library: Library, act: Act) -> Iterator[Event]:
    for stage in library.effects.lives.standing(act.act_id).life:
        if stage.kind in _OF_STAGES and (stage.kind, stage.date) != ("commenced", act.date):
            yield Event(
                date=stage.date or stage.not_after or (str(stage.year) if stage.year else None),
                kind=_OF_STAGES[stage.kind],
                summary=stage.describe(with_id=False),
                by_act_id=stage.act_id,
                by_law=stage.law,
            )


def _lapses(library: Library, effects: list[Effect]) -> Iterator[Event]:
    """When the changes of each lapsed ordinance ended."""
    ended = (e for e in effects if e.state == "lapsed" and not e.bears_on_life)
    for by, law in dict.fromkeys((effect.by_act_id, effect.by_law) for effect in ended):
        if lapse := library.effects.lives.fate(by).lapse:
            ended_with_it = say("The changes by {law} ended with it.", law=law_name(law, by))
            summary = joined([ended_with_it, lapse.describe()])
            yield Event(date=lapse.since, kind="lapse", summary=summary, by_act_id=by, by_law=law)


def _amendments(effects: list[Effect], key: str | None) -> Iterator[Event]:
    """An event for what one law did on one day."""
    for group in grouped(
        effects,
        lambda e: (e.by_act_id, e.by_law, _date_of(e), e.state, e.outstanding, e.bears_on_life),
    ):
        first = group[0]
        sections = list(dict.fromkeys(effect.section for effect in group if effect.section))
        if key or len(group) == 1:
            summary = joined(dict.fromkeys(effect.summary for effect in group), "; ")
        else:
            summary = changes_by(len(group), first.by_name)
            if sections:
                summary = joined([summary, " (", _listed(sections), ")"], "")
        doubt = first.remark if first.remark == MISPLACED_PROVISION else None
        yield Event(
            date=_date_of(first),
            kind=_kind_of(first),
            summary=joined([sentence(summary), doubt]),
            by_act_id=first.by_act_id,
            by_law=first.by_law,
            state=first.state,
            outstanding=first.outstanding,
            sections=sections,
            effects=group,
        )


def _kind_of(effect: Effect) -> EventKind:
    if effect.action == "revived":
        return "revival"
    return "repeal" if effect.bears_on_life else "amendment"


def _date_of(effect: Effect) -> str | None:
    if effect.remark in (MISPLACED_NOTE, MISPLACED_PROVISION):
        return None
    return effect.effective or effect.enacted or (str(effect.year) if effect.year else None)


def _captures(library: Library, act_id: int, key: str | None) -> Iterator[Event]:
    """The first capture of each version, and the latest of all."""
    history = library.store.captures.history(act_id, library.as_of)
    for version, capture in enumerate(history.first_seen, 1):
        summary = say("First captured.")
        sections: list[str] = []
        if capture.emptied:
            summary = say("Captured: the page had lost its text.")
        elif version > 1:
            summary, sections = _what_differs(library.effects.diff_to(act_id, version), key)
        day = capture.captured_at[:10]
        yield Event(date=day, kind="capture", summary=summary, sections=sections, version=version)
    if (last := history.captures[-1]) not in history.first_seen:
        yield Event(
            date=last.captured_at[:10],
            kind="capture",
            summary=say("Last captured, with no change."),
            version=len(history.versions),
        )


def _what_differs(diff: Diff, key: str | None) -> tuple[Message, list[str]]:
    if key:
        return _what_differs_in(diff, key)
    amended, lapsed, edited = (
        [change.key for change in diff.sections if change.cause == cause] for cause in _CAUSES
    )
    parts = []
    if diff.repeal:
        parts.append(say("the repeal notice is new or changed"))
    if diff.front_matter:
        parts.append(say("the words above its sections, or its headings, have changed"))
    if amended:
        parts.append(say("amendments show in {sections}", sections=_listed(amended)))
    if lapsed:
        parts.append(
            say("a lapsed ordinance's changes are gone from {sections}", sections=_listed(lapsed))
        )
    if edited:
        parts.append(say("the site edited {sections} with no note", sections=_listed(edited)))
    told = joined(parts, "; ") or say("no section has changed")
    return say("Captured: {differences}.", differences=told), amended + lapsed + edited


def _what_differs_in(diff: Diff, key: str) -> tuple[Message, list[str]]:
    change = next((change for change in diff.sections if change.key == key), None)
    if change is None:
        return say("Captured, with no change to this section."), []
    if change.cause == "site_edit" and change.explained_by:
        return say("Captured: {differences}.", differences=change.explanation), [key]
    what = say("changed")
    if key in diff.added:
        what = say("added")
    elif key in diff.removed:
        what = say("removed")
    why = _CAUSES[change.cause]
    if change.explained_by:
        why = joined([why, " (", change.explanation, ")"], "")
    return say("Captured: the section was {what} {why}.", what=what, why=why), [key]


def _listed(keys: list[str]) -> Message:
    numbers = joined(map(printed_number, keys[:_MOST_LISTED]), ", ")
    if len(keys) > _MOST_LISTED:
        numbers = say("{numbers} and {rest} more", numbers=numbers, rest=len(keys) - _MOST_LISTED)
    return say_count("section {numbers}", "sections {numbers}", len(keys), numbers=numbers)
