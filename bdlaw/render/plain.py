"""Plain text, for a terminal or an assistant: wrapped, and with markers as raised digits."""

import textwrap
from dataclasses import replace

from bdlaw.model.act import Scope
from bdlaw.model.answers.effect import State
from bdlaw.model.passage import Passage
from bdlaw.render.marked import Marked, Paragraph, Run, no_links

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SCOPES: dict[Scope | None, str] = {
    "named_sections": "for the sections that it names",
    "act": "for the whole act",
    "subsection": "for that sub-section",
    "amended_act": "for the act that it amends",
    None: "scope not stated",
}


def raised(note: int) -> str:
    return str(note).translate(_RAISED)


def _line(runs: list[Run]) -> str:
    return "".join(run.text if run.note is None else raised(run.note) for run in runs)


def wrapped(text: str, width: int | None, indent: str = "") -> str:
    if not width:
        return indent + text
    return textwrap.fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def passage(text: Passage, width: int | None, start: int = 0, end: int | None = None) -> str:
    """The part from `start` to `end`. Without a width, a paragraph stays on one line."""
    tables = [table for table in text.tables if table.offset >= start]
    anchors = [anchor for anchor in text.anchors if anchor.offset >= start]
    marked = Marked(replace(text, tables=tables, anchors=anchors), no_links)
    return "\n".join(_lines(marked, width, start, end))


def _lines(marked: Marked, width: int | None, start: int, end: int | None) -> list[str]:
    lines = []
    for block in marked.blocks(start, end):
        if isinstance(block, Paragraph):
            lines.append(wrapped(_line(marked.runs(*block)), width, "    " * marked.depth(block)))
            continue
        for row in block.rows:
            cells = (" ".join(map(str.strip, _lines(marked, None, c.offset, c.end))) for c in row)
            lines.append(wrapped(" | ".join(cells), width, "  "))
    return lines


def scope_in_words(scope: Scope | None) -> str:
    """How far a definition reaches."""
    return _SCOPES.get(scope, f"for that {scope}")


def state_mark(state: State | None, is_outstanding: bool) -> str:
    """For the end of a line about an effect. One that is applied needs no mark."""
    if state in (None, "applied"):
        return ""
    return f" [outstanding: {state}]" if is_outstanding else f" [{state}]"


def with_unofficial_title(title: str, unofficial: str | None) -> str:
    return f"{title} (unofficially: {unofficial})" if unofficial else title
