"""Earlier words that the notes lack, and that an amending act in the corpus has."""

import re

from bdlaw.model.text import letters
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.history.changes import Change, Ordered

# An amending act quotes a section with its heading, which the page prints in the margin.
_QUOTED_HEADING = re.compile(r"\A(\S{1,8}? ?[.।৷] ?)[^\n(]{3,200}?[.।৷|:] ?[-–—―]+ ?")


class AmendingWords:
    """For one section and one day."""

    def __init__(self, evidence: Evidence, act_id: int, ordered: list[Ordered], day: str) -> None:
        self._evidence, self._act_id, self._ordered, self._day = evidence, act_id, ordered, day

    def replaced_by(self, change: Change, enclosed: str) -> str | None:
        """The old words of the one instruction of that law whose new words these are."""
        found = {
            effect.old_words
            for effect, _ in self._ordered
            if effect.by_act_id == change.by_act_id and effect.action == "substituted"
            if letters(effect.new_words or "") == letters(enclosed) != ""
        }
        return found.pop() if len(found) == 1 else None

    def omitted_by(self, change: Change) -> str | None:
        """The words that a law omitted, if that is all it omitted from the section."""
        found = [
            effect.old_words
            for effect, _ in self._ordered
            if effect.by_act_id == change.by_act_id and effect.action == "omitted"
        ]
        return found[0] if len(found) == 1 else None

    def enacted_before(self, label: str | None) -> str | None:
        """The section, or its clause with this label, as the last law before the day gave it."""
        before = [each for each in self._ordered if each.timing.latest <= self._day]
        if not before:
            return None
        last = max(before, key=lambda each: each.timing.latest)
        giving = [
            effect.new_words
            for effect, _ in before
            if effect.by_act_id == last.effect.by_act_id and not effect.outstanding
            if effect.whole and effect.clause == label
        ]
        if len(giving) != 1 or not giving[0] or not self._has_every_law(last.timing.latest):
            return None
        return giving[0] if label else _QUOTED_HEADING.sub(r"\1", giving[0])

    def _has_every_law(self, since: str) -> bool:
        """A law of those years that is not here may have changed the words, and lost its note."""
        return all(
            credited.by_act_id in self._evidence.catalogue.acts
            for credited in self._evidence.credits_in(self._act_id)
            if since[:4] <= str(credited.credit.record.year) <= self._day[:4]
        )
