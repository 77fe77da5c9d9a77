"""The types of an act to JSON and back.

pydantic writes them. msgspec reads and checks them, in half of pydantic's time.
"""

from typing import Any, TypeVar

import msgspec
from pydantic import TypeAdapter

Value = TypeVar("Value")
_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


def _adapter(kind: type) -> TypeAdapter[Any]:
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def to_data(value: object) -> dict[str, Any]:
    data: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json")
    return data


def to_json(value: object) -> bytes:
    return _adapter(type(value)).dump_json(value)


def from_json(kind: type[Value], text: str | bytes) -> Value:
    """Raises `ValueError` if the text is not the JSON of such a value."""
    return msgspec.json.decode(text, type=kind)
