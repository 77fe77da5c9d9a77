"""Sorts everything in an act's container by the part it plays. No text node is left over."""

from dataclasses import dataclass, field
from functools import lru_cache

from selectolax.lexbor import LexborNode

from bdlaw.model import limits
from bdlaw.model.act import Label
from bdlaw.model.passage import Passage
from bdlaw.parsing.markup.guard import too_deep
from bdlaw.parsing.markup.page import TITLE
from bdlaw.parsing.markup.passage import marker_number, read_label, read_passage

_HEADINGS = ("act-part-no", "act-part-name", "act-chapter-no", "act-chapter-name")
_FRONT = ("h3", "h4", "publish-date", "bt-act-repealed", "act-role-style")
_ROLES = frozenset(
    (
        *_HEADINGS,
        "publish-date",
        "bt-act-repealed",
        "act-role-style",
        "txt-head",
        "txt-details",
        "footnoteList",
        "copy-right",
        "lineremoves",
    )
)


@dataclass
class Row:
    """One `.txt-details`, with its margin and the headings that stand above it."""

    headings: list[tuple[str, Label]]  # each under its class name, or "cross_heading"
    margin: Label
    body: Passage


@dataclass
class Layout:
    title: Label | None = None
    number_line: Label | None = None
    date: Label | None = None
    repeal_notice: Passage | None = None
    long_title: Passage | None = None
    preamble: Passage | None = None
    rows: list[Row] = field(default_factory=list)
    notes: list[tuple[int, Passage]] = field(default_factory=list)
    other_text: list[Passage] = field(default_factory=list)


def read_layout(container: LexborNode) -> Layout:
    sorter = _Sorter()
    sorter.sort(container, 0)
    return sorter.finish()


class _Sorter:
    def __init__(self) -> None:
        self.layout = Layout()
        self.front: dict[str, LexborNode] = {}
        self.preamble: list[LexborNode] = []
        self.above: list[tuple[str, LexborNode]] = []  # what the next `.txt-details` will own
        self.loose: list[LexborNode] = []
        self.past_preamble = False
        self.row_is_open = False

    def finish(self) -> Layout:
        layout = self.layout
        self.loose += [node for _, node in self.above]
        self._keep_loose()
        layout.title = self._front_label("h3")
        layout.number_line = self._front_label("h4")
        layout.date = self._front_label("publish-date")
        layout.repeal_notice = self._front_passage("bt-act-repealed")
        layout.long_title = self._front_passage("act-role-style")
        layout.preamble = _if_marked(read_passage(self.preamble))
        return layout

    def _front_label(self, role: str) -> Label | None:
        return read_label([self.front[role]]) if role in self.front else None

    def _front_passage(self, role: str) -> Passage | None:
        return _if_marked(read_passage([self.front[role]])) if role in self.front else None

    def sort(self, parent: LexborNode, depth: int) -> None:
        if depth > limits.NESTING:
            raise too_deep()
        # In the preamble, the space between two elements is part of the text.
        for node in parent.iter(include_text=True, skip_empty=self.row_is_open):
            if not node.is_element_node:
                if node.is_text_node and (
                    self.loose or not self.past_preamble or not node.is_empty_text_node
                ):
                    self._unnamed(node)
            elif role := self._role(node):
                self._named(role, node, depth)
            elif node.first_child is not None and _holds_a_role(node):
                self.sort(node, depth + 1)
            elif node.tag not in ("img", "button") or node.text().strip():
                self._unnamed(node)

    def _role(self, node: LexborNode) -> str | None:
        role = _role_of(node.attrs.get("class"))
        if len(self.front) < 2 and not self.past_preamble and node.tag in ("h3", "h4"):
            role = node.tag
        return None if role in self.front else role

    def _named(self, role: str, node: LexborNode, depth: int) -> None:
        if role in _FRONT:
            self.loose += self.preamble
            self.preamble = []
            self.front[role] = node
            self._keep_loose()
            return
        self.past_preamble = True
        if self.loose:
            self._keep_loose()
        if role == "lineremoves":
            self.row_is_open = True
            self.sort(node, depth + 1)
            self.row_is_open = False
        elif role == "txt-details":
            self._row(node)
        elif role == "footnoteList":
            self._note(node)
        elif role != "copy-right":
            self.above.append((role, node))

    def _unnamed(self, node: LexborNode) -> None:
        if not self.past_preamble:
            self.preamble.append(node)
        elif not self.row_is_open:
            self.loose.append(node)
        elif node.text().strip():
            # A cross-heading that holds a paragraph of its own is parsed out of its class (act 11).
            self.above.append(("cross_heading", node))

    def _keep_loose(self) -> None:
        if any(node.text().strip() for node in self.loose):
            self.layout.other_text.append(read_passage(self.loose))
        self.loose = []

    def _row(self, body: LexborNode) -> None:
        margins, headings = [], []
        for role, node in self.above:
            if role == "txt-head":
                margins.append(node)
            else:
                headings.append((role, read_label([node])))
        self.layout.rows.append(Row(headings, read_label(margins), read_passage(body.iter(True))))
        self.above, self.row_is_open = [], False

    def _note(self, item: LexborNode) -> None:
        digits, words = "", []
        for node in item.iter(include_text=True):
            if node.tag == "h6":
                digits += node.text()
            else:
                words.append(node)
        self.layout.notes.append((marker_number(digits), read_passage(words)))


@lru_cache(maxsize=1024)
def _role_of(classes: str | None) -> str | None:
    return next((name for name in (classes or "").split() if name in _ROLES), None)


def _holds_a_role(node: LexborNode) -> bool:
    """It stops at the first, where a selector would search all of a long act's rows."""
    for inner in node.traverse():
        if not inner.is_element_node:
            continue
        if _role_of(inner.attributes.get("class")) or (inner.tag == "h3" and node.css_first(TITLE)):
            return True
    return False


def _if_marked(passage: Passage) -> Passage | None:
    return passage if passage.text or passage.anchors else None
