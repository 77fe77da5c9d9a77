"""Ranks sections for the concepts of a question. docs/finding.md describes the signals."""

import math
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import pairwise

from bdlaw.query.glossary import stop_words, term_of
from bdlaw.query.known_laws import KnownLaws
from bdlaw.query.question import Concept
from bdlaw.store.finding import Finding

HEADING_WEIGHT = 3.0  # in BM25, against 1 for the text
SYNONYM = 0.7  # against 1 for the word that was typed
TRANSLATION = 0.9
PHRASE = 0.6  # a term of several words, whose words also count one by one
RAREST = 4.5  # a rarer word counts for no more
IN_HEADING = 0.5  # these four are shares of a concept's weight
IN_TITLE = 0.4
NEARBY = 0.2
WHOLE_HEADING = 0.5
SAME_ACT = 0.25  # the share of a score that comes from the act's best few sections
DEFINES = 1.5  # these multiply a score
NAMED_ACT = 2.0
DAILY_USE = 1.45
CITED = 0.07  # for each doubling of the acts that cite it
REPEALED = 0.6
AMENDING = 0.6
NO_TEXT = 0.5

MOST_RANKED = 200  # unless one page is to have more
_ROWS_TO_SCORE = 12_000  # over all concepts, the rarest first; this bounds a query's time
_MOST_PAIRS = 8
_SHORTEST_TEXT = 40
_BM25_CEILING = 2.2  # k1 + 1: what a word that is repeated without end scores, before its rarity

Scored = tuple[int, float]  # a section's id, and its score


@dataclass
class Evidence:
    """What a question brings besides its words."""

    named_acts: set[int] = field(default_factory=set)
    defining: set[int] = field(default_factory=set)  # sections that define the term asked for


@dataclass
class _Weighed:
    concept: Concept
    weight: float
    rows: int


