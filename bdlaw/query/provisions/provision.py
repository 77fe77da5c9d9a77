"""A section or a clause, with all that belongs beside it when it is cited."""

from dataclasses import dataclass
from functools import cached_property

from bdlaw.model.act import Clause, Note, Section
from bdlaw.model.answers import caveats
from bdlaw.model.answers.amended import AsAmended
from bdlaw.model.answers.caveats import ActWithCaveats, Caveat, Provenance
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.english import Counterpart, EnglishSection
from bdlaw.model.answers.life import Standing, Successor
from bdlaw.model.answers.reading import Reading
from bdlaw.model.answers.section_record import SectionRecord, section_records
from bdlaw.model.capture import Source
from bdlaw.model.errors import NotFoundError
from bdlaw.model.naming import TERMS
from bdlaw.model.outline import Way, way_label
from bdlaw.model.serial import Record, fields_of, to_data
from bdlaw.model.urls import official_url
from bdlaw.query.history.asking import lapsed_insertions, refuse_if_not_yet_shown
from bdlaw.query.library import Library
from bdlaw.query.names.citation import Citation
from bdlaw.query.provisions.cited_by import Citer
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.provisions.lookup import find_provision, only_as_amended, substitution_note
from bdlaw.query.provisions.twins import counterpart_of
from bdlaw.query.search.definitions import UsedTerm, terms_used
from bdlaw.text.message import Message, joined, say, verbatim

_MARKER_REACH = 8  # characters before a label, where brackets and the section's number stand


@dataclass
class ClauseRecord(Clause):
    text: str


@dataclass(kw_only=True)
class ProvisionRecord(SectionRecord):
    """A section that was asked for by its number. `text` is always that of the whole section."""

    resolved: Citation
    clause: ClauseRecord | None  # if one was asked for
    detached_rows: list[SectionRecord]
    successors: list[Successor]
    cited_by: list[Citer]
    clause_cited_by: list[Citer]
    english: EnglishSection | None
    why_no_english: Message | None
    counterpart: Counterpart | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Provision:
    """A section, or a clause of one, with its act, its source and what cites the section."""

    reading: Reading
    section: Section
    clause_path: list[Clause]  # from the outermost clause down to the one that was asked for
    cited_by: list[Citer]
    resolved: Citation  # how the act's name was read
    caveats: list[Caveat]
    english: EnglishSection | None  # the whole section, in an official English text
    why_no_english: Message | None  # for a Bengali section that has none
    counterpart: Counterpart | None  # for an article of the Constitution

    def __repr__(self) -> str:
        return f"<Provision {self.citation}>"

    @cached_property
    def act(self) -> ActWithCaveats:
        return self.reading.act_with_caveats()

    @property
    def source(self) -> Source:
        return self.reading.source

    @property
    def standing(self) -> Standing:
        return self.reading.standing

    @property
    def outstanding(self) -> list[Effect]:
        """What other laws have done to the section or to its act, and `text` does not show."""
        return self.reading.outstanding_on(self.section)

    @property
    def as_amended(self) -> AsAmended | None:
        """The whole section with those of them that have commenced. It is bdlaw's own work."""
        return self.reading.as_amended.get(self.key)

    @property
    def act_id(self) -> int:
        return self.act.act_id

    @property
    def key(self) -> str:
        """The section's key, unique in its act."""
        return self.section.key

    @property
    def number(self) -> str | None:
        """The section's number as printed."""
        return self.section.number

    @property
    def heading(self) -> str | None:
        return self.section.heading

    @property
    def clause(self) -> Clause | None:
        """The clause that was asked for; None for a whole section."""
        return self.clause_path[-1] if self.clause_path else None

    @property
    def text(self) -> str:
        """The clause's text if a clause was asked for, and else the section's."""
        if clause := self.clause:
            return self.section.text[clause.offset : clause.end]
        return self.section.text

    @property
    def span(self) -> tuple[int, int]:
        """Where `text` starts and ends in the section's, with any bracket that opens before it."""
        if clause := self.clause:
            return len(self.section.text[: clause.offset].rstrip("[ ")), clause.end
        return 0, len(self.section.text)

    @property
    def note_numbers(self) -> list[int]:
        """The footnotes that speak of `text`. For a clause, these are fewer than the section's."""
        section = self.section
        if not self.clause:
            return section.note_numbers()
        start, end = self.span
        # A marker that opens a clause around this one, or the section, speaks of it too.
        openings = [section.body_offset, *(clause.offset for clause in self.clause_path)]
        return [
            anchor.note
            for anchor in section.anchors
            if start <= anchor.offset <= end
            or any(at - _MARKER_REACH <= anchor.offset <= at for at in openings)
        ]

    @property
    def clause_labels(self) -> str:
        """`(1)(b)`; empty for a whole section."""
        return way_label(self._way)

    @property
    def _way(self) -> Way:
        return tuple(clause.label for clause in self.clause_path)

    @property
    def clause_cited_by(self) -> list[Citer]:
        """Those of `cited_by` that name just the clause asked for, or a part of it."""
        return [citer for citer in self.cited_by if self.clause and citer.names(self._way)]

    @property
    def detached_rows(self) -> list[Section]:
        """Parts of the section that the page prints apart from it, without a number."""
        return self.act.rows_of(self.section)

    @property
    def warnings(self) -> list[str]:
        return caveats.messages(self.caveats)

    @property
    def citation(self) -> str:
        """`The Penal Code, 1860, section 302`."""
        return self.act.cite(self.section) + self.clause_labels

    @property
    def notes(self) -> list[Note]:
        """The section's footnotes."""
        by_number = self.act.notes_by_number()
        return [by_number[number] for number in self.section.note_numbers() if number in by_number]

    @property
    def url(self) -> str:
        """The act's official page."""
        return official_url(self.act_id)

    @property
    def terms_used(self) -> list[UsedTerm]:
        """The terms in the section that other sections of its act define."""
        return terms_used(self.act, self.section)

    def provenance(self) -> Provenance:
        about = self.reading.provenance(self.section, self.caveats)
        return about.model_copy(update={"citation": self.citation})

    def record(self) -> ProvisionRecord:
        own, *detached = section_records(self.reading, [self.section, *self.detached_rows])
        clause = self.clause
        return ProvisionRecord(
            **fields_of(own, caveats=self.caveats),
            resolved=self.resolved,
            clause=ClauseRecord(**fields_of(clause), text=self.text) if clause else None,
            detached_rows=detached,
            successors=self.standing.successors,
            cited_by=self.cited_by,
            clause_cited_by=self.clause_cited_by,
            english=self.english,
            why_no_english=self.why_no_english,
            counterpart=self.counterpart,
        )

    def to_dict(self) -> Record:
        """What `bdlaw show ACT SECTION --json` prints."""
        return to_data(self.record())


