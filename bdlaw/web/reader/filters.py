"""The filters that the list of acts and exact search have in common."""

from collections.abc import Iterable, Mapping
from typing import Any

from starlette.requests import Request

ACT_FILTERS = ("year", "language", "repealed", "amending")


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
