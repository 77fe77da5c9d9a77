"""Two texts, compared word by word."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from bdlaw.text.folding import squeeze

_LETTER = r"[\w\u0981-\u09e3\u200c\u200d]"  # \w alone lacks Bengali vowel signs and joiners
_WORD = re.compile(
    rf"""
    (?: \( {_LETTER}{{1,5}} \)  # a clause's label stays whole: (b), (৩ক)
      | \[ \*+ \]               # and so does the mark of an omission
      | {_LETTER}+
      | \S
    )
    \s*
    """,
    re.VERBOSE,
)
_LARGEST_COMPARISON = 1_000_000  # pairs of words; past it, a block is shown as replaced whole
_SHORTEST_REWRITE = 200  # characters
_LEAST_LEFT_OUT = 20  # characters; fewer are not worth an ellipsis

Operation = Literal["same", "removed", "added"]


class Edit(NamedTuple):
    op: Operation
    text: str


class _Block(NamedTuple):
    """A stretch of the old text, and what stands in its place in the new."""

    old: str
    new: str

    @property
    def is_same(self) -> bool:
        return squeeze(self.old) == squeeze(self.new)


def word_diff(old: str, new: str) -> list[Edit]:
    """Paragraphs are matched first, and words only inside those that differ."""
    edits: list[Edit] = []
    for paragraphs in _aligned(_paragraphs(old), _paragraphs(new)):
        if paragraphs.is_same:
            _append(edits, "same", paragraphs.new)
            continue
        for words in _aligned_words(paragraphs):
            if words.is_same:
                _append(edits, "same", words.new)
            else:
                _append(edits, "removed", words.old)
                _append(edits, "added", words.new)
    return edits


def _paragraphs(text: str) -> list[str]:
    return f"{text}\n".splitlines(keepends=True)


def _aligned_words(paragraphs: _Block) -> list[_Block]:
    """A rewritten passage stays whole, since the few words that it keeps are kept by chance."""
    blocks = _aligned(_WORD.findall(paragraphs.old), _WORD.findall(paragraphs.new))
    kept = sum(len(block.new) for block in blocks if block.is_same)
    shorter = min(len(paragraphs.old), len(paragraphs.new))
    if shorter >= _SHORTEST_REWRITE and kept < shorter / 2:
        return [paragraphs]
    return blocks


def _aligned(old: list[str], new: list[str]) -> list[_Block]:
    """Runs of pieces that are the same but for white space, and the runs between them."""
    if len(old) * len(new) > _LARGEST_COMPARISON:
        return [_Block("".join(old), "".join(new))]
    matcher = SequenceMatcher(
        a=[squeeze(piece) for piece in old], b=[squeeze(piece) for piece in new], autojunk=False
    )
    return [
        _Block("".join(old[old_start:old_end]), "".join(new[new_start:new_end]))
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes()
    ]


def _append(edits: list[Edit], op: Operation, text: str) -> None:
    """Edits of one kind are joined, and white space alone is no edit."""
    if edits and edits[-1].op == op:
        edits[-1] = Edit(op, edits[-1].text + text)
    elif text.strip():
        edits.append(Edit(op, text))


def abridged(edits: list[Edit], context: int = 80) -> list[Edit]:
    """A long unchanged stretch keeps only about `context` characters beside each change."""
    kept = []
    for place, (op, text) in enumerate(edits):
        if op == "same" and len(text) > 2 * context + _LEAST_LEFT_OUT:
            is_first, is_last = place == 0, place == len(edits) - 1
            head = "" if is_first else text[:context].rpartition(" ")[0]
            tail = "" if is_last else text[-context:].partition(" ")[2]
            text = f"{head} … {tail}"
        kept.append(Edit(op, text))
    return kept
