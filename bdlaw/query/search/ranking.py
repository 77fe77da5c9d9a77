"""Ranks sections for the concepts of a question. docs/finding.md describes the signals."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from bdlaw.query.search.glossary import stop_words, term_of
from bdlaw.query.search.occurrences import Concordance, Occurrences
from bdlaw.query.search.phrases import any_of
from bdlaw.query.search.prominence import Prominence
from bdlaw.query.search.question import Concept, count_words
from bdlaw.store.derived.find_index import FindIndex

PHRASE = 0.7  # for a term of several words, whose words also count one by one
IDIOM = 1.6  # for one that the law has other words for, such as "double jeopardy",
PART_OF_IDIOM = 0.6  # and for each of its words
IN_HEADING = 0.4  # these three are shares of a concept's weight
WHOLE_HEADING = 0.5
NEARBY = 0.15
SAME_ACT = 0.25  # the share of a score that comes from the act's best few sections
DEFINES = 1.5  # these three multiply a score
NAMED_ACT = 2.0
NO_TEXT = 0.5

MOST_RANKED = 200  # unless one page is to have more
_ROWS_TO_SCORE = 9_000  # over all concepts, the rarest first; this bounds a query's time
_USUAL_LENGTH = 730  # of a section, in characters
_MOST_PAIRS = 4
_LEAST_SCORE = 0.68
_WORDS_THAT_ADD = 4
_SHORTEST_TEXT = 40

Scored = tuple[int, float]  # a section's id, and its score


@dataclass
class QueryHints:
    """What a question brings besides its words."""

    named_acts: set[int] = field(default_factory=set)
    defining: set[int] = field(default_factory=set)  # sections that define the term asked for


class _Weighed(NamedTuple):
    concept: Concept
    found: Occurrences
    emphasis: float  # what this question does to the concept's own weight

    @property
    def weight(self) -> float:
        return self.emphasis * self.found.weight


class _Shape(NamedTuple):
    heading_words: int
    length: int


class Ranker:
    def __init__(self, find_index: FindIndex, prominence: Prominence) -> None:
        self._find_index, self._prominence = find_index, prominence
        self._concordance = Concordance(find_index)
        self._shapes: dict[int, _Shape] = {}

    def act_of(self, section_id: int) -> int:
        return self._concordance.act_of(section_id)

    def rank(self, concepts: list[Concept], hints: QueryHints, most: int) -> list[Scored]:
        """The ids of the best sections, with their scores."""
        weighed = self._weigh(concepts)
        by_words, of_acts = _add_up(weighed)
        chosen = [*self._likeliest(by_words, of_acts, hints, most), *hints.defining]
        scores = {
            section_id: by_words.get(section_id, 0.0)
            for section_id in chosen
            if self._prominence.of(self.act_of(section_id))
        }
        self._read_shapes(scores.keys() - self._shapes.keys())
        self._add_common_concepts(weighed, scores)
        self._add_nearness(weighed, scores)
        self._add_headings(weighed, scores)
        best_of_acts = self._best_of_acts(scores)
        whole_weight = sum(entry.weight for entry in weighed)
        final = []
        for section_id, score in scores.items():
            act_id = self.act_of(section_id)
            score = (1 - SAME_ACT) * score + SAME_ACT * best_of_acts[act_id] + of_acts[act_id]
            if section_id in hints.defining:
                score = DEFINES * max(score, 2 * whole_weight)
            final.append((section_id, score * self.act_factor(act_id, hints)))
        return self.best_first(final)

    def best_first(self, scores: list[Scored]) -> list[Scored]:
        """An act's id breaks ties, so that the order of crawling does not show."""
        return sorted(scores, key=lambda hit: (-round(hit[1], 4), self.act_of(hit[0]), hit[0]))

    def is_weak(self, concepts: list[Concept], ranked: list[Scored]) -> bool:
        """By words alone. Scores grow with the corpus, and with the first few words of a query."""
        words = min(_WORDS_THAT_ADD, count_words(concepts))
        least = _LEAST_SCORE * words * math.log(max(1, self._find_index.section_count()))
        return not ranked or ranked[0][1] < least

    def act_factor(self, act_id: int, hints: QueryHints) -> float:
        return self._prominence.of(act_id) * (NAMED_ACT if act_id in hints.named_acts else 1)

    def _weigh(self, concepts: list[Concept]) -> list[_Weighed]:
        """The rarest concepts are scored in all their sections, as far as there is time."""
        count = self._concordance.count
        occurring = [concept for concept in concepts if count(concept.forms)]
        weighed: list[_Weighed] = []
        rows = 0
        for concept in sorted(occurring, key=lambda concept: count(concept.forms) / concept.times):
            rows += count(concept.forms)
            if rows <= _ROWS_TO_SCORE or len(weighed) < 2:
                found = self._concordance.scored(concept.forms)
            else:
                found = self._concordance.unscored(concept.forms)
            weighed.append(_Weighed(concept, found, _emphasis(concept, occurring)))
        return sorted(weighed, key=lambda entry: entry.concept.place)

    def _likeliest(
        self, by_words: dict[int, float], of_acts: dict[int, float], hints: QueryHints, most: int
    ) -> list[int]:
        """The sections that are worth the dearer signals."""
        best_by_words = sorted(by_words, key=by_words.__getitem__, reverse=True)[: 10 * most]
        act_ids = self._concordance.acts_of(best_by_words)
        factors = {act_id: self.act_factor(act_id, hints) for act_id in set(act_ids)}
        scores = {
            section_id: (by_words[section_id] + of_acts[act_id]) * factors[act_id]
            for section_id, act_id in zip(best_by_words, act_ids, strict=True)
        }
        return sorted(scores, key=scores.__getitem__, reverse=True)[:most]

    def _add_common_concepts(self, weighed: list[_Weighed], scores: dict[int, float]) -> None:
        """Each counts as BM25 would count a single occurrence: the less, the longer the section."""
        for entry in weighed:
            if not entry.found.scores:
                for section_id in set(scores).intersection(entry.found.section_ids):
                    length = self._shapes[section_id].length / _USUAL_LENGTH
                    scores[section_id] += entry.weight * 2.2 / (1.3 + 0.9 * length)

    def _add_nearness(self, weighed: list[_Weighed], scores: dict[int, float]) -> None:
        """For words that stand side by side in the question, and close together in a section."""
        single = [entry for entry in weighed if len(entry.concept.words) == 1]
        pairs = [(a, b) for a, b in pairwise(single) if b.concept.place - a.concept.place <= 3]
        pairs.sort(key=lambda pair: pair[0].weight + pair[1].weight, reverse=True)
        for first, second in pairs[:_MOST_PAIRS]:
            one, other = first.concept.forms, second.concept.forms
            forms = [(one.own, other.own)]
            forms += [(a, b) for a in one.translations[:2] for b in other.translations[:2]]
            near = [f"NEAR({_first_phrase(a)} {_first_phrase(b)}, 4)" for a, b in forms]
            for section_id in scores.keys() & self._find_index.section_ids(any_of(near)):
                scores[section_id] += NEARBY * (first.weight + second.weight)

    def _add_headings(self, weighed: list[_Weighed], scores: dict[int, float]) -> None:
        """A heading counts the more, the less it has besides what was asked."""
        matched: dict[int, list[float]] = defaultdict(list)
        for entry in weighed:
            if len(entry.concept.words) == 1:
                for section_id in set(scores).intersection(entry.found.in_headings):
                    matched[section_id].append(entry.weight)
        for section_id in scores:
            shape = self._shapes[section_id]
            if weights := matched.get(section_id):
                covered = min(1.0, len(weights) / max(1, shape.heading_words))
                scores[section_id] += sum(weights) * (IN_HEADING + WHOLE_HEADING * covered)
            if shape.length < _SHORTEST_TEXT:
                scores[section_id] *= NO_TEXT

    def _read_shapes(self, section_ids: set[int]) -> None:
        for section_id, heading, length in self._find_index.headings(section_ids):
            words = [word for word in term_of(heading or "") if word not in stop_words()]
            self._shapes[section_id] = _Shape(len(words), length)

    def _best_of_acts(self, scores: dict[int, float]) -> dict[int, float]:
        """The mean of each act's best three: an act on the subject has more than one."""
        of_acts = defaultdict(list)
        for section_id, score in scores.items():
            of_acts[self.act_of(section_id)].append(score)
        return {act_id: sum(nlargest(3, own)) / 3 for act_id, own in of_acts.items()}


def _emphasis(concept: Concept, concepts: list[Concept]) -> float:
    emphasis = 1 + math.log(concept.times) / 2
    if concept.is_idiom:
        return emphasis * IDIOM
    if len(concept.words) > 1:
        return emphasis * PHRASE
    for other in concepts:
        if other.is_idiom and other.place <= concept.place < other.place + len(other.words):
            return emphasis * PART_OF_IDIOM
    return emphasis


def _add_up(weighed: list[_Weighed]) -> tuple[dict[int, float], dict[int, float]]:
    """The scores of all the concepts together: of each section, and of each act as a whole."""
    of_sections: dict[int, float] = defaultdict(float)
    of_acts: dict[int, float] = defaultdict(float)
    for _, found, emphasis in weighed:
        if not found.scores:
            continue
        for section_id, score in zip(found.section_ids, found.scores, strict=True):
            of_sections[section_id] += emphasis * score
        for act_id, score in found.act_scores.items():
            of_acts[act_id] += emphasis * score
    return of_sections, of_acts


def _first_phrase(expression: str) -> str:
    return expression.partition(" OR ")[0]
