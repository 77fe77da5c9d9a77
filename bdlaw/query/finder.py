"""`find`: a citation, a name, keywords or a question in; acts and sections out, best first."""

import re
from typing import Any, Literal

from pydantic import BaseModel, Field

from bdlaw.inputs.citation_text import PROVISION, TypedCitation, normalised, readings
from bdlaw.inputs.names_file import law_number
from bdlaw.model import limits
from bdlaw.model.capture import Summary
from bdlaw.model.errors import InputError
from bdlaw.model.law_names import name_key
from bdlaw.model.text import is_bengali, one_line
from bdlaw.query.citing import Citation, look_up, resolve
from bdlaw.query.file_hits import PassageHits
from bdlaw.query.glossary import Glossary, stems, stop_words, term_of
from bdlaw.query.in_text import citations_in, laws_in
from bdlaw.query.library import Library
from bdlaw.query.lookup import find_provision, substitution_note
from bdlaw.query.naming import UnknownLawError, name_act, name_and_year
from bdlaw.query.prominence import Prominence
from bdlaw.query.question import Concept, concepts_of, is_question, term_asked_for
from bdlaw.query.ranking import MOST_RANKED, Evidence, Ranker, Scored
from bdlaw.query.search import Hit, snippets
from bdlaw.store.finding_in_pdfs import FindingWithPdfs
from bdlaw.store.finding_rows import term_key

_CITED_SCORE = 1000.0  # above any that words can earn
_MOST_CITATIONS = 10
_LONGEST_NAME = 250
_OPENING = 240
# "Dowry law" still asks about dowry where the corpus lacks the Dowry Prohibition Act.
_MAY_BE_SUBJECT = re.compile(
    r"\D+ (?:laws?|আইন)|(?!.*(?:act|ordinance|code|order|আইন))\D+ \d{4}", re.I
)


class FoundHit(Hit):
    matched: Literal["citation", "definition", "words"]
    # How a name was read, and what is known against the text.
    notes: list[str] = Field(default_factory=list)
    # For a hit in the other language: the query's terms, each with what was looked for.
    translated: dict[str, list[str]] = Field(default_factory=dict)


class Findings(BaseModel):
    hits: list[FoundHit] = []
    total: int = 0  # on all pages; only the best 200 or so sections are ranked
    notes: list[str] = []  # about the query, such as a law that it names and the corpus lacks
    translated: dict[str, list[str]] = {}


