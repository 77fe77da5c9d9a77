"""Two texts, word by word."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from bdlaw.model.text import squeeze

_WORD = re.compile(r"[\w\u0981-\u09e3\u200c\u200d]+\s*|\S\s*")
_LARGEST_COMPARISON = 1_000_000  # past it, a block is shown as replaced whole


class Edit(NamedTuple):
    op: Literal["same", "removed", "added"]
    text: str


def word_diff(old: str, new: str) -> list[Edit]:
    """Paragraphs are matched first, and words only inside those that differ."""
    edits: list[Edit] = []
    for same, before, after in _opcodes(f"{old}\n".splitlines(True), f"{new}\n".splitlines(True)):
        parts = (
            [(True, before, after)]
            if same
            else _opcodes(_WORD.findall(before), _WORD.findall(after))
        )
        for equal, removed, added in parts:
            found = (
                [Edit("same", added)] if equal else [Edit("removed", removed), Edit("added", added)]
            )
            for edit in found:
                if edits and edits[-1].op == edit.op:
                    edits[-1] = Edit(edit.op, edits[-1].text + edit.text)
                elif edit.text.strip():
                    edits.append(edit)
    return edits


def _opcodes(old: list[str], new: list[str]) -> list[tuple[bool, str, str]]:
    if len(old) * len(new) > _LARGEST_COMPARISON:
        blocks = [(0, len(old), 0, len(new))]
    else:
        matcher = SequenceMatcher(None, [*map(squeeze, old)], [*map(squeeze, new)], autojunk=False)
        blocks = [opcode[1:] for opcode in matcher.get_opcodes()]
    pairs = (("".join(old[a:b]), "".join(new[c:d])) for a, b, c, d in blocks)
    return [(squeeze(before) == squeeze(after), before, after) for before, after in pairs]


def abridged(edits: list[Edit], context: int = 80) -> list[Edit]:
    """With long unchanged stretches cut down to their ends."""
    kept = []
    for at, (op, text) in enumerate(edits):
        if op == "same" and len(text) > 2 * context + 20:
            head = text[:context].rpartition(" ")[0] if at else ""
            tail = text[-context:].partition(" ")[2] if at + 1 < len(edits) else ""
            text = f"{head} … {tail}"
        kept.append(Edit(op, text))
    return kept
