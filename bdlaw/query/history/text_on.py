"""A section's text as it stood on a day: from the capture that needs the fewest steps."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from bdlaw.model.act import Section
from bdlaw.model.answers.amended import Applied
from bdlaw.model.answers.day_caveats import uncertain_text
from bdlaw.model.answers.effect import Effect
from bdlaw.model.urls import official_url
from bdlaw.query.effects.dates import EVER
from bdlaw.query.effects.parliament import days_after
from bdlaw.query.effects.wording import nearly_in
from bdlaw.query.history.amending_words import AmendingWords
from bdlaw.query.history.answers import Basis, TextOn, Undone
from bdlaw.query.history.changes import CreditedChange
from bdlaw.query.history.doubts import (
    anachronism,
    date_stray_brackets,
    days_of_stray_brackets,
    revised_amount,
    unexplained_mark,
)
from bdlaw.query.history.rebuilding import Rebuilder
from bdlaw.query.history.witnesses import SectionVersion, Witnesses
from bdlaw.query.library import Library
from bdlaw.query.replay.draft import Draft, NoFitError
from bdlaw.query.replay.engine import Replayed, replay, rewind, with_gap
from bdlaw.text.folding import letters
from bdlaw.text.message import Message, joined, say, sentence, verbatim
from bdlaw.text.numbers import members

_LAPSED = say("The section had lapsed with the ordinance that inserted it.")
_LONG_BEFORE = 365  # days, between a day that is asked for and the act's first capture


class SectionPast:
    """All that the corpus knows of one section's texts."""

    def __init__(self, library: Library, act_id: int, section: Section) -> None:
        self._effects, self._act_id, self._key = library.effects, act_id, section.key
        self._witnesses = Witnesses(library.effects, act_id, section)
        self._versions, self._ordered = self._witnesses.versions, self._witnesses.ordered
        self._first_seen = library.effects.evidence.versions(act_id)[0].first_seen

    def on(self, day: str) -> TextOn:
        answer = self.known_on(day)
        if answer.basis == "unknown":
            answer = self._with_nearest(replace(answer, quoted=self._said_of(answer)))
        waiting = [
            effect
            for effect in self._effects.outstanding(self._act_id)
            if effect.bears_on_life or effect.section == self._key
            if (effect.effective or effect.enacted or EVER) <= day
            if Applied.of(effect) not in answer.applied
        ]
        standing = self._effects.lives.standing_on(self._act_id, day)
        return replace(answer, outstanding=waiting, standing=standing)

    def known_on(self, day: str) -> TextOn:
        """The text alone, with nothing that stands beside it."""
        newest = self._versions[-1]
        if day > self._effects.today:
            return self._unknown(newest, day, say("that day has not come"))
        act = newest.page.act
        made = act.date
        if made:  # an act may operate from a day before it was made
            stated = [rule.between[0] if rule.between else rule.date for rule in act.commencement]
            made = min([made, *filter(None, stated)])
        if day < (made or f"{act.year or 0:04}"):
            return self._found(newest, day, "absent", reason=say("The act had not been made."))
        if not made and day[:4] == str(act.year) and day < self._first_seen:
            return self._unknown(newest, day, say("the act is dated only to {year}", year=act.year))
        # The capture that was current on the day comes first, then the later ones, then the older.
        seen = [version for version in self._versions if version.page.first_seen <= day]
        in_order = [*seen[-1:], *self._versions[len(seen) :], *reversed(seen[:-1])]
        return min((self._from(version, day) for version in in_order), key=_steps)

    def _from(self, version: SectionVersion, day: str) -> TextOn:
        try:
            return self._made_from(version, day)
        except NoFitError as refusal:
            return self._unknown(version, day, refusal.message)

    def _made_from(self, version: SectionVersion, day: str) -> TextOn:
        """First what came after the day is taken out, and then what the capture lacks is made."""
        self._witnesses.require_the_notes_of(version, day)
        doubts = self._witnesses.doubts_of_newer(version, day)
        due = [each.effect for each in self._witnesses.due(version, day)]
        later = [change for change in version.changes if not change.stands_on(day)]
        later.sort(key=lambda change: change.timing.earliest, reverse=True)
        undone = list(dict.fromkeys(map(_undone, later)))
        amending = AmendingWords(self._effects.evidence, self._act_id, self._ordered, day)
        rebuilder = Rebuilder(version.page.act, version.section, version.changes, later, amending)
        text = rebuilder.text()
        if text is None:
            self._require_an_insertion(later[-1])
        if not text and not due and (text is None or not version.section.text):
            has_lapsed = any(change.lapse and change.lapse.latest <= day for change in later)
            reason = _LAPSED if has_lapsed else say("The section had not been inserted.")
            return self._found(version, day, "absent", undone=undone, reason=reason)
        earlier = Replayed(Draft(text or "", rebuilder.heading()), [], rebuilder.gaps)
        if text and day < version.page.first_seen:
            unnoted = [each.effect for each in self._witnesses.unnoted(version, day)]
            earlier = rewind(earlier.draft, unnoted, earlier.gaps)
            undone += [
                Undone(summary=e.summary, by_act_id=e.by_act_id, note=None, effective=e.effective)
                for e in earlier.made
            ]
            try:
                doubts += self._require_nothing_unmarked(version, day, later, earlier)
            except NoFitError as refusal:
                if not undone:
                    raise
                earlier = with_gap(earlier, refusal.message)
        draft, applied, gaps = replay(earlier.draft, due, earlier.gaps)
        steps = {"undone": undone, "applied": list(dict.fromkeys(map(Applied.of, applied)))}
        if gaps:
            unknown = self._found(version, day, "unknown", **steps)
            return replace(unknown, reason=gaps[0].reason, partial_text=draft.text, gaps=gaps)
        is_far = days_after(day, _LONG_BEFORE) < self._first_seen
        basis: Basis = "consolidated" if applied else "rebuilt" if undone or is_far else "captured"
        caveats = [
            uncertain_text(day, doubt) for doubt in (*doubts, *self._backdated(version, day))
        ]
        return self._found(
            version, day, basis, text=draft.text, heading=draft.heading, caveats=caveats, **steps
        )

    def _backdated(self, version: SectionVersion, day: str) -> list[Message]:
        """A law may be deemed to have changed the words from a day before it was made."""
        then = [other for other in self._versions if other.page.first_seen <= day][-1:]
        read_otherwise = bool(then) and letters(then[0].section.text) != letters(
            version.section.text
        )
        return [
            say(
                "{change}. That law was made on {made}, and is deemed to"
                " have applied on {day}. At that time the words were others.",
                change=change.describe(),
                made=change.timing.enacted,
                day=day,
            )
            for change in version.changes
            if change.timing.latest <= day < (change.timing.enacted or EVER)
            if read_otherwise or change.is_reworded
        ]

    def _require_nothing_unmarked(
        self, version: SectionVersion, day: str, later: list[CreditedChange], earlier: Replayed
    ) -> list[Message]:
        """Before its capture, a text is known only if every change in it is. Gives the doubts."""
        evidence, text, seen = self._effects.evidence, earlier.draft.text, version.page.first_seen
        if reason := (
            unexplained_mark(version.page.act, version.section)
            or anachronism(text, day)
            or revised_amount(evidence, self._act_id, later, day)
        ):
            raise NoFitError(reason)
        # A later law's old words may be an earlier one's new words, so only the first is checked.
        since = [each.effect for each in self._witnesses.since(version, day)]
        for effect in [] if earlier.gaps else _of_first_law(since):
            if effect.place == "section" and not nearly_in(effect.old_words or "", text):
                raise NoFitError(
                    say("{change}, and no note gives those words back", change=effect.summary)
                )
        is_lettered = any(suffix for _, suffix in members(version.section.number or "")[:1])
        has_older_note = any(c not in later and not c.record.throughout for c in version.changes)
        was_missing = any(day <= gone < seen for gone in self._witnesses.days_without)
        if (is_lettered or was_missing) and not has_older_note:
            raise NoFitError(say("the section seems to have been inserted, and no note says when"))
        return date_stray_brackets(evidence, version.page, version.section, text, day)

    def _said_of(self, unknown: TextOn) -> list[Effect]:
        """The laws' changes between the day and the capture, but for those that were made."""
        first, last = sorted([unknown.date, unknown.captured_at[:10]])
        made = [step.summary for step in unknown.applied] + [
            step.summary for step in unknown.undone
        ]
        return [
            effect
            for effect, timing in self._ordered
            if timing.earliest <= last and (timing.latest > first or effect.outstanding)
            if effect.summary not in made and effect.state != "not_commenced"
        ]

    def _require_an_insertion(self, change: CreditedChange) -> None:
        """Some notes say "inserted" of a section that the law itself substitutes."""
        own = [effect for effect, _ in self._ordered if effect.by_act_id == change.by_act_id]
        if own and not any(effect.action in ("inserted", "added") for effect in own):
            raise NoFitError(
                say("{change}, though its note speaks of an insertion", change=own[0].summary)
            )

    def texts(self) -> Iterator[TextOn]:
        """On each day around which the text may have changed, the latest first."""
        changes = (change for version in self._versions for change in version.changes)
        eves = {days_after(c.timing.earliest, -1) for c in changes if c.timing.earliest > EVER}
        for day in sorted(self._turning_days() | eves, reverse=True):
            if EVER < day <= self._effects.today:
                yield self.known_on(day)

    def _turning_days(self) -> set[str]:
        days = {change.timing.latest for version in self._versions for change in version.changes}
        days |= {timing.latest for _, timing in self._ordered}
        for lapse in filter(None, (c.lapse for version in self._versions for c in version.changes)):
            days |= {days_after(lapse.earliest, -1), lapse.latest}
        days |= {days_after(timing.day, -1) for _, timing in self._ordered if timing.day}
        days |= {
            day
            for version in self._versions
            for day in (version.page.first_seen, version.page.last_seen)
        }
        for version in self._versions:
            days |= days_of_stray_brackets(self._effects.evidence, version.page, version.section)
        return days

    def _with_nearest(self, answer: TextOn) -> TextOn:
        """The known text whose day is nearest to the one asked, and failing that the latest."""
        days = self._turning_days()
        after = sorted(day for day in days if answer.date < day <= self._effects.today)
        before = sorted((day for day in days if EVER < day < answer.date), reverse=True)
        known = []
        for side in (after, before):
            nearest = next((a for a in map(self.known_on, side) if a.text is not None), None)
            if nearest:
                known.append(nearest)
        if not known:
            last = self._versions[-1]
            known = [self._found(last, last.page.last_seen, "captured", text=last.section.text)]
        near = min(known, key=lambda other: abs(_ordinal(other.date) - _ordinal(answer.date)))
        return replace(
            answer,
            nearest_text=near.text,
            nearest_basis=near.basis,
            nearest_date=near.date,
            captured_at=answer.captured_at if answer.partial_text else near.captured_at,
        )

    def _unknown(self, version: SectionVersion, day: str, reason: Message) -> TextOn:
        return self._found(version, day, "unknown", reason=sentence(reason))

    def _found(self, version: SectionVersion, day: str, basis: Basis, **details: Any) -> TextOn:
        return TextOn(
            act_id=self._act_id,
            key=self._key,
            number=version.section.number,
            citation=version.page.act.cite(version.section),
            url=official_url(self._act_id),
            date=day,
            basis=basis,
            captured_at=version.page.captured_at,
            **details,
        )


def _steps(answer: TextOn) -> tuple[bool, bool, int, int]:
    """The fewer, the better. Of two unknown texts, that is better which has more of the section."""
    is_unknown = answer.basis == "unknown"
    has_nothing = is_unknown and answer.partial_text is None
    return is_unknown, has_nothing, len(answer.gaps), len(answer.undone) + len(answer.applied)


def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def _undone(change: CreditedChange) -> Undone:
    summary = change.summary
    pairs = [
        say("“{new}” was “{old}”", new=verbatim(new), old=verbatim(old))
        for new, old in change.swaps
        if old
    ]
    if pairs:
        summary = say(
            "{change}. The page marks no places, so it is taken that each {swaps}",
            change=summary,
            swaps=joined(pairs, ", "),
        )
    return Undone(
        summary=summary,
        by_act_id=change.by_act_id,
        note=change.credit.note,
        effective=change.timing.day,
    )


def _of_first_law(effects: list[Effect]) -> list[Effect]:
    if not effects:
        return []
    first = min(effects, key=lambda effect: effect.effective or effect.enacted or "")
    return [effect for effect in effects if effect.by_act_id == first.by_act_id]
