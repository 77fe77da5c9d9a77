"""What cites an act, its sections and their clauses."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from bdlaw.model.outline import Way
from bdlaw.query.names.references import Resolver
from bdlaw.store.derived.index import Index, IndexedCitation

_ACTS_KEPT = 200


@dataclass(frozen=True)
class Citer:
    """A section that cites another."""

    act_id: int
    key: str
    number: str | None
    title: str
    clauses: tuple[Way, ...] = ()  # those of the cited section that it names

    def names(self, way: Way) -> bool:
        """Whether it cites just this clause, or a part of it."""
        return any(named[: len(way)] == way for named in self.clauses)


class Citers:
    """Good for one state of the store."""

    def __init__(self, index: Index, resolver: Resolver) -> None:
        self._index, self._resolver = index, resolver
        self._catalogue = resolver.catalogue
        self.of_act = lru_cache(maxsize=_ACTS_KEPT)(self._of_act)

    def _of_act(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act. Under None: what in other acts cites it at all."""
        years = {self._catalogue.acts[act_id].year, self._catalogue.keys[act_id].year}
        rows = self._index.citations(act_id, sorted(filter(None, years)))
        return self._by_cited_key(act_id, rows + self._without_year.get(act_id, []))

    @cached_property
    def _without_year(self) -> dict[int | None, list[IndexedCitation]]:
        """A name such as "the Penal Code" may mean any act, so these are read once for all."""
        by_act = defaultdict(list)
        for row in self._index.citations(None, [0]):
            by_act[self._resolver.act_meant(row.target, row.cited)[0]].append(row)
        return by_act

    def _by_cited_key(
        self, act_id: int, rows: list[IndexedCitation]
    ) -> dict[str | None, list[Citer]]:
        acts, resolver = self._catalogue.acts, self._resolver
        # By the cited key, then by the citing act and key: the clauses named.
        named: dict[str | None, dict[tuple[int, str], list[Way]]] = defaultdict(dict)
        for row in sorted(rows, key=lambda row: (row.act_id, row.position)):
            if row.act_id not in acts or resolver.act_meant(row.target, row.cited)[0] != act_id:
                continue
            target = resolver.target_within(act_id, row.target_key, row.cited)
            citing = row.act_id, row.key
            for key in (target.section, *target.inside_range):
                if key and citing != (act_id, key):
                    ways = named[key].setdefault(citing, [])
                    if key == target.section:
                        ways += target.clauses
            if row.act_id != act_id:
                named[None].setdefault(citing, [])
        numbers = cache(lambda citing_act: dict(self._index.numbers(citing_act)))
        return {
            cited: [
                Citer(by, key, numbers(by).get(key), acts[by].title, tuple(dict.fromkeys(ways)))
                for (by, key), ways in citing_sections.items()
            ]
            for cited, citing_sections in named.items()
        }
