"""The rows of a table, as a spreadsheet saved it or a person typed it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bdlaw.model.errors import InputError

_SEPARATORS = "\t|;,"  # the likelier a mark is to stand inside a cell, the later
_EXCEL_SEPARATOR = re.compile(r' *"?sep=([^"\n])"? *$', re.I | re.M)
_COMMENT = re.compile(
    r"""
    (?P<quoted> (?<![^\s|;,]) " (?:[^"]|"")*+ " )   # a cell in quotation marks has none
    | (?<!\S) (?:\#|//) .*
    """,
    re.X,
)
# The separator is chosen from this much of the file.
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_ROWS = 200


class Row(NamedTuple):
    line: int
    cells: list[str]
    written: str


def read_rows(text: str, name: str, is_key: Callable[[str], object]) -> Iterator[Row]:
    """Without blank rows and comments. `is_key` knows the cell that a row is about."""
    text = re.sub(r"\r\n?", "\n", text)
    text = _COMMENT.sub(r"\g<quoted>", text).rstrip(" \n")
    if hint := _EXCEL_SEPARATOR.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _fit(text, mark, is_key))
    lines = io.StringIO(text).readlines()
    start = 0
    try:
        for end, cells in _split(lines, separator):
            written = lines[start:end]
            if len(written) > 1:  # a stray quotation mark must not swallow the rows below it
                next(_split(written, separator, strict=True))
            if any(cells):
                yield Row(start + 1, cells, "".join(written))
            start = end
    except csv.Error:
        raise InputError(
            f"{name}, line {start + 1}: a quotation mark is not closed, or a cell is too long."
        ) from None


def _fit(text: str, separator: str, is_key: Callable[[str], object]) -> tuple[int, int]:
    """A title may hold a comma or a semicolon, so the best separator leaves most keys whole."""
    sample = io.StringIO(text.lstrip("\n")[:_SAMPLE_CHARACTERS])
    rows = [cells for _, cells in islice(_split(sample, separator), _SAMPLE_ROWS) if len(cells) > 1]
    return sum(any(map(is_key, cells)) for cells in rows), len(rows)


def _split(
    lines: Iterable[str], separator: str, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the number of its last line."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    for cells in reader:
        yield reader.line_num, [cell.strip() for cell in cells]
