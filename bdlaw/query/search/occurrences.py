"""Where one concept of a question occurs, and how much it counts there."""

import math
from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bdlaw.query.search.phrases import any_of
from bdlaw.query.search.question import Forms
from bdlaw.store.derived.find_index import FindIndex, fts5_rarity

HEADING_WEIGHT = 2.0  # in BM25, against 1 for the text
SYNONYM = 0.75  # these three are against 1 for the word that was typed
TRANSLATION = 0.9
RELATED = 0.6
RAREST = 4.5  # a rarer word counts for no more
IN_TITLE = 0.4  # the share of a concept's weight that goes to an act with it in its title,
ON_SUBJECT = 0.1  # and to an act that is full of it

_SMALLEST_ACT = 30  # sections; one mention in a short act does not make it the act's subject
_BM25_CEILING = 2.2  # k1 + 1: what a word that is repeated without end scores, before its rarity
_CONCEPTS_KEPT = 1000
_COMMON_CONCEPTS_KEPT = 300


class Occurrences(NamedTuple):
    weight: float
    section_ids: Sequence[int]
    in_headings: Sequence[int]  # those of them that have it in their heading
    # These two are left empty for a common concept, since scoring all its sections takes long.
    scores: Sequence[float]  # of each of the sections
    act_scores: dict[int, float]


class Concordance:
    def __init__(self, find_index: FindIndex) -> None:
        self._find_index = find_index
        runs = find_index.first_sections()
        self._first_ids = [first_id for first_id, _, _ in runs]
        self._act_ids = [act_id for _, act_id, _ in runs]
        self._sizes: dict[int, int] = defaultdict(int)
        for _, act_id, size in runs:
            self._sizes[act_id] += size
        self._total = find_index.section_count()
        # The commonest words are the slowest to score, and come again in question after question.
        self.count = lru_cache(maxsize=10 * _CONCEPTS_KEPT)(self._count)
        self._frequencies = lru_cache(maxsize=2 * _CONCEPTS_KEPT)(self._read_frequencies)
        self.scored = lru_cache(maxsize=_CONCEPTS_KEPT)(self._scored)
        self.unscored = lru_cache(maxsize=_COMMON_CONCEPTS_KEPT)(self._unscored)

    def act_of(self, section_id: int) -> int:
        return self._act_ids[bisect_right(self._first_ids, section_id) - 1]

    def acts_of(self, section_ids: Iterable[int]) -> list[int]:
        first_ids, act_ids = self._first_ids, self._act_ids
        return [act_ids[bisect_right(first_ids, section_id) - 1] for section_id in section_ids]

    def _count(self, forms: Forms) -> int:
        """How many sections have the concept in any form."""
        return self._find_index.count(any_of(forms.all))

    def _unscored(self, forms: Forms) -> Occurrences:
        return Occurrences(
            weight=self._weight(self.count(forms), forms),
            section_ids=array("q", self._find_index.section_ids(any_of(forms.all))),
            in_headings=self._in_headings(forms),
            scores=(),
            act_scores={},
        )

    def _in_headings(self, forms: Forms) -> Sequence[int]:
        return array("q", self._find_index.section_ids(f"heading: ({any_of(forms.all)})"))

    def _scored(self, forms: Forms) -> Occurrences:
        """BM25, in which the forms of one concept stand in for each other and do not add up."""
        frequencies: dict[int, float] = {}
        self._keep_best(frequencies, [forms.own], 1.0)
        self._keep_best(frequencies, forms.synonyms, SYNONYM)
        self._keep_best(frequencies, forms.translations, TRANSLATION)
        # Related terms are often common, and must not take away from a word that is rare itself.
        own_weight = self._weight(len(frequencies), forms)
        weight = self._weight(self.count(forms), forms)
        scores = {section_id: own_weight * value for section_id, value in frequencies.items()}
        self._keep_best(scores, forms.related, RELATED * weight)
        return Occurrences(
            weight=weight,
            section_ids=array("q", scores.keys()),
            in_headings=self._in_headings(forms),
            scores=array("f", scores.values()),
            act_scores=self._act_scores(forms, scores.keys(), weight),
        )

    def _keep_best(self, best: dict[int, float], expressions: Sequence[str], share: float) -> None:
        for expression in expressions:
            for section_id, frequency in zip(*self._frequencies(expression), strict=True):
                if share * frequency > best.get(section_id, 0.0):
                    best[section_id] = share * frequency

    def _read_frequencies(self, expression: str) -> tuple[Sequence[int], Sequence[float]]:
        """The sections that have one form, and their BM25 scores without its rarity."""
        rows = self._find_index.section_scores(expression, HEADING_WEIGHT)
        rarity = fts5_rarity(len(rows), self._total)
        frequencies = [min(row[1] / rarity, _BM25_CEILING) for row in rows]
        return array("q", [row[0] for row in rows]), array("f", frequencies)

    def _spread(self, sections: int, forms: Forms) -> int:
        """A word with no translation can occur in the acts of one language, half of the corpus."""
        return min(self._total, sections if forms.is_translated else 2 * sections)

    def _weight(self, sections: int, forms: Forms) -> float:
        spread = self._spread(sections, forms)
        return min(RAREST, math.log(1 + (self._total - spread + 0.5) / (spread + 0.5)))

    def _act_scores(
        self, forms: Forms, section_ids: Collection[int], weight: float
    ) -> dict[int, float]:
        """For the acts that have the concept in their title, or far more often than others do."""
        scores: dict[int, float] = defaultdict(float)
        usual_share = self._spread(len(section_ids), forms) / max(1, self._total)
        for act_id, count in Counter(self.acts_of(section_ids)).items():
            share = count / (self._sizes[act_id] + _SMALLEST_ACT)
            if share > usual_share:
                scores[act_id] = ON_SUBJECT * weight * math.log((1 + share / usual_share) / 2)
        for act_id in self._find_index.titled(any_of(forms.all)):
            scores[act_id] += IN_TITLE * weight
        return dict(scores)
