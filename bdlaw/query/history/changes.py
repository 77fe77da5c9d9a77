"""The changes that one capture of a section shows, each with the time at which it took effect."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model.act import Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import LawId, Stage
from bdlaw.model.credits import Credit
from bdlaw.query.effects.dates import EVER, Timing, timing_credited
from bdlaw.query.effects.evidence import ActVersion
from bdlaw.query.effects.law_names import law_id, titled
from bdlaw.query.effects.network import Effects
from bdlaw.query.effects.parliament import days_after
from bdlaw.query.effects.wording import is_same_change
from bdlaw.query.history.throughout import Swap, swaps_of
from bdlaw.query.replay.draft import NoFitError
from bdlaw.text.folding import has_phrase
from bdlaw.text.message import Message, say


class Ordered(NamedTuple):
    """What another act's own words do to the section."""

    effect: Effect
    timing: Timing


@dataclass(frozen=True)
class CreditedChange:
    """An amendment that a note or a remark on the page credits to another law."""

    credit: Credit
    by_act_id: int | None
    summary: Message
    timing: Timing
    swaps: list[Swap]  # what a change to the whole act may have put here
    words_since: Timing  # earlier than `timing` where it re-enacts an ordinance
    is_reworded: bool  # whether it re-enacts one in other words
    lapse: Timing | None  # when it ended, with the ordinance that made it
    linked: list[
        LawId | None
    ]  # the ordinances that its law re-enacts, or the Act that re-enacts it

    def stands_on(self, day: str) -> bool:
        if is_after(self.words_since, day, self.describe()):
            return False
        if self.lapse and self.lapse.earliest <= day < self.lapse.latest:
            raise NoFitError(self.describe(), may_have_lapsed(day))
        return not self.lapse or day < self.lapse.earliest

    @property
    def record(self) -> Amendment:
        return self.credit.record

    @property
    def law(self) -> object:
        """Equal for the changes of one law."""
        return self.by_act_id or (self.record.kind, self.record.number, self.record.year)

    @property
    def is_of_words(self) -> bool:
        return bool(self.record.old_words or self.record.new_words or self.record.throughout)

    def describe(self) -> Message:
        if not self.credit.note:
            return self.summary
        return say("{change} (note {number})", change=self.summary, number=self.credit.note)


def may_have_lapsed(day: str) -> Message:
    return say("it is not known whether that had lapsed by {day}", day=day)


def is_after(timing: Timing, day: str, what: Message) -> bool:
    if timing.earliest <= day < timing.latest:
        raise NoFitError(
            what, say("it is not known whether that had taken effect by {day}", day=day)
        )
    return day < timing.earliest


def changes_in(
    effects: Effects, version: ActVersion, section: Section, here: list[Ordered]
) -> Iterator[CreditedChange]:
    """The changes that the notes of one capture credit in a section."""
    evidence, lives, act_id = effects.evidence, effects.lives, version.act.act_id
    in_text = {anchor.note for anchor in section.anchors}
    for credit in version.credits:
        record = credit.record
        if section.key not in credit.keys and not record.throughout:
            continue
        match = evidence.catalogue.find(record.law) if record.law else None
        by = match.act_id if match else None
        swaps = []
        if record.throughout:
            own = [effect for effect in effects.ordered_on(act_id) if effect.by_act_id == by]
            swaps = swaps_of(version.act, section, credit, own)
            is_here = any(has_phrase(section.text, swap.new) for swap in swaps)
            if swaps and not is_here and credit.note not in in_text:
                continue
        timing = timing_credited(evidence, by, record)
        # A change that a capture shows was made by then, however vague its law's date.
        if timing.day is None and timing.earliest <= version.first_seen:
            timing = timing._replace(latest=min(timing.latest, version.first_seen))
        fate = lives.fate_of_credited(by, record.law, act_id)
        law = law_id(evidence.catalogue, by, record.law)
        ordinances = lives.re_enacted_by(law) if record.kind == "act" else []
        theirs = [each for each in here if any(each.effect.by == s.other for s in ordinances)]
        yield CreditedChange(
            credit,
            by,
            record.describe(titled(evidence.catalogue, record)),
            timing,
            swaps,
            words_since=_since_the_ordinance(timing, law, ordinances, theirs, here),
            is_reworded=bool(theirs) and not _is_alike(law, theirs, here),
            lapse=_lapse_seen_from(version, fate.lapse) if fate.lapse else None,
            linked=[stage.other for stage in (*ordinances, fate.re_enacted) if stage],
        )


def _since_the_ordinance(
    timing: Timing, act: LawId, ordinances: list[Stage], theirs: list[Ordered], here: list[Ordered]
) -> Timing:
    """The note names only the Act. The same words have stood since the ordinance put them in."""
    starts = [each.timing.earliest for each in theirs]
    if timing.kind not in ("from_past_date", "on_date"):
        starts += [f"{stage.year}-01-01" for stage in ordinances if stage.act_id is None]
    if not starts:
        return timing
    latest = timing.latest
    if _is_alike(act, theirs, here):
        latest = min(latest, max(each.timing.latest for each in theirs))
    return timing._replace(earliest=min(timing.earliest, *starts), latest=latest)


def _is_alike(act: LawId, theirs: list[Ordered], here: list[Ordered]) -> bool:
    """Whether an Act does to the section just what the ordinances did."""
    ours = [each for each in here if each.effect.by == act]
    return len(ours) == len(theirs) > 0 and all(
        any(is_same_change(one.effect, other.effect) for other in theirs) for one in ours
    )


def _lapse_seen_from(version: ActVersion, lapse: Stage) -> Timing:
    """While the day of a lapse is in doubt, a page that shows the change is a witness of it."""
    earliest, latest = lapse.not_before or EVER, lapse.since
    for day in (version.first_seen, version.last_seen):
        if earliest <= day < latest:
            earliest = days_after(day, 1)
    return Timing("unknown", None, earliest, latest)