class Finder:
    def __init__(self, library: Library) -> None:
        self._library, self._known = library, library.known_laws
        self._finding = FindingWithPdfs(library.store.db)
        self._finding.require_index()
        self._glossary = Glossary(self._finding)
        self._passage_hits = PassageHits(library)
        self._prominence = Prominence(self._finding, self._known)
        self._ranker = Ranker(self._finding, self._prominence)

    def is_current(self) -> bool:
        return self._known is self._library.known_laws

    def find(self, query: str, limit: int, offset: int = 0) -> Findings:
        if len(query) > limits.FIND_CHARACTERS:
            raise InputError(
                f"The query is over the limit of {limits.FIND_CHARACTERS:,} characters."
            )
        query = normalised(query.encode(errors="ignore").decode())
        found, evidence = Findings(), Evidence()
        words = self._read_whole(query, found, evidence)
        if numbered := self._sections_numbered(query, max(limit, MOST_RANKED)):
            found.notes.append("No act is named. These are the sections of that number.")
            found.hits, words = found.hits + numbered, ""
        if words is None:
            words = self._read_names(query, found, evidence)
        concepts = concepts_of(words, self._glossary)
        ranked = []
        if concepts:
            evidence.defining = self._defining(words)
            ranked = self._ranker.rank(concepts, evidence, max(2 * limit, MOST_RANKED))
            ranked = self._without_repeats(ranked, found.hits)
        # The cited hits come first. Only the page that was asked for is given snippets.
        cited = len(found.hits)
        found.total = cited + len(ranked)
        found.hits = found.hits[offset : offset + limit]
        page = ranked[max(0, offset - cited) : max(0, offset + limit - cited)]
        if page:
            self._add_ranked(found, page, concepts, evidence)
        if found.hits:  # a list of hits must tell all, since `--json` prints no more
            first = found.hits[0]
            first.notes = list(dict.fromkeys([*found.notes, *first.notes]))
        return found

    def _read_whole(self, query: str, found: Findings, evidence: Evidence) -> str | None:
        """If the query is a citation and no more: adds its hits, and gives the words to rank by."""
        if not self._may_be_citation(query):
            return None
        try:
            citation = resolve(self._library, query)
        except UnknownLawError as error:
            if error.reason == "unknown":
                return None
            if not query.isdecimal():  # which is more often a section than an act's id
                found.notes.append(str(error))
            if error.reason == "ambiguous":
                acts = [law.act_id for law in error.laws if law.act_id]
                acts.sort(key=lambda act_id: (-self._prominence.of(act_id), -act_id))
                found.hits += [self._act_hit(act_id, []) for act_id in acts]
            return query if _MAY_BE_SUBJECT.fullmatch(query) and not found.hits else ""
        except InputError:
            return None
        is_subject = not name_key(name_and_year(query)[0]).kind and not citation.provisions
        if citation.matched_by == "words" and is_subject:
            return None
        self._add_cited(citation, found)
        if citation.provisions or citation.schedule or citation.matched_by in ("id", "number"):
            return ""
        evidence.named_acts.add(citation.act_id)
        return name_and_year(query)[0]

    def _sections_numbered(self, query: str, limit: int) -> list[FoundHit]:
        """For "section 420", or "420": that section of each act, the best known act first."""
        cited = readings(query)[0] if len(query) < 30 else TypedCitation(query)
        number = cited.name if not cited.provisions else "" if cited.name else cited.provisions[0]
        if not re.fullmatch(r"\d{1,3}[A-Za-z]{0,2}(?:\(.*)?", number):
            return []
        prominence = self._prominence.of
        sections = self._finding.sections_keyed(number.partition("(")[0])
        sections = [(section_id, act_id) for section_id, act_id in sections if prominence(act_id)]
        sections.sort(key=lambda section: -prominence(section[1]))
        rows = (self._finding.section(section_id) for section_id, _ in sections[:limit])
        return [self._section_hit(**row) for row in rows]

    def _may_be_citation(self, query: str) -> bool:
        """Looking for a name in every way is slow, and "children" is a subject and not a name."""
        if len(query) > _LONGEST_NAME:
            return bool(self._known.catalogue.titled(query))
        for reading in readings(query):
            name, year = name_and_year(reading.name)
            key = name_key(name)
            if (
                reading.is_order
                or law_number(reading.name)
                or "bdlaws." in name
                or name.isdecimal()
            ):
                return True
            if self._known.is_whole_name(key) or self._known.catalogue.titled(reading.name):
                return True
            if (key.kind or (year and self._known.called(key))) and not is_question(query):
                return True
            if (reading.provisions or key.words[1:]) and any(
                law.act_id for law in self._known.called(key)
            ):
                return True
        return False

    def _read_names(self, query: str, found: Findings, evidence: Evidence) -> str:
        """Takes the laws that a question names as evidence, and gives its other words."""
        if PROVISION.all_in(query):
            for mention in citations_in(query, self._known, any_case=True)[:_MOST_CITATIONS]:
                if mention.cited.name and (mention.cited.provisions or mention.cited.scheduled):
                    try:
                        self._add_cited(look_up(self._library, query, mention.cited), found)
                    except InputError as error:
                        found.notes.append(str(error))
        words = query
        for law in reversed(laws_in(query, self._known, any_case=True)[:_MOST_CITATIONS]):
            try:
                naming = name_act(self._known, law.name) if law.name else None
            except UnknownLawError as error:
                if error.reason in ("absent", "contradicted") and str(error) not in found.notes:
                    found.notes.append(str(error))
                continue
            if naming:
                evidence.named_acts.add(naming.act_id)
                words = f"{words[: law.start]} {words[law.end :]}"
                if naming.note and naming.note not in found.notes:
                    found.notes.append(naming.note)
        if evidence.named_acts and set(term_of(words)) <= stop_words():  # "what is the CrPC?"
            cited = {hit.act_id for hit in found.hits}
            found.hits += [self._act_hit(i, []) for i in sorted(evidence.named_acts - cited)]
            return ""
        return words

    def _add_cited(self, citation: Citation, found: Findings) -> None:
        notes = [citation.note] if citation.note else []
        if citation.schedule:
            notes.append(citation.schedule.message)
        if not citation.provisions:
            found.hits.append(self._act_hit(citation.act_id, notes))
            return
        act = self._library.require(citation.act_id).act
        for provision in citation.provisions:
            try:
                section, clauses = find_provision(act, provision)
            except InputError as error:
                found.hits.append(self._act_hit(citation.act_id, [*notes, str(error)]))
                continue
            start = clauses[-1].offset if clauses else 0
            text = section.text[start:]
            hit = self._section_hit(act.act_id, section.key, section.number, section.heading, text)
            hit.notes = [*notes]
            if note := substitution_note(provision, section, clauses):
                hit.notes.append(note)
            found.hits.append(hit)

    def _section_hit(
        self, act_id: int, key: str, number: str | None, heading: str | None, text: str
    ) -> FoundHit:
        hit = self._act_hit(act_id, [])
        hit.key, hit.number, hit.heading = key, number, heading
        hit.snippet = one_line(text[:_OPENING]) + (" …" if text[_OPENING:] else "")
        return hit

    def _act_hit(self, act_id: int, notes: list[str]) -> FoundHit:
        return FoundHit(
            **self._summary(act_id).model_dump(exclude={"number"}),
            key=None,
            number=None,
            heading=None,
            score=_CITED_SCORE,
            snippet="",
            highlights=[],
            matched="citation",
            notes=notes,
        )

    def _summary(self, act_id: int) -> Summary:
        return self._library.catalogue.acts[act_id]

    def _defining(self, words: str) -> set[int]:
        term = term_asked_for(" ".join(words.split()))
        if term is None:
            return set()
        *before, last = term.split() or [""]
        keys = [term_key(" ".join([*before, stem])) for stem in stems(last)] if last else []
        return set(self._finding.defining_sections(keys))

    def _without_repeats(self, ranked: list[Scored], cited: list[FoundHit]) -> list[Scored]:
        """A section may be both cited and ranked, or ranked in both its languages."""
        seen = {(hit.act_id, hit.key) for hit in cited}
        keys = self._finding.keys(section_id for section_id, _ in ranked)
        kept = []
        for section_id, score in ranked:
            key = keys.get(section_id) or self._ranked_fields(section_id)[0]["key"]
            place = (self._ranker.act_of(section_id), key)
            if key is None or place not in seen:
                seen.add(place)
                kept.append((section_id, score))
        return kept

    def _add_ranked(
        self, found: Findings, page: list[Scored], concepts: list[Concept], evidence: Evidence
    ) -> None:
        chosen: list[tuple[dict[str, Any], str]] = []
        for section_id, score in page:
            fields, text = self._ranked_fields(section_id)
            matched = "definition" if section_id in evidence.defining else "words"
            chosen.append((fields | {"score": round(score, 3), "matched": matched}, text))
        wanted = [form for concept in concepts for form in concept.forms.all]
        cut = snippets([text for _, text in chosen], wanted)
        for (fields, text), snippet in zip(chosen, cut, strict=True):
            in_bengali = is_bengali(text) if "file" in fields else fields["language"] == "bn"
            translated = {
                concept.typed: concept.translated_as
                for concept in concepts
                if concept.translated_as and concept.is_bengali != in_bengali
            }
            found.translated |= translated
            found.hits.append(FoundHit(**fields, translated=translated, **snippet))

    def _ranked_fields(self, section_id: int) -> tuple[dict[str, Any], str]:
        """What a hit says of a section or of a passage of a PDF, and the text for its snippet."""
        if passage := self._finding.passage(section_id):
            file, row = passage
            return self._passage_hits.fields(file, row), one_line(row["text"])
        row = self._finding.section(section_id)
        act = self._summary(row["act_id"]).model_dump(exclude={"number"})
        return act | {name: row[name] for name in ("key", "number", "heading")}, row["text"]
