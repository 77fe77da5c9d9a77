"""Files that users hand in."""

import codecs
import re
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import chardet

from bdlaw.inputs.queue_json import is_json, json_entries
from bdlaw.inputs.queue_table import table_entries
from bdlaw.inputs.queue_text import acts_of
from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.text.message import say, verbatim

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in text that was saved from a terminal


class Listed(NamedTuple):
    act_ids: list[int]
    skipped: list[str]  # lines taken for a title or a header


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("as_windows_1252", _as_windows_1252)


def decode_file(data: bytes, name: str) -> str:
    """A text file as an editor or a spreadsheet saved it. A stray byte spoils only itself."""
    # If chardet may choose Windows-1252 too, one stray byte can make it garble all the Bengali.
    encoding = chardet.detect(data, include_encodings=_UNICODE, no_match_encoding="utf-8")[
        "encoding"
    ]
    text = data.decode(encoding or "utf-8", "as_windows_1252")
    if "\0" in text:
        raise InputError(
            say(
                "{file} is not a text file. Save it as UTF-8, or a spreadsheet as CSV.",
                file=verbatim(name),
            )
        )
    return _COLOUR_CODE.sub("", text.replace("\ufeff", ""))


def read_bytes(source: Path | BinaryIO, name: str, limit: int) -> bytes:
    try:
        file = source.expanduser().open("rb") if isinstance(source, Path) else source
        with file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{name} is over the limit of {limit // limits.MB} MB.")
    return data


def read_text_file(path: Path, limit: int) -> str:
    text = decode_file(read_bytes(path, str(path), limit), str(path))
    # Pasted from a chat or a wiki, the text may still have its code fence around it.
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text)


def read_queue_file(text: str, name: str, origin: str) -> Listed:
    """Every act of a list, a table or JSON, or an error that names what is no act."""
    skipped: list[str] = []
    if is_json(text):
        entries = json_entries(text, name, origin)
    else:
        entries, skipped = table_entries(text, name, origin)
    try:
        act_ids = acts_of(entries, origin)
    except InputError as error:
        raise InputError(f"{error}\nNothing was queued.") from None
    if not act_ids:
        raise InputError(f"{name} lists no acts.")
    return Listed(act_ids, skipped)


def acts_in_file(path: Path, origin: str) -> Listed:
    return read_queue_file(read_text_file(path, limits.QUEUE_FILE_BYTES), str(path), origin)
