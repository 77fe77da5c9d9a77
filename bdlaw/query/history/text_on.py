"""A section's text as it stood on a day: captured, rebuilt, absent, or unknown. Never a guess."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bdlaw.model.act import Act, Section
from bdlaw.model.answers.caveats import uncertain_text
from bdlaw.model.answers.effect import Effect
from bdlaw.model.urls import official_url
from bdlaw.query.effects.dates import EVER, NEVER, Timing, timing_of
from bdlaw.query.effects.evidence import ActVersion
from bdlaw.query.effects.parliament import days_after
from bdlaw.query.effects.wording import nearly_in
from bdlaw.query.history.amending_words import AmendingWords
from bdlaw.query.history.answers import Basis, TextOn, Undone
from bdlaw.query.history.changes import (
    CannotUndoError,
    CreditedChange,
    Ordered,
    changes_in,
    is_after,
)
from bdlaw.query.history.doubts import (
    anachronism,
    date_stray_brackets,
    days_of_stray_brackets,
    revised_amount,
    unexplained_mark,
)
from bdlaw.query.history.rebuilding import Rebuilder
from bdlaw.query.library import Library
from bdlaw.text.folding import letters
from bdlaw.text.numbers import members

_PREFERENCE = {"captured": 0, "absent": 1, "rebuilt": 1, "unknown": 2}


@dataclass(eq=False)
class _SectionVersion:
    """The section in one version of its act."""

    act: Act
    section: Section
    first_seen: str
    last_seen: str
    captured_at: str
    changes: list[CreditedChange]
    page: ActVersion

    def credits(self, law: object) -> bool:
        return any(change.law == law for change in self.changes)

    def accounts_for(self, law: object) -> bool:
        """By a credit of the law, or of the ordinance or the Act that it is a re-enactment of."""
        return self.credits(law) or any(law in change.linked for change in self.changes)


class SectionPast:
    """All that the corpus knows of one section's earlier texts. Some capture must have it."""

    def __init__(self, library: Library, act_id: int, key: str) -> None:
        self._effects, self._act_id, self._key = library.effects, act_id, key
        evidence = library.effects.evidence
        ordered = library.effects.ordered_on(act_id)
        self._ordered = [
            Ordered(effect, timing_of(evidence, effect.by_act_id, effect.by_section))
            for effect in ordered
            if effect.section == key and effect.by_act_id and effect.place != "heading"
        ]
        self._versions: list[_SectionVersion] = []
        self._days_without: list[str] = []
        for version in evidence.versions(act_id):
            if section := version.act.section(key):
                own = _SectionVersion(
                    act=version.act,
                    section=section,
                    first_seen=version.first_seen,
                    last_seen=version.last_seen,
                    captured_at=version.captured_at,
                    changes=list(changes_in(self._effects, version, section, self._ordered)),
                    page=version,
                )
                self._versions.append(own)
            else:
                self._days_without.append(version.first_seen)

    def on(self, day: str) -> TextOn:
        answer = self._answer(day)
        if answer.basis == "unknown":
            answer = self._with_nearest(answer)
        waiting = [
            effect
            for effect in self._effects.outstanding(self._act_id)
            if effect.bears_on_life or effect.section == self._key
            if (effect.effective or effect.enacted or EVER) <= day
        ]
        standing = self._effects.lives.standing_on(self._act_id, day)
        return replace(answer, outstanding=waiting, standing=standing)

    def _answer(self, day: str) -> TextOn:
        newest = self._versions[-1]
        if day > self._effects.today:
            return self._unknown(newest, day, "that day has not come")
        act = newest.act
        made = act.date
        if made:  # an act may operate from a day before it was made
            stated = [rule.between[0] if rule.between else rule.date for rule in act.commencement]
            made = min([made, *filter(None, stated)])
        if day < (made or f"{act.year or 0:04}"):
            return self._found(newest, day, "absent", reason="The act had not been made.")
        if not made and day[:4] == str(act.year) and day < self._versions[0].first_seen:
            return self._unknown(newest, day, f"the act is dated only to {act.year}")
        # The capture that was current on the day comes first, then the later ones, then the older.
        seen = [version for version in self._versions if version.first_seen <= day]
        in_order = [*seen[-1:], *self._versions[len(seen) :], *reversed(seen[:-1])]
        answers = [self._from(version, day) for version in in_order]
        return min(answers, key=lambda answer: _PREFERENCE[answer.basis])

    def _from(self, version: _SectionVersion, day: str) -> TextOn:
        amending = AmendingWords(self._effects.evidence, self._act_id, self._ordered, day)
        doubts = []
        try:
            self._require_no_missing_change(version, day)
            later = [c for c in version.changes if not c.stands_on(day)]
            later.sort(key=lambda change: change.timing.earliest, reverse=True)
            rebuilder = Rebuilder(version.act, version.section, version.changes, later, amending)
            text = rebuilder.text()
            if text is None:
                self._require_an_insertion(later[-1])
            elif day < version.first_seen:
                self._require_nothing_unmarked(version, day, later, text)
                doubts = date_stray_brackets(
                    self._effects.evidence, version.page, version.section, text, day
                )
        except CannotUndoError as refusal:
            return self._unknown(version, day, str(refusal))
        undone = list(dict.fromkeys(map(_undone, later)))
        if text is None:
            reason = "The section had not been inserted."
            if later[-1].lapse and later[-1].lapse.latest <= day:
                reason = "The section had lapsed with the ordinance that inserted it."
            return self._found(version, day, "absent", undone=undone, reason=reason)
        doubts += self._backdated(version, day)
        basis: Basis = "rebuilt" if later else "captured"
        return self._found(
            version,
            day,
            basis,
            text=text,
            heading=rebuilder.heading(),
            undone=undone,
            caveats=[uncertain_text(day, doubt) for doubt in doubts],
        )

    def _backdated(self, version: _SectionVersion, day: str) -> list[str]:
        """A law may be deemed to have changed the words from a day before it was made."""
        then = [other for other in self._versions if other.first_seen <= day][-1:]
        if not then or letters(then[0].section.text) == letters(version.section.text):
            return []
        return [
            f"{change.describe()}. That law was made on {change.timing.enacted}, and is deemed to"
            f" have applied on {day}. The page of that time had other words."
            for change in version.changes
            if change.timing.latest <= day < (change.timing.enacted or EVER)
        ]

    def _require_no_missing_change(self, version: _SectionVersion, day: str) -> None:
        """No law that had taken effect by the day may be missing from the capture."""
        later_versions = self._versions[self._versions.index(version) + 1 :]
        words = letters(version.section.text)
        newer = [other for other in later_versions if letters(other.section.text) != words]
        for change in (change for other in newer for change in other.changes):
            said = change.describe()
            if change.lapse and change.lapse.latest <= day:
                continue
            if not version.credits(change.law) and not is_after(change.timing, day, said):
                raise CannotUndoError(f"{said}, which the earlier capture does not show")
        is_gone = not later_versions and any(
            gone > version.last_seen for gone in self._days_without
        )
        if is_gone and day > version.last_seen and not any(c.lapse for c in version.changes):
            raise CannotUndoError("a later capture lacks the section, and no note says why")
        for effect, timing in sorted(self._ordered, key=lambda each: not each.effect.outstanding):
            if version.credits(effect.by_act_id) or effect.state == "not_commenced":
                continue
            is_newer = bool(newer) and timing.earliest > version.last_seen
            if self._is_lacking(effect, timing, day, is_newer) and not is_after(
                timing, day, effect.summary
            ):
                raise CannotUndoError(f"{effect.summary}, and no capture shows the result")

    def _is_lacking(self, effect: Effect, timing: Timing, day: str, is_newer: bool) -> bool:
        """Of an effect that a capture does not credit. `is_newer` if it came after that capture."""
        fate = self._effects.lives.fate(effect.by_act_id)
        if effect.state == "lapsed":
            return fate.lapse is not None and day < fate.lapse.since and timing.latest != NEVER
        if effect.state == "re_enacted" and fate.re_enacted:
            act = fate.re_enacted.other
            return is_newer or any(e.outstanding and e.by == act for e, _ in self._ordered)
        return effect.outstanding or is_newer

    def _require_nothing_unmarked(
        self, version: _SectionVersion, day: str, later: list[CreditedChange], text: str
    ) -> None:
        """Before its capture, a text is known only if every change in it has a note."""
        if reason := (
            unexplained_mark(version.act, version.section)
            or anachronism(text, day)
            or revised_amount(self._effects.evidence, self._act_id, later, day)
        ):
            raise CannotUndoError(reason)
        since = []
        for effect, timing in self._ordered:
            if effect.outstanding or timing.earliest > version.last_seen:
                continue
            if effect.state in ("lapsed", "re_enacted") and not version.accounts_for(effect.by):
                continue
            by_capture = timing._replace(latest=min(timing.latest, version.last_seen))
            if is_after(by_capture, day, effect.summary):
                since.append(effect)
                if not version.accounts_for(effect.by):
                    raise CannotUndoError(f"{effect.summary}, and the page has no note of it")
        # A later law's old words may be an earlier one's new words, so only the first is checked.
        for effect in _of_first_law(since):
            if effect.place == "section" and not nearly_in(effect.old_words or "", text):
                raise CannotUndoError(f"{effect.summary}, and no note gives those words back")
        is_lettered = any(suffix for _, suffix in members(version.section.number or "")[:1])
        has_older_note = any(c not in later and not c.record.throughout for c in version.changes)
        was_missing = any(day <= gone < version.first_seen for gone in self._days_without)
        if (is_lettered or was_missing) and not has_older_note:
            raise CannotUndoError("the section seems to have been inserted, and no note says when")

    def _require_an_insertion(self, change: CreditedChange) -> None:
        """Some notes say "inserted" of a section that the law itself substitutes."""
        own = [effect for effect, _ in self._ordered if effect.by_act_id == change.by_act_id]
        if own and not any(effect.action in ("inserted", "added") for effect in own):
            raise CannotUndoError(f"{own[0].summary}, though its note speaks of an insertion")

    def _with_nearest(self, answer: TextOn) -> TextOn:
        """The known text whose day is nearest to the one asked, and failing that the latest."""
        days = {change.timing.latest for version in self._versions for change in version.changes}
        days |= {timing.latest for _, timing in self._ordered}
        for lapse in filter(None, (c.lapse for version in self._versions for c in version.changes)):
            days |= {days_after(lapse.earliest, -1), lapse.latest}
        days |= {days_after(timing.day, -1) for _, timing in self._ordered if timing.day}
        days |= {
            day for version in self._versions for day in (version.first_seen, version.last_seen)
        }
        for version in self._versions:
            days |= days_of_stray_brackets(self._effects.evidence, version.page, version.section)
        after = sorted(day for day in days if answer.date < day <= self._effects.today)
        before = sorted((day for day in days if EVER < day < answer.date), reverse=True)
        known = []
        for side in (after, before):
            nearest = next((a for a in map(self._answer, side) if a.text is not None), None)
            if nearest:
                known.append(nearest)
        if not known:
            last = self._versions[-1]
            known = [self._found(last, last.last_seen, "captured", text=last.section.text)]
        near = min(known, key=lambda other: abs(_ordinal(other.date) - _ordinal(answer.date)))
        return replace(
            answer,
            nearest_text=near.text,
            nearest_basis=near.basis,
            nearest_date=near.date,
            captured_at=near.captured_at,
        )

    def _unknown(self, version: _SectionVersion, day: str, reason: str) -> TextOn:
        return self._found(version, day, "unknown", reason=f"{reason[0].upper()}{reason[1:]}.")

    def _found(self, version: _SectionVersion, day: str, basis: Basis, **details: Any) -> TextOn:
        return TextOn(
            act_id=self._act_id,
            key=self._key,
            citation=version.act.cite(version.section),
            url=official_url(self._act_id),
            date=day,
            basis=basis,
            captured_at=version.captured_at,
            **details,
        )


def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def _undone(change: CreditedChange) -> Undone:
    summary = change.record.describe()
    if pairs := [f"“{swap.new}” was “{swap.old}”" for swap in change.swaps if swap.old]:
        summary += f". The page marks no places, so it is taken that each {', '.join(pairs)}"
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
