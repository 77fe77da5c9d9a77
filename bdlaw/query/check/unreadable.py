"""The parts of a text in which no citation can be seen. They must not pass unnoticed."""

import re
from collections.abc import Iterator

from bdlaw.model.pdf import UNKNOWN_CHARACTER
from bdlaw.text.bijoy import is_bijoy
from bdlaw.text.message import Message, say

_STRETCH = re.compile(r"\S+(?:[ \t]+\S+){0,11}")  # a dozen words
_CODE = re.compile(r"`[^`]*`(?![A-Za-z†‡])|~~")  # Markdown has two of Bijoy's signs
_BIJOY_WORD = re.compile(r"(?<!\S)(?:aviv|AvB‡b|AvBb|Aby‡”Q`|\S{1,3}Ðwewa)")  # ধারা, আইন, ...
_IN_BIJOY = say(
    "This is Bengali in the Bijoy encoding, which bdlaw cannot read. Convert it to Unicode first."
)
_LOST = say("{sign} stands for letters that could not be read.", sign=UNKNOWN_CHARACTER)


def unreadable_parts(text: str) -> Iterator[tuple[int, int, Message]]:
    """Where each starts and ends, and why it cannot be read."""
    start, end, reason = 0, 0, None
    for stretch in _STRETCH.finditer(text):
        why = _why_unreadable(stretch[0])
        is_a_few_words = len(stretch[0]) < 30  # too few to judge, such as the rest of a line
        if reason and (why == reason or (why is None and is_a_few_words)):
            end = stretch.end() if why else end
            continue
        if reason:
            yield start, end, reason
        start, end, reason = *stretch.span(), why
    if reason:
        yield start, end, reason


def _why_unreadable(words: str) -> Message | None:
    if _BIJOY_WORD.search(words) or is_bijoy(_CODE.sub("", words)):
        return _IN_BIJOY
    return _LOST if words.count(UNKNOWN_CHARACTER) > 2 else None
