"""What cites an act, its sections and their clauses."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from bdlaw.model.outline import Way
from bdlaw.query.resolve import Resolver
from bdlaw.store.index import Index


class Citer(NamedTuple):
    """A section that cites another."""

    act_id: int
    key: str
    number: str | None
    title: str
    clauses: tuple[Way, ...] = ()  # those of the cited section that it names

    def names(self, way: Way) -> bool:
        """Whether it cites just this clause, or a part of it."""
        return any(named[: len(way)] == way for named in self.clauses)


def find_citers(
    index: Index, resolver: Resolver, act_id: int, only_key: str | None = None
) -> dict[str | None, list[Citer]]:
    """What cites each section of an act. Under None: what in other acts cites it at all.

    With `only_key`, the list of that section alone is whole, and is found much sooner.
    """
    catalogue = resolver.catalogue
    acts = catalogue.acts
    years = {0, acts[act_id].year or 0, catalogue.title_year[act_id] or 0}
    # By the cited key, then by the citing act and key: the clauses named.
    named: dict[str | None, dict[tuple[int, str], list[Way]]] = defaultdict(dict)
    for row in index.citations(act_id, sorted(years), only_key):
        # The number is looked at first, as that is much quicker than telling which act is named.
        target = resolver.target_within(act_id, row.target_key, row.cited)
        keys = (target.section, *target.inside_range)
        if only_key and only_key not in keys:
            continue
        if row.act_id not in acts or resolver.act_meant(row.target, row.cited)[0] != act_id:
            continue
        citing = row.act_id, row.key
        for key in keys:
            if key and citing != (act_id, key):
                ways = named[key].setdefault(citing, [])
                if key == target.section:
                    ways += target.clauses
        if row.act_id != act_id:
            named[None].setdefault(citing, [])
    numbers = cache(lambda citing_act: dict(index.numbers(citing_act)))
    return {
        cited: [
            Citer(by, key, numbers(by).get(key), acts[by].title, tuple(dict.fromkeys(ways)))
            for (by, key), ways in citing_sections.items()
        ]
        for cited, citing_sections in named.items()
    }
