"""Before and after: what one law changed in an act, or what changed between two days."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bdlaw.model import clock
from bdlaw.model.act import Section
from bdlaw.model.answers import caveats, day_caveats
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError
from bdlaw.model.naming import law_name
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
from bdlaw.query.effects.dates import EVER, NEVER, timing_of
from bdlaw.query.effects.parliament import days_after
from bdlaw.query.history.answers import Basis
from bdlaw.query.history.asking import effects_of, every_section
from bdlaw.query.history.text_on import SectionPast
from bdlaw.query.library import Library
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.replay.amended import unprinted_section
from bdlaw.query.replay.draft import Draft
from bdlaw.query.replay.engine import replay
from bdlaw.text.folding import squeeze
from bdlaw.text.message import Message, in_terminal, joined, quoted, say
from bdlaw.text.word_diff import Edit, abridged, word_diff

_EDITORS_BRACKETS = re.compile(r"\[(?!\*\*\*\]) ?|(?<!\[\*\*\*)\]")
_CONTEXT = 160  # characters beside each change


@dataclass(frozen=True)
class Wording:
    """One side of a row. Where `basis` is unknown, `text` has a mark for each gap, or is None."""

    basis: Basis
    text: str | None
    heading: str | None = None
    reason: Message | None = None

    @property
    def remark(self) -> Message | None:
        if self.basis == "absent":
            return say("Not in the act.")
        if self.basis == "unknown":
            return joined([say("Partly known.") if self.text else say("Not known."), self.reason])
        return None


@dataclass(frozen=True)
class ComparedSection:
    key: str
    number: str | None
    heading: str | None
    before: Wording
    after: Wording
    sources: list[Effect]
    english: str | None  # the official English of the whole section, as of its own date

    @property
    def edits(self) -> list[Edit]:
        """Long stretches that are the same are cut short."""
        sides = (self.before, self.after)
        has_new_heading = (
            None not in (headings := {side.heading for side in sides}) and len(headings) > 1
        )
        texts = (f"{side.heading}\n" * has_new_heading + (side.text or "") for side in sides)
        return abridged(word_diff(*(_EDITORS_BRACKETS.sub("", text) for text in texts)), _CONTEXT)

    def pieces(self, side: Wording) -> list[tuple[str, bool]]:
        """The words of one side, cut into what differs and what does not."""
        other, own = (self.after, "removed") if side is self.before else (self.before, "added")
        is_compared = other.text is not None or other.basis == "absent"
        pieces = [
            (text, op == own and is_compared) for op, text in self.edits if op in ("same", own)
        ]
        return [*pieces[:-1], (pieces[-1][0].rstrip(), pieces[-1][1])] if pieces else []


@dataclass(frozen=True, kw_only=True)
class Comparison(WithWarnings):
    act_id: int
    title: str
    url: str
    subject: Message  # "Changes by ...", or "Changes from ... to ..."
    sections: list[ComparedSection]
    elsewhere: list[Effect]  # in the title, the preamble or a schedule
    caveats: list[Caveat]

    def to_dict(self) -> dict[str, Any]:
        """What `bdlaw compare --json` prints."""
        return to_data(self)


class _Period(NamedTuple):
    first: str
    last: str


def between_days(library: Library, act_id: int, first: str, last: str) -> Comparison:
    period = _Period(clock.start_of(first)[:10], clock.start_of(last)[:10])
    if period.first >= period.last:
        raise InputError(
            say("The first day, {first}, must be before the last, {last}.", **period._asdict())
        )
    if period.last > library.effects.today:
        raise InputError(
            joined(
                [
                    say("{day} has not come.", day=period.last),
                    in_terminal("The last day may be `today`."),
                ]
            )
        )
    effects = [e for e in library.effects.on(act_id) if _may_fall_in(library, e, period)]
    reading = library.require(act_id)
    rows = [_row(library, reading, s, effects, period) for s in _changed(library, reading, effects)]
    subject = say("Changes from {first} to {last}", **period._asdict())
    return _comparison(reading, subject, rows, effects)


def by_law(library: Library, act_id: int, law: str) -> Comparison:
    """The law may be known only from notes."""
    reading = library.require(act_id)
    # A number that a note gives may also be that of an unrelated act of the corpus.
    noted = [e for e in library.effects.on(act_id) if e.by == law]
    made = noted or effects_of(library, library, law)
    effects = [e for e in made if e.act_id == act_id != e.by_act_id]
    if not effects or len({effect.by for effect in effects}) > 1:
        raise InputError(
            say(
                "No change by {law} is known in {act}.",
                law=quoted(law),
                act=law_name(reading.act.title, act_id),
            )
        )
    rows = []
    for section in _changed(library, reading, effects):
        own = [effect for effect in effects if effect.section == section.key] or effects
        period = _period_of(library, own)
        rows.append(_row(library, reading, section, effects, period))
    return _comparison(reading, say("Changes by {law}", law=effects[0].by_name), rows, effects)


def _days_of(library: Library, effect: Effect) -> tuple[str, str]:
    """The first and the last day on which it may have taken effect."""
    if effect.effective:
        return effect.effective, effect.effective
    if effect.by_act_id in library.catalogue.acts and effect.by_act_id:
        timing = timing_of(library.effects.evidence, effect.by_act_id, effect.by_section)
        return timing.earliest, timing.latest
    return (f"{effect.year}-01-01", f"{effect.year}-12-31") if effect.year else (EVER, NEVER)


def _may_fall_in(library: Library, effect: Effect, period: _Period) -> bool:
    lapse = library.effects.lives.fate(effect.by_act_id).lapse
    if lapse and period.first < lapse.since and (lapse.not_before or EVER) <= period.last:
        return True
    earliest, latest = _days_of(library, effect)
    return effect.state != "not_commenced" and period.first < latest and earliest <= period.last


def _period_of(library: Library, effects: list[Effect]) -> _Period | None:
    """From the eve of one law's changes. None if they have not taken effect."""
    days = [_days_of(library, effect) for effect in effects]
    first, last = min(day for day, _ in days), max(day for _, day in days)
    if first == EVER or (last > library.effects.today and not any(e.shown for e in effects)):
        return None
    return _Period(days_after(first, -1), min(last, library.effects.today))


