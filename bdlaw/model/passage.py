"""A run of a page's text, and what is marked in it: markers, tables, links and references.

Offsets count code points of the `text` beside them. These types are stored as part of an act.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

ONLY_IF_SET = Field(exclude_if=lambda value: value is None)

Kind = Literal["act", "ordinance", "order", "regulation", "constitution"]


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
    # The way down to each clause that is named: "clause (b) of sub-section (1)" is [["1", "b"]].
    clauses: Annotated[list[list[str]] | None, ONLY_IF_SET] = None


@dataclass(slots=True)
class Reference(Span):
    act_id: int | None
    section: str | None
    via: Literal["link", "name", "number", "range"]
    cited: Annotated[Cited | None, ONLY_IF_SET] = None
    # The labels that lead to each clause of the target that is named: [["(1)", "(b)"]].
    clauses: list[list[str]] = field(default_factory=list)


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

    def text_and_marks(self) -> dict[str, Any]:
        """Keyword arguments for a section or a note that is made from it."""
        return {
            "text": self.text,
            "anchors": self.anchors,
            "bold": self.bold,
            "tables": self.tables,
            "links": self.links,
            "images": self.images,
            "references": self.references,
        }
