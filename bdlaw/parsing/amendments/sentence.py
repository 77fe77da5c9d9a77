"""An amending sentence: where it turns to what is new, and the provisions that it gives."""

import re

from bdlaw.text.numbers import members, section_key

INSTEAD = re.compile(r"পরিব\S{0,3}র্তে|স্থলে")  # instead of
NEXT_TO = re.compile(r"(?<=[র,ি] )(?:পরে?|পূর্বে|শেষে)(?=[ ,])")  # after, before, at the end of
_FOLLOWING = re.compile(r"the following|নিম্ন|ন[ূু]তন|নতুন")  # or "new"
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


def new_provision_at(outside: str, start: int, end: int, in_english: bool) -> int:
    """In "after section 5, the following section 5A", where the words about what is new begin."""
    turn = _FOLLOWING.search(outside, start, end)
    if not in_english:
        turn = _last(INSTEAD, outside, start, end) or _last(NEXT_TO, outside, start, end) or turn
    return turn.start() if turn else end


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
