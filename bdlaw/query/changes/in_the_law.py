"""What has happened to an act in law, each on the day that it took effect."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bdlaw.model.answers.effect import MISPLACED_NOTE, MISPLACED_PROVISION, Effect
from bdlaw.model.answers.life import LawId, StageKind
from bdlaw.model.verbs import REMOVALS
from bdlaw.query.changes.answers import ChangeKind, Happening
from bdlaw.query.effects.network import Effects
from bdlaw.text.numbers import key_in_latin_letters, members

_KINDS: dict[StageKind, ChangeKind] = {
    "repealed": "repealed",
    "repealed_in_part": "repealed_in_part",
    "lapsed": "lapsed",
    "presumed_lapsed": "presumed_lapsed",
    "revived": "revived",
    "repeal_lapsed": "revived",
}


class LawChange(NamedTuple):
    act_id: int
    kind: ChangeKind
    date: str  # a day, or a year where no more is known
    by_act_id: int | None = None
    by_law: str | None = None
    outstanding: bool = False
    provisional: bool = False
    sections: tuple[tuple[Happening, str], ...] = ()


class LawChanges:
    """Good for one state of the store. `Library.law_changes` is the one to use."""

    def __init__(self, effects: Effects) -> None:
        self._effects, self._evidence = effects, effects.evidence
        self.of_act = cache(self._of_act)
        self.acts_since = cache(self._acts_since)

    def _acts_since(self, year: int) -> set[int]:
        """Those that may have changed since that year began. Reading every act would be slow."""
        evidence, acts = self._evidence, self._evidence.catalogue.acts
        # A law is numbered in the year of its making, and may take effect in the next.
        years = range(max(year - 1, _first_year(self._effects)), int(self._effects.today[:4]) + 1)
        found = {act_id for act_id, act in acts.items() if act.year in years}
        found.update(act_id for each in years for act_id in evidence.acts_crediting_year(each))
        found.update(self._effects.lives.parliament.ordinances)
        found.update(
            act_id
            for act_id in set(evidence.changed_acts()) - found
            if any(_may_change_since(each, year) for each in self._effects.ordered_on(act_id))
        )
        return found & acts.keys()

    def _of_act(self, act_id: int) -> list[LawChange]:
        effects = self._effects.on(act_id)
        changes = [*self._of_life(act_id, effects), *self._amendments(act_id, effects)]
        return [change for change in changes if "" < change.date <= self._effects.today]

    def _of_life(self, act_id: int, effects: list[Effect]) -> Iterator[LawChange]:
        standing = self._effects.lives.standing(act_id)
        start = standing.stage("made", "commenced")
        year = self._evidence.catalogue.acts[act_id].year
        made = start.date if start and start.date else str(year or "")
        yield LawChange(act_id, "enacted", made)
        unshown = {effect.by for effect in effects if effect.bears_on_life and effect.outstanding}
        for stage in standing.life:
            if stage.kind in _KINDS:
                yield LawChange(
                    act_id,
                    _KINDS[stage.kind],
                    stage.date or stage.not_after or _day_or_year(stage.not_before, stage.year),
                    stage.act_id,
                    stage.law,
                    outstanding=stage.other in unshown,
                    provisional=stage.provisional,
                )

    def _amendments(self, act_id: int, effects: list[Effect]) -> Iterator[LawChange]:
        """One for all that a law did on a day, and another for when that lapsed."""
        groups: dict[tuple[LawId, ChangeKind, str], list[Effect]] = defaultdict(list)
        for effect in filter(_is_an_amendment, effects):
            day = effect.effective or effect.enacted or str(effect.year or "")
            groups[effect.by, "amended", day].append(effect)
            lapse = self._effects.lives.fate(effect.by_act_id).lapse
            if lapse and effect.state == "lapsed":
                groups[effect.by, "reverted", lapse.since].append(effect)
        for (_, kind, day), group in groups.items():
            is_undone = kind == "reverted"
            yield LawChange(
                act_id,
                kind,
                day,
                group[0].by_act_id,
                group[0].by_law,
                outstanding=any(each.shown if is_undone else each.outstanding for each in group),
                provisional=group[0].provisional,
                sections=_sections(group, is_undone),
            )


def _first_year(effects: Effects) -> int:
    return min(
        (act.year for act in effects.evidence.catalogue.acts.values() if act.year), default=1
    )


def _day_or_year(not_before: str | None, year: int | None) -> str:
    """The first of January stands for a year."""
    return (not_before or str(year or "")).removesuffix("-01-01")


def _may_change_since(effect: Effect, year: int) -> bool:
    return effect.state == "lapsed" or (effect.effective or effect.enacted or "9") >= f"{year:04}"


def _is_an_amendment(effect: Effect) -> bool:
    """One that is known to have taken effect."""
    never_commenced = effect.state == "lapsed" and not (effect.effective or effect.shown)
    is_in_doubt = effect.remark in (MISPLACED_NOTE, MISPLACED_PROVISION)
    waits = effect.state == "not_commenced"
    return not (effect.bears_on_life or waits or never_commenced or is_in_doubt)


def _sections(effects: list[Effect], is_undone: bool) -> tuple[tuple[Happening, str], ...]:
    found: dict[str, Happening] = {}
    for effect in effects:
        if effect.section:
            is_new = effect.is_of_all() and effect.action in ("inserted", "added")
            is_gone = effect.is_of_all() and effect.action in REMOVALS
            if is_new or is_gone:
                found[effect.section] = "added" if is_new != is_undone else "removed"
            found.setdefault(effect.section, "changed")
    pairs = ((change, key) for key, change in found.items())
    return tuple(sorted(pairs, key=lambda pair: (pair[0], members(key_in_latin_letters(pair[1])))))
