"""One page of a long list."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from starlette.requests import Request

_MOST_DIGITS = 5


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
        given = {name: value for name, value in self.request.query_params.items() if value}
        return f"{self.request.url.path}?{urlencode(given | {'page': number})}"
