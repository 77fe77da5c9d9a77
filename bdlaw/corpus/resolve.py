"""References and amendment records, looked up in the corpus.

This happens when an act is read, not when it is stored, so the order of crawling cannot show.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bdlaw.corpus.catalogue import Catalogue
from bdlaw.model.act import Act, Cited, Reference
from bdlaw.model.numbers import SectionIndex

Numbers = Callable[[int], Iterable[tuple[str, str | None]]]
_LONGEST_RANGE = 300


class Target(NamedTuple):
    act_id: int | None
    section: str | None
    inside_range: list[str]
    title_length: int | None


class Resolver:
    def __init__(self, catalogue: Catalogue, numbers: Numbers) -> None:
        """`numbers` gives the keys and printed numbers of an act's sections."""
        self.catalogue = catalogue
        self._sections = lru_cache(maxsize=300)(lambda act_id: SectionIndex(numbers(act_id)))

    def resolve(self, act: Act) -> None:
        """Fill in what the act's own pages could not say, and drop the working notes."""
        for passage in act.passages():
            passage.references = [
                resolved for found in passage.references for resolved in self._reference(found)
            ]
        for notice in act.notices():
            if (amendment := notice.amendment) and amendment.law:
                match = self.catalogue.find(amendment.law)
                amendment.act_id, amendment.law = match.act_id if match else None, None

    def target(self, act_id: int | None, key: str | None, cited: Cited | None) -> Target:
        if cited is None:
            return Target(act_id, key, [], None)
        title_length = None
        if cited.law and (act_id is None or self.catalogue.contradicts(cited.law, act_id)):
            act_id, title_length = self.catalogue.find(cited.law) or (None, None)
        if not cited.section or act_id not in self.catalogue.acts:
            return Target(act_id, key, [], title_length)
        sections = self._sections(act_id)
        inside = sections.between(cited.section, cited.through) if cited.through else []
        return Target(act_id, sections.find(cited.section), inside[:_LONGEST_RANGE], None)

    def _reference(self, reference: Reference) -> list[Reference]:
        if (cited := reference.cited) is None:
            return [reference]
        target = self.target(reference.act_id, reference.section, cited)
        reference.act_id, reference.section, reference.cited = target.act_id, target.section, None
        if reference.via == "name" and target.title_length and cited.law and cited.law.title_end:
            start = cited.law.title_end - target.title_length
            reference.offset, reference.length = start, reference.end - start
        return [
            reference,
            *(replace(reference, section=key, via="range") for key in target.inside_range),
        ]
