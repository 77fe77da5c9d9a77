"""The changes that one capture of a section shows, each with the time at which it took effect."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model.act import Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.answers.effect import Effect
from bdlaw.model.credits import Credit
from bdlaw.query.effects.dates import Timing, timing_credited
from bdlaw.query.effects.evidence import ActVersion, Evidence
from bdlaw.query.history.throughout import Swap, swaps_of
from bdlaw.text.folding import has_phrase


class CannotUndoError(Exception):
    """The corpus does not say what stood there, or where, or from when."""


class Ordered(NamedTuple):
    """What another act's own words do to the section."""

    effect: Effect
    timing: Timing


@dataclass(frozen=True)
class CreditedChange:
    """An amendment that a note or a remark on the page credits to another law."""

    credit: Credit
    by_act_id: int | None
    timing: Timing
    swaps: list[Swap]  # what a change to the whole act may have put here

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

    def describe(self) -> str:
        note = f" (note {self.credit.note})" if self.credit.note else ""
        return f"{self.record.describe()}{note}"


def is_after(timing: Timing, day: str, what: str) -> bool:
    if timing.earliest <= day < timing.latest:
        raise CannotUndoError(f"{what}: it is not known whether that had taken effect by {day}")
    return day < timing.earliest


def changes_in(
    evidence: Evidence, version: ActVersion, section: Section, ordered: list[Effect]
) -> Iterator[CreditedChange]:
    """The changes that the notes of one capture credit in a section."""
    in_text = {anchor.note for anchor in section.anchors}
    for credit in version.credits:
        record = credit.record
        if section.key not in credit.keys and not record.throughout:
            continue
        match = evidence.catalogue.find(record.law) if record.law else None
        by = match.act_id if match else None
        swaps = []
        if record.throughout:
            own = [effect for effect in ordered if effect.by_act_id == by]
            swaps = swaps_of(version.act, section, credit, own)
            is_here = any(has_phrase(section.text, swap.new) for swap in swaps)
            if swaps and not is_here and credit.note not in in_text:
                continue
        timing = timing_credited(evidence, by, record)
        # A change that a capture shows was made by then, however vague its law's date.
        if timing.day is None and timing.earliest <= version.first_seen:
            timing = timing._replace(latest=min(timing.latest, version.first_seen))
        yield CreditedChange(credit, by, timing, swaps)
