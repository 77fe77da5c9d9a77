"""The shapes of the answers: those of `Corpus`, and what the API puts around them."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, Field, create_model

import bdlaw
from bdlaw import Caveat, Citation, Effect, Event, FoundHit, Provenance, Source
from bdlaw.model.act import Note, Status
from bdlaw.model.answers.caveats import WithWarnings
from bdlaw.model.answers.effect import NO_PROOF
from bdlaw.model.answers.life import Stage, Successor

Item = TypeVar("Item")


class Page(BaseModel, WithWarnings, Generic[Item]):
    total: int = Field(description="How many items there are on all pages.")
    limit: int
    offset: int
    next: str | None = Field(description="The path of the next page, if there is one.")
    previous: str | None
    caveats: list[Caveat] = Field(description="About the request, such as how a name was read.")
    items: list[Item]


class ListedAct(bdlaw.ListedAct, Provenance):
    pass


class ContentsLine(BaseModel):
    key: str
    number: str | None
    heading: str | None
    status: Status
    part: str | None
    chapter: str | None


class _AboutAct(Provenance):
    resolved: Citation
    source: Source
    successors: list[Successor]
    life: list[Stage]
    outstanding: list[Effect]
    notes: list[Note] = Field(description="The footnotes that are on no section.")
    contents: list[ContentsLine]


_AT_OTHER_ADDRESSES = {"sections", "content_raw", "instructions"}
_OF_AN_ACT: dict[str, Any] = {
    name: kind
    for name, kind in get_type_hints(bdlaw.Act).items()
    if name not in {*_AT_OTHER_ADDRESSES, *_AboutAct.model_fields, "warnings"}
}
Act = create_model(
    "Act", __base__=_AboutAct, __doc__="An act without the text of its sections.", **_OF_AN_ACT
)


@dataclass(frozen=True, kw_only=True)
class TextOn(bdlaw.TextOn):
    """A whole section as it stood on a day. `standing` is as it was on that day."""

    resolved: Citation
    limits: str = NO_PROOF


class History(Page[Event], Provenance):
    limits: str = NO_PROOF


class Effects(Page[Effect]):
    act: Provenance | None = Field(description="Null unless one captured act was asked for.")
    limits: str = NO_PROOF


class Findings(Page[FoundHit]):
    translated: dict[str, list[str]]
    is_weak: bool
    by_meaning: bool


class Change(bdlaw.ActChange, Provenance):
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
