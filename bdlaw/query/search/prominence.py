"""How likely an act is to be the one wanted, whatever the question."""

import math
from functools import cached_property

from bdlaw.model.capture import CatalogueEntry
from bdlaw.query.library import Library
from bdlaw.query.names.known_laws import KnownLaws
from bdlaw.store.derived.find_index import FindIndex

# Each of these multiplies a section's score.
DAILY_USE = 1.45  # for a law that the names file lists
REPEALED = 0.6
AMENDING = 0.6
CITED = 0.06  # this is added for each doubling of the acts that cite it


class Prominence:
    def __init__(self, find_index: FindIndex, known: KnownLaws) -> None:
        self._find_index, self._known = find_index, known
        self._of_acts: dict[int, float] = {}

    def of(self, act_id: int) -> float:
        """1 for an ordinary act that nothing cites, and 0 for one that is not in the corpus."""
        if act_id not in self._of_acts:
            self._of_acts[act_id] = self._work_out(act_id)
        return self._of_acts[act_id]

    def _work_out(self, act_id: int) -> float:
        act = self._known.catalogue.acts.get(act_id)
        if act is None:
            return 0.0
        number = (act.kind or "", act.number or 0, act.year or 0)
        times_cited = max(self._times_linked.get(act_id, 0), self._times_numbered.get(number, 0))
        prominence = 1 + CITED * math.log2(1 + times_cited)
        if act_id in self._known.effects.lives.ended:
            return REPEALED * math.sqrt(prominence)
        if act.amending:
            return AMENDING
        if self._known.is_listed(act_id):
            return DAILY_USE * prominence
        return prominence

    @cached_property
    def _times_linked(self) -> dict[int, int]:
        return self._find_index.times_linked()

    @cached_property
    def _times_numbered(self) -> dict[tuple[str, int, int], int]:
        return self._find_index.times_numbered()


def principal_laws(library: Library, count: int) -> list[CatalogueEntry]:
    """The Constitution, and then the acts that `find` favours: much cited, and in daily use.

    Repealed and amending acts are left out.
    """
    acts = library.catalogue.acts.values()
    constitutions = [act for act in acts if act.kind == "constitution"]
    ended = library.effects.lives.ended
    others = [
        act
        for act in acts
        if act.kind != "constitution" and not (act.amending or act.act_id in ended)
    ]
    prominence = Prominence(FindIndex(library.store.db), library.known_laws)
    others.sort(key=lambda act: -prominence.of(act.act_id))
    return [*constitutions, *others][:count]
