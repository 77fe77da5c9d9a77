"""What cites an act, its sections and their clauses."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from bdlaw.model.act import Section
from bdlaw.model.outline import Way
from bdlaw.query.names.references import Resolver
from bdlaw.store.derived.index import Index, IndexedCitation
from bdlaw.text.numbers import members

_RANGE, _NO_SECTION = -1, -2  # in the place of the number that a citation names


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


class Citers:
    """Good for one state of the store."""

    def __init__(self, index: Index, resolver: Resolver) -> None:
        self._index, self._resolver = index, resolver
        self._catalogue = resolver.catalogue

    def of_act(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act. Under None: what in other acts cites it at all."""
        rows = self._index.citations(act_id, self._years(act_id))
        for same_number in self._without_year.values():
            rows += same_number
        return self._by_cited_key(act_id, rows)

    def of_section(self, act_id: int, section: Section) -> list[Citer]:
        """Numbers are compared first, as that is much quicker than telling which act is named."""
        key, sections = section.key, self._resolver.sections(act_id)

        def may_name(row: IndexedCitation) -> bool:
            if row.cited is None or row.cited.section is None:
                return False
            return row.cited.through is not None or sections.find(row.cited.section) == key

        of_its_years = self._index.citations(act_id, self._years(act_id), key)
        rows = [row for row in of_its_years if row.target_key == key or may_name(row)]
        rows += filter(may_name, self._without_year_near(section))
        return self._by_cited_key(act_id, rows).get(key, [])

    def _without_year_near(self, section: Section) -> Iterator[IndexedCitation]:
        """Those of a range, and those of a number that the section has or covers."""
        own = [value for value, _ in members(section.number or "")]
        lowest, highest = min(own, default=0), max(own, default=0)
        for value, rows in self._without_year.items():
            if value == _RANGE or lowest <= value <= highest:
                yield from rows

    def _years(self, act_id: int) -> list[int]:
        years = {self._catalogue.acts[act_id].year, self._catalogue.keys[act_id].year}
        return sorted(filter(None, years))

    @cached_property
    def _without_year(self) -> dict[int, list[IndexedCitation]]:
        """A name such as "the Penal Code" may mean any act, so these are read once for all."""
        rows = defaultdict(list)
        for row in self._index.citations(None, [0]):
            rows[_number_cited(row)].append(row)
        return rows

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


def _number_cited(row: IndexedCitation) -> int:
    """The 304 of "section 304B"."""
    if row.cited and row.cited.through is not None:
        return _RANGE
    numbers = members(row.cited.section or "") if row.cited else ()
    return numbers[0][0] if numbers else _NO_SECTION
