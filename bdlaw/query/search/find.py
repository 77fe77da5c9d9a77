"""`find`: a citation, a name, keywords or a question in; acts and sections out, best first."""

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.parsing.citations.typed.one_citation import normalised
from bdlaw.query.library import Library
from bdlaw.query.search.as_amended import AmendedSections, Place
from bdlaw.query.search.cited_laws import QueryReader
from bdlaw.query.search.exact import with_provenance
from bdlaw.query.search.find_hits import Findings, FoundHit, HitMaker
from bdlaw.query.search.glossary import Glossary, stems
from bdlaw.query.search.prominence import Prominence
from bdlaw.query.search.question import concepts_of, term_asked_for
from bdlaw.query.search.ranking import MOST_RANKED, QueryHints, Ranker, Scored
from bdlaw.store.derived.find_index import FindIndexWithPdfs
from bdlaw.store.derived.find_rows import term_key


class Finder:
    def __init__(self, library: Library) -> None:
        self._library, self._known = library, library.known_laws
        self._find_index = FindIndexWithPdfs(library.store.db)
        prominence = Prominence(self._find_index, self._known)
        self._hit_maker = HitMaker(library, self._find_index)
        self._query_reader = QueryReader(library, self._find_index, prominence, self._hit_maker)
        self._glossary = Glossary(self._find_index)
        self._ranker = Ranker(self._find_index, prominence)
        self._amended = AmendedSections(library, self._find_index, prominence)

    def is_of(self, library: Library) -> bool:
        """Not if the store, or the user's file of names, has changed since."""
        return self._known is library.known_laws

    def find(self, query: str, limit: int, offset: int = 0) -> Findings:
        """What the query cites comes first, and then the sections that its other words rank."""
        if len(query) > limits.FIND_CHARACTERS:
            raise InputError(
                f"The query is over the limit of {limits.FIND_CHARACTERS:,} characters."
            )
        query = normalised(query.encode(errors="ignore").decode())
        cited = self._query_reader.read(query, max(limit, MOST_RANKED))
        hits, total = cited.hits[offset : offset + limit], len(cited.hits)
        if concepts := concepts_of(cited.words, self._glossary):
            hints = QueryHints(cited.named_acts, self._defining(cited.words))
            ranked = self._ranker.rank(concepts, hints, max(2 * limit, MOST_RANKED))
            wanted = [form for concept in concepts for form in concept.forms.all]
            ranked, amended = self._amended.lead_to(ranked, self._ranker, wanted)
            ranked = self._without_repeats(ranked, cited.hits, amended)
            total += len(ranked)
            start = max(0, offset - len(cited.hits))
            if page := ranked[start : start + limit - len(hits)]:
                hits += self._hit_maker.ranked(page, concepts, hints.defining, amended)
        if hits:  # a list of hits must tell all, since `--json` prints no more
            hits[0].notes = list(dict.fromkeys([*cited.notes, *hits[0].notes]))
        translated = {typed: terms for hit in hits for typed, terms in hit.translated.items()}
        hits = with_provenance(self._library, hits)
        return Findings(hits=hits, total=total, notes=cited.notes, translated=translated)

    def _defining(self, words: str) -> set[int]:
        """For "what is X?", the sections that define X."""
        term_words = (term_asked_for(" ".join(words.split())) or "").split()
        if not term_words:
            return set()
        *before, last = term_words
        keys = [term_key(" ".join([*before, stem])) for stem in stems(last)]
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
