"""The laws and sections that a query to `find` cites or names, and the words that are left."""

import re
from dataclasses import dataclass, field, replace

from bdlaw.inputs.names_file import law_number
from bdlaw.model.errors import InputError
from bdlaw.model.naming import law_name
from bdlaw.parsing.citations.grammar import LOOSE
from bdlaw.parsing.citations.provisions import find_citations
from bdlaw.parsing.citations.typed.brief import citations_in
from bdlaw.parsing.citations.typed.laws_in_brief import laws_in
from bdlaw.parsing.citations.typed.one_citation import TypedCitation, readings
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import UnknownLawError, name_act, name_and_year
from bdlaw.query.names.citation import Citation, look_up, resolve
from bdlaw.query.provisions.lookup import find_provision, substitution_note
from bdlaw.query.replay.amended import act_as_amended
from bdlaw.query.search.cited_divisions import cited_division
from bdlaw.query.search.find_hits import FoundHit, HitMaker
from bdlaw.query.search.glossary import stop_words, term_of
from bdlaw.query.search.prominence import Prominence
from bdlaw.query.search.question import is_question
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.text.message import Message, quoted, say, verbatim
from bdlaw.text.titles import name_key

_MOST_CITATIONS = 10
_LONGEST_NAME = 250
_LONGEST_BARE_NUMBER = 30  # characters, as in "sub-section (2) of section 167"
_SECTION_NUMBER = re.compile(r"\d{1,3}[A-Za-z]{0,2}(?:[ ]?\([^()]*\))*")
# "Dowry law" still asks about dowry where the corpus lacks the Dowry Prohibition Act.
_MAY_BE_SUBJECT = re.compile(
    r"""
      \D+[ ](?:laws?|আইন)                                  # "dowry law"
    | (?!.*(?:act|ordinance|code|order|আইন))\D+[ ]\d{4}    # "dowry 2018", with no kind of law
    """,
    re.X | re.I,
)


@dataclass
class CitedInQuery:
    hits: list[FoundHit] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    named_acts: set[int] = field(default_factory=set)  # the ranking favours these
    words: str = ""  # what is left of the query to rank sections by

    def note(self, text: Message | None) -> None:
        if text and text not in self.notes:
            self.notes.append(text)


