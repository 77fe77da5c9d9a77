"""Every effect of one law on another, from the amending act's words and from the notes."""

from dataclasses import replace
from functools import cached_property, lru_cache

from bdlaw.model import clock
from bdlaw.model.answers.effect import (
    MISPLACED_PROVISION,
    Effect,
    Standing,
    StandingName,
    Successor,
)
from bdlaw.model.passage import Law
from bdlaw.query.changes.diff import Diff, diff_act
from bdlaw.query.effects.dates import timing_of
from bdlaw.query.effects.evidence import Evidence, Order
from bdlaw.query.effects.records import credited_effects, is_same_law, ordered_effect
from bdlaw.query.effects.states import AmendedPage, Verdict

_NOT_IN_THE_CORPUS = "The law that it changes is not in the corpus."
_ONLY_EARLIER = "Only an earlier capture has its note."
_LONGEST_CHAIN = 20
_MOST_ACTS_KEPT = 2000  # more than the site has


class Effects:
    """Good for one state of the store. `Library.effects` is the one to use."""

    def __init__(self, evidence: Evidence, today: str | None = None) -> None:
        self.evidence = evidence
        self._acts = evidence.catalogue.acts
        self.today = today or (evidence.as_of or clock.now())[:10]
        # A reader goes from one section of an act to the next, and each page asks for these.
        self.ordered_on = lru_cache(maxsize=32)(self._ordered_on)
        self.on = lru_cache(maxsize=4)(self._on)
        self.diff_to = lru_cache(maxsize=8)(self._diff_to)
        self.outstanding = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._outstanding)
        self.standing = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._standing)

    def _on(self, act_id: int) -> list[Effect]:
        """What changed this act, the oldest first."""
        ordered = self.ordered_on(act_id)
        told = {
            (effect.by_act_id, effect.section, note)
            for effect in ordered
            if effect.state == "applied"
            for note in (*effect.notes, None)
        }
        credited = [
            effect
            for each in self.evidence.credits_in(act_id)
            for effect in credited_effects(self.evidence, act_id, each)
            if (effect.by_act_id, effect.section, each.credit.note) not in told
        ]
        current = [*ordered, *dict.fromkeys(credited)]
        shown = {(effect.section, effect.year) for effect in current}
        dropped = [
            replace(effect, notes=(), remark=_ONLY_EARLIER)
            for each in self.evidence.credits_in_earlier_captures(act_id)
            for effect in credited_effects(self.evidence, act_id, each)
            if effect.section and effect.year and (effect.section, effect.year) not in shown
        ]
        return sorted([*current, *dict.fromkeys(dropped)], key=_in_order_of_time)

    def _diff_to(self, act_id: int, version: int) -> Diff:
        """What differs from the version before, with the amendments that explain it."""
        store, ordered = self.evidence.store, self.ordered_on(act_id)
        return diff_act(store, act_id, str(version - 1), str(version), ordered)

    def by(self, act_id: int) -> list[Effect]:
        """What this act changes."""
        orders = self.evidence.orders_by(act_id)
        targets = [order.act_id for order in orders] + [*self.evidence.acts_crediting(act_id)]
        return [
            *(
                effect
                for target in dict.fromkeys(targets)
                if target is not None and target in self._acts
                for effect in self.on(target)
                if effect.by_act_id == act_id
            ),
            *self.beyond_the_corpus(act_id),
        ]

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
        return effects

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

    def _standing(self, act_id: int) -> Standing:
        name, successor = self._repeal(act_id)
        chain: list[Successor] = []
        while successor and successor not in chain and len(chain) < _LONGEST_CHAIN:
            chain.append(successor)
            if successor.act_id is None or successor.act_id not in self._acts:
                break
            its_standing, successor = self._repeal(successor.act_id)
            if its_standing != "repealed":
                break
        return Standing(name, chain)

    def standing_names(self) -> dict[int, StandingName]:
        """That of every act."""
        return {
            act_id: "repealed"
            if self.evidence.has_notice(act_id)
            else self._unmarked.get(act_id, "no_known_repeal")
            for act_id in self._acts
        }

    @cached_property
    def repealed_without_notice(self) -> frozenset[int]:
        """The acts that another act's text has repealed, while the site does not say so."""
        return frozenset(act_id for act_id, name in self._unmarked.items() if name == "repealed")

    @cached_property
    def _unmarked(self) -> dict[int, StandingName]:
        named = self.evidence.changed_acts(only_repealed=True)
        return {i: self._repeal(i)[0] for i in named if not self.evidence.has_notice(i)}

    def _repeal(self, act_id: int) -> tuple[StandingName, Successor | None]:
        """An act's standing, and the law that it is due to."""
        has_notice = self.evidence.has_notice(act_id)
        orders = self.evidence.orders_on(act_id, only_repeals=True)
        repeals = sorted(self._held_against_page(act_id, orders), key=_in_order_of_time)
        whole = [effect for effect in repeals if effect.action == "repealed"]
        done = [effect for effect in whole if effect.state != "not_commenced"]
        if has_notice:
            credited = [effect for effect in done if effect.state == "applied"]
            return "repealed", _successor(credited or self._named_by_notice(act_id) or done)
        if done:
            return "repealed", _successor(done)
        if whole:
            return "repeal_pending", _successor(whole)
        if in_part := [effect for effect in repeals if effect.state != "not_commenced"]:
            return "repealed_in_part", _successor(in_part)
        return "no_known_repeal", None

    def _named_by_notice(self, act_id: int) -> list[Effect]:
        """The repeal by the last law that the site's notice names, if it names any."""
        effects = [
            effect
            for each in self.evidence.credits_in(act_id, only_notice=True)
            if each.law
            for effect in credited_effects(self.evidence, act_id, each)
        ]
        return effects[-1:]

    def _ordered_on(self, act_id: int) -> list[Effect]:
        """The effects that the words of other acts in the corpus have on this one."""
        orders = self.evidence.orders_on(act_id)
        return self._held_against_page(act_id, orders)

    def _held_against_page(self, act_id: int, orders: list[Order]) -> list[Effect]:
        if not orders:
            return []
        page = AmendedPage(self.evidence, act_id, self.today)
        effects = []
        for order in orders:
            timing = timing_of(self.evidence, order.by_act_id, order.instruction.by_section)
            for key in page.sections_of(order):
                verdict = page.verdict(order, key, timing)
                effect = ordered_effect(self.evidence, order, key, timing, verdict)
                if verdict.state != "applied" and self._is_made_after(act_id, timing.enacted):
                    effect = replace(effect, remark=MISPLACED_PROVISION, effective=None)
                effects.append(effect)
        return effects

    def _is_made_after(self, act_id: int, day: str | None) -> bool:
        if day is None or (self._acts[act_id].year or 0) < int(day[:4]):
            return False
        return (self.evidence.commencements(act_id).enacted or "") > day


def _successor(repeals: list[Effect]) -> Successor | None:
    if not repeals:
        return None
    first = repeals[0]
    return Successor(first.by_act_id, first.by_law, first.effective, first.year)


def _in_order_of_time(effect: Effect) -> tuple[str, int]:
    day = effect.effective or effect.enacted or f"{effect.year or 0:04}"
    return day, effect.by_act_id or 0
