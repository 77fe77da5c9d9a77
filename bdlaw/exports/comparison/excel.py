"""An Excel workbook. Every cell is written as text, so none can be a formula."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, BinaryIO

import xlsxwriter

from bdlaw import Comparison
from bdlaw.exports.comparison.table import COLOURS, FONT, Run, Style, table_of
from bdlaw.text.display import printable

_STYLES: dict[Style, dict[str, object]] = {
    "plain": {},
    "strong": {"bold": True},
    "remark": {"italic": True},
    "removed": {"font_strikeout": True},
    "added": {"underline": 1},
}
_CHARACTERS_IN_A_SHARE = 1.7
_POINTS_IN_A_LINE = 15  # not every program fits a row to its words
_LINES_IN_A_ROW = 22  # Excel shows no more of a cell, so a long section goes on in the next row


def write(comparison: Comparison, file: BinaryIO) -> None:
    table = table_of(comparison)
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        fonts = {
            style: book.add_format(
                {
                    "font_name": FONT,
                    "font_size": 10,
                    "font_color": f"#{COLOURS.get(style, '000000')}",
                    **own,
                }
            )
            for style, own in _STYLES.items()
        }
        box = {"font_name": FONT, "font_size": 10, "text_wrap": True, "valign": "top", "border": 1}
        cell, heading = (
            book.add_format(box),
            book.add_format(box | {"bold": True, "bg_color": "#E8E8E8"}),
        )
        sheet = book.add_worksheet("Comparison")
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        above = [
            Run(printable(comparison.title), "strong"),
            Run(printable(comparison.subject), "strong"),
        ]
        above += [Run(note, "remark") for note in table.notes]
        for at, (text, style) in enumerate(above):
            sheet.write_string(at, 0, text, fonts[style])
        top = len(above) + 1
        widths = [round(share * _CHARACTERS_IN_A_SHARE) for share in table.widths.values()]
        for column, (name, width) in enumerate(zip(table.widths, widths, strict=True)):
            sheet.set_column(column, column, width)
            sheet.write_string(top, column, name, heading)
        sheet.repeat_rows(top)
        rows = (
            part
            for row in table.rows
            for part in zip_longest(*map(_parts, row, widths), fillvalue=[])
        )
        for at, row in enumerate(rows, top + 1):
            sheet.set_row(at, _POINTS_IN_A_LINE * (1 + max(map(_lines, row, widths))))
            for column, runs in enumerate(row):
                _write_cell(sheet, at, column, [(fonts[style], text) for text, style in runs], cell)


def _lines(runs: list[Run], width: int) -> int:
    paragraphs = "".join(run.text for run in runs).split("\n")
    return sum(len(paragraph) // width + 1 for paragraph in paragraphs)


def _parts(runs: list[Run], width: int) -> Iterator[list[Run]]:
    """A cell's words, in as many parts as rows are needed to show them."""
    part: list[Run] = []
    used = 0
    for text, style in runs:
        for word in re.findall(r"\S{1,200}\s*|\s+", text):
            if used >= width * _LINES_IN_A_ROW:
                yield part
                part, used = [], 0
            used += len(word) + word.count("\n") * width // 2
            if part and part[-1].style == style:
                word = part.pop().text + word
            part.append(Run(word, style))
    yield part


def _write_cell(sheet: Any, row: int, column: int, runs: list[tuple[Any, str]], box: Any) -> None:
    if not runs:
        sheet.write_blank(row, column, None, box)
        return
    if len(runs) == 1:  # a string with fonts of its own needs two pieces
        runs = [*runs, (runs[0][0], " ")]
    sheet.write_rich_string(row, column, *(piece for run in runs for piece in run), box)
