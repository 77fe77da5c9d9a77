"""The fields that every list has around its items."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from fastapi import Request

from bdlaw.web.json_api.parameters import Paging

Item = TypeVar("Item")


def window(items: Sequence[Item], asked: Paging) -> Sequence[Item]:
    return items[asked.offset : asked.offset + asked.limit]


def page(
    request: Request,
    asked: Paging,
    total: int,
    items: Iterable[object],
    warnings: Iterable[str | None] = (),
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
        "warnings": [warning for warning in warnings if warning],
        "items": list(items),
    }


def _path_at(request: Request, offset: int) -> str:
    # A path without a host stays right behind a proxy.
    path = request.scope["raw_path"].decode("latin-1")
    query = request.url.include_query_params(offset=offset).query
    return f"{path}?{query}"