class Ranker:
    def __init__(self, finding: Finding, known: KnownLaws) -> None:
        self._finding, self._known, self._acts = finding, known, known.catalogue.acts
        runs = finding.first_sections()
        self._firsts, self._act_ids = [first for first, _ in runs], [act for _, act in runs]
        self._total = finding.section_count()
        # The commonest words are the slowest to score, and come again in question after question.
        self._frequencies = lru_cache(maxsize=1000)(self._read_frequencies)
        self._standings: dict[int, float] = {}

    def act_of(self, section_id: int) -> int:
        return self._act_ids[bisect_right(self._firsts, section_id) - 1]

    @cached_property
    def _citations(self) -> tuple[dict[int, int], dict[tuple[str, int, int], int]]:
        return self._finding.times_linked(), self._finding.times_numbered()

    def standing(self, act_id: int) -> float:
        """How likely an act is to be the one wanted, whatever the question."""
        if act_id not in self._standings:
            self._standings[act_id] = self._standing(act_id) if act_id in self._acts else 0.0
        return self._standings[act_id]

    def _standing(self, act_id: int) -> float:
        act = self._acts[act_id]
        linked, numbered = self._citations
        number = (act.kind or "", act.number or 0, act.year or 0)
        standing = 1 + CITED * math.log2(1 + max(linked.get(act_id, 0), numbered.get(number, 0)))
        if act.repealed or act_id in self._known.effects.repealed_without_notice:
            return REPEALED * math.sqrt(standing)
        if act.amending:
            return AMENDING
        return standing * DAILY_USE if self._known.is_listed(act_id) else standing

    def rank(self, concepts: list[Concept], evidence: Evidence, most: int) -> list[Scored]:
        """The ids of the best sections, with their scores."""
        weighed = self._weigh(concepts)
        scores = self._by_words(weighed)
        for section_id in evidence.defining:
            scores.setdefault(section_id, 0.0)
        of_titles = self._by_titles(weighed)

        def standing(act_id: int) -> float:
            return self.standing(act_id) * (NAMED_ACT if act_id in evidence.named_acts else 1)

        def first_score(section_id: int) -> float:
            act_id = self.act_of(section_id)
            return (scores[section_id] + of_titles.get(act_id, 0)) * standing(act_id)

        likely = sorted(scores, key=scores.__getitem__, reverse=True)[: 10 * most]
        best = sorted(likely, key=first_score, reverse=True)[:most]
        scores = {i: scores[i] for i in (*best, *evidence.defining) if standing(self.act_of(i))}
        self._add_nearness(weighed, scores)
        self._add_headings(weighed, scores)
        of_acts = self._by_acts(scores)
        final = []
        for section_id, score in scores.items():
            act_id = self.act_of(section_id)
            score = (1 - SAME_ACT) * score + SAME_ACT * of_acts[act_id] + of_titles.get(act_id, 0)
            if section_id in evidence.defining:
                score = DEFINES * max(score, 2 * sum(entry.weight for entry in weighed))
            final.append((section_id, score * standing(act_id)))
        # An act's id breaks ties, so that the order of crawling does not show.
        return sorted(final, key=lambda hit: (-round(hit[1], 6), self.act_of(hit[0]), hit[0]))

    def _rarity(self, rows: int) -> float:
        return min(RAREST, math.log(1 + (self._total - rows + 0.5) / (rows + 0.5)))

    def _weigh(self, concepts: list[Concept]) -> list[_Weighed]:
        """A concept weighs by its rarity in all its forms, in both languages."""
        weighed = []
        for concept in concepts:
            rows = self._finding.count(_any_of(concept.expressions))
            # Words without a translation occur in the acts of one language, half of the corpus.
            weight = self._rarity(min(self._total, rows if concept.translations else 2 * rows))
            weight *= (1 + math.log(concept.times) / 2) * (PHRASE if concept.words[1:] else 1)
            if rows:
                weighed.append(_Weighed(concept, weight, rows))
        kept: list[_Weighed] = []
        rows = 0
        for entry in sorted(weighed, key=lambda entry: entry.rows / entry.concept.times):
            rows += entry.rows
            if rows <= _ROWS_TO_SCORE or len(kept) < 2:
                kept.append(entry)
        return sorted(kept, key=lambda entry: entry.concept.place)

    def _by_words(self, weighed: list[_Weighed]) -> dict[int, float]:
        """BM25, in which the forms of one concept stand in for each other and do not add up."""
        scores: dict[int, float] = defaultdict(float)
        for entry in weighed:
            concept = entry.concept
            forms = [(concept.own, 1.0), *((synonym, SYNONYM) for synonym in concept.synonyms)]
            forms += [(translation, TRANSLATION) for translation in concept.translations]
            best: dict[int, float] = {}
            for form, share in forms:
                for section_id, frequency in zip(*self._frequencies(form), strict=True):
                    if frequency * share > best.get(section_id, 0):
                        best[section_id] = frequency * share
            for section_id, score in best.items():
                scores[section_id] += score * entry.weight
        return scores

    def _read_frequencies(self, form: str) -> tuple[Sequence[int], Sequence[float]]:
        """The sections that have a form, and their BM25 scores without FTS5's factor for rarity."""
        rows = self._finding.section_scores(form, HEADING_WEIGHT)
        rarity = max(1e-6, math.log((self._total - len(rows) + 0.5) / (len(rows) + 0.5)))
        frequencies = [min(row[1] / rarity, _BM25_CEILING) for row in rows]
        return array("q", [row[0] for row in rows]), array("d", frequencies)

    def _by_titles(self, weighed: list[_Weighed]) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        for entry in weighed:
            for act_id in self._finding.titled(_any_of(entry.concept.expressions)):
                scores[act_id] += IN_TITLE * entry.weight
        return scores

    def _add_nearness(self, weighed: list[_Weighed], scores: dict[int, float]) -> None:
        """For words that stand side by side in the question, and close together in a section."""
        single = [entry for entry in weighed if len(entry.concept.words) == 1]
        pairs = [(a, b) for a, b in pairwise(single) if b.concept.place - a.concept.place <= 3]
        for first, second in nlargest(_MOST_PAIRS, pairs, lambda p: p[0].weight + p[1].weight):
            one, other = first.concept, second.concept
            forms = [(one.own, other.own)]
            forms += [(a, b) for a in one.translations[:2] for b in other.translations[:2]]
            near = [f"NEAR({_first_phrase(a)} {_first_phrase(b)}, 4)" for a, b in forms]
            for section_id in scores.keys() & self._finding.section_ids(" OR ".join(near)):
                scores[section_id] += NEARBY * (first.weight + second.weight)

    def _add_headings(self, weighed: list[_Weighed], scores: dict[int, float]) -> None:
        """A heading counts the more, the less it has besides what was asked."""
        matched: dict[int, list[float]] = defaultdict(list)
        for entry in weighed:
            if len(entry.concept.words) == 1:
                in_heading = f"heading: ({_any_of(entry.concept.expressions)})"
                for section_id in scores.keys() & self._finding.section_ids(in_heading):
                    matched[section_id].append(entry.weight)
        for section_id, heading, opening in self._finding.headings(scores, _SHORTEST_TEXT):
            if weights := matched.get(section_id):
                words = [word for word in term_of(heading or "") if word not in stop_words()]
                covered = min(1.0, len(weights) / max(1, len(words)))
                scores[section_id] += sum(weights) * (IN_HEADING + WHOLE_HEADING * covered)
            if len(opening) < _SHORTEST_TEXT:
                scores[section_id] *= NO_TEXT

    def _by_acts(self, scores: dict[int, float]) -> dict[int, float]:
        """The mean of each act's best three: an act on the subject has more than one."""
        of_acts = defaultdict(list)
        for section_id, score in scores.items():
            of_acts[self.act_of(section_id)].append(score)
        return {act_id: sum(nlargest(3, own)) / 3 for act_id, own in of_acts.items()}


def _any_of(expressions: list[str]) -> str:
    return " OR ".join(expressions)


def _first_phrase(expression: str) -> str:
    return expression.partition(" OR ")[0]
