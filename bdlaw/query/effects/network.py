"""Every effect of one law on another, from the amending act's words and from the notes."""

from dataclasses import replace
from functools import lru_cache

from bdlaw.model import clock
from bdlaw.model.answers.effect import MISPLACED_PROVISION, Effect
from bdlaw.model.passage import Law
from bdlaw.query.changes.causes import Sources
from bdlaw.query.changes.diff import Diff, diff_act
from bdlaw.query.effects.amended_page import AmendedPage
from bdlaw.query.effects.dates import timing_of
from bdlaw.query.effects.evidence import Credited, Evidence
from bdlaw.query.effects.fates import Fates
from bdlaw.query.effects.law_names import is_same_law
from bdlaw.query.effects.lives import Lives
from bdlaw.query.effects.parliament import FIRST_YEAR
from bdlaw.query.effects.reach import sections_of
from bdlaw.query.effects.records import credited_effects, ordered_effect
from bdlaw.query.effects.states import Verdict, Verdicts
from bdlaw.text.message import say

_NOT_IN_THE_CORPUS = say("The law that it changes is not in the corpus.")
_ONLY_EARLIER = say("Only an earlier capture has its note.")
_MOST_ACTS_KEPT = 2000  # more than the site has


class Effects:
    """Good for one state of the store. `Library.effects` is the one to use."""

    def __init__(self, evidence: Evidence, today: str | None = None) -> None:
        self.evidence = evidence
        self._acts = evidence.catalogue.acts
        self.today = today or (evidence.as_of or clock.now())[:10]
        self.lives = Lives(evidence, self.today)
        # A reader goes from one section of an act to the next, and each page asks for these.
        self.ordered_on = lru_cache(maxsize=32)(self._ordered_on)
        self.on = lru_cache(maxsize=4)(self._on)
        self.diff_to = lru_cache(maxsize=8)(self._diff_to)
        self.outstanding = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._outstanding)
        self.unsettled = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._unsettled)

    def _on(self, act_id: int) -> list[Effect]:
        """What changed this act, the oldest first."""
        current = self._with_credited(act_id, self.evidence.credits_in(act_id))
        shown = {(effect.section, effect.year) for effect in current}
        earlier = self._credited(act_id, self.evidence.credits_in_earlier_captures(act_id))
        dropped = [
            replace(effect, notes=(), shown=False, remark=effect.remark or _ONLY_EARLIER)
            for effect, _ in earlier
            if effect.section and effect.year and (effect.section, effect.year) not in shown
        ]
        return sorted([*current, *dict.fromkeys(dropped)], key=_in_order_of_time)

    def _with_credited(self, act_id: int, credits: list[Credited]) -> list[Effect]:
        """The ordered effects, and then those of the credits that none of them accounts for."""
        ordered = self.ordered_on(act_id)
        told = {
            (effect.by_act_id, effect.section, note)
            for effect in ordered
            if effect.shown
            for note in (*effect.notes, None)
        }
        told |= {(None, section, note) for _, section, note in told if note}  # a mistyped title
        credited = [
            effect
            for effect, note in self._credited(act_id, credits)
            if (effect.by_act_id, effect.section, note) not in told
        ]
        return [*ordered, *dict.fromkeys(credited)]

    def _credited(self, act_id: int, credits: list[Credited]) -> list[tuple[Effect, int | None]]:
        """Each with the number of its note."""
        fates = Fates(self.evidence, act_id, self.ordered_on(act_id))
        found = []
        for each in credits:
            fate = self.lives.fate_of_credited(each.by_act_id, each.law, act_id)
            for effect in credited_effects(self.evidence, act_id, each):
                found.append((fates.settle(effect, fate), each.credit.note))
        return found

    def _unsettled(self, act_id: int) -> list[Effect]:
        """What the text has from an ordinance that may lapse or has, or lacks by a presumption."""
        recent = self.evidence.credits_in(act_id, FIRST_YEAR, "ordinance")
        return [
            effect
            for effect in self._with_credited(act_id, recent)
            if not effect.bears_on_life and self._is_unsettled(effect)
        ]

    def _is_unsettled(self, effect: Effect) -> bool:
        if effect.state != "lapsed":
            return effect.provisional and effect.shown
        lapse = self.lives.fate(effect.by_act_id).lapse
        return effect.shown or (lapse is not None and lapse.kind == "presumed_lapsed")

    def _diff_to(self, act_id: int, version: int) -> Diff:
        """What differs from the version before, with the amendments that explain it."""
        return self.diff(act_id, str(version - 1), str(version))

    def diff(self, act_id: int, old: str | None = None, new: str | None = None) -> Diff:
        ordered = self.ordered_on(act_id) if act_id in self._acts else []
        sources = Sources(ordered, self.lives, self.evidence.catalogue)
        return diff_act(self.evidence.store, act_id, old, new, sources)

    def by(self, act_id: int) -> list[Effect]:
        """What this act changes."""
        on_acts = (effect for target in self._changed_by(act_id) for effect in self.on(target))
        return [*(e for e in on_acts if e.by_act_id == act_id), *self.beyond_the_corpus(act_id)]

    def _changed_by(self, act_id: int) -> list[int]:
        """The acts of the corpus that it has an instruction for, or that credit it."""
        orders = self.evidence.orders_by(act_id)
        targets = [order.act_id for order in orders] + self.evidence.acts_crediting(act_id)
        return [i for i in dict.fromkeys(targets) if i is not None and i in self._acts]

    def beyond_the_corpus(self, act_id: int, law: Law | None = None) -> list[Effect]:
        """What this act changes in laws that have no capture here, or in just one of them."""
        effects = []
        for order in self.evidence.orders_by(act_id):
            is_asked = law is None or (order.law is not None and is_same_law(law, order.law))
            if order.act_id not in self._acts and is_asked:
                instruction = order.instruction
                timing = timing_of(self.evidence, act_id, instruction.by_section)
                waits = instruction.conditional or timing.latest > self.today
                verdict = Verdict(
                    "not_commenced" if waits else "capture_older", False, _NOT_IN_THE_CORPUS
                )
                key = None if instruction.place == "division" else instruction.section
                effects.append(ordered_effect(self.evidence, order, key, timing, verdict))
        fates, fate = Fates(self.evidence, None, []), self.lives.fate(act_id)
        return [fates.settle(effect, fate) for effect in effects]

    def listed_under(self, act_id: int) -> list[Effect]:
        """Each effect once: under the act that it changes, or if that is not here, its own."""
        return [*self.on(act_id), *self.beyond_the_corpus(act_id)]

    def of_law(self, law: Law) -> list[Effect]:
        """For a law that is not in the corpus: what notes credit to it, and what acts do to it."""
        effects: list[Effect] = []
        for act_id in self.evidence.acts_crediting_year(law.year or law.title_year or 0):
            for each in self.evidence.credits_in(act_id):
                if each.law and is_same_law(law, each.law):
                    effects += credited_effects(self.evidence, act_id, each)
        for act_id in self.evidence.acts_instructing_year(law.year or law.title_year or 0):
            effects += self.beyond_the_corpus(act_id, law)
        return list(dict.fromkeys(effects))

    def _outstanding(self, act_id: int) -> list[Effect]:
        """The effects that the act's captured text does not show."""
        waiting = [effect for effect in self.ordered_on(act_id) if effect.outstanding]
        return sorted(waiting, key=_in_order_of_time)

    def all_outstanding(self) -> dict[int, list[Effect]]:
        changed = self.evidence.changed_acts()
        return {act_id: found for act_id in changed if (found := self.outstanding(act_id))}

    def awaited(self) -> dict[int, str]:
        """The acts with an outstanding effect, each with the day of the newest law behind one."""
        return {
            act_id: max(
                max(e.enacted or f"{e.year or 1:04}-01-01", min(e.effective or "", self.today))
                for e in effects
            )
            for act_id, effects in self.all_outstanding().items()
        }

    def with_older_capture(self) -> set[int]:
        """The acts that some law has changed since their pages were last fetched."""
        changed = self.evidence.changed_acts()
        return {i for i in changed if any(e.state == "capture_older" for e in self.ordered_on(i))}

    def awaiting_parliament(self) -> dict[int, str]:
        """The acts whose pages should change since Parliament has met, each with that day.

        They are the ordinances whose pages tell of no fate, the acts that those change, and the
        acts that still show a lapsed one's changes.
        """
        evidence, parliament = self.evidence, self.lives.parliament
        awaited: dict[int, str] = {}
        for act_id in parliament.ordinances:
            lapse = self.lives.fate(act_id).lapse
            is_marked = lapse is not None and lapse.on_the_page
            met = parliament.had_met_by(act_id) or (lapse.not_before if lapse else None)
            if met is None or evidence.has_notice(act_id):
                continue
            acts = [act_id, *self._changed_by(act_id)]
            if is_marked:
                acts = [i for i in acts if self._still_shows(i, act_id)]
            awaited |= {i: max(met, awaited.get(i, met)) for i in acts}
        return awaited

    def _still_shows(self, act_id: int, by: int) -> bool:
        effects = (*self.unsettled(act_id), *self.ordered_on(act_id))
        return any(effect.by_act_id == by and effect.shown for effect in effects)

    def _ordered_on(self, act_id: int) -> list[Effect]:
        """The effects that the words of other acts in the corpus have on this one."""
        orders = self.evidence.orders_on(act_id)
        page = AmendedPage(self.evidence, self.lives, act_id)
        verdicts = Verdicts(page, orders, self.today)
        effects = []
        for order in orders:
            timing = timing_of(self.evidence, order.by_act_id, order.instruction.by_section)
            for key in sections_of(page, order):
                verdict = verdicts.of(order, key, timing)
                effect = ordered_effect(self.evidence, order, key, timing, verdict)
                if verdict.state != "applied" and self._is_made_after(act_id, timing.enacted):
                    effect = replace(effect, remark=MISPLACED_PROVISION, effective=None)
                effects.append(effect)
        fates = Fates(self.evidence, act_id, effects)
        return [fates.settle(effect, self.lives.fate(effect.by_act_id)) for effect in effects]

    def _is_made_after(self, act_id: int, day: str | None) -> bool:
        if day is None or (self._acts[act_id].year or 0) < int(day[:4]):
            return False
        return (self.evidence.own_life(act_id).enacted or "") > day


def _in_order_of_time(effect: Effect) -> tuple[str, int]:
    day = effect.effective or effect.enacted or f"{effect.year or 0:04}"
    return day, effect.by_act_id or 0
