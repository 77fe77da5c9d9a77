"""A section of an official English text, as readers are given it."""

from itertools import groupby
from typing import NamedTuple

from pydantic import BaseModel

from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.paths import pdf_path
from bdlaw.model.pdf import Rows
from bdlaw.text.message import Message, say

UNDATED = say("an unknown date")


class Block(NamedTuple):
    """A run of paragraphs; or the lines of a table, whose spacing must be kept."""

    is_table: bool
    lines: list[str]
    rows: Rows | None  # the table's cells, if they are known


class EnglishSection(BaseModel, WithWarnings):
    """A section as the official English text had it on its date."""

    act_id: int
    key: str  # of the Bengali section
    number: str
    heading: str | None
    text: str
    tables: list[Rows | None]  # the cells of each table in `text`, where they are known
    date: str | None  # of the translation
    url: str  # of its PDF on the site
    sha256: str
    file: str  # its path in the data folder
    page: int
    last_page: int
    amended_since: bool  # whether the Bengali has a change that the translation lacks, or may lack
    caveats: list[Caveat]

    @property
    def label(self) -> Message:
        return say("Official English text of {day}", day=self.date or UNDATED)

    @property
    def pdf_path(self) -> str:
        """In `bdlaw serve`."""
        return pdf_path(self.act_id, self.sha256, self.page)

    def blocks(self) -> list[Block]:
        tables = iter(self.tables)
        runs = groupby(self.text.splitlines(), lambda line: line.startswith(" "))
        return [
            Block(is_table, list(lines), next(tables, None) if is_table else None)
            for is_table, lines in runs
        ]


class Counterpart(BaseModel):
    """The same article of the Constitution in the other language."""

    act_id: int
    key: str
    language: str
    citation: str
