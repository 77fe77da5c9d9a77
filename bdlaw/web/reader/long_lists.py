"""What the reader's long lists share: their filters and their pages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlencode

from starlette.requests import Request

ACT_FILTERS = ("year", "language", "repealed", "amending")

_MOST_DIGITS = 5


def typed_fields(request: Request, names: Iterable[str]) -> dict[str, str]:
    """What a form's fields hold. One that is missing is empty."""
    return {name: request.query_params.get(name, "").strip() for name in names}


def act_filters(typed: Mapping[str, str]) -> dict[str, Any]:
    """The arguments of `Corpus` for the fields of `ACT_FILTERS`."""
    return {
        "year": typed["year"] or None,
        "language": typed["language"] or None,
        "repealed": False if typed["repealed"] == "no" else None,
        "amending": False if typed["amending"] == "no" else None,
    }


@dataclass(frozen=True)
class ListPage:
    request: Request
    size: int
    number: int  # the `page` of the address, counted from 0

    @classmethod
    def of(cls, request: Request, size: int) -> Self:
        typed = request.query_params.get("page", "")
        is_number = typed.isdecimal() and len(typed) <= _MOST_DIGITS
        return cls(request, size, int(typed) if is_number else 0)

    @property
    def offset(self) -> int:
        return self.number * self.size

    def previous_address(self, total: int) -> str | None:
        """From beyond the end, the previous page is the last one."""
        if self.number == 0:
            return None
        last = max(0, total - 1) // self.size
        return self._address(min(self.number - 1, last))

    def next_address(self, total: int) -> str | None:
        if self.offset + self.size >= total:
            return None
        return self._address(self.number + 1)

    def _address(self, number: int) -> str:
        given = self.request.query_params.multi_items()
        kept = [(name, value) for name, value in given if value and name != "page"]
        return f"{self.request.url.path}?{urlencode([*kept, ('page', number)])}"