def provision_of(library: Library, citation: Citation, typed: str) -> Provision:
    """`typed` is one of the citation's provisions."""
    act_id = citation.act_id
    reading = library.require(act_id)
    note = None
    try:
        section, clauses = find_provision(reading.act, typed)
    except NotFoundError as error:
        if (new := only_as_amended(reading, typed)) is None:
            raise _with_reasons(error, library, reading, typed) from None
        section, clauses = new, []
        if new.text:
            note = say(
                "{clause} is only in the text as amended, so the whole {term} is given.",
                clause=verbatim(typed),
                term=TERMS[reading.act.section_term],
            )
    doubts = caveats.of_request(citation.note, note, substitution_note(reading.act, typed, section))
    english, twin = EnglishText(library, reading), library.twin(act_id)
    return Provision(
        reading=reading,
        section=section,
        clause_path=clauses,
        cited_by=list(library.cited_by(act_id).get(section.key, [])),
        resolved=citation,
        caveats=[*doubts, *reading.caveats_of(section)],
        english=english.section(section),
        why_no_english=english.why_none_for(section),
        counterpart=counterpart_of(section, twin) if twin else None,
    )


def _with_reasons(
    error: NotFoundError, library: Library, reading: Reading, typed: str
) -> NotFoundError:
    """The provision may be one that has not commenced, or has lapsed."""
    act_id = reading.act.act_id
    refuse_if_not_yet_shown(library, act_id, typed)
    unshown = [each.message for each in caveats.of_outstanding(reading.outstanding_at(typed))]
    reasons = unshown + [effect.warning() for effect in lapsed_insertions(library, act_id, typed)]
    return NotFoundError(joined([error.message, *reasons], "\n")) if reasons else error
