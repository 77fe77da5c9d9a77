"""The shapes of the answers. A field has the name that it has in the commands' JSON."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field, computed_field

from bdlaw import corpus
from bdlaw.model import act as parsed
from bdlaw.model.amendment import Commencement
from bdlaw.model.effect import StandingName, State, Successor
from bdlaw.model.passage import Anchor, Passage, Reference, Table
from bdlaw.model.urls import official_url

Item = TypeVar("Item")


class Provenance(BaseModel):
    """What belongs beside any text that is quoted."""

    citation: str
    url: str = Field(description="The act's page on the official site.")
    captured_at: str = Field(description="When the page was fetched or saved.")
    standing: StandingName = Field(description="What is known of the act's repeal, from any act.")
    warnings: list[str] = Field(description="All that is known against the text, in sentences.")


def provenance(reading: corpus.Reading, citation: str, warnings: list[str]) -> dict[str, Any]:
    """The fields of `Provenance`."""
    return {
        "citation": citation,
        "url": official_url(reading.act.act_id),
        "captured_at": reading.source.captured_at,
        "standing": reading.standing.name,
        "warnings": list(dict.fromkeys(warnings)),
    }


class Effect(corpus.Effect):
    """What one law does to another. It is pattern-matched, and no proof of what is in force."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> str:
        return super().summary


class Page(BaseModel, Generic[Item]):
    total: int = Field(description="How many items there are on all pages.")
    limit: int
    offset: int
    next: str | None = Field(description="The path of the next page, if there is one.")
    previous: str | None
    warnings: list[str] = Field(description="About the request, such as how a name was read.")
    items: list[Item]


class ListedAct(corpus.Summary, Provenance):
    pass


class ContentsLine(BaseModel):
    key: str
    number: str | None
    heading: str | None
    status: parsed.Status
    part: str | None
    chapter: str | None


class Act(ListedAct):
    """An act without the text of its sections."""

    resolved: corpus.Citation
    source: corpus.Source
    date: str | None
    successors: list[Successor]
    outstanding: list[Effect]
    commencement: list[Commencement]
    repeal_notice: parsed.Notice | None
    long_title: Passage | None
    preamble: Passage | None
    other_text: list[Passage]
    notes: list[parsed.Note] = Field(description="The footnotes that are on no section.")
    attachments: list[parsed.Attachment]
    contents: list[ContentsLine]


class Section(ContentsLine, Provenance):
    """Offsets count the code points of `text`."""

    act_id: int
    title: str
    text: str
    outstanding: list[Effect]
    belongs_to: str | None
    notes: list[parsed.Note]
    anchors: list[Anchor]
    clauses: list[parsed.Clause]
    tables: list[Table]
    definitions: list[parsed.Definition]
    references: list[Reference]


class Clause(BaseModel):
    label: str
    offset: int
    length: int
    text: str


class Citer(BaseModel):
    act_id: int
    key: str
    number: str | None
    title: str
    clauses: list[list[str]]


class Provision(Section):
    """A section that was asked for by its number. `text` is always that of the whole section."""

    resolved: corpus.Citation
    clause: Clause | None = Field(description="The clause, if one was asked for.")
    detached_rows: list[dict[str, Any]] = Field(description="Parts that the page prints apart.")
    successors: list[Successor]
    cited_by: list[Citer]
    english: corpus.EnglishSection | None


class TextOn(Provenance):
    """A whole section as it stood on a day. `standing` is as it was on that day."""

    act_id: int
    key: str
    date: str
    basis: Literal["captured", "rebuilt", "absent", "unknown"]
    text: str | None = Field(description="Null if the section was absent, or is not known.")
    heading: str | None
    reason: str | None
    undone: list[dict[str, Any]] = Field(description="The amendments that were taken out.")
    nearest_text: str | None
    nearest_date: str | None
    nearest_basis: str | None
    outstanding: list[Effect]
    resolved: corpus.Citation


class Event(BaseModel):
    date: str | None = Field(description="A day, or a year where no more is known.")
    kind: str
    summary: str
    by_act_id: int | None
    by_law: str | None
    state: State | None
    outstanding: bool
    sections: list[str]
    version: int | None
    effects: list[Effect]


class History(Page[Event], Provenance):
    pass


class Effects(Page[Effect]):
    act: Provenance | None = Field(description="Null unless one captured act was asked for.")


class Hit(corpus.Hit, Provenance):
    pass


class FoundHit(corpus.FoundHit, Provenance):
    pass


class Findings(Page[FoundHit]):
    translated: dict[str, list[str]]


class Definition(corpus.DefinedTerm, Provenance):
    pass


class Change(corpus.ActChange, Provenance):
    pass


class Diff(corpus.Diff, Provenance):
    pass


class Index(BaseModel):
    version: str = Field(description="Of bdlaw.")
    acts: int = Field(description="How many acts are captured.")
    openapi: str


class Candidate(BaseModel):
    act_id: int | None = Field(description="Null for a law that the corpus lacks.")
    title: str


class Problem(BaseModel):
    status: int
    code: str = Field(description="Such as bad_request, not_found or ambiguous.")
    message: str
    candidates: list[Candidate] = Field([], description="The laws that a name may mean.")


class Error(BaseModel):
    error: Problem
