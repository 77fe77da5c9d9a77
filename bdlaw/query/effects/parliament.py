"""When Parliament has sat, and so when an ordinance that it did not enact has ceased.

Under article 93(2) an ordinance is laid at Parliament's next meeting, and ceases thirty days later.
The site gives neither day. But an Act shows that Parliament had met by its date, and an ordinance
that it was not sitting.
"""

from bisect import bisect_left, bisect_right
from datetime import date, timedelta
from functools import cached_property

from bdlaw.query.effects.evidence import Evidence

# The ordinances of the years before were ratified or continued in bulk, and the site prints them
# as law whatever power they cite.
END_OF_MARTIAL_LAW = "1986-11-11"
FIRST_YEAR = int(END_OF_MARTIAL_LAW[:4])
_DAYS_TO_ENACT = 30


def may_lapse(under_article_93: bool, made: str | None) -> bool:
    return under_article_93 and (made or END_OF_MARTIAL_LAW) >= END_OF_MARTIAL_LAW


def days_after(day: str, days: int = _DAYS_TO_ENACT) -> str:
    return str(date.fromisoformat(day) + timedelta(days=days))


class Parliament:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @cached_property
    def ordinances(self) -> dict[int, str]:
        """Those of the corpus that must be enacted or lapse, each with the day of its making."""
        found = {}
        for act_id, act in self._evidence.catalogue.acts.items():
            if act.kind == "ordinance" and (act.year or 0) >= FIRST_YEAR:
                own = self._evidence.own_life(act_id)
                if may_lapse(own.under_article_93 or own.has_lapse_line, own.enacted):
                    found[act_id] = own.enacted or f"{act.year}-12-31"
        return found

    @cached_property
    def _days_of_acts(self) -> list[str]:
        first = min(self.ordinances.values(), default=None)
        return self._evidence.days_of_acts(int(first[:4])) if first else []

    def had_met_by(self, ordinance: int) -> str | None:
        """The date of the first Act after it."""
        later = bisect_right(self._days_of_acts, self.ordinances[ordinance])
        return self._days_of_acts[later] if later < len(self._days_of_acts) else None

    def last_day(self, ordinance: int) -> str | None:
        """By then it has ceased, unless it is enacted."""
        met = self.had_met_by(ordinance)
        return days_after(met) if met else None

    def first_day(self, ordinance: int) -> str:
        """Before then it has not: Parliament met after the last ordinance of that recess."""
        made, met = self.ordinances[ordinance], self.had_met_by(ordinance)
        days = sorted(self.ordinances.values())
        return days_after(days[bisect_left(days, met) - 1] if met else made)

    def has_sat_after(self, year: int) -> bool:
        return bool(self._evidence.days_of_acts(year + 1))
