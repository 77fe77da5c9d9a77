"""The new words of an amended section are indexed with the law that gives them, and lead here."""

from collections import defaultdict
from typing import NamedTuple

from bdlaw.query.library import Library
from bdlaw.query.search.exact import snippets
from bdlaw.query.search.prominence import Prominence
from bdlaw.query.search.ranking import Ranker, Scored
from bdlaw.store.derived.find_index import FindIndex

# Holding an older law against the pages that it changes is slow, and they have long shown it.
_YEARS_OF_LAG = 3


class Place(NamedTuple):
    act_id: int
    key: str


class AmendedSections:
    def __init__(self, library: Library, find_index: FindIndex, prominence: Prominence) -> None:
        self._library, self._find_index, self._prominence = library, find_index, prominence
        acts = library.catalogue.acts.values()
        since = max((act.year or 0 for act in acts), default=0) - _YEARS_OF_LAG
        self._laws = {act.act_id for act in acts if act.amending and (act.year or 0) >= since}
        self._changed: dict[int, dict[str | None, list[Place]]] = {}

    def lead_to(
        self, ranked: list[Scored], ranker: Ranker, wanted: list[str]
    ) -> tuple[list[Scored], dict[int, Place]]:
        """An amending section stands for the one that it amends, and ranks with that act."""
        laws = {i: ranker.act_of(i) for i, _ in ranked if ranker.act_of(i) in self._laws}
        places: dict[int, Place] = {}
        for section_id, key in self._find_index.keys(laws).items():
            if place := self._best(self._changed_by(laws[section_id]).get(key, []), wanted):
                places[section_id] = place
        weight = self._prominence.of
        scores = [
            (i, score * weight(places[i].act_id) / weight(laws[i]) if i in places else score)
            for i, score in ranked
        ]
        return sorted(scores, key=lambda hit: -round(hit[1], 4)), places

    def _changed_by(self, law: int) -> dict[str | None, list[Place]]:
        """By each section of the law: the sections that it has changed, and their pages lack."""
        if law not in self._changed:
            effects, found = self._library.effects, defaultdict(list)
            targets = {order.act_id or 0 for order in effects.evidence.orders_by(law)}
            for act_id in sorted(targets & self._library.catalogue.acts.keys()):
                for effect in effects.outstanding(act_id):
                    if effect.by_act_id == law and effect.section and effect.new_words:
                        found[effect.by_section].append(Place(act_id, effect.section))
            self._changed[law] = dict(found)
        return self._changed[law]

    def _best(self, places: list[Place], wanted: list[str]) -> Place | None:
        """That whose new words have most of what is wanted."""
        new_words = {}
        for place in places:
            if amended := self._library.require(place.act_id).as_amended.get(place.key):
                new_words[place] = " ".join(text for text, is_new in amended.pieces() if is_new)
        if not new_words:
            return None
        found = snippets(list(new_words.values()), wanted)
        counts = {
            place: len(cut["highlights"]) for place, cut in zip(new_words, found, strict=True)
        }
        best = max(counts, key=counts.__getitem__)
        return best if counts[best] else None
