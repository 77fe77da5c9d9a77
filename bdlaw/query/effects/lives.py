"""Each law's life. Its standing, and the fate of what it did to other laws, are read from that."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from bdlaw.model.answers.life import (
    ENDED,
    LAPSES,
    LawId,
    Stage,
    Standing,
    StandingName,
    Successor,
    holding,
    name_after,
)
from bdlaw.model.passage import Law
from bdlaw.query.effects.dates import timing_of
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.law_names import law_id
from bdlaw.query.effects.ordinances import Ordinances, is_recent_ordinance
from bdlaw.query.effects.repeals import repeals_and_revivals

_LONGEST_CHAIN = 20
_MOST_ACTS_KEPT = 2000  # more than the site has


class Fate(NamedTuple):
    """What became of an ordinance under article 93. Any other law has none."""

    provisional: bool = False
    lapse: Stage | None = None
    re_enacted: Stage | None = None
    is_repealed: bool = False


class Lives:
    """Good for one state of the store."""

    def __init__(self, evidence: Evidence, today: str) -> None:
        self._evidence, self._today = evidence, today
        self._acts = evidence.catalogue.acts
        self._ordinances = Ordinances(evidence, today)
        self.parliament = self._ordinances.parliament
        self.standing = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._standing)
        self.re_enacted_by = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._re_enacted_by)
        self._ends = lru_cache(maxsize=_MOST_ACTS_KEPT)(self._read_ends)
        self._re_enacted_absent = lru_cache(maxsize=100)(self._absent_ones_re_enacted)

    def _standing(self, act_id: int) -> Standing:
        life = [*self._beginning(act_id), *self.re_enacted_by(act_id), *self._ends(act_id)]
        provisional = self.fate(act_id).provisional
        return Standing(name_after(life), self._successors(life), life, provisional)

    def standing_on(self, act_id: int, day: str) -> Standing:
        now = self.standing(act_id)
        life = [stage for stage in now.life if stage.since <= day]
        return replace(now, name=name_after(life), successors=self._successors(life), life=life)

    @cached_property
    def names(self) -> dict[int, StandingName]:
        """The standing of every act. Few lives need be read for that."""
        evidence = self._evidence
        noticed = set(filter(evidence.has_notice, self._acts))
        unmarked = {*evidence.changed_acts(only_life=True), *self.parliament.ordinances} - noticed
        names: dict[int, StandingName] = {
            act_id: "repealed" if act_id in noticed else "no_known_repeal" for act_id in self._acts
        }
        names |= {i: name_after(self._ends(i)) for i in (*unmarked, *evidence.revived_acts())}
        lapsed = [act_id for act_id in unmarked if names[act_id] in LAPSES]
        in_doubt = noticed.intersection(i for by in lapsed for i in evidence.acts_crediting(by))
        return names | {act_id: name_after(self._ends(act_id)) for act_id in in_doubt}

    @cached_property
    def ended(self) -> frozenset[int]:
        """The acts that are repealed or have lapsed, whether or not the site says so."""
        return frozenset(act_id for act_id, name in self.names.items() if name in ENDED)

    def fate(self, act_id: int | None) -> Fate:
        if act_id is None or act_id not in self.parliament.ordinances:
            return Fate()
        ends = Standing(name_after(self._ends(act_id)), life=self._ends(act_id))
        re_enacted = ends.stage("re_enacted")
        return Fate(
            provisional=not (ends.has_ended or re_enacted),
            lapse=None if re_enacted else ends.stage("lapsed", "presumed_lapsed"),
            re_enacted=re_enacted,
            is_repealed=ends.name == "repealed",
        )

    def fate_of_credited(self, act_id: int | None, law: Law | None, in_act: int) -> Fate:
        """Of a law that an act's page names. It need not be in the corpus."""
        found = law_id(self._evidence.catalogue, act_id, law)
        if isinstance(found, int):
            return self.fate(found)
        if law is None or law.kind != "ordinance":
            return Fate()
        if not is_recent_ordinance(law, int(self._evidence.last_seen(in_act)[:4])):
            return Fate()
        year = law.year or law.title_year or 0
        if re_enacted := self._re_enacted_absent(year).get(found):
            return Fate(re_enacted=re_enacted, is_repealed=True)
        return Fate(provisional=not self.parliament.has_sat_after(year))

    def _re_enacted_by(self, law: LawId) -> list[Stage]:
        """The ordinances that a law re-enacts."""
        if isinstance(law, str):
            return self._re_enactments.get(law, [])
        first = min(self.parliament.ordinances.values(), default=None)
        is_later = first and (self._evidence.own_life(law).enacted or "") > first
        here = (
            self._re_enactments.get(law, []) if is_later and self._acts[law].kind == "act" else []
        )
        return [*here, *self._ordinances.absent_ones_re_enacted_by(law)]

    @cached_property
    def _re_enactments(self) -> dict[LawId | None, list[Stage]]:
        found = defaultdict(list)
        for act_id in self.parliament.ordinances:
            if by := self.fate(act_id).re_enacted:
                act = self._acts[act_id]
                day = self._evidence.own_life(by.act_id).enacted if by.act_id else None
                stage = Stage("re_enacts", day, act_id=act_id, law=act.title, year=act.year)
                found[by.other].append(stage)
        return found

    def _absent_ones_re_enacted(self, year: int) -> dict[LawId | None, Stage]:
        return {
            stage.other: replace(stage, kind="re_enacted", act_id=by, law=self._acts[by].title)
            for by in self._evidence.acts_instructing_year(year)
            for stage in self._ordinances.absent_ones_re_enacted_by(by)
        }

    def _beginning(self, act_id: int) -> Iterator[Stage]:
        timing = timing_of(self._evidence, act_id, None)
        yield Stage("made", timing.enacted, on_the_page=True)
        if timing.day:
            yield Stage("commenced", timing.day, on_the_page=True)

    def _read_ends(self, act_id: int) -> list[Stage]:
        """A repeal by an ordinance shares that ordinance's fate."""
        ordinances = self.parliament.ordinances
        told = repeals_and_revivals(self._evidence, act_id, self._today)
        life = []
        for stage, _, law in told:
            is_later = ordinances.get(stage.act_id or 0, "9999") > ordinances.get(act_id, "")
            fate = self.fate_of_credited(stage.act_id, law, act_id) if is_later else Fate()
            life.append(replace(stage, provisional=fate.provisional))
            if fate.lapse and stage.kind != "revived":
                lapse = replace(fate.lapse, kind="repeal_lapsed", on_the_page=False)
                life.append(replace(lapse, act_id=stage.act_id, law=stage.law, year=stage.year))
        if act_id in ordinances:
            return [*life, *self._ordinances.end_of(act_id, life, told)]
        return life

    def _successors(self, life: list[Stage]) -> list[Successor]:
        chain: list[Successor] = []
        name = name_after(life)
        while name == "repealed" or (name == "repeal_pending" and not chain):
            causes = [stage for stage in holding(life) if stage.kind == name and stage.law]
            if not causes or len(chain) == _LONGEST_CHAIN:
                break
            by = max(causes, key=lambda stage: stage.on_the_page)
            if (successor := Successor(by.act_id, by.law or "", by.date, by.year)) in chain:
                break
            chain.append(successor)
            life = self._ends(by.act_id) if by.act_id else []
            name = name_after(life)
        return chain
