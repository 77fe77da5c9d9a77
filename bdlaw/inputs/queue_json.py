"""A queue file in JSON or JSON Lines, as other projects publish their lists of acts."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bdlaw.inputs.queue_text import Entry, act_at
from bdlaw.model import limits
from bdlaw.model.errors import InputError

# A title in brackets above a plain list, such as "[My acts]", is not the start of JSON.
_STARTS_AS_JSON = re.compile(r"""^[ \t]*(?:\{|\[\s*[\[\]{"'\d])""", re.M)
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#|//)[^\r\n]*", re.M)
_LOOKED_AT = 2000  # characters
_SPACE = re.compile(r"\s*")
# Numbers stay as they were written, to be read as any typed id is.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
# Names of fields, in lower case and with their letters alone.
_LISTS = ("acts", "actids", "laws", "ids", "urls", "data", "items", "results", "records")
_ADDRESSES = ("url", "link", "href", "source")


def is_json(text: str) -> bool:
    """Also under a comment or a title: read as a table, its years would pass for ids."""
    return bool(_STARTS_AS_JSON.search(_COMMENT_LINE.sub("", text).lstrip(), 0, _LOOKED_AT))


def json_entries(text: str, name: str, origin: str) -> list[Entry]:
    """An id, a range or a URL for each item of the file."""
    entries = []
    for line, document in _documents(_COMMENT_LINE.sub("", text), name):
        items = _items(document, name)
        for number, item in enumerate([document] if items is None else items, 1):
            place = f"{name}, line {line}" if items is None else f"{name}, item {number}"
            entries.append((place, _token(item, place, origin)))
            if len(entries) > limits.QUEUE_ACTS:
                raise InputError(f"{name} has more than the limit of {limits.QUEUE_ACTS:,} acts.")
    return entries


def _documents(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """The one document of JSON, or each of JSON Lines, with the line on which it starts."""
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            document, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {error.lineno}, column {error.colno}, is not JSON: {error.msg}."
            ) from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: the JSON is nested too deeply.") from None
        yield line, document


def _items(document: Any, name: str) -> list[Any] | None:
    """The list that a document is or holds. None if the document is one act."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return None
    fields = _fields(document)
    if isinstance(fields.get("actid"), str):
        return None
    if isinstance(fields.get("actid"), list):
        return list(fields["actid"])
    lists = [field for field in _LISTS if isinstance(fields.get(field), list)]
    filled = [field for field in lists if fields[field]]
    if len(filled) > 1:
        raise InputError(
            f"{name}: {' and '.join(filled)} could each hold the acts. Keep only the right one."
        )
    if lists:
        return list(fields[(filled or lists)[0]])
    if isinstance(fields.get("actid"), dict):  # pandas writes a table column by column
        return list(fields["actid"].values())
    if document and all(isinstance(value, dict) for value in document.values()):
        return list(document.values())  # the keys may be row numbers, so they are not read
    return None


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """So that `act_id`, `actId` and `Act ID` are one name."""
    return {re.sub("[^a-z]", "", name.lower()): value for name, value in record.items()}


def _token(item: Any, place: str, origin: str) -> str:
    """Another project's `id` may be its own row number, so an act's URL comes before it."""
    if not isinstance(item, dict):
        return _as_text(item)
    fields = _fields(item)
    linked = {
        act_id
        for field, value in fields.items()
        if field.endswith(_ADDRESSES) and isinstance(value, str)
        if (act_id := act_at(value[:2000].strip(), origin))
    }
    if fields.get("actid") is not None:
        given = _as_text(fields["actid"])
        if linked and given.isdecimal() and int(given[:9]) not in linked:
            raise InputError(
                f"{place}: its act_id is {given[:20]}, and its URL is that of act {min(linked)}."
                " Take out the field that is not the site's."
            )
        return given
    if len(linked) == 1:
        return str(linked.pop())
    for field in ("url", "link", "id"):
        if fields.get(field) and not linked:
            return _as_text(fields[field])
    raise InputError(
        f"{place} needs an act_id, an id, or the URL of one act. Its fields are:"
        f" {', '.join(item)[:200] or 'none'}. An act's number is not the site's id."
    )


def _as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return value if isinstance(value, str) else json.dumps(value)
