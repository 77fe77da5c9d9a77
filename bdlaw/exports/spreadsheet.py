"""Sections as CSV, within what a spreadsheet can hold and will not run."""

import csv
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from bdlaw.exports.columns import COLUMNS, WARNING_COLUMNS
from bdlaw.model.serial import Record

CSV_RULE = (
    "A cell that starts with = + - @ or ' has a ' put before it. Where `text`, `notes`,"
    " `outstanding`, `warnings` or `as_amended` is too long for one cell, it goes on in further"
    " rows, numbered by `piece`: join them without a separator."
)
# The other columns are repeated in each piece.
_CONTINUED = ("text", "notes", "outstanding", "warnings", "as_amended")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]")

# Excel's cell holds 253 line feeds, and 32,767 units of UTF-16, of which a character may take two.
_CELL_LINE_FEEDS = 253
_CELL_UNITS = 32_000
_PIECE_CHARACTERS = _CELL_UNITS // 2


def write_csv(file: BinaryIO, rows: Iterator[Record]) -> None:
    # Without the BOM, Excel reads Bengali as Western letters.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.DictWriter(text, [*COLUMNS, "piece", "pieces", *WARNING_COLUMNS])
    writer.writeheader()
    for row in rows:
        row["notes"] = "\n".join(f"{note['number']}. {note['text']}" for note in row["notes"])
        row["outstanding"] = "\n\n".join(map(_effect, row["outstanding"]))
        row["warnings"] = "\n".join(row["warnings"])
        row["as_amended"] = row["as_amended"]["text"] if row["as_amended"] else ""
        writer.writerows(_lines(row))
    text.detach()


def _effect(effect: Record) -> str:
    return f"{effect['summary']} ({effect['state']}). {effect['by_url']}\n{effect['wording']}"


def _lines(row: Record) -> Iterator[Record]:
    """One line for a section, or several if a cell cannot hold what it should."""
    repeated = {name: row[name] for name in COLUMNS | WARNING_COLUMNS}
    continued = {
        name: _pieces(value)
        for name, value in repeated.items()
        if name in _CONTINUED or (isinstance(value, str) and not _fits(value))
    }
    count = max(map(len, continued.values()))
    for at in range(count):
        line = repeated | {"piece": at + 1, "pieces": count}
        for name, pieces in continued.items():
            line[name] = pieces[at] if at < len(pieces) else ""
        yield {name: _as_text(value) for name, value in line.items()}


def _fits(text: str) -> bool:
    units = len(text.encode("utf-16-le")) // 2
    return units <= _CELL_UNITS and text.count("\n") <= _CELL_LINE_FEEDS


def _pieces(text: str) -> list[str]:
    pieces = []
    while not _fits(text):
        lines = text[:_PIECE_CHARACTERS].split("\n")
        pieces.append("\n".join(lines[: _CELL_LINE_FEEDS + 1]))
        text = text[len(pieces[-1]) :]
    return [*pieces, text]


def _as_text(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking the cell for a formula."""
    if isinstance(value, str) and _FORMULA.match(value):
        return f"'{value}"
    return value
