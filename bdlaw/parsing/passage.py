"""Text nodes to a Passage. Only white space is changed, and the tree is only read."""

import re
from collections.abc import Iterable
from functools import lru_cache

from selectolax.lexbor import LexborNode

from bdlaw.model import limits, urls
from bdlaw.model.act import Anchor, Cell, Label, Link, Passage, Reference, Span, Table
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.text import squeeze
from bdlaw.parsing.nesting import too_deep
from bdlaw.parsing.page import linked_url

_BLOCKS = frozenset(
    {"div", "p", "br", "hr", "li", "ol", "ul", "dl", "dt", "dd", "center", "blockquote", "pre"}
    | {"section", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_PART_OF_ACT = re.compile(r"/(?:part|chapter)-\d+\.html")
_DIGITS = re.compile(r"\d{1,6}")


def has_class(node: LexborNode, name: str) -> bool:
    classes = node.attrs.get("class")
    return classes is not None and name in classes and name in classes.split()


def read_passage(nodes: Iterable[LexborNode]) -> Passage:
    reader = _Reader()
    for node in nodes:
        reader.read(node, 0, alone=True)
    return reader.passage()


def read_label(nodes: Iterable[LexborNode]) -> Label:
    """A heading, on one line."""
    reader = _Reader()
    for node in nodes:
        reader.read(node, 0, alone=True)
    text = "".join(reader.pieces).replace("\n", " ").replace("\t", " ")
    return Label(text=text, anchors=reader.placed_anchors())


def marker_number(digits: str) -> int:
    """The number in a marker; 0 where it has none."""
    found = _DIGITS.search(digits)
    return int(found[0]) if found else 0


@lru_cache(maxsize=4096)
def _target(href: str) -> tuple[int | None, str]:
    """The act that a link names, or else its URL if it leads anywhere."""
    url = linked_url(href)
    if not href or href.startswith("#") or _PART_OF_ACT.search(href) or not urls.origin_of(url):
        return None, ""
    return urls.act_named_by(url), url


class _Reader:
    """Collects words. What goes between two words is decided when the second arrives."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.gap = ""  # "", " ", "\n", or "\t" between cells
        self.gap_is_fixed = False  # a cell has begun: its first paragraph starts no new line
        self.word_offsets: list[int] = []
        self.anchors: list[Anchor] = []
        self.bold: list[Span] = []
        self.tables: list[Table] = []
        self.links: list[Link] = []
        self.images: list[Link] = []
        self.references: list[Reference] = []
        self.rows: list[list[Cell]] = []
        self.marker_lacks_digits = False

    def passage(self) -> Passage:
        return Passage(
            text="".join(self.pieces),
            anchors=self.placed_anchors(),
            bold=self.bold,
            tables=self.tables,
            links=self.links,
            images=self.images,
            references=self.references,
        )

    def placed_anchors(self) -> list[Anchor]:
        for anchor in self.anchors:
            anchor.offset = min(anchor.offset, self.length)
        return self.anchors

    def read(self, node: LexborNode | None, depth: int, alone: bool = False) -> None:
        """Read a node and, unless `alone`, its later siblings. This is the parser's hot loop."""
        if depth > limits.NESTING:
            raise too_deep()
        while node is not None:
            tag = node.tag
            if tag == "-text":
                raw = node.text_content or ""
                if words := raw.split():
                    self._add(" ".join(words), raw)
                elif raw and not self.gap:
                    self.gap = " "
            elif tag in _BLOCKS:
                if not self.gap_is_fixed:
                    self.gap = "\n"
                self.read(node.first_child, depth + 1)
                if not self.gap_is_fixed:
                    self.gap = "\n"
            elif tag == "span" and not has_class(node, "footnote"):
                self.read(node.first_child, depth + 1)
            else:
                self._element(node, tag, depth + 1)
            node = None if alone else node.next

    def _add(self, words: str, raw: str) -> None:
        gap = (self.gap or (" " if raw[0] != words[0] else "")) if self.length else ""
        self.pieces.append(gap + words)
        self.word_offsets.append(self.length + len(gap))
        self.length += len(gap) + len(words)
        self.gap = " " if raw[-1] != words[-1] else ""
        self.gap_is_fixed = self.marker_lacks_digits = False

    def _span_of(self, node: LexborNode, depth: int) -> tuple[int, int]:
        """Read a node's children, and return the offset and length of their text."""
        first = len(self.word_offsets)
        self.read(node.first_child, depth)
        offset = self.word_offsets[first] if first < len(self.word_offsets) else self.length
        return offset, self.length - offset

    def _element(self, node: LexborNode, tag: str | None, depth: int) -> None:
        if tag == "span":
            self._marker(node)
        elif tag == "a":
            self._link(node, depth)
        elif tag in ("b", "strong"):
            offset, length = self._span_of(node, depth)
            while self.bold and self.bold[-1].offset >= offset:
                self.bold.pop()
            if length:
                self.bold.append(Span(offset=offset, length=length))
        elif tag == "table":
            self._table(node, depth)
        elif tag == "tr":
            self.rows.append([])
            self.gap, self.gap_is_fixed = "\n", True
            self.read(node.first_child, depth)
        elif tag in ("td", "th"):
            self._cell(node, depth)
        elif tag == "img":
            source = (node.attrs.get("src") or "")[:300]
            self.images.append(Link(offset=self.length, length=0, url=source))
        elif tag != "-comment":
            self.read(node.first_child, depth)

    def _marker(self, node: LexborNode) -> None:
        digits = node.text()
        offset = self.length + (1 if self.gap and self.length else 0)
        self.anchors.append(Anchor(note=marker_number(digits), offset=offset))
        self.marker_lacks_digits = not digits.strip()

    def _link(self, node: LexborNode, depth: int) -> None:
        # A marker inside a link: the parser moves its digits out, into a link of their own (act 90).
        if self.marker_lacks_digits and (digits := node.text().strip()).isdecimal():
            self.anchors[-1].note = marker_number(digits)
            self.marker_lacks_digits = False
            return
        offset, length = self._span_of(node, depth)
        act_id, url = _target(node.attrs.get("href") or "")
        if act_id:
            self.references.append(
                Reference(act_id=act_id, section=None, offset=offset, length=length, via="link")
            )
        elif url and length:
            self.links.append(Link(offset=offset, length=length, url=url))

    def _table(self, node: LexborNode, depth: int) -> None:
        outer_rows, self.rows = self.rows, []
        self.gap = "\n"
        position, first = len(self.tables), len(self.pieces)
        self.read(node.first_child, depth)
        rows = [row for row in self.rows if row]
        if sum(cell.rowspan * cell.colspan for row in rows for cell in row) > limits.TABLE_CELLS:
            raise Fault(Reason.CONTENT_OVER_LIMIT, f"a table has over {limits.TABLE_CELLS} cells")
        if filled := [cell for row in rows for cell in row if cell.length]:
            # A caption is a paragraph beside the table. Text between cells leaves it plain text.
            text = "".join(self.pieces[first:])
            offset, end, shift = filled[0].offset, filled[-1].end, self.length - len(text)
            if squeeze(text[offset - shift : end - shift]) == squeeze(
                "".join(c.text for c in filled)
            ):
                self.tables.insert(position, Table(offset=offset, length=end - offset, rows=rows))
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