def _changed(library: Library, reading: Reading, effects: list[Effect]) -> list[Section]:
    """A change throughout the act may be in any section."""
    keys = dict.fromkeys(effect.section for effect in effects if effect.section)
    is_anywhere = any(effect.place == "throughout" for effect in effects)
    sections = [s for s in every_section(library, reading) if is_anywhere or s.key in keys]
    return sections + [unprinted_section(k) for k in keys if all(s.key != k for s in sections)]


def _row(
    library: Library,
    reading: Reading,
    section: Section,
    effects: list[Effect],
    period: _Period | None,
) -> ComparedSection | None:
    sources = [effect for effect in effects if effect.section == section.key]
    if period:
        past = SectionPast(library, reading.act.act_id, section)
        before, after = (_wording(past, day) for day in period)
    else:
        before, after = _as_if_in_effect(section, sources)
    if not _differ(before, after, is_named=bool(sources)):
        return None
    english = EnglishText(library, reading).section(section) if section.text else None
    return ComparedSection(
        key=section.key,
        number=section.number,
        heading=after.heading or section.heading,
        before=before,
        after=after,
        sources=sources or [e for e in effects if e.place == "throughout" and not e.section][:1],
        english=english.text if english else None,
    )


def _differ(before: Wording, after: Wording, is_named: bool) -> bool:
    """A text that is not known may differ, if some law names its section."""
    if "unknown" in (before.basis, after.basis):
        return is_named
    old, new = (squeeze(_EDITORS_BRACKETS.sub("", side.text or "")) for side in (before, after))
    return old != new or (is_named and before.heading != after.heading)


def _wording(past: SectionPast, day: str) -> Wording:
    then = past.known_on(day)
    return Wording(then.basis, then.text or then.partial_text, then.heading, then.reason)


def _as_if_in_effect(section: Section, effects: list[Effect]) -> tuple[Wording, Wording]:
    before = Wording("captured", section.text, section.heading)
    draft, _, gaps = replay(Draft(section.text, section.heading), effects)
    after = Wording("consolidated", draft.text, draft.heading)
    if gaps:
        after = replace(after, basis="unknown", reason=gaps[0].reason)
    return before if section.text else Wording("absent", None), after


def _comparison(
    reading: Reading, subject: Message, rows: list[ComparedSection | None], effects: list[Effect]
) -> Comparison:
    fates = (e for e in effects if e.state in ("not_commenced", "lapsed") or e.provisional)
    return Comparison(
        act_id=reading.act.act_id,
        title=reading.act.title,
        url=official_url(reading.act.act_id),
        subject=subject,
        sections=[row for row in rows if row],
        elsewhere=[
            e for e in effects if not e.section and e.place not in ("throughout", "division")
        ],
        caveats=caveats.distinct(
            [
                day_caveats.COMPARED,
                *caveats.of_life(reading.act, reading.standing),
                *map(day_caveats.of_its_law, fates),
            ]
        ),
    )
