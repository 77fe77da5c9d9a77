"""One ranking, from nearness in meaning, the ranking by words, and each act's prominence."""

import math
from typing import TYPE_CHECKING

from bdlaw.query.search.as_amended import Place
from bdlaw.query.search.question import Concept, only_names_a_subject
from bdlaw.query.search.ranking import QueryHints, Ranker, Scored
from bdlaw.store.derived.find_index import FindIndexWithPdfs
from bdlaw.text.numbers import in_bengali_letters, section_key

if TYPE_CHECKING:
    from bdlaw.query.meaning.vectors import Nearness

# Each is in the standard deviations that nearness is counted in.
WORDS = 2.0  # for the best section by words, and for any other in proportion
FEW_WORDS = 4.0  # the same, for a query that is no more than a subject's name
PROMINENCE = 1.2  # times the logarithm of the act's factor

_NEAREST = 400  # sections, that are ranked beside those found by words
# A PDF's page has no vector. If it is first by words, it counts as the tenth nearest; if second, as
# the twentieth. If all counted as near, they would crowd the sections out.
_FURTHER = 10


class Fusion:
    def __init__(self, find_index: FindIndexWithPdfs, ranker: Ranker) -> None:
        self._find_index, self._ranker = find_index, ranker

    def rank(
        self,
        by_words: list[Scored],
        nearness: "Nearness",
        concepts: list[Concept],
        hints: QueryHints,
        amended: dict[int, Place],
    ) -> list[Scored]:
        """`amended` has the sections that some of these stand for, and rank with."""
        words = dict(by_words)
        weight = FEW_WORDS if only_names_a_subject(concepts) else WORDS
        weight /= max(words.values(), default=0) or 1
        scores = []
        for section_id, near in self._candidates(list(words), nearness).items():
            place = amended.get(section_id)
            act_id = place.act_id if place else self._ranker.act_of(section_id)
            if factor := self._ranker.act_factor(act_id, hints):
                score = near + weight * words.get(section_id, 0) + PROMINENCE * math.log(factor)
                scores.append((section_id, score))
        return self._ranker.best_first(scores)

    def _candidates(self, by_words: list[int], nearness: "Nearness") -> dict[int, float]:
        """Those sections and the nearest ones, each with its nearness."""
        nearest = nearness.nearest(_NEAREST)
        keys = self._find_index.keys(by_words)
        places = {i: Place(*place) for i, place in self._find_index.ids_of(nearest).items()}
        for section_id in by_words:
            key = keys.get(section_id) or self._key_of_passage(section_id)
            places[section_id] = Place(self._ranker.act_of(section_id), key)
        near = {section_id: nearness.of(place) for section_id, place in places.items()}
        for place, section_id in enumerate(by_words, 1):
            if near[section_id] is None:
                near[section_id] = nearness.of(nearest[: place * _FURTHER][-1])
        return {section_id: own or 0 for section_id, own in near.items()}

    def _key_of_passage(self, section_id: int) -> str:
        """A section of an official English text is as near as the Bengali one of its number."""
        passage = self._find_index.passage(section_id)
        number = passage[1]["number"] if passage else None
        return section_key(in_bengali_letters(number)) if number else ""
