"""The hits of `find`: for an act, for a section that was cited, and for one that was ranked."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from bdlaw.model.answers.caveats import Caveat, of_request
from bdlaw.model.answers.day_caveats import CONSOLIDATED
from bdlaw.query.library import Library
from bdlaw.query.search.as_amended import Place
from bdlaw.query.search.exact import Hit, PassageHits, snippets
from bdlaw.query.search.question import Concept
from bdlaw.query.search.ranking import Scored
from bdlaw.store.derived.find_index import FindIndexWithPdfs
from bdlaw.text.folding import is_bengali, one_line
from bdlaw.text.message import Message, say

_CITED_SCORE = 1000.0  # above any that words can earn
_NOTHING_FITS = say(
    "Nothing that was found seems to fit, though there may be a law on it. Say in a few words what"
    " happened and who did it, try the other language, or name the law."
)
_OPENING = 240  # characters of a cited section that are shown


class FoundHit(Hit):
    matched: Literal["citation", "definition", "words", "meaning"]
    is_weak: bool = False  # as for all the findings
    is_as_amended: bool = False  # whether the snippet is from the text as amended
    # How a name was read, and doubts about the hit. They are among its caveats too.
    notes: list[Message] = Field(default_factory=list)
    # For a hit in the other language: the query's terms, each with what was looked for.
    translated: dict[str, list[str]] = Field(default_factory=dict)

    def doubts(self) -> list[Caveat]:
        own_work = [CONSOLIDATED] if self.is_as_amended else []
        return [*super().doubts(), *of_request(*self.notes), *own_work]


class Findings(BaseModel):
    hits: list[FoundHit] = []
    total: int = 0  # on all pages; only the best 200 or so sections are ranked
    notes: list[Message] = []  # about the query, such as a law that it names and the corpus lacks
    translated: dict[str, list[str]] = {}
    is_weak: bool = False  # no hit is likely to answer the question
    by_meaning: bool = False  # whether the index of meanings had a part in the ranking

    @property
    def advice(self) -> Message | None:
        """For every face to show."""
        return _NOTHING_FITS if self.is_weak else None


class HitMaker:
    def __init__(self, library: Library, find_index: FindIndexWithPdfs) -> None:
        self._library, self._find_index = library, find_index
        self._passage_hits = PassageHits(library)

    def cited_act(self, act_id: int, notes: list[Message] | None = None) -> FoundHit:
        return FoundHit(
            **self._act_fields(act_id),
            key=None,
            number=None,
            heading=None,
            score=_CITED_SCORE,
            snippet="",
            highlights=[],
            matched="citation",
            notes=notes or [],
        )

    def cited_section(
        self, act_id: int, key: str, number: str | None, heading: str | None, text: str
    ) -> FoundHit:
        hit = self.cited_act(act_id)
        hit.key, hit.number, hit.heading = key, number, heading
        hit.snippet = one_line(text[:_OPENING])
        if len(text) > _OPENING:
            hit.snippet += " …"
        return hit

    def ranked(
        self,
        page: list[Scored],
        concepts: list[Concept],
        defining: set[int],
        amended: dict[int, Place],
    ) -> list[FoundHit]:
        found = [
            self._as_amended(amended[i]) if i in amended else self.fields_and_text(i)
            for i, _ in page
        ]
        wanted = [form for concept in concepts for form in concept.forms.all]
        cut = snippets([text for _, text in found], wanted)
        hits = []
        for (section_id, score), (fields, text), snippet in zip(page, found, cut, strict=True):
            in_bengali = is_bengali(text) if "file" in fields else fields["language"] == "bn"
            translated = {
                concept.typed: concept.translated_as
                for concept in concepts
                if concept.translated_as and concept.is_bengali != in_bengali
            }
            hit = FoundHit(
                **fields,
                **snippet,
                score=round(score, 3),
                matched="definition" if section_id in defining else "words",
                translated=translated,
            )
            hits.append(hit)
        return hits

    def fields_and_text(self, section_id: int) -> tuple[dict[str, Any], str]:
        """What a hit says of a section or of a passage of a PDF, and the text for its snippet."""
        if passage := self._find_index.passage(section_id):
            file, row = passage
            return self._passage_hits.fields(file, row), one_line(row["text"])
        row = self._find_index.section(section_id)
        own_fields = {name: row[name] for name in ("key", "number", "heading")}
        return self._act_fields(row["act_id"]) | own_fields, row["text"]

    def _as_amended(self, place: Place) -> tuple[dict[str, Any], str]:
        reading = self._library.require(place.act_id)
        section, amended = reading.section(place.key), reading.as_amended[place.key]
        own = {"key": place.key, "number": section and section.number, "heading": amended.heading}
        return self._act_fields(place.act_id) | own | {"is_as_amended": True}, amended.text

    def _act_fields(self, act_id: int) -> dict[str, Any]:
        fields = self._library.catalogue.acts[act_id]._asdict()
        del fields["number"]  # that of a hit is its section's
        return fields
