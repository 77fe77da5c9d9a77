"""Sections that a table cites by bare numbers, under a heading such as "Sections of Penal Code"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bdlaw.model.passage import Cell, Table
from bdlaw.parsing.citations.laws import Mention
from bdlaw.parsing.citations.provisions import CitedNumber

_HEADING = re.compile(r"\W*(?:(?:Sections?|Articles?) of |.{0,120}(?:এর|র) (?:ধারা|অনুচ্ছেদ)\W*$)")
_OF_THIS_ACT = re.compile(r"\W*(?:(?:Sections?|Articles?) of this |(?:এই \S+ )?ধারা\W*$)")
_NUMBER = re.compile(r"(?<![(\w])\d+(?:-?[A-Z]{1,2}\b|[ক-হ]{1,2})?")
_ONLY_NUMBERS = re.compile(rf"(?:{_NUMBER.pattern}|\(\w{{1,4}}\)|[\s,&\[\]*.]|and|ও)++")


class Column(NamedTuple):
    law: Mention | None  # None for the act's own sections
    numbers: list[CitedNumber]


def cited_in_columns(table: Table, mentions: list[Mention]) -> Iterator[Column]:
    if not table.rows:
        return
    headings, *rows = table.rows
    # In a row with merged cells, a cell's column is not its place in the row.
    rows = [row for row in rows if len(row) == len(headings) and not _numbers_columns(row)]
    for place, heading in enumerate(headings):
        law = next((m for m in mentions if heading.offset <= m.start < heading.end), None)
        if _HEADING.match(heading.text) if law else _OF_THIS_ACT.match(heading.text):
            yield Column(law, [number for row in rows for number in _numbers_in(row[place])])


def _numbers_columns(row: list[Cell]) -> bool:
    """The row "1 | 2 | 3" under the headings."""
    return len(row) > 1 and all(cell.text.strip("(). ").isdecimal() for cell in row)


def _numbers_in(cell: Cell) -> Iterator[CitedNumber]:
    if _ONLY_NUMBERS.fullmatch(cell.text):
        for found in _NUMBER.finditer(cell.text):
            yield CitedNumber(cell.offset + found.start(), cell.offset + found.end(), found[0])
