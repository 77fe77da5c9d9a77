"""The types of an act to JSON and back, checked by pydantic."""

from typing import Any, TypeVar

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
    value: Value = _adapter(kind).validate_json(text)
    return value
