"""The ruled tables of one page. A table without rules stays in the page's text alone."""

import re
from typing import Any

from pdfplumber.page import Page
from pdfplumber.table import Table

from bdlaw.ingest.pdf.lines import Box, Glyph, Line, lines_of
from bdlaw.model.pdf import TablePart

_THICKEST_RULE = 3  # points
_PAGE_NUMBER = re.compile(r"(?:page )?[-–( ]*\d+[-–) ]*(?:of \d+)?", re.I)


def is_rule(shape: dict[str, Any]) -> bool:
    """Word draws a rule as a thin box. A wide box that is only filled is shading."""
    return bool(shape["stroke"]) or min(shape["width"], shape["height"]) <= _THICKEST_RULE


def ruled_tables(page: Page, lines: list[Line]) -> list[tuple[Box, TablePart]]:
    """`lines` are the page's own, without its running head and footnotes."""
    rules = page.filter(lambda shape: "stroke" in shape and is_rule(shape))
    glyphs = [glyph for line in lines for glyph in line.glyphs]
    worded = [line for line in lines if not _PAGE_NUMBER.fullmatch(line.plain())]
    found = []
    for table in rules.find_tables():
        edges = sorted({cell[0] for cell in table.cells} | {table.bbox[2]})
        rows = _rows(table, [glyph for glyph in glyphs if glyph.is_in(table.bbox)])
        if len(edges) > 2 and rows:
            part = TablePart(
                rows=rows,
                widths=[round(edges[at + 1] - edges[at]) for at in range(len(edges) - 1)],
                opens_page=all(line.baseline > table.bbox[1] for line in worded),
                ends_page=all(line.baseline < table.bbox[3] for line in worded),
            )
            found.append((table.bbox, part))
    return found


def _rows(table: Table, glyphs: list[Glyph]) -> list[list[str | None]]:
    rows = [[cell and _text_in(cell, glyphs) for cell in row.cells] for row in table.rows]
    return rows if any(cell for row in rows for cell in row) else []


def _text_in(cell: Box, glyphs: list[Glyph]) -> str:
    """It also marks where the cell's lines begin, so that the page's text keeps cells apart."""
    lines = lines_of(glyph for glyph in glyphs if glyph.is_in(cell))
    for line in lines:
        line.ink[0].opens_cell = True
    return " ".join(line.plain() for line in lines)
