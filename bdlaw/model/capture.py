"""What was fetched, and where it came from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel

from bdlaw.model.failures import Strategy
from bdlaw.model.urls import PageKind

Origin = Literal["crawled", "imported"]


@dataclass(frozen=True)
class SavedPage:
    """A page's original bytes. The `url` of an imported page is its file's name."""

    kind: PageKind
    url: str
    fetched_at: str
    headers: dict[str, str]
    body: bytes


class ListedAct(NamedTuple):
    """An act's row in the site's index, or in a volume."""

    year: int | None
    is_marked_repealed: bool = False


class PageSource(BaseModel):
    kind: PageKind
    url: str
    fetched_at: str
    sha256: str


class Source(BaseModel):
    """One capture of an act."""

    capture_id: int
    origin: Origin
    captured_at: str
    checked_at: str  # when the site was last seen to have this text
    selector_strategy: Strategy
    emptied: bool  # the page had lost its text, so an earlier capture stays current
    pages: list[PageSource]


class Summary(BaseModel):
    """What identifies a stored act, without its text."""

    act_id: int
    title: str
    kind: str | None
    series: str | None
    number: int | None
    year: int | None
    language: str
    repealed: bool
    amending: bool


class CatalogueEntry(NamedTuple):
    """A `Summary` in a third of the memory. A reader keeps one for every act of the corpus."""

    act_id: int
    title: str
    kind: str | None
    series: str | None
    number: int | None
    year: int | None
    language: str
    repealed: bool
    amending: bool
