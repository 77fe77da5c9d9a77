"""The tables of a text that bdlaw has made from a section, and which has only tabs to show them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby

from bdlaw.model.act import Section
from bdlaw.model.passage import Cell, Span, Table

_PIECE = re.compile(r"(?:^|(?<=\t))[^\t\n]*", re.M)  # a paragraph, or as much as a cell has of one


def blocks_of(text: str, section: Section | None) -> Iterator[Span | Table]:
    """Its paragraphs and tables. A table has the shape of the section's own, where that fits."""
    tables, done = [], 0
    if section and section.tables:
        tables = list(map(_Places(section.text, text).table, section.tables))
    for table in filter(None, tables):
        if table.offset >= done:  # a table inside another is part of that one's cell
            yield from _by_tabs(text, done, table.offset)
            yield table
            done = table.end
    yield from _by_tabs(text, done, len(text))


class _Places:
    """Where each piece of the captured text stands in the other, reworded or not."""

    def __init__(self, captured: str, text: str) -> None:
        self._text = text
        old, new = list(_PIECE.finditer(captured)), list(_PIECE.finditer(text))
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        matcher = SequenceMatcher(None, [x[0] for x in old], [x[0] for x in new], autojunk=False)
        for _, first, last, start, end in matcher.get_opcodes():
            if last - first == end - start:
                for was, now in zip(old[first:last], new[start:end], strict=True):
                    self._starts[was.start()], self._ends[was.end()] = now.start(), now.end()

    def table(self, table: Table) -> Table | None:
        """None if a cell has come or gone."""
        rows: list[list[Cell]] = []
        done = None
        for row in table.rows:
            rows.append([])
            for cell in row:
                if cell.text:  # an empty one has no place in the text
                    start, end = self._starts.get(cell.offset), self._ends.get(cell.end)
                    if start is None or end is None or done not in (None, start - 1):
                        return None
                    cell = replace(
                        cell, offset=start, length=end - start, text=self._text[start:end]
                    )
                    done = end
                rows[-1].append(cell)
        return _table(rows)


def _table(rows: list[list[Cell]]) -> Table | None:
    cells = [cell for row in rows for cell in row if cell.text]
    return Table(cells[0].offset, cells[-1].end - cells[0].offset, rows) if cells else None


def _by_tabs(text: str, start: int, end: int) -> Iterator[Span | Table]:
    """Each line that has a tab is a row."""
    lines = re.compile(r"[^\n]+").finditer(text, start, end)
    for is_table, run in groupby(lines, lambda line: "\t" in line[0]):
        if not is_table:
            yield from (Span(line.start(), len(line[0])) for line in run)
        elif table := _table([_cells(line) for line in run]):
            yield table


def _cells(line: re.Match[str]) -> list[Cell]:
    pieces = _PIECE.finditer(line[0])
    return [Cell(line.start() + each.start(), len(each[0]), each[0], 1, 1) for each in pieces]
