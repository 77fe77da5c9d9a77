"""How near a question comes to each section, by their vectors."""

from functools import cached_property

import numpy as np

from bdlaw.query.meaning.encoder import STORED_AS, Encoder, Vectors
from bdlaw.query.search.as_amended import Place
from bdlaw.query.search.glossary import data_lines
from bdlaw.query.search.question import Question
from bdlaw.store.meanings import ActVectors

_NEAREST_FEW = 10  # passages, whose mean says how near a question comes to the law at all
_BEYOND_CHANCE = 1.5  # standard deviations, above the mean of questions that no law answers


class Nearness:
    """Of one question. It is counted in standard deviations, and so suits any model."""

    def __init__(self, vectors: "SectionVectors", of_readings: Vectors) -> None:
        self._vectors = vectors
        self.is_weak = _nearest_few(of_readings) < vectors.by_chance
        similarities = of_readings.mean(axis=0)
        best = np.maximum.reduceat(similarities, vectors.starts)
        self._scores = (best - similarities.mean()) / (similarities.std() or 1)

    def of(self, place: Place) -> float | None:
        """That of the section's nearest passage. None if its act has no vectors, or it no key."""
        if (at := self._vectors.numbers.get(place)) is not None:
            return float(self._scores[at])
        return 0 if place.key and place.act_id in self._vectors.act_ids else None  # it has no text

    def nearest(self, count: int) -> list[Place]:
        return [self._vectors.places[at] for at in np.argsort(-self._scores, stable=True)[:count]]


class SectionVectors:
    def __init__(self, encoder: Encoder, acts: list[ActVectors]) -> None:
        self.encoder, self.act_ids = encoder, {act.act_id for act in acts}
        first_rows: dict[Place, int] = {}
        for row, place in enumerate(Place(act.act_id, key) for act in acts for key in act.keys):
            first_rows.setdefault(place, row)
        self.places, self.starts = list(first_rows), np.array(list(first_rows.values()))
        self.numbers = {place: at for at, place in enumerate(self.places)}
        stored = np.frombuffer(b"".join(act.vectors for act in acts), STORED_AS)
        self._matrix = stored.reshape(-1, encoder.size).astype(np.float32)

    def nearness(self, question: Question) -> Nearness:
        return Nearness(self, self._readings(question) @ self._matrix.T)

    def _readings(self, question: Question) -> Vectors:
        texts = (question.english, question.with_legal_terms())
        return np.array([self.encoder.encode(text) for text in texts])

    @cached_property
    def by_chance(self) -> float:
        readings = [self._readings(Question.of(line)) for line in data_lines("off_topic.txt")]
        similarities = np.split(np.concatenate(readings) @ self._matrix.T, len(readings))
        nearest = np.array([_nearest_few(each) for each in similarities])
        return float(nearest.mean() + _BEYOND_CHANCE * nearest.std())


def _nearest_few(of_readings: Vectors) -> float:
    """By the reading that comes nearer."""
    return float(np.sort(of_readings)[:, -_NEAREST_FEW:].mean(axis=1).max())
