"""Text nodes to a Passage. Only white space is changed, and the tree is only read."""

import re
from collections.abc import Iterable
from functools import lru_cache

from selectolax.lexbor import LexborNode

from bdlaw.model import limits, urls
from bdlaw.model.act import Label
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.passage import Anchor, Cell, Link, Passage, Reference, Span, Table
from bdlaw.parsing.markup.guard import too_deep
from bdlaw.parsing.markup.page import linked_url
from bdlaw.text.folding import one_line, squeeze

_BLOCKS = {"div", "p", "br", "hr", "li", "ol", "ul", "dl", "dt", "dd", "center", "pre"}
_BLOCKS |= {"blockquote", "section", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_PART_OF_ACT = re.compile(r"/(?:part|chapter)-\d+\.html")
_DIGITS = re.compile(r"\d{1,6}")


def read_passage(nodes: Iterable[LexborNode]) -> Passage:
    reader = _Reader()
    reader.read(nodes, 0)
    return reader.passage()


def read_label(nodes: list[LexborNode]) -> Label:
    """A heading, on one line."""
    passage = read_passage(nodes)
    return Label(one_line(passage.text), passage.anchors)


def marker_number(digits: str) -> int:
    """The number in a marker; 0 where it has none."""
    found = _DIGITS.search(digits)
    return int(found[0]) if found else 0


@lru_cache(maxsize=4096)
def _target(href: str) -> tuple[int | None, str]:
    """The act that a link names, or else its URL if it leads anywhere."""
    if not href or href.startswith("#") or _PART_OF_ACT.search(href):
        return None, ""
    url = linked_url(href)
    return (urls.act_named_by(url), url) if urls.origin_of(url) else (None, "")


class _Reader:
    """Collects words. What goes between two words is decided when the second arrives."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.gap = ""  # "", " ", "\n", or "\t" between cells
        self.gap_is_fixed = False  # a cell has begun: its first paragraph starts no new line
        self.marks = Passage(
            text="", anchors=[], bold=[], tables=[], links=[], images=[], references=[]
        )
        self.rows: list[list[Cell]] = []
        self.empty_marker_at = -1

    def passage(self) -> Passage:
        for anchor in self.marks.anchors:
            anchor.offset = min(anchor.offset, self.length)
        self.marks.text = "".join(self.pieces)
        return self.marks

    def read(self, nodes: Iterable[LexborNode], depth: int) -> None:
        if depth > limits.NESTING:
            raise too_deep()
        for node in nodes:
            if node.is_text_node:
                self._text(node.text_content or "")
            elif node.tag in _BLOCKS:
                self._break_line()
                self.read(node.iter(True), depth + 1)
                self._break_line()
            elif node.tag != "span":
                self._element(node, node.tag, depth + 1)
            elif (classes := node.attributes.get("class")) and "footnote" in classes.split():
                self._marker(node)
            else:
                self.read(node.iter(True), depth + 1)

    def _break_line(self) -> None:
        if not self.gap_is_fixed:
            self.gap = "\n"

    def _text(self, raw: str) -> None:
        if not (words := raw.strip()):
            if raw and not self.gap:
                self.gap = " "
            return
        gap = self.gap
        if not self.length:
            gap = ""
        elif not gap and raw[0] != words[0]:
            gap = " "
        self.gap = " " if raw[-1] != words[-1] else ""
        self.gap_is_fixed = False
        words = words.replace("\t", " ")
        if not words.isprintable():  # of white space, only " " is printable
            words = one_line(words)
        while "  " in words:
            words = words.replace("  ", " ")
        piece = gap + words
        self.pieces.append(piece)
        self.length += len(piece)

    def _span_of(self, node: LexborNode, depth: int) -> tuple[int, int]:
        """Read a node's children, and return the offset and length of their text."""
        first, offset = len(self.pieces), self.length
        self.read(node.iter(True), depth)
        if first < len(self.pieces) and self.pieces[first][0].isspace():
            offset += 1
        return offset, self.length - offset

    def _element(self, node: LexborNode, tag: str | None, depth: int) -> None:
        if tag == "a":
            self._link(node, depth)
        elif tag in ("b", "strong"):
            offset, length = self._span_of(node, depth)
            while self.marks.bold and self.marks.bold[-1].offset >= offset:
                self.marks.bold.pop()
            if length:
                self.marks.bold.append(Span(offset=offset, length=length))
        elif tag == "table":
            self._table(node, depth)
        elif tag == "tr":
            self.rows.append([])
            self.gap, self.gap_is_fixed = "\n", True
            self.read(node.iter(True), depth)
        elif tag in ("td", "th"):
            self._cell(node, depth)
        elif tag == "img":
            source = (node.attrs.get("src") or "")[:300]
            self.marks.images.append(Link(offset=self.length, length=0, url=source))
        elif tag != "-comment":
            self.read(node.iter(True), depth)

    def _marker(self, node: LexborNode) -> None:
        digits = node.text()
        offset = self.length + (1 if self.gap and self.length else 0)
        self.marks.anchors.append(Anchor(marker_number(digits), offset))
        self.empty_marker_at = -1 if digits.strip() else self.length

    def _link(self, node: LexborNode, depth: int) -> None:
        # A marker inside a link: the parser moves its digits into a link of their own (act 90).
        if self.empty_marker_at == self.length and (digits := node.text().strip()).isdecimal():
            self.marks.anchors[-1].note = marker_number(digits)
            self.empty_marker_at = -1
            return
        offset, length = self._span_of(node, depth)
        act_id, url = _target(node.attrs.get("href") or "")
        if act_id:
            self.marks.references.append(Reference(offset, length, act_id, None, "link"))
        elif url and length:
            self.marks.links.append(Link(offset=offset, length=length, url=url))

    def _table(self, node: LexborNode, depth: int) -> None:
        outer_rows, self.rows = self.rows, []
        self.gap = "\n"
        position, first = len(self.marks.tables), len(self.pieces)
        self.read(node.iter(True), depth)
        rows = [row for row in self.rows if row]
        if sum(cell.rowspan * cell.colspan for row in rows for cell in row) > limits.TABLE_CELLS:
            raise Fault(Reason.CONTENT_OVER_LIMIT, f"a table has over {limits.TABLE_CELLS} cells")
        if filled := [cell for row in rows for cell in row if cell.length]:
            # A caption is a paragraph beside the table. Text between cells leaves it plain text.
            text = "".join(self.pieces[first:])
            start, end = filled[0].offset, filled[-1].end
            table_start = self.length - len(text)
            first_to_last_cell = text[start - table_start : end - table_start]
            if squeeze(first_to_last_cell) == squeeze("".join(cell.text for cell in filled)):
                table = Table(offset=start, length=end - start, rows=rows)
                self.marks.tables.insert(position, table)  # before those that are nested in it
        self.rows, self.gap, self.gap_is_fixed = outer_rows, "\n", False

    def _cell(self, node: LexborNode, depth: int) -> None:
        if not self.gap_is_fixed:
            self.gap, self.gap_is_fixed = "\t", True
        first = len(self.pieces)
        offset, length = self._span_of(node, depth)
        text = "".join(self.pieces[first:]).lstrip()
        rowspan, colspan = _span(node, "rowspan"), _span(node, "colspan")
        if self.rows:
            self.rows[-1].append(
                Cell(offset=offset, length=length, text=text, rowspan=rowspan, colspan=colspan)
            )


def _span(cell: LexborNode, name: str) -> int:
    typed = (cell.attrs.get(name) or "").strip()
    if not typed.isdecimal():
        return 1
    if len(typed) > 6 or int(typed) > limits.TABLE_SPAN:
        raise Fault(
            Reason.CONTENT_OVER_LIMIT, f"a table cell has a {name} over {limits.TABLE_SPAN}"
        )
    return max(1, int(typed))
