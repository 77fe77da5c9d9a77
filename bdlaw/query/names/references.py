"""References and amendment records, looked up in the corpus.

This happens when an act is read, not when it is stored, so the order of crawling cannot show.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bdlaw.model.act import Act
from bdlaw.model.outline import Way, find_way
from bdlaw.model.passage import Cited, Reference
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.text.numbers import SectionIndex

Numbers = Callable[[int], Iterable[tuple[str, str | None]]]
Outlines = Callable[[int], dict[str, str]]
_LONGEST_RANGE = 300


class ReferenceTarget(NamedTuple):
    act_id: int | None
    section: str | None
    inside_range: tuple[str, ...] = ()
    clauses: tuple[Way, ...] = ()
    title_length: int | None = None


class Resolver:
    def __init__(self, catalogue: Catalogue, numbers: Numbers, outlines: Outlines) -> None:
        """For an act, `numbers` gives the keys and printed numbers of its sections, and `outlines`
        the `clause_outline` of each, by its key."""
        self.catalogue = catalogue
        self.sections = lru_cache(maxsize=300)(lambda act_id: SectionIndex(numbers(act_id)))
        self._outlines = lru_cache(maxsize=100)(outlines)
        self._way = lru_cache(maxsize=2000)(self._find_way)

    def resolve(self, act: Act) -> None:
        """Fill in what the act's own pages could not say, and drop the working notes."""
        for passage in act.passages():
            passage.references = [
                resolved for found in passage.references for resolved in self._reference(found)
            ]
        for amendment in (*act.amendments(), *(notice.amendment for notice in act.notices())):
            if amendment and amendment.law:
                match = self.catalogue.find(amendment.law)
                amendment.act_id = match.act_id if match else None
                amendment.law = None
        for instruction in act.instructions:
            instruction.act_id, _ = self.act_meant(instruction.act_id, Cited(instruction.law))
            instruction.law = None
        for rule in act.commencement:
            rule.act_id, _ = self.act_meant(None, Cited(rule.law))
            rule.law = None

    def act_meant(self, linked: int | None, cited: Cited | None) -> tuple[int | None, int | None]:
        """The act that the site links or the words name, and the length of its title there."""
        law = cited.law if cited else None
        if law and (linked is None or self.catalogue.contradicts(law, linked)):
            return self.catalogue.find(law) or (None, None)
        return linked, None

    def target(self, act_id: int | None, key: str | None, cited: Cited | None) -> ReferenceTarget:
        if cited is None:
            return ReferenceTarget(act_id, key)
        act_id, title_length = self.act_meant(act_id, cited)
        if not cited.section or act_id is None or act_id not in self.catalogue.acts:
            return ReferenceTarget(act_id, key, title_length=title_length)
        return self.target_within(act_id, key, cited)

    def target_within(self, act_id: int, key: str | None, cited: Cited | None) -> ReferenceTarget:
        """Where a reference leads, if it is this act of the corpus that it means."""
        if cited is None or not cited.section:
            return ReferenceTarget(act_id, key)
        sections = self.sections(act_id)
        key = sections.find(cited.section)
        inside = sections.between(cited.section, cited.through) if cited.through else []
        clauses = self._clauses(act_id, key, cited.clauses) if key and cited.clauses else ()
        return ReferenceTarget(act_id, key, tuple(inside[:_LONGEST_RANGE]), clauses)

    def _clauses(self, act_id: int, key: str, named: list[list[str]]) -> tuple[Way, ...]:
        ways = (self._way(act_id, key, tuple(names)) for names in named)
        return tuple(dict.fromkeys(filter(None, ways)))

    def _find_way(self, act_id: int, key: str, names: tuple[str, ...]) -> Way | None:
        return find_way(self._outlines(act_id).get(key, ""), names)

    def _reference(self, reference: Reference) -> list[Reference]:
        if (cited := reference.cited) is None:
            return [reference]
        target = self.target(reference.act_id, reference.section, cited)
        reference.act_id, reference.section, reference.cited = target.act_id, target.section, None
        reference.clauses = [list(way) for way in target.clauses]
        if reference.via == "name" and target.title_length and cited.law and cited.law.title_end:
            start = cited.law.title_end - target.title_length
            reference.offset, reference.length = start, reference.end - start
        inside_range = [
            replace(reference, section=key, via="range", clauses=[]) for key in target.inside_range
        ]
        return [reference, *inside_range]
