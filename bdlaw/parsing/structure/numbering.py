"""Finds the number that a row, a heading or a line of the contents page opens with."""

import re
from dataclasses import dataclass

from bdlaw.text.folding import INVISIBLE
from bdlaw.text.numbers import members

_LEAD = rf"[\s\[.“\"{INVISIBLE}]{{0,12}}"  # brackets and stray marks before a number
_ONE = r"""
    \d{1,4}
    (?: [- ]?[A-Z]{1,8}(?![a-z])                 # 9A and 265-I, but not "9 The"
      | [a-z]{1,2}(?=\.)                         # 9a.
      | [- ]?[ক-হ]{1,6}(?![\u0981-\u09d7])       # ২৬ক, but not the start of a word
    )?
"""
_SEVERAL = rf"""
    {_ONE}
    (?:
        (?: [ ]?[-–][ ]? | \.- | \.?[ ]to[ ] | [ ]হইতে[ ]     # a range
          | ,[ ]? | [ ]and[ ] | [ ]?&[ ]? | [ ]ও[ ]           # a list
        )
        {_ONE}
    ){{0,12}}
"""
_STOP = rf"""
    [ {INVISIBLE}\]]{{0,3}}
    (?: \.(?!\d{{1,3}}\b) | [।৷|] )               # a stop, and no decimal point
"""

_PLAIN = re.compile(
    rf"""
    {_LEAD}
    (?: Sections[ ] | Section[ ](?=\d+\.[ ]?\[) )?    # before the number of a repealed one (act 40)
    ( {_SEVERAL} | l\d{{0,3}} )                       # the letter l is typed for a one (act 310)
    {_STOP}
    """,
    re.X,
)
_WITHOUT_STOP = re.compile(rf"{_LEAD} ({_SEVERAL}) (?= [ ]?[\[(] | [ ][A-Zঅ-হ] | $ )", re.X)
_AFTER_WORDS = re.compile(rf"(?<![^\s\[\])’”]) ({_ONE}) {_STOP}", re.X)
_CITES = re.compile(r"(?:sections?|clause|exception|explanation|no\.?|of|ধারা|,) ?$", re.I)
_IN_HEADING = re.compile(rf"[\s\[(]{{0,4}} ({_SEVERAL}) (?= [ .।৷)\[] | $ )", re.X)
_SPACE_BEFORE_LETTER = re.compile(r"(?<=\d) (?=[A-Z]|[ক-হ]+(?![\u0981-\u09d7]))")


@dataclass(frozen=True)
class PrintedNumber:
    number: str
    start: int
    end: int  # after its stop


def _printed(match: re.Match[str]) -> PrintedNumber:
    number = _SPACE_BEFORE_LETTER.sub("", match[1]) if " " in match[1] else match[1]
    return PrintedNumber(number, match.start(1), match.end())


def follows(number: str, previous: str | None) -> bool:
    """Whether a number can come next: one or two higher, or the same with other letters."""
    before = members(previous or "0")
    last, last_letters = before[-1] if before else (0, "")
    value, letters = members(number)[0]
    if value == last:
        return letters not in ("", last_letters)
    return 0 < value - last <= 2


def opening_number(text: str) -> PrintedNumber | None:
    """The number and stop that a text opens with."""
    found = _PLAIN.match(text)
    return _printed(found) if found else None


def row_number(text: str, previous: str | None) -> PrintedNumber | None:
    """A row's number. An irregular one counts only if it is next in order."""
    if plain := opening_number(text):
        return plain
    if (found := _WITHOUT_STOP.match(text)) and follows(found[1], previous):
        return _printed(found)
    # After a stray heading (act 46, section 8) or an editor's remark (act 90, section 70A).
    for found in _AFTER_WORDS.finditer(text, 0, 400):
        before = text[: found.start()]
        short = len(before) <= 80 and not _CITES.search(before)
        if (short or before.rstrip("[ ").endswith("\n")) and follows(found[1], previous):
            return _printed(found)
    return None


def heading_number(heading: str) -> str | None:
    """The number in the heading of a row that has lost its text: `(206-220) Omitted`."""
    found = _IN_HEADING.match(heading)
    return _printed(found).number if found else None
