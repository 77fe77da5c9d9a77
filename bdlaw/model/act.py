"""An act as read from its pages. docs/records.md describes every field.

Offsets count code points of the `text` beside them. These types are also the stored form of an
act, so a new field needs a default. They are dataclasses, which pydantic checks when they are read
back (serial.py): as models they made a third of the parser's time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

_ONLY_IF_SET = Field(exclude_if=lambda value: value is None)

Kind = Literal["act", "ordinance", "order", "regulation", "constitution"]
Action = Literal["inserted", "substituted", "omitted", "added", "renumbered", "repealed"]
Status = Literal["active", "omitted", "repealed"]
ClauseKind = Literal[
    "subsection", "clause", "subclause", "proviso", "explanation", "exception", "illustration"
]


def section_term(kind: str | None) -> Literal["section", "article"]:
    return "article" if kind in ("order", "constitution") else "section"


@dataclass(slots=True)
class Span:
    offset: int
    length: int

    @property
    def end(self) -> int:
        return self.offset + self.length


@dataclass(slots=True)
class Anchor:
    """Where a footnote's marker stood."""

    note: int
    offset: int


@dataclass(slots=True)
class Cell(Span):
    text: str
    rowspan: int
    colspan: int


@dataclass(slots=True)
class Table(Span):
    rows: list[list[Cell]]


@dataclass(slots=True)
class Link(Span):
    """A link or an image that leads out of the statute book."""

    url: str


@dataclass(slots=True)
class Law:
    """How a text names a law. Finding which act that is takes the corpus."""

    # The words up to the title's year. Where the title starts is not known yet.
    words: str | None = None
    title_year: int | None = None
    title_end: int | None = None
    kind: Kind | None = None
    series: str | None = None
    number: int | None = None
    year: int | None = None


@dataclass(slots=True)
class Cited:
    """What is left to look up for a reference: a law, a section number, or both."""

    law: Law | None = None
    section: str | None = None
    through: str | None = None


@dataclass(slots=True)
class Reference(Span):
    act_id: int | None
    section: str | None
    via: Literal["link", "name", "number", "range"]
    cited: Annotated[Cited | None, _ONLY_IF_SET] = None


@dataclass(slots=True)
class Passage:
    """A run of the page's text, with what was marked in it."""

    text: str
    anchors: list[Anchor]
    bold: list[Span]
    tables: list[Table]
    links: list[Link]
    images: list[Link]
    references: list[Reference]

    def as_passage(self) -> "_PassageFields":
        """The first arguments of a section or a note that is made from it."""
        marks = self.anchors, self.bold, self.tables, self.links, self.images, self.references
        return self.text, *marks


_PassageFields = tuple[
    str, list[Anchor], list[Span], list[Table], list[Link], list[Link], list[Reference]
]


