"""A passage cut into paragraphs, tables and runs of like text. Every format starts from this."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bdlaw.model.act import Clause, Label, Section
from bdlaw.model.passage import Anchor, Cell, Passage, Reference, Span, Table

Href = Callable[[Reference], str | None]
DEEPEST = 5


class Run(NamedTuple):
    """Some text; or, with `note`, a footnote's marker."""

    text: str
    bold: bool = False
    href: str | None = None
    note: int | None = None


class Paragraph(NamedTuple):
    start: int
    end: int


def no_links(reference: Reference) -> None:
    """The `Href` of a format without links."""


def label_runs(label: Label) -> list[Run]:
    passage = Passage(
        text=label.text,
        anchors=label.anchors,
        bold=[],
        tables=[],
        links=[],
        images=[],
        references=[],
    )
    return Marked(passage, no_links).runs(0, len(label.text))


def grid(table: Table) -> list[list[Cell | None]]:
    """The table with its spans laid out: None where a cell from the left or above reaches."""
    rows: list[list[Cell | None]] = []
    covered_until: dict[int, int] = {}
    for number, cells in enumerate(table.rows):
        row: list[Cell | None] = []
        for cell in cells:
            while covered_until.get(len(row), 0) > number:
                row.append(None)
            for column in range(len(row), len(row) + cell.colspan):
                covered_until[column] = number + cell.rowspan
            row += [cell, *[None] * (cell.colspan - 1)]
        rows.append(row)
    return rows


class Marked:
    """Read it once, from front to back: each marker and each table is handed out only once."""

    def __init__(self, passage: Passage, href: Href, bold_labels: bool = False) -> None:
        self.text = passage.text
        self._anchors: deque[Anchor] = deque(passage.anchors)
        self._tables = deque(passage.tables)
        bold = _joined(passage.bold, passage.text)
        self._indents: list[tuple[int, int]] = []  # from this offset on, this depth
        self._labels: list[int] = []
        if isinstance(passage, Section):
            self._indent(passage.clauses, 0)
            self._labels = [clause.offset for clause in passage.all_clauses()]
            if bold_labels:
                bold += [Span(offset=c.offset, length=len(c.label)) for c in passage.all_clauses()]
                if passage.number_span:
                    bold.append(passage.number_span)
        self._quotations = passage.quotations if isinstance(passage, Section) else []
        linked = [(r, href(r)) for r in passage.references if r.via != "range"]
        self._links = _apart([*linked, *((link, link.url) for link in passage.links)])
        self._bold = _apart([(span, "bold") for span in bold])
        edges = {edge for start, end, _ in (*self._links, *self._bold) for edge in (start, end)}
        self._cuts = sorted(edges.union(anchor.offset for anchor in passage.anchors))

    def _indent(self, clauses: list[Clause], outer: int) -> None:
        for clause in clauses:
            depth = outer if clause.kind == "subsection" else outer + 1
            self._indents.append((clause.offset, depth))
            self._indent(clause.children, depth)
            self._indents.append((clause.end, outer))

    def depth(self, paragraph: Paragraph) -> int:
        """How far the paragraph is indented: by its first label, or by the clause around it."""
        if paragraph.start == 0:
            return 0
        at = bisect_left(self._labels, paragraph.start)
        labelled = at < len(self._labels) and self._labels[at] < paragraph.end
        offset = self._labels[at] if labelled else paragraph.start
        step = bisect_right(self._indents, offset, key=lambda indent: indent[0])
        quote = bisect_right(self._quotations, offset, key=lambda span: span.offset)
        depth = self._indents[step - 1][1] if step else 0
        if quote > 0 and offset < self._quotations[quote - 1].end:
            depth += 1
        return min(DEEPEST, depth)

    def blocks(self, start: int = 0, end: int | None = None) -> Iterator[Paragraph | Table]:
        """A table's cells must be read before the next block is taken."""
        end = len(self.text) if end is None else end
        if start >= end and self._anchors and self._anchors[0].offset <= end:
            yield Paragraph(end, end)
        while start < end:
            if self.text[start].isspace():
                start += 1
            elif self._tables and self._tables[0].offset <= start:
                table = self._tables.popleft()
                yield table
                start = table.end
            else:
                stop = self.text.find("\n", start, end)
                if stop < 0:
                    stop = end
                if self._tables:
                    stop = min(stop, self._tables[0].offset)
                yield Paragraph(start, stop)
                start = stop

    def runs(self, start: int, end: int) -> list[Run]:
        cuts = self._cuts[bisect_right(self._cuts, start) : bisect_left(self._cuts, end)]
        runs = []
        for left, right in zip([start, *cuts], [*cuts, end], strict=True):
            runs += self._markers(left)
            if left < right:
                bold, href = _at(self._bold, left), _at(self._links, left)
                runs.append(Run(self.text[left:right].replace("\t", " "), bool(bold), href))
        # After a space, a marker belongs to what follows.
        return runs if start < end and self.text[end - 1].isspace() else runs + self._markers(end)

    def _markers(self, offset: int) -> list[Run]:
        markers = []
        while self._anchors and self._anchors[0].offset <= offset:
            note = self._anchors.popleft().note
            markers.append(Run(str(note), note=note))
        return markers


def _joined(spans: list[Span], text: str) -> list[Span]:
    """The site often sets each word of a bold phrase apart."""
    joined: list[Span] = []
    for span in spans:
        near = joined and span.offset - joined[-1].end <= 1
        if near and text[joined[-1].end : span.offset] in ("", " "):
            joined[-1] = Span(joined[-1].offset, span.end - joined[-1].offset)
        else:
            joined.append(span)
    return joined


def _apart(spans: list[tuple[Span, str | None]]) -> list[tuple[int, int, str]]:
    """In order, each cut back to start where the one before it ends."""
    kept: list[tuple[int, int, str]] = []
    for span, value in sorted(spans, key=lambda pair: pair[0].offset):
        start = max(span.offset, kept[-1][1] if kept else 0)
        if value and start < span.end:
            kept.append((start, span.end, value))
    return kept


def _at(spans: list[tuple[int, int, str]], offset: int) -> str | None:
    at = bisect_right(spans, offset, key=lambda span: span[0])
    return spans[at - 1][2] if at and offset < spans[at - 1][1] else None
