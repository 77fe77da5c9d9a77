"""What becomes of an effect when the ordinance that made it lapses, or is re-enacted."""

from dataclasses import replace
from functools import cached_property

from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import LawId, Stage
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.law_names import law_id
from bdlaw.query.effects.lives import Fate
from bdlaw.text.message import joined, say, sentence

_NEVER_COMMENCED = say("The ordinance was repealed before this is known to have commenced.")
_PRESUMED = say(
    "That ordinance is presumed to have lapsed, and its changes with it,"
    " unless an Act that is not in the corpus has re-enacted it."
)
_LAPSED = say("That ordinance has lapsed, and its changes have ended with it.")


class Fates:
    """For the effects on one act. `ordered` are those that other acts' own words have on it."""

    def __init__(self, evidence: Evidence, act_id: int | None, ordered: list[Effect]) -> None:
        self._evidence, self._act_id, self._ordered = evidence, act_id, ordered

    def settle(self, effect: Effect, fate: Fate) -> Effect:
        if fate.lapse:
            remark = _LAPSED if fate.lapse.kind == "lapsed" else _PRESUMED
            return replace(effect, state="lapsed", outstanding=False, remark=remark)
        if fate.re_enacted:
            return self._re_enacted(effect, fate.re_enacted)
        if fate.is_repealed and effect.state == "not_commenced":
            return replace(effect, state="lapsed", outstanding=False, remark=_NEVER_COMMENCED)
        return replace(effect, provisional=True) if fate.provisional else effect

    def _re_enacted(self, effect: Effect, act: Stage) -> Effect:
        """Repealing an amending law does not undo it, so it stays until the Act takes it over."""
        places = {(e.section, e.bears_on_life) for e in self._ordered if e.by == act.other}
        credited = self._credited.get(act.other or 0)
        is_repeated = (effect.section, effect.bears_on_life) in places
        is_recredited = credited is not None and (effect.section in credited or not places)
        told = say("{law} re-enacts the ordinance", law=act.other_in_words)
        if is_repeated or (is_recredited and not effect.bears_on_life):
            return replace(effect, state="re_enacted", outstanding=False, remark=sentence(told))
        if not effect.outstanding:
            return effect
        if act.act_id is None:
            told = joined([told, say(", and is not in the corpus")], "")
        elif places:
            told = joined([told, say(", and was not found to repeat this change")], "")
        # Editors who have reached the Act have left out what it leaves out.
        is_awaited = credited is None or effect.bears_on_life
        remark = joined([effect.explanation, sentence(told)])
        return replace(effect, outstanding=is_awaited, remark=remark)

    @cached_property
    def _credited(self) -> dict[LawId, set[str | None]]:
        """The laws that the act's page credits, each with the sections where it does."""
        catalogue = self._evidence.catalogue
        found: dict[LawId, set[str | None]] = {}
        if self._act_id is not None and self._act_id in catalogue.acts:
            for by, law, credit in self._evidence.credits_in(self._act_id):
                found.setdefault(law_id(catalogue, by, law), set()).update(credit.places)
        return found
