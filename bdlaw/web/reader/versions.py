"""Two captured versions of an act, compared section by section."""

import re
from dataclasses import dataclass, field
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from bdlaw import Corpus, Diff
from bdlaw.model.act import Act, Section
from bdlaw.model.passage import Cell, Table
from bdlaw.text.folding import squeeze
from bdlaw.text.message import Message
from bdlaw.text.word_diff import Edit, Operation, word_diff
from bdlaw.web.pages import Pages
from bdlaw.web.reader.open_act import OpenAct

# It stands for a whole table while the words around it are compared. No page's text has one.
_TABLE = "\x00"


@dataclass(frozen=True)
class ComparedCell:
    cell: Cell
    edits: list[Edit]


@dataclass(frozen=True)
class ComparedTable:
    what: Literal["same", "changed", "removed", "added"]
    rows: list[list[ComparedCell]]


Block = list[Edit] | ComparedTable


@dataclass
class ComparedSection:
    section: Section  # as the newer version has it, or if it was removed, the older
    what: list[str]  # "added", "removed", "changed" or "moved"; it may be both of the last two
    explanation: Message | None = None
    is_amended: bool = False  # and not edited by the site without a note
    old_number: str | None = None  # where the older version printed another
    heading_edits: list[Edit] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    # For a moved section: the one that stood before it in each version, or None at the start.
    stood_after: Section | None = None
    stands_after: Section | None = None


def compared_sections(diff: Diff, old: Act, new: Act) -> list[ComparedSection]:
    """In the order of the newer version. The removed ones come last."""
    old_sections = {section.key: section for section in old.sections}
    new_sections = {section.key: section for section in new.sections}
    # A removed and an added section may share a key, so only their order in the diff tells which.
    kinds = ["added"] * len(diff.added) + ["removed"] * len(diff.removed)
    kinds += ["changed"] * len(diff.changed)
    present: dict[str, ComparedSection] = {}
    removed = []
    for what, change in zip(kinds, diff.sections, strict=True):
        was = None if what == "added" else old_sections[change.old_key or change.key]
        now = None if what == "removed" else new_sections[change.key]
        compared = ComparedSection(
            section=now or old_sections[change.key],
            what=[what],
            explanation=change.explanation,
            is_amended=change.cause == "amendment",
            old_number=was.number if was and now and was.number != now.number else None,
            heading_edits=change.heading_edits,
            blocks=_blocks(was, now),
        )
        if now:
            present[change.key] = compared
        else:
            removed.append(compared)
    for key in diff.moved:
        compared = present.setdefault(key, ComparedSection(new_sections[key], what=[]))
        compared.what.append("moved")
        if key in old_sections:
            compared.stood_after = _section_before(old, key)
            compared.stands_after = _section_before(new, key)
    return [present[key] for key in new_sections if key in present] + removed


def _section_before(act: Act, key: str) -> Section | None:
    place = [section.key for section in act.sections].index(key)
    return act.sections[place - 1] if place else None


def _blocks(was: Section | None, now: Section | None) -> list[Block]:
    """Runs of compared words, and the tables between them."""
    old_words, old_tables = _take_out_tables(was)
    new_words, new_tables = _take_out_tables(now)
    blocks: list[Block] = []
    words: list[Edit] = []
    for op, text in word_diff(old_words, new_words):
        for piece in re.split(f"({_TABLE})", text):
            if piece != _TABLE:
                words.append(Edit(op, piece))
                continue
            blocks.append(words)
            words = []
            old_table = None if op == "added" else old_tables.pop(0)
            new_table = None if op == "removed" else new_tables.pop(0)
            blocks += _compared_tables(old_table, new_table)
    return [*blocks, words]


def _take_out_tables(section: Section | None) -> tuple[str, list[Table]]:
    """The text with a sign in the place of each table, and the tables."""
    if section is None:
        return "", []
    text = section.text.replace(_TABLE, "\ufffd")
    pieces, tables, end = [], [], 0
    for table in section.tables:
        if table.offset >= end:  # a table inside another is part of that one's cell
            pieces.append(text[end : table.offset])
            tables.append(table)
            end = table.end
    return _TABLE.join([*pieces, text[end:]]), tables


def _compared_tables(old: Table | None, new: Table | None) -> list[ComparedTable]:
    """One table compared cell by cell; or, if its shape has changed, the old one and the new."""
    if old and new and _shape(old) == _shape(new):
        return [_cell_by_cell(old, new)]
    tables = []
    if old:
        tables.append(_marked_where_it_differs(old, new, "removed"))
    if new:
        tables.append(_marked_where_it_differs(new, old, "added"))
    return tables


def _shape(table: Table) -> list[list[tuple[int, int]]]:
    return [[(cell.rowspan, cell.colspan) for cell in row] for row in table.rows]


def _cell_by_cell(old: Table, new: Table) -> ComparedTable:
    rows = [
        [
            ComparedCell(now, word_diff(was.text, now.text))
            for was, now in zip(old_row, new_row, strict=True)
        ]
        for old_row, new_row in zip(old.rows, new.rows, strict=True)
    ]
    is_same = all(edit.op == "same" for row in rows for cell in row for edit in cell.edits)
    return ComparedTable("same" if is_same else "changed", rows)


def _marked_where_it_differs(
    table: Table, other: Table | None, what: Literal["removed", "added"]
) -> ComparedTable:
    """The rows that the other table lacks are marked."""
    shared = {_row_words(row) for row in other.rows} if other else set()
    rows = []
    for row in table.rows:
        op: Operation = "same" if _row_words(row) in shared else what
        rows.append([ComparedCell(cell, [Edit(op, cell.text)]) for cell in row])
    return ComparedTable(what, rows)


def _row_words(row: list[Cell]) -> tuple[str, ...]:
    return tuple(squeeze(cell.text) for cell in row)


class VersionPages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def compared(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        act_id, asked = law.act.act_id, request.query_params
        diff = self._corpus.diff(act_id, asked.get("old"), asked.get("new"))
        old = self._corpus.version(act_id, diff.old.version)
        new = self._corpus.version(act_id, diff.new.version)
        sections = compared_sections(diff, old, new)
        return self._pages.render(request, "reader/versions", law=law, diff=diff, sections=sections)
