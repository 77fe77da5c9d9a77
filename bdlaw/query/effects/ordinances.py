"""How an ordinance under article 93 ends: it lapses, or an Act re-enacts it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from bdlaw.model.answers.life import Stage, holding, name_after
from bdlaw.model.passage import Law
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.law_names import law_id, name_of
from bdlaw.query.effects.parliament import FIRST_YEAR, Parliament, days_after
from bdlaw.query.effects.repeals import Told
from bdlaw.text.titles import title_words

_ONLY_REPEALS = re.compile(r"\([^()]*(?:Repeal|রহিত)[^()]*\)[^()]*$")
_ORDINALS = title_words("second third দ্বিতীয় তৃতীয়")
_LONGEST_RECESS = 2  # in years


class Ordinances:
    def __init__(self, evidence: Evidence, today: str) -> None:
        self._evidence, self._today = evidence, today
        self._acts = evidence.catalogue.acts
        self.parliament = Parliament(evidence)

    def end_of(self, act_id: int, life: list[Stage], told: list[Told]) -> Iterator[Stage]:
        """What follows from its own page and from Parliament's sitting, after its repeals."""
        if seen := self._first_seen_lapsed(act_id):
            yield self._lapse(act_id, seen)
        elif name_after(life) == "repealed":
            yield from self._re_enactment_by_repeal(act_id, life, told)
        else:
            yield from (
                list(self._re_enactment_by_title(act_id))
                or self._re_enactment_by_credit(act_id)[:1]
            )
            last = self.parliament.last_day(act_id)
            if last and last <= self._today:
                first = self.parliament.first_day(act_id)
                yield Stage("presumed_lapsed", not_before=first, not_after=last)

    def _first_seen_lapsed(self, act_id: int) -> str | None:
        evidence = self._evidence
        if evidence.own_life(act_id).has_lapse_line:
            return next(v.first_seen for v in evidence.versions(act_id) if v.act.lapse_line)
        emptied = evidence.emptied_page(act_id)
        if emptied and emptied.lapse_line:
            history = evidence.store.captures.history(act_id, evidence.as_of)
            return history.first_seen[-1].captured_at[:10]
        return None

    def _lapse(self, act_id: int, seen: str) -> Stage:
        """A page without the line is a witness only until Parliament has met, as the site lags."""
        last = min(seen, self.parliament.last_day(act_id) or seen)
        met = self.parliament.had_met_by(act_id) or seen
        unmarked = [
            days_after(day, 1)
            for version in self._evidence.versions(act_id)
            for day in (version.first_seen, version.last_seen)
            if not version.act.lapse_line and day < met
        ]
        first = min(last, max([self.parliament.first_day(act_id), *unmarked]))
        return Stage("lapsed", not_before=first, not_after=last, on_the_page=True)

    def _re_enactment_by_repeal(
        self, act_id: int, life: list[Stage], told: list[Told]
    ) -> Iterator[Stage]:
        repeals = [stage for stage in holding(life) if stage.kind == "repealed"]
        repeal = max(repeals, key=lambda stage: stage.on_the_page)
        if repeal.act_id:
            kind, title = self._acts[repeal.act_id].kind, self._acts[repeal.act_id].title
        else:
            law = next((each.law for each in told if each.law), Law())
            kind, title = law.kind, law.words or ""
        if kind == "act" and _re_enacts(title, self._acts[act_id].title):
            yield replace(repeal, kind="re_enacted")

    def _re_enactment_by_title(self, act_id: int) -> Iterator[Stage]:
        """Some Acts forget to repeal the ordinance that they replace."""
        made, last = self.parliament.ordinances[act_id], self.parliament.last_day(act_id)
        for namesake in self._acts_by_subject.get(self._subject(act_id), ()) if last else ():
            act, day = self._acts[namesake], self._evidence.own_life(namesake).enacted
            if day and last and made < day <= last:
                yield Stage("re_enacted", day, act_id=namesake, law=act.title, year=act.year)

    def _re_enactment_by_credit(self, act_id: int) -> list[Stage]:
        """The Act may be known only from the notes of a page that the ordinance amends."""
        evidence, year = self._evidence, int(self.parliament.ordinances[act_id][:4])
        amended = dict.fromkeys(order.act_id or 0 for order in evidence.orders_by(act_id))
        credited = (
            c for i in amended if i in self._acts for c in evidence.credits_in(i, year, "act")
        )
        return [
            Stage("re_enacted", law=name_of(evidence.catalogue, None, law), year=law.year)
            for by, law, _ in credited
            if by is None and law and self._is_of_the_next_session(law, act_id)
            if _subject(title_words(law.words or "")).endswith(self._subject(act_id))
        ]

    def _is_of_the_next_session(self, law: Law, ordinance: int) -> bool:
        met, made = self.parliament.had_met_by(ordinance), self.parliament.ordinances[ordinance]
        return law.year == int(met[:4]) if met else (law.year or 0) > int(made[:4])

    @cached_property
    def _acts_by_subject(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for act_id, act in self._acts.items():
            if act.kind == "act" and (act.year or 0) >= FIRST_YEAR:
                found.setdefault(self._subject(act_id), []).append(act_id)
        return found

    def _subject(self, act_id: int) -> str:
        return _subject(self._evidence.catalogue.words(act_id))

    def absent_ones_re_enacted_by(self, act_id: int) -> Iterator[Stage]:
        """The recent ordinances that an Act repeals, and that are not in the corpus."""
        act = self._acts[act_id]
        if act.kind != "act" or (act.year or 0) <= FIRST_YEAR:
            return
        for order in self._evidence.orders_by(act_id, only_life=True):
            law, name = order.law, law_id(self._evidence.catalogue, order.act_id, order.law)
            if law is None or isinstance(name, int) or order.instruction.action != "repealed":
                continue
            if not is_recent_ordinance(law, act.year or 0):
                continue
            is_misnumbered = self._evidence.catalogue.find(replace(law, number=None))
            if _re_enacts(act.title, law.words or "") and not is_misnumbered:
                day = self._evidence.own_life(act_id).enacted
                yield Stage("re_enacts", day, law=name, year=law.year or law.title_year)


def _subject(title: list[str]) -> str:
    """The title without its last word, and without the "Second" of "Second Amendment"."""
    return "".join(word for word in title[:-1] if word not in _ORDINALS)


def is_recent_ordinance(law: Law, by_year: int) -> bool:
    """Since martial law, article 93 is the only power to make one."""
    year = law.year or law.title_year or 0
    return law.kind == "ordinance" and year > FIRST_YEAR and by_year - year <= _LONGEST_RECESS


def _re_enacts(title: str, ordinance: str) -> bool:
    """An Act that repeals such an ordinance takes its place, unless it is only a repealing Act."""
    return not _ONLY_REPEALS.search(title) or bool(_ONLY_REPEALS.search(ordinance))
