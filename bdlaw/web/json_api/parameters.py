"""What a request may hold, and a page of a list. The OpenAPI description states these limits."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Path, Request
from pydantic import BaseModel, ConfigDict, Field

from bdlaw import Caveat
from bdlaw.model import limits
from bdlaw.model.passage import Kind
from bdlaw.model.place import PLACE

PAGE_ITEMS = 100
LARGEST_OFFSET = 1_000_000
_DAY = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"

ActName = Annotated[
    str,
    Path(
        max_length=limits.QUERY_CHARACTERS,
        description="The act's id, or any name of it.",
        examples=["75"],
    ),
]
SectionName = Annotated[
    str,
    Path(
        max_length=limits.QUERY_CHARACTERS,
        description="A section's number or key, perhaps with a clause: 54, 304A, ২৬, 54(1)(b).",
        examples=["54"],
    ),
]
Words = Annotated[str, Field(min_length=1, max_length=limits.QUERY_CHARACTERS)]
Day = Annotated[str, Field(pattern=_DAY, json_schema_extra={"format": "date"})]
Version = Annotated[str, Field(min_length=1, max_length=10)]

Item = TypeVar("Item")


class Parameters(BaseModel):
    """One that is not known is refused: a misspelt date must not quietly give today's text."""

    model_config = ConfigDict(extra="forbid")


class Paging(Parameters):
    limit: int = Field(20, ge=1, le=PAGE_ITEMS, description="How many items a page has.")
    offset: int = Field(0, ge=0, le=LARGEST_OFFSET, description="How many items to pass over.")


class AsCaptured(Parameters):
    as_of: Day | None = Field(None, description="As captured by that day, not as in force on it.")


class PagingAsCaptured(Paging, AsCaptured):
    pass


class ByCitation(AsCaptured):
    citation: Words = Field(description="An act and one section.", examples=["s. 54 CrPC"])


class OnDay(AsCaptured):
    on: Day | Literal["today"] = Field(
        description="The day on which the text stood.", examples=["2020-01-01"]
    )


class Filters(Paging):
    year: str | None = Field(
        None, pattern=r"^[0-9]{4}(-[0-9]{4})?$", description="A year, or a range: 1972-1980."
    )
    language: Literal["en", "bn"] | None = None
    repealed: bool | None = Field(None, description="Only repealed acts, or none of them.")
    amending: bool | None = Field(None, description="Only amending acts, or none of them.")


class ListActs(Filters):
    title: Words | None = Field(None, description="Words that the title must have.")
    kind: Kind | None = None


class Search(Filters):
    q: Words = Field(
        description='Words and "phrases", all of which must occur.', examples=["warrant"]
    )
    act: Words | None = Field(None, description="Only in this act.")
    notes: bool = Field(False, description="Look in the footnotes instead.")
    files: bool = Field(False, description="Look in the pages of PDFs instead.")


class Find(Paging):
    q: str = Field(
        min_length=1,
        max_length=limits.FIND_CHARACTERS,
        description="A citation, a name, keywords or a question, in English or Bengali.",
        examples=["punishment for theft"],
    )


class Define(Paging):
    term: Words = Field(description="A term, in English or Bengali.", examples=["offence"])
    act: Words | None = Field(None, description="Only in this act.")


class EffectFilters(PagingAsCaptured):
    outstanding: bool = Field(False, description="Only those that the captured text does not show.")


class Versions(Parameters):
    old: Version | None = Field(None, description="A version's number, or a day.")
    new: Version | None = Field(None, description="Likewise. By default, the last two versions.")


class Since(Paging):
    since: str | None = Field(
        None,
        pattern=f"{_DAY}|^{PLACE}$",
        description="The first day, or the `next_since` of an export. By default, 30 days ago.",
    )
    act: list[Words] = Field([], description="A watch list: only these acts.")
    of: Literal["law", "page"] | None = Field(None, description="Only changes of the one.")


def window(items: Sequence[Item], asked: Paging) -> Sequence[Item]:
    return items[asked.offset : asked.offset + asked.limit]


def page(
    request: Request,
    asked: Paging,
    total: int,
    items: Iterable[object],
    caveats: Iterable[Caveat] = (),
) -> dict[str, Any]:
    """`items` are those of this page alone."""
    after = asked.offset + asked.limit
    before = max(0, asked.offset - asked.limit)
    return {
        "total": total,
        "limit": asked.limit,
        "offset": asked.offset,
        "next": _path_at(request, after) if after < total else None,
        "previous": _path_at(request, before) if asked.offset else None,
        "caveats": list(caveats),
        "items": list(items),
    }


def _path_at(request: Request, offset: int) -> str:
    # A path without a host stays right behind a proxy.
    path = request.scope["raw_path"].decode("latin-1")
    query = request.url.include_query_params(offset=offset).query
    return f"{path}?{query}"
