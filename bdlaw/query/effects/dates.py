"""When a change took effect: on a known day, or at some time between two."""

from typing import NamedTuple

from bdlaw.model.amendment import Amendment, Commencement, CommencementKind
from bdlaw.model.passage import Law
from bdlaw.query.effects.evidence import Evidence

EVER, NEVER = "0000-01-01", "9999-12-31"
_MOST_LAWS_IN_A_CHAIN = 5
_MOST_LAWS_IN_A_YEAR = 200
ONE_SERIES_SINCE = 1972  # before it, the centre and the province each numbered their own laws


class Timing(NamedTuple):
    kind: CommencementKind
    enacted: str | None
    earliest: str
    latest: str  # NEVER if it may not have commenced

    @property
    def day(self) -> str | None:
        return self.earliest if self.earliest == self.latest else None


def timing_of(evidence: Evidence, act_id: int, section: str | None, depth: int = 0) -> Timing:
    """That of one section of an act in the corpus. Without one, all of its sections must agree."""
    said = evidence.own_life(act_id)
    first, last = _bounds(said.enacted, evidence.catalogue.acts[act_id].year)
    rules = _rules_for(section, said.rules)
    timings = []
    for rule in rules:
        if rule.date:
            earliest = latest = rule.date
        elif rule.between:
            earliest, latest = rule.between
        elif rule.kind in ("at_once", "unstated"):
            earliest, latest = first, last
        elif rule.kind == "from_past_date":
            earliest, latest = EVER, last
        else:
            earliest, latest = first, NEVER
            match = evidence.catalogue.find(rule.law) if rule.law else None
            if match and depth < _MOST_LAWS_IN_A_CHAIN:
                _, _, earliest, latest = timing_of(evidence, match.act_id, None, depth + 1)
                earliest = earliest if earliest == latest else max(earliest, first)
        timings.append((earliest, latest))
    earliest, latest = min(t[0] for t in timings), max(t[1] for t in timings)
    return Timing(rules[-1].kind, said.enacted, earliest, latest)


def _rules_for(section: str | None, rules: list[Commencement]) -> list[Commencement]:
    """The last rule that names the section, or else the act's last rule. For no section, all."""
    if not rules:
        return [Commencement("unknown")]
    if not section:
        return rules
    own = [rule for rule in rules if section in (rule.sections or ())]
    return [own[-1] if own else rules[-1]]


def timing_credited(evidence: Evidence, by_act_id: int | None, record: Amendment) -> Timing:
    """A note's own date comes first, then its law's, and last the year in the law's name."""
    if by_act_id is not None and by_act_id in evidence.catalogue.acts:
        timing = timing_of(evidence, by_act_id, record.section)
    else:
        first, last = _bounds(None, record.year)
        timing = Timing("unknown", None, _made_not_before(evidence, record.law) or first, last)
    if record.effective and record.effective != timing.day:
        return Timing("on_date", timing.enacted, record.effective, record.effective)
    return timing


def _made_not_before(evidence: Evidence, law: Law | None) -> str | None:
    """A year's laws are numbered as they are made, so none is older than a lower number."""
    if law is None or law.series or not law.number or (law.year or 0) < ONE_SERIES_SINCE:
        return None
    for number in range(min(law.number, _MOST_LAWS_IN_A_YEAR) - 1, 0, -1):
        for act_id in evidence.catalogue.numbered(law.kind, number, law.year):
            enacted = evidence.own_life(act_id).enacted
            if enacted and enacted[:4] == str(law.year):
                return enacted
    return None


def _bounds(day: str | None, year: int | None) -> tuple[str, str]:
    if day:
        return day, day
    return (f"{year}-01-01", f"{year}-12-31") if year else (EVER, NEVER)
