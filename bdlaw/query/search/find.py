"""`find`: a citation, a name, keywords or a question in; acts and sections out, best first."""

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command
from bdlaw.parsing.citations.typed.one_citation import normalised
from bdlaw.query.library import Library
from bdlaw.query.meaning import acts_to_embed
from bdlaw.query.meaning.fusion import Fusion
from bdlaw.query.meaning.loading import LoadedVectors
from bdlaw.query.search.as_amended import AmendedSections, Place
from bdlaw.query.search.cited_laws import CitedInQuery, QueryReader
from bdlaw.query.search.exact import with_provenance
from bdlaw.query.search.find_hits import Findings, FoundHit, HitMaker
from bdlaw.query.search.glossary import Glossary, stems, term_of
from bdlaw.query.search.phrases import phrase
from bdlaw.query.search.prominence import Prominence
from bdlaw.query.search.question import (
    Concept,
    Question,
    concepts_of,
    only_names_a_subject,
    term_asked_for,
)
from bdlaw.query.search.ranking import MOST_RANKED, QueryHints, Ranker, Scored
from bdlaw.query.search.schedules import schedule_notes
from bdlaw.store.derived.find_index import FindIndexWithPdfs
from bdlaw.store.derived.find_rows import term_key
from bdlaw.text.display import counted
from bdlaw.text.folding import is_bengali
from bdlaw.text.message import in_terminal, joined, say

_FEW_SECTIONS = 3
_MAY_BE_LACKING = 0.05  # of the acts


class Finder:
    def __init__(self, library: Library, vectors: LoadedVectors) -> None:
        self._vectors = vectors
        self._library, self._known = library, library.known_laws
        self._find_index = FindIndexWithPdfs(library.store.db)
        prominence = Prominence(self._find_index, self._known)
        self._hit_maker = HitMaker(library, self._find_index)
        self._query_reader = QueryReader(library, self._find_index, prominence, self._hit_maker)
        self._glossary = Glossary(self._find_index)
        self._ranker = Ranker(self._find_index, prominence)
        self._fusion = Fusion(self._find_index, self._ranker)
        self._amended = AmendedSections(library, self._find_index, prominence)

    def is_of(self, library: Library) -> bool:
        """Not if the store, or the user's file of names, has changed since."""
        return self._known is library.known_laws

    def find(self, query: str, limit: int, offset: int = 0) -> Findings:
        """What the query cites comes first, and then the sections that its other words rank."""
        if len(query) > limits.FIND_CHARACTERS:
            raise InputError(
                say(
                    "The query is over the limit of {most:,} characters.",
                    most=limits.FIND_CHARACTERS,
                )
            )
        query = normalised(query.encode(errors="ignore").decode())
        cited = self._query_reader.read(query, max(limit, MOST_RANKED))
        found = Findings(hits=cited.hits[offset : offset + limit], total=len(cited.hits))
        question = Question.of(cited.words, self._is_in_the_acts)
        if concepts := concepts_of(question.words, self._glossary):
            self._add_ranked(found, cited, question, concepts, range(offset, offset + limit))
            cited.notes += schedule_notes(self._library, f"{query} {question.english}")
        found.is_weak = not cited.hits and (found.is_weak or not (found.total or cited.notes))
        found.notes = [*cited.notes, *found.notes]
        for hit in found.hits:
            found.translated |= hit.translated
            hit.is_weak = found.is_weak
        if question.words != cited.words:
            found.translated = {cited.words.strip(): [question.words.strip()]} | found.translated
        if found.hits:  # a list of hits must tell all, since `--json` prints no more
            found.hits[0].notes = list(dict.fromkeys([*found.notes, *found.hits[0].notes]))
        found.hits = with_provenance(self._library, found.hits)
        return found

    def _add_ranked(
        self,
        found: Findings,
        cited: CitedInQuery,
        question: Question,
        concepts: list[Concept],
        page: range,
    ) -> None:
        hints = QueryHints(cited.named_acts, self._defining(question.words))
        most = max(2 * len(page), MOST_RANKED)
        ranked = self._ranker.rank(concepts, hints, most)
        wanted = [form for concept in concepts for form in concept.forms.all]
        ranked, amended = self._amended.lead_to(ranked, self._ranker, wanted)
        by_words, found.is_weak = dict(ranked), self._ranker.is_weak(concepts, ranked)
        vectors, problem = self._vectors.current()
        if vectors:
            nearness = vectors.nearness(question)
            ranked = self._fusion.rank(ranked, nearness, concepts, hints, amended)[:most]
            # The model knows little of a bare legal term, and nothing of a PDF.
            is_in_a_pdf = bool(ranked and self._find_index.passage(ranked[0][0]))
            words_suffice = (only_names_a_subject(concepts) or is_in_a_pdf) and not found.is_weak
            found.by_meaning, found.is_weak = True, nearness.is_weak and not words_suffice
            problem = self._shortfall(vectors.act_ids)
        if problem:
            found.notes.append(
                joined([say("Not all was searched by meaning."), in_terminal(problem)])
            )
        ranked = self._without_repeats(ranked, cited.hits, amended)
        found.total += len(ranked)
        start = max(0, page.start - len(cited.hits))
        if shown := ranked[start : start + len(page) - len(found.hits)]:
            hits = self._hit_maker.ranked(shown, concepts, hints.defining, amended)
            for (section_id, _), hit in zip(shown, hits, strict=True):
                if section_id not in by_words and not hit.highlights:
                    hit.matched = "meaning"
            found.hits += hits

    def _shortfall(self, embedded: set[int]) -> str | None:
        """A few acts are always lacking between a crawl's first act and its end."""
        wanted = acts_to_embed(self._library.catalogue)
        lacking = len(wanted - embedded)
        if lacking <= _MAY_BE_LACKING * len(wanted):
            return None
        return f"The index lacks {counted(lacking, 'act')}. `{command('embed')}` completes it."

    def _is_in_the_acts(self, word: str) -> bool:
        """In a few sections, since the damaged pages have every short run of letters once."""
        return self._find_index.count(phrase([word])) >= _FEW_SECTIONS

    def _defining(self, words: str) -> set[int]:
        """For "what is X?", the sections that define X, in either language."""
        term_words = (term_asked_for(" ".join(words.split())) or "").split()
        if not term_words:
            return set()
        *before, last = term_words
        keys = [term_key(" ".join([*before, stem])) for stem in stems(last)]
        for meaning in self._glossary.meanings(term_of(" ".join(term_words))):
            others = meaning.english if is_bengali(last) else meaning.bengali
            keys += map(term_key, others[:1])
        return set(self._find_index.defining_sections(keys))

    def _without_repeats(
        self, ranked: list[Scored], cited: list[FoundHit], amended: dict[int, Place]
    ) -> list[Scored]:
        """A section may be both cited and ranked, or ranked in both its languages."""
        seen = {(hit.act_id, hit.key) for hit in cited}
        keys = self._find_index.keys(section_id for section_id, _ in ranked)
        kept = []
        for section_id, score in ranked:
            key = keys.get(section_id)
            if key is None:  # a passage of a PDF, which may be a section's English text
                key = self._hit_maker.fields_and_text(section_id)[0]["key"]
            place = amended.get(section_id) or (self._ranker.act_of(section_id), key)
            if key is None or place not in seen:
                seen.add(place)
                kept.append((section_id, score))
        return kept
