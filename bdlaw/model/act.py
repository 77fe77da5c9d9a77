"""An act and its parts: divisions, sections, clauses and notes. See docs/records.md for each field.

These types, with those of passage.py and amendment.py, are also the stored form of an act, so a
new field needs a default. They are checked when they are read back (serial.py).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from bdlaw.model.amendment import Amendment, Commencement, Instruction
from bdlaw.model.passage import Anchor, Kind, Passage, Span

Status = Literal["active", "omitted", "repealed"]
ClauseKind = Literal[
    "subsection", "clause", "subclause", "proviso", "explanation", "exception", "illustration"
]
# How far a definition reaches. One that an amending act quotes is for the act that it amends.
Scope = Literal[
    "act", "part", "chapter", "named_sections", "section", "subsection", "clause", "amended_act"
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
class Definition(Span):
    """The words that define a term."""

    term: str
    clause: list[str]  # the labels that lead to it: ["(1)", "(b)"]
    scope: Scope | None


@dataclass(slots=True)
class Notice(Passage):
    """What the editors say about the text: a repeal notice, or a footnote."""

    amendment: Amendment | None  # the main change of the last law that it names
    amendments: list[Amendment] = field(default_factory=list, kw_only=True)  # every change


@dataclass(slots=True)
class Note(Notice):
    number: int


@dataclass(slots=True)
class EditorsNotice:
    """A line above the sections that is not the law's own. It also stays in its passage."""

    kind: Literal["lapse", "unread"]
    text: str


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

    def holds(self, key: str | None) -> bool:
        """Whether a division's key is that of this one, or of one inside it."""
        return f"{key}/".startswith(f"{self.key}/")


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
    # From the editors' remarks in its own text: "[Omitted by ...]".
    amendments: list[Amendment] = field(default_factory=list)
    # Where the number is from, if neither the text nor the contents page has it.
    number_from: Literal["note", "earlier_capture"] | None = None
    former_keys: list[str] = field(default_factory=list)  # these open it too
    # For a row without a number: the section that it is part of, or those that it may be part of.
    # A numbered section has `may_belong_to` if that is in doubt for one of its later rows.
    belongs_to: str | None = None
    may_belong_to: list[str] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)

    @property
    def body_offset(self) -> int:
        return self.number_span.end if self.number_span else 0

    def opening(self) -> str:
        """The first words, which stand in for a missing heading in a list."""
        words = self.text[self.body_offset : self.body_offset + 200].split()
        return " ".join([*words[:10], "…"] if len(words) > 10 else words)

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
    commencement: list[Commencement] = field(default_factory=list)
    instructions: list[Instruction] = field(default_factory=list)
    editors_notices: list[EditorsNotice] = field(default_factory=list)
    under_article_93: bool = False  # an ordinance that its preamble says is made under it

    @property
    def lapse_line(self) -> str | None:
        return next((each.text for each in self.editors_notices if each.kind == "lapse"), None)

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
        """By its key, or by a key that it had before its number was known."""
        current = (section for section in self.sections if section.key == key)
        former = (section for section in self.sections if key in section.former_keys)
        return next(current, None) or next(former, None)

    def amendments(self) -> list[Amendment]:
        """Every record: those of the notes, of the repeal notice and of the sections' own text."""
        records = [record for notice in self.notices() for record in notice.amendments]
        return records + [record for section in self.sections for record in section.amendments]

    def rows_of(self, section: Section) -> list[Section]:
        """The unnumbered rows that the page prints apart from this section, and are part of it."""
        return [row for row in self.sections if row.belongs_to == section.key]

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
        if section.belongs_to and (whole := self.section(section.belongs_to)):
            return f"{self.cite(whole)}, unnumbered part ({section.key})"
        if section.number is None:
            return f"{self.title}, unnumbered provision ({section.key})"
        return f"{self.title}, {self.term} {section.number}"

    @property
    def term(self) -> str:
        """The act's word for a section, in its own language."""
        if self.language == "en":
            return self.section_term
        return "ধারা" if self.section_term == "section" else "অনুচ্ছেদ"
