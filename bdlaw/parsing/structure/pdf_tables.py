"""Joins the parts of a ruled table that runs over several pages of a PDF."""

import re
from collections.abc import Iterable

from bdlaw.model.pdf import PdfPage, PdfTable, TablePart

Row = list[str | None]

_WIDTH_TOLERANCE = 25  # points; a typist redraws the table on each page
_HEADER_ROWS = 4
_COLUMN_NUMBER = re.compile(r"\(?(\d+)\)?")
_UNFINISHED = re.compile(r"(?:,|\b(?:and|or|of|the|in|to|for))$")


def joined_tables(pages: Iterable[PdfPage]) -> list[PdfTable]:
    tables: list[PdfTable] = []
    before: TablePart | None = None
    for page in pages:
        for part in page.layout.tables:
            rows = [list(row) for row in part.rows]
            follows = before and tables[-1].last_page == page.page - 1 and _runs_on(before, part)
            if follows and not _has_another_header(tables[-1].rows, rows):
                _append(tables[-1].rows, rows)
                tables[-1].last_page = page.page
            else:
                tables.append(PdfTable(page.page, page.page, rows))
            before = part
    return tables


def _runs_on(before: TablePart, after: TablePart) -> bool:
    if not (before.ends_page and after.opens_page and len(before.widths) == len(after.widths)):
        return False
    widths = zip(before.widths, after.widths, strict=True)
    return all(abs(one - other) <= _WIDTH_TOLERANCE for one, other in widths)


def _numbers_the_columns(row: Row) -> bool:
    numbers = [found and found[1] for found in (_COLUMN_NUMBER.fullmatch(c or "") for c in row)]
    return numbers == [str(at) for at in range(1, len(row) + 1)]


def _has_another_header(table: list[Row], rows: list[Row]) -> bool:
    is_numbered = any(map(_numbers_the_columns, rows[1:_HEADER_ROWS]))
    return is_numbered and rows[0] not in table[:_HEADER_ROWS]


def _append(table: list[Row], rows: list[Row]) -> None:
    """Without the header that the new page repeats. A row that the break has cut is made whole."""
    header = table[:1] + [row for row in table[1:_HEADER_ROWS] if _numbers_the_columns(row)]
    header = table[: table.index(header[-1]) + 1]
    while rows and (rows[0] in header or _numbers_the_columns(rows[0])):
        rows.pop(0)
    if rows and _finishes(table[-1], rows[0]):
        for at, rest in enumerate(rows.pop(0)):
            if rest:
                table[-1][at] = f"{table[-1][at]} {rest}"
    table += rows


def _finishes(last: Row, first: Row) -> bool:
    """A heading inside a table has an empty first cell too, so a sentence must run on."""
    cells = [(start, rest) for start, rest in zip(last, first, strict=True) if rest]
    if first[0] or not all(start for start, _ in cells):
        return False
    return any(rest[0].islower() or _UNFINISHED.search(start or "") for start, rest in cells)
