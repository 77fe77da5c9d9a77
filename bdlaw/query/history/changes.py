"""The changes that one capture of a section shows, each with the time at which it took effect."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model.act import Act, Amendment, Section
from bdlaw.model.credits import Credit
from bdlaw.model.effect import Effect
from bdlaw.model.text import has_phrase
from bdlaw.query.effects.dates import Timing, timing_credited
from bdlaw.query.effects.evidence import Evidence, Version

_QUOTED = re.compile(r"[“\"]([^“”\"]+)[”\"]")


class CannotUndoError(Exception):
    """The corpus does not say what stood there, or where, or from when."""


class Ordered(NamedTuple):
    """What another act's own words do to the section."""

    effect: Effect
    timing: Timing


@dataclass(frozen=True)
class Change:
    credit: Credit
    by_act_id: int | None
    timing: Timing
    is_marked: bool  # whether its marker or remark stands in the section's own text
    words_throughout: tuple[str, ...] = ()  # what a change to the whole act may have put here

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
    evidence: Evidence, version: Version, section: Section, ordered: list[Effect]
) -> Iterator[Change]:
    """A change that a capture shows was made by then, however vague its law's date."""
    in_text = {anchor.note for anchor in section.anchors}
    act, first_seen = version.act, version.first_seen
    for credit in version.credits:
        record = credit.record
        if section.key not in credit.keys and not record.throughout:
            continue
        match = evidence.catalogue.find(record.law) if record.law else None
        by = match.act_id if match else None
        is_marked = credit.note in in_text or credit.told_in == "remark"
        words = _words_throughout(act, credit, by, ordered) if record.throughout else ()
        if words and not is_marked and not any(has_phrase(section.text, w) for w in words):
            continue
        timing = timing_credited(evidence, by, record)
        if timing.day is None and timing.earliest <= first_seen:
            timing = timing._replace(latest=min(timing.latest, first_seen))
        yield Change(credit, by, timing, is_marked, words)


def _words_throughout(
    act: Act, credit: Credit, by: int | None, ordered: list[Effect]
) -> tuple[str, ...]:
    """One note speaks for the whole act. An omission leaves no words to look for."""
    record = credit.record
    if record.action != "substituted":
        return ()
    if record.new_words:
        return (record.new_words,)
    given = [e.new_words for e in ordered if e.by_act_id == by and e.place == "throughout"]
    if given and all(given):
        return tuple(dict.fromkeys(filter(None, given)))
    note = act.notes_by_number().get(credit.note or 0)
    return tuple(_QUOTED.findall(note.text)) if note else ()
