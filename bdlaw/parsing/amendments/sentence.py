"""One sentence of an amending provision: its verb, and the old and new words that it quotes."""

import re
from typing import NamedTuple

from bdlaw.model.amendment import Action
from bdlaw.parsing.amendments.quoted_words import WORDS, Masked
from bdlaw.text.numbers import members, section_key

_QUOTED = re.compile(f"{WORDS}+")
_INSTEAD = re.compile(r"পরিব\S{0,3}র্তে|স্থলে")  # instead of
_NEXT_TO = re.compile(r"(?<=[র,] )(?:পরে?|পূর্বে|শেষে)(?=[ ,])")  # after, before, at the end of
_FOLLOWING = re.compile(r"the following|নিম্ন|ন[ূু]তন|নতুন")  # or "new"
_FOR = re.compile(r"\bfor\b")
_AFTER = re.compile(r"\b(?:after|before)\b")
_NUMBERED_PARAGRAPH = re.compile(
    r"""
    ^[\[“”"‘’'` ]{0,4}                          # brackets and quotation marks before it
    (\d{1,3}(?:-?[A-Z]{1,5}|[ক-হ]{1,4})?)       # 5, 5A, 265-I, ৫ক
    [ ]?[.।৷|](?!\d)                            # its stop, which is no decimal point
    """,
    re.X | re.M,
)
_OPENING_MARKS = "“”\"‘’'` "
# With the amending act's own stop and "and".
_CLOSING_MARKS = re.compile(r"[”\"’“']+[\s.;,।৷|I]{0,4}(?:এবং|and|ও)?\Z")


class WordPair(NamedTuple):
    old: str | None
    new: str | None


def new_provision_at(outside: str, start: int, end: int, in_english: bool) -> int:
    """In "after section 5, the following section 5A", where the words about what is new begin."""
    turn = _FOLLOWING.search(outside, start, end)
    if not in_english:
        turn = _last(_INSTEAD, outside, start, end) or _last(_NEXT_TO, outside, start, end) or turn
    return turn.start() if turn else end


def changed_pairs(
    masked: Masked, action: Action, start: int, end: int, in_english: bool
) -> list[WordPair]:
    """The old and the new words, where the sentence itself quotes any."""
    outside = masked.outside
    at = [found.start() for found in _QUOTED.finditer(outside, start, end)]
    if not at or action == "renumbered":
        return []
    words = [masked.quoted.get(offset) or None for offset in at]
    if in_english:
        return _english_pairs(action, outside, start, at, words)
    instead, beside = _last(_INSTEAD, outside, start, end), _last(_NEXT_TO, outside, start, end)
    if instead and action != "omitted":
        if len(_INSTEAD.findall(outside, start, end)) * 2 == len(words) > 2 and not beside:
            return [WordPair(*pair) for pair in zip(words[::2], words[1::2], strict=True)]
        floor = beside.start() if beside and beside.start() < instead.start() else start
        old = [w for o, w in zip(at, words, strict=True) if floor <= o < instead.start()]
        new = [w for o, w in zip(at, words, strict=True) if o > instead.start()]
        return _paired(old, new)
    own = [w for o, w in zip(at, words, strict=True) if not beside or o > beside.start()]
    if action == "omitted":
        return [WordPair(old, None) for old in own or [None]]
    return [WordPair(None, own[0] if len(own) == 1 else None)]


def _english_pairs(
    action: Action, outside: str, start: int, at: list[int], words: list[str | None]
) -> list[WordPair]:
    """`for the words “A” the words “B” and for the words “C” the words “D”`."""
    pairs: list[tuple[list[str | None], list[str | None]]] = []
    done = start
    for offset, quoted in zip(at, words, strict=True):
        lead = outside[done:offset].rpartition(WORDS)[2]
        done = offset
        if action == "omitted":
            if not _AFTER.search(lead):
                pairs.append(([quoted], []))
        elif action != "substituted":
            if not _AFTER.search(lead) or re.search(r"\bthe\b.*\bthe\b", lead[-60:]):
                pairs.append(([], [quoted]))
        elif _FOR.search(lead):
            pairs.append(([quoted], []))
        elif pairs:
            old, new = pairs[-1]
            goes_on = not new and re.fullmatch(r"[ ,]*(?:and|or)?[ ,]*", lead) and lead.strip()
            if goes_on:  # for the words “A” and “B”
                old.append(quoted)
            else:
                new.append(quoted)
    return [pair for old, new in pairs for pair in _paired(old, new)] or [WordPair(None, None)]


def _paired(old: list[str | None], new: list[str | None]) -> list[WordPair]:
    if len(old) == len(new) > 0:
        return [WordPair(*pair) for pair in zip(old, new, strict=True)]
    return [WordPair(words, new[0] if len(new) == 1 else None) for words in old or [None]]


def _last(pattern: re.Pattern[str], text: str, start: int, end: int) -> re.Match[str] | None:
    matches = list(pattern.finditer(text, start, end))
    return matches[-1] if matches else None


def unquoted(block: str) -> str:
    block = block.lstrip(_OPENING_MARKS)
    closing = _CLOSING_MARKS.search(block, len(block) - 30)
    return (block[: closing.start()] if closing else block).strip()


def sections_in(block: str, expected: list[str] | None = None) -> dict[str, str]:
    """The text of each section of a quotation, by its key. A table's numbered rows are none."""
    starts: dict[str, int] = {}
    highest = 0
    for found in _NUMBERED_PARAGRAPH.finditer(block):
        key, value = section_key(found[1]), members(found[1])[0][0]
        follows = (not starts and found.start() < 300) or highest <= value <= highest + 1
        if key not in starts and (key in expected if expected else follows):
            starts[key], highest = found.start(), value
    ends = [*list(starts.values())[1:], len(block)]
    return {
        key: unquoted(block[start:end])
        for (key, start), end in zip(starts.items(), ends, strict=False)
    }
