"""One timeline of an act or a section: its making, its amendments and its captures."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from bdlaw.model.act import Act
from bdlaw.model.answers.effect import MISPLACED_NOTE, MISPLACED_PROVISION, Effect, State
from bdlaw.model.serial import to_data
from bdlaw.query.changes.diff import Diff
from bdlaw.query.library import Library
from bdlaw.text.display import counted
from bdlaw.text.numbers import printed_number

_MOST_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened to an act or a section. docs/effects.md describes each field."""

    date: str | None  # a day, or a year where no more is known
    kind: Literal["enacted", "amendment", "repeal", "capture"]
    summary: str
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
        if key is None or effect.section == key or effect.is_repeal
    ]
    enacted = Event(
        date=act.date or (str(act.year) if act.year else None),
        kind="enacted",
        summary=f"{act.title} was made.",
        by_law=act.title,
    )
    events = [*_amendments(effects, key), *_captures(library, act.act_id, key)]
    return [enacted, *sorted(events, key=lambda event: event.date or "9999")]


def _amendments(effects: list[Effect], key: str | None) -> Iterator[Event]:
    """An event for what one law did on one day."""
    groups: dict[object, list[Effect]] = defaultdict(list)
    for effect in effects:
        law = effect.by_act_id, effect.by_law
        same = law, _date_of(effect), effect.state, effect.outstanding, effect.is_repeal
        groups[same].append(effect)
    for group in groups.values():
        first = group[0]
        sections = list(dict.fromkeys(effect.section for effect in group if effect.section))
        if key or len(group) == 1:
            summary = "; ".join(dict.fromkeys(effect.summary for effect in group))
        else:
            where = f" ({_listed(sections)})" if sections else ""
            summary = f"{counted(len(group), 'change')} by {first.by_law}{where}"
        doubt = f" {first.remark}" if first.remark == MISPLACED_PROVISION else ""
        yield Event(
            date=_date_of(first),
            kind="repeal" if first.is_repeal else "amendment",
            summary=f"{summary}.{doubt}",
            by_act_id=first.by_act_id,
            by_law=first.by_law,
            state=first.state,
            outstanding=first.outstanding,
            sections=sections,
            effects=group,
        )


def _date_of(effect: Effect) -> str | None:
    if effect.remark in (MISPLACED_NOTE, MISPLACED_PROVISION):
        return None
    return effect.effective or effect.enacted or (str(effect.year) if effect.year else None)


def _captures(library: Library, act_id: int, key: str | None) -> Iterator[Event]:
    """The first capture of each version, and the latest of all."""
    history = library.store.captures.history(act_id, library.as_of)
    for version, capture in enumerate(history.first_seen, 1):
        summary = "First captured."
        sections: list[str] = []
        if capture.emptied:
            summary = "Captured: the page had lost its text."
        elif version > 1:
            summary, sections = _what_differs(library.effects.diff_to(act_id, version), key)
        day = capture.captured_at[:10]
        yield Event(date=day, kind="capture", summary=summary, sections=sections, version=version)
    if (last := history.captures[-1]) not in history.first_seen:
        yield Event(
            date=last.captured_at[:10],
            kind="capture",
            summary="Last captured, with no change.",
            version=len(history.versions),
        )


def _what_differs(diff: Diff, key: str | None) -> tuple[str, list[str]]:
    changes = [change for change in diff.sections if key in (None, change.key)]
    if key:
        if not changes:
            return "Captured, with no change to this section.", []
        what = "changed"
        if key in diff.added:
            what = "added"
        elif key in diff.removed:
            what = "removed"
        why = "by an amendment" if changes[0].explained_by else "by the site, with no note"
        return f"Captured: the section was {what} {why}.", [key]
    amended = [change.key for change in changes if change.explained_by]
    edited = [change.key for change in changes if not change.explained_by]
    parts = []
    if diff.repeal:
        parts.append("the repeal notice is new or changed")
    if amended:
        parts.append(f"amendments show in {_listed(amended)}")
    if edited:
        parts.append(f"the site edited {_listed(edited)} with no note")
    told = "; ".join(parts)
    return f"Captured: {told or 'no section has changed'}.", amended + edited


def _listed(keys: list[str]) -> str:
    numbers = ", ".join(map(printed_number, keys[:_MOST_LISTED]))
    if len(keys) > _MOST_LISTED:
        numbers += f" and {len(keys) - _MOST_LISTED} more"
    return f"sections {numbers}" if len(keys) > 1 else f"section {numbers}"
