"""The types of an act to JSON and back.

pydantic writes them. msgspec reads and checks them, in half of pydantic's time.
"""

from dataclasses import fields
from typing import Any, TypeVar

import msgspec
from cachetools import cached
from pydantic import TypeAdapter

Record = dict[str, Any]
Value = TypeVar("Value")


@cached({})
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_data(value: object) -> Record:
    data: Record = _adapter(type(value)).dump_python(value, mode="json")
    return data


def to_json(value: object) -> bytes:
    return _adapter(type(value)).dump_json(value)


def from_json(kind: type[Value], text: str | bytes) -> Value:
    """Raises `ValueError` if the text is not the JSON of such a value."""
    return msgspec.json.decode(text, type=kind)


def fields_of(value: Any, **changes: object) -> dict[str, Any]:
    """The fields of a dataclass by name, to make another from. Nothing is copied."""
    return {each.name: getattr(value, each.name) for each in fields(value)} | changes