class QueryReader:
    def __init__(
        self, library: Library, find_index: FindIndex, prominence: Prominence, hit_maker: HitMaker
    ) -> None:
        self._library, self._known = library, library.known_laws
        self._find_index, self._prominence, self._hit_maker = find_index, prominence, hit_maker

    def read(self, query: str, most_hits: int) -> CitedInQuery:
        cited = self._as_one_citation(query) or self._as_a_division(query)
        if numbered := self._sections_numbered(query, most_hits):
            cited = cited or CitedInQuery()
            cited.note(say("No act is named. These are the sections of that number."))
            cited.hits += numbered
            cited.words = ""
        return cited or self._names_within(query)

    def _as_one_citation(self, query: str) -> CitedInQuery | None:
        """None unless the query is a citation or a name, and no more."""
        if not self._may_be_citation(query):
            return None
        try:
            citation = resolve(self._library, query)
        except UnknownLawError as error:
            return None if error.reason == "unknown" else self._refused(query, error)
        except InputError:
            return None
        name = name_and_year(query)[0]
        if citation.matched_by == "words" and not name_key(name).kind and not citation.provisions:
            return None  # a subject, whose words happen to be in a title
        cited = CitedInQuery(hits=self._hits_for(citation))
        if not (
            citation.provisions or citation.schedule or citation.matched_by in ("id", "number")
        ):
            cited.named_acts.add(citation.act_id)
            cited.words = name
        return cited

    def _as_a_division(self, query: str) -> CitedInQuery | None:
        """The sections of the chapter or the part, in their order."""
        named = cited_division(query) if len(query) <= _LONGEST_NAME else None
        law = named and self._as_one_citation(named.law)
        if not (named and law and law.hits):
            return law if law and law.notes else None
        reading = self._library.require(law.hits[0].act_id)
        if not (divisions := named.in_act(reading.act)):
            title = law_name(reading.act.title, reading.act.act_id)
            level = say("part") if named.level == "part" else say("chapter")
            law.note(say("{law} has no {term} {typed}.", law=title, term=level, typed=named.number))
            return replace(law, words="")
        hits = [
            self._hit_maker.cited_section(reading.act.act_id, s.key, s.number, s.heading, s.text)
            for s in reading.act.sections
            if any(division.holds(s.division) for division in divisions)
        ]
        notes = [
            *law.hits[0].notes,
            say("These are the sections of {heading}.", heading=verbatim(divisions[0].heading)),
        ]
        return CitedInQuery(hits=hits, notes=notes)

    def _refused(self, query: str, error: UnknownLawError) -> CitedInQuery:
        """For a name that fits several acts, or a law that the corpus lacks."""
        cited = CitedInQuery()
        if not query.isdecimal():  # which is more often a section than an act's id
            cited.note(error.message)
        if error.reason == "ambiguous":
            act_ids = [law.act_id for law in error.laws if law.act_id]
            act_ids.sort(key=lambda act_id: (-self._prominence.of(act_id), -act_id))
            cited.hits = [self._hit_maker.cited_act(act_id) for act_id in act_ids]
        if _MAY_BE_SUBJECT.fullmatch(query) and not cited.hits:
            cited.words = query
        return cited

    def _may_be_citation(self, query: str) -> bool:
        """Looking for a name in every way is slow, and "children" is a subject and not a name."""
        if len(query) > _LONGEST_NAME:
            return bool(self._known.catalogue.titled(query))
        return any(self._names_a_law(reading, query) for reading in readings(query))

    def _names_a_law(self, reading: TypedCitation, query: str) -> bool:
        name, year = name_and_year(reading.name)
        key = name_key(name)
        if reading.is_order or law_number(reading.name) or "bdlaws." in name or name.isdecimal():
            return True
        if self._known.is_whole_name(key) or self._known.catalogue.titled(reading.name):
            return True
        if (key.kind or (year and self._known.called(key))) and not is_question(query):
            return True
        if reading.provisions or len(key.words) > 1:
            return any(law.act_id for law in self._known.called(key))
        return False

    def _sections_numbered(self, query: str, most_hits: int) -> list[FoundHit]:
        """For "section 420", or "420": that section of each act, the best known act first."""
        if len(query) > _LONGEST_BARE_NUMBER:
            return []
        typed = readings(query)[0]
        if typed.name and typed.provisions:
            return []
        number = typed.provisions[0] if typed.provisions else typed.name
        if not _SECTION_NUMBER.fullmatch(number):
            return []
        prominence = self._prominence.of
        sections = self._find_index.sections_keyed(number.partition("(")[0])
        sections = [(section_id, act_id) for section_id, act_id in sections if prominence(act_id)]
        sections.sort(key=lambda section: -prominence(section[1]))
        rows = [self._find_index.section(section_id) for section_id, _ in sections[:most_hits]]
        return [self._hit_maker.cited_section(**row) for row in rows]

    def _names_within(self, query: str) -> CitedInQuery:
        """For a question that may cite sections or name laws among its other words."""
        cited = CitedInQuery(words=query)
        if find_citations(query, LOOSE):
            self._add_sections_within(query, cited)
        for law in reversed(laws_in(query, self._known, any_case=True)[:_MOST_CITATIONS]):
            if not law.name or law.is_other or law.is_foreign:
                continue
            try:
                naming = name_act(self._known, law.name)
            except UnknownLawError as error:
                if error.reason in ("absent", "contradicted"):
                    cited.note(error.message)
                continue
            cited.named_acts.add(naming.act_id)
            cited.note(naming.note)
            cited.words = f"{cited.words[: law.start]} {cited.words[law.end :]}"
        if cited.named_acts and set(term_of(cited.words)) <= stop_words():  # "what is the CrPC?"
            others = sorted(cited.named_acts - {hit.act_id for hit in cited.hits})
            cited.hits += [self._hit_maker.cited_act(act_id) for act_id in others]
            cited.words = ""
        if not (cited.hits or cited.notes or cited.named_acts):
            cited.note(_unknown_name_note(query))
        return cited

    def _add_sections_within(self, query: str, cited: CitedInQuery) -> None:
        for mention in citations_in(query, self._known, any_case=True)[:_MOST_CITATIONS]:
            if mention.cited.name and (mention.cited.provisions or mention.cited.scheduled):
                try:
                    cited.hits += self._hits_for(look_up(self._library, query, mention.cited))
                except InputError as error:
                    cited.note(error.message)

    def _hits_for(self, citation: Citation) -> list[FoundHit]:
        notes = [citation.note] if citation.note else []
        if citation.schedule:
            notes.append(citation.schedule.message)
        if not citation.provisions:
            return [self._hit_maker.cited_act(citation.act_id, notes)]
        return [self._hit_for(citation.act_id, typed, notes) for typed in citation.provisions]

    def _hit_for(self, act_id: int, provision: str, notes: list[Message]) -> FoundHit:
        reading = self._library.require(act_id)
        act = act_as_amended(reading) if reading.as_amended else reading.act
        try:
            section, clauses = find_provision(act, provision)
        except InputError as error:
            return self._hit_maker.cited_act(act_id, [*notes, error.message])
        text = section.text[clauses[-1].offset :] if clauses else section.text
        hit = self._hit_maker.cited_section(
            act_id, section.key, section.number, section.heading, text
        )
        hit.notes = list(notes)
        if note := substitution_note(act, provision, section):
            hit.notes.append(note)
        hit.is_as_amended = section.key in reading.as_amended
        return hit


def _unknown_name_note(query: str) -> Message | None:
    """For "section 302 IPC", whose best hit would otherwise pass for the section cited."""
    if len(query) > _LONGEST_NAME or is_question(query):
        return None
    typed = readings(query)[0]
    if not (typed.name and typed.provisions):
        return None
    return say(
        "No captured act is called {typed}, so these hits only match the words.",
        typed=quoted(typed.name),
    )
