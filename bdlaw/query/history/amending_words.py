"""Earlier words that the notes lack, and that an amending act in the corpus has."""

import re

from bdlaw.model.answers.effect import Effect
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.wording import without_heading
from bdlaw.query.history.changes import CreditedChange, Ordered
from bdlaw.text.folding import letters

_LABEL = re.compile(r"\([^()]+\)")
_ONLY_LABELS = re.compile(f"(?:{_LABEL.pattern})+")


class AmendingWords:
    """What the amending acts say of one section, for a question about one day."""

    def __init__(self, evidence: Evidence, act_id: int, ordered: list[Ordered], day: str) -> None:
        self._evidence = evidence
        self._act_id = act_id
        self._ordered = ordered
        self._day = day

    def replaced_by(self, change: CreditedChange, enclosed: str) -> str | None:
        """The old words of the one instruction of that law whose new words these are."""
        held = letters(enclosed)
        found = {
            effect.old_words
            for effect in self._of_law(change)
            if effect.action == "substituted" and held and held == letters(effect.new_words or "")
        }
        return found.pop() if len(found) == 1 else None

    def put_in_by(self, change: CreditedChange) -> list[str]:
        """The new words of each instruction that the law has for this section."""
        return [effect.new_words for effect in self._of_law(change) if effect.new_words]

    def omitted_by(self, change: CreditedChange) -> str | None:
        """The words or the clause that a law omitted, if that is all it omitted here."""
        omissions = [effect for effect in self._of_law(change) if effect.action == "omitted"]
        if len(omissions) != 1:
            return None
        if omissions[0].whole and omissions[0].clause:
            return self.enacted_before(omissions[0].clause)
        return omissions[0].old_words

    def enacted_before(self, clause: str | None) -> str | None:
        """The section, or a clause such as `(1)(b)`, as a law before the day gave it whole.

        That must be the last thing that any law did to it by the day.
        """
        if clause and any(effect.action == "renumbered" for effect, _ in self._ordered):
            return None
        before = [
            each
            for each in self._ordered
            if each.effect.state not in ("lapsed", "re_enacted")
            if each.timing.latest <= self._day and _may_overlap(each.effect.clause, clause)
        ]
        if not before:
            return None
        last_day = max(each.timing.latest for each in before)
        last, *others = (effect for effect, timing in before if timing.latest == last_day)
        if others or last.outstanding or not last.whole or last.clause != clause:
            return None
        if not last.new_words or not self._has_every_law(since=last_day):
            return None
        return last.new_words if clause else without_heading(last.new_words)

    def _of_law(self, change: CreditedChange) -> list[Effect]:
        return [effect for effect, _ in self._ordered if effect.by_act_id == change.by_act_id]

    def _has_every_law(self, since: str) -> bool:
        """A law of those years that is not here may have changed the words, and lost its note."""
        return all(
            credited.by_act_id in self._evidence.catalogue.acts
            for credited in self._evidence.credits_in(self._act_id)
            if since[:4] <= str(credited.credit.record.year) <= self._day[:4]
        )


def _may_overlap(one: str | None, other: str | None) -> bool:
    """`(1)` and `(1)(b)` overlap, and `(1)(a)` and `(1)(b)` do not. None is the whole section."""
    if not one or not other or not _ONLY_LABELS.fullmatch(one) or not _ONLY_LABELS.fullmatch(other):
        return True
    return one.startswith(other) or other.startswith(one)
