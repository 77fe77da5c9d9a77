"""A section or a clause, with all that belongs beside it when it is cited."""

from dataclasses import dataclass, field

from bdlaw.model.act import Act, Clause, Note, Section
from bdlaw.model.capture import Source
from bdlaw.model.effect import Effect, Standing
from bdlaw.model.outline import Way, way_label
from bdlaw.model.section_warnings import section_warnings
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
from bdlaw.query.names.citation import Citation
from bdlaw.query.provisions.cited_by import Citer
from bdlaw.query.provisions.english import EnglishSection
from bdlaw.query.reading import Reading, Record

_MARKER_REACH = 8  # characters before a label, where brackets and the section's number stand


@dataclass(frozen=True, kw_only=True, repr=False)
class Provision:
    """A section, or a clause of one, with its act, its source and what cites the section."""

    act: Act
    source: Source
    section: Section
    clause_path: list[Clause]  # from the outermost clause down to the one that was asked for
    cited_by: list[Citer]
    resolved: Citation | None = None  # how the act's name was read
    citation_notes: list[str] = field(default_factory=list)  # doubts about what was asked for
    standing: Standing = field(default_factory=Standing)
    # What other laws have done to the section or to its whole act, and `text` does not show.
    outstanding: list[Effect] = field(default_factory=list)
    english: EnglishSection | None = None  # the whole section, in an official English text

    def __repr__(self) -> str:
        return f"<Provision {self.citation}>"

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
        """Doubts about what was asked for, where the section ends, and where its number is from."""
        return [*self.citation_notes, *section_warnings(self.act, self.section)]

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

    def to_dict(self) -> Record:
        """What `bdlaw show ACT SECTION --json` prints."""
        reading = Reading(self.act, self.source, self.standing, self.outstanding)
        record, *detached = reading.section_records([self.section, *self.detached_rows])
        return record | {
            "clause": (to_data(self.clause) | {"text": self.text}) if self.clause else None,
            "cited_by": [_citer_record(citer) for citer in self.cited_by],
            "clause_cited_by": [_citer_record(citer) for citer in self.clause_cited_by],
            "detached_rows": detached,
            "warnings": self.warnings,
            "successors": [to_data(law) for law in self.standing.successors],
            "english": self.english and self.english.model_dump(),
            "resolved": self.resolved and self.resolved.model_dump(),
        }


def _citer_record(citer: Citer) -> Record:
    return citer._asdict() | {"clauses": [list(way) for way in citer.clauses]}