@dataclass(slots=True)
class Clause(Span):
    label: str
    kind: ClauseKind
    children: list["Clause"]

    def walk(self) -> Iterator["Clause"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class Amendment:
    action: Action | None
    kind: Kind | None
    number: int | None
    year: int | None
    act_id: int | None
    section: str | None
    effective: str | None
    law: Annotated[Law | None, _ONLY_IF_SET] = None

    def describe(self) -> str:
        """`Substituted by section 5 of Ordinance 41 of 2025`."""
        words = [(self.action or "affected").capitalize()]
        if self.kind:
            part = [f"{section_term(self.kind)} {self.section} of"] if self.section else []
            number = (
                f" {self.number} of {self.year}"
                if self.number
                else f" of {self.year}" * bool(self.year)
            )
            words += ["by", *part, f"{self.kind.capitalize()}{number}"]
        return " ".join(words) + f", with effect from {self.effective}" * bool(self.effective)


@dataclass(slots=True)
class Notice(Passage):
    """What the editors say about the text: a repeal notice, or a footnote."""

    amendment: Amendment | None


@dataclass(slots=True)
class Note(Notice):
    number: int


def amendment_history(notes: list[Note]) -> list[tuple[Note, Amendment]]:
    """The notes that tell of an amendment, the oldest first."""
    records = [(note, note.amendment) for note in notes if note.amendment]
    return sorted(records, key=lambda pair: (pair[1].year or 0, pair[1].number or 0))


@dataclass(slots=True)
class Label:
    """A heading, with the markers that stood in it."""

    text: str
    anchors: list[Anchor]


@dataclass(slots=True)
class SideHeading(Label):
    """The heading in the margin of the row that starts at `offset`."""

    offset: int
    listed: str | None  # as the contents page has it, where that says more


@dataclass(slots=True)
class Division:
    """A part, a chapter or a cross-heading."""

    level: Literal["part", "chapter", "cross_heading"]
    key: str
    number: Label | None
    name: Label | None
    parent: str | None
    first_section: str

    @property
    def labels(self) -> list[Label]:
        return [label for label in (self.number, self.name) if label]

    @property
    def heading(self) -> str:
        return " ".join(label.text for label in self.labels if label.text)


@dataclass(slots=True)
class Section(Passage):
    key: str
    number: str | None
    number_span: Span | None  # of the number and its stop, where the text has them
    heading: str | None
    status: Status
    part: str | None
    chapter: str | None
    cross_heading: str | None
    division: str | None
    side_headings: list[SideHeading]
    clauses: list[Clause]
    quotations: list[Span]

    @property
    def body_offset(self) -> int:
        return self.number_span.end if self.number_span else 0

    def opening(self) -> str:
        """The first words, which stand in for a missing heading in a list."""
        words = self.text[self.body_offset : self.body_offset + 200].split()
        return " ".join(words[:10]) + " …" * (len(words) > 10)

    def all_clauses(self) -> Iterator[Clause]:
        for clause in self.clauses:
            yield from clause.walk()

    def note_numbers(self) -> list[int]:
        """The notes anchored in this section's side headings or text, each once."""
        in_margin = [anchor for heading in self.side_headings for anchor in heading.anchors]
        return list(dict.fromkeys(anchor.note for anchor in (*in_margin, *self.anchors)))


@dataclass(slots=True)
class Attachment:
    kind: Literal["schedule", "authentic_text", "gazette", "other"]
    group: str
    title: str
    url: str | None
    sha256: str | None = None
    size: int | None = None
    file: str | None = None


@dataclass(slots=True)
class Act:
    act_id: int
    title: str
    title_anchors: list[Anchor]
    number_line: Label | None
    kind: Kind | None
    series: str | None
    number: int | None
    year: int | None
    date: str | None
    date_raw: Label | None
    language: Literal["en", "bn"]
    section_term: Literal["section", "article"]
    amending: bool
    repealed: bool
    repeal_notice: Notice | None
    long_title: Passage | None
    preamble: Passage | None
    divisions: list[Division]
    sections: list[Section]
    notes: list[Note]
    other_text: list[Passage]
    attachments: list[Attachment]
    cross_checked: bool
    warnings: list[str]
    content_raw: str
    content_raw_sha256: str

    def front_matter(self) -> list[Passage]:
        """The passages that stand outside sections and notes."""
        passages = (self.repeal_notice, self.long_title, self.preamble, *self.other_text)
        return [passage for passage in passages if passage]

    def passages(self) -> list[Passage]:
        return [*self.front_matter(), *self.sections, *self.notes]

    def anchors(self) -> list[Anchor]:
        labels = [label for division in self.divisions for label in division.labels]
        margins = [heading for section in self.sections for heading in section.side_headings]
        holders = (self.number_line, self.date_raw, *labels, *margins, *self.passages())
        return self.title_anchors + [a for holder in holders if holder for a in holder.anchors]

    def notices(self) -> list[Notice]:
        return [*self.notes, self.repeal_notice] if self.repeal_notice else [*self.notes]

    def section(self, key: str) -> Section | None:
        return next((section for section in self.sections if section.key == key), None)

    def divisions_by_section(self) -> dict[str, list[Division]]:
        """The divisions that open above each section, by its key."""
        return {
            key: list(group) for key, group in groupby(self.divisions, lambda d: d.first_section)
        }

    def notes_by_number(self) -> dict[int, Note]:
        return {note.number: note for note in reversed(self.notes)}

    def notes_outside_sections(self) -> list[Note]:
        """Notes on the title, the preamble and divisions, and those without a marker."""
        by_number = self.notes_by_number()
        placed = {id(by_number.get(n)) for section in self.sections for n in section.note_numbers()}
        return [note for note in self.notes if id(note) not in placed]

    def cite(self, section: Section) -> str:
        """`The Penal Code, 1860, section 302`."""
        if section.number is None:
            return f"{self.title}, unnumbered provision ({section.key})"
        return f"{self.title}, {self.term} {section.number}"

    @property
    def term(self) -> str:
        """The act's word for a section, in its own language."""
        if self.language == "en":
            return self.section_term
        return "ধারা" if self.section_term == "section" else "অনুচ্ছেদ"
