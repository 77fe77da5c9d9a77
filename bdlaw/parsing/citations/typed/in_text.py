"""What the readers of a brief share: a law at its place in the text, and where a sentence ends."""

import re
from collections.abc import Sized
from dataclasses import dataclass
from typing import Protocol

from bdlaw.text.titles import NameKey

SENTENCE_END = re.compile(
    r"""
    [।?!\n]
    | (?: (?<=[a-z]{3}) | (?<=[\d)]) | (?<=PC) )            # not the stop of "Mr." or "s."
      \. (?= [”’"]? \d{0,2} [ ] [“‘"]? [A-Z] )
    """,
    re.X,
)
_LOOK_BACK = 40  # characters


class KnownNames(Protocol):
    """The titles and short forms of laws, which the caller has from the corpus."""

    def called(self, key: NameKey) -> Sized: ...
    def has_of_its_kind(self, key: NameKey) -> bool: ...
    def is_whole_name(self, key: NameKey) -> bool: ...
    def ends_a_name(self, word: str) -> bool: ...


@dataclass
class LawInText:
    start: int
    end: int
    name: str | None  # None for "the said Act"
    is_foreign: bool = False
    is_other: bool = False  # rules, regulations, or a short name that stands for no known law
    is_short_name: bool = False  # which the text has given to the law of that name


def just_before(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, at - _LOOK_BACK), at)
