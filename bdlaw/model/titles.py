"""The title of an act, parted into its words and its year."""

import re
from functools import lru_cache
from typing import NamedTuple

from bdlaw.model.law_names import key_initial
from bdlaw.model.text import INVISIBLE, LETTER, fold

TITLE_WORD = re.compile(f"[{LETTER}\\d{INVISIBLE}]+|&")
_TITLE_YEAR = re.compile(
    r"""
    [ ,]*
    (?<![\d(–-]) ([12১২]\d{3}) (?![\d–-])      # not in brackets, and no end of a range of years
    (?: \W* \( [^()]* \) )?                    # such as "(Bengal Act)"
    \W* $
    """,
    re.X,
)
_COMMA_AND_YEAR = re.compile(r", ([12১২]\d{3})")
# Spellings that one title has from page to page.
_VARIANTS = str.maketrans("ীূণষশঙঁ", "িুনসসং\u0981", "\u09cd\u0981")
# What legacy fonts and keyboards made of some letters.
_DAMAGE = (("অা", "আ"), ("ৰ", "ক্ষ"), ("তগ", "ক্ষ"), ("ন্ত্ম", "ন্ত"), ("স্ত্ম", "স্ত"), ("ত্", "ৎ"))


class TitleKeys(NamedTuple):
    """What a title is looked up by. Those of all acts are slow to make, so they are stored."""

    year: int | None
    letters: str  # its words before the year, run together: for the citations in acts
    initial: str  # the first letter of its `NameKey`: for the names that people type


def _undamaged(token: str) -> str:
    if not token.isascii():
        for damaged, sound in _DAMAGE:
            token = token.replace(damaged, sound)
    return token


@lru_cache(maxsize=50_000)
def title_word(token: str) -> str:
    return "and" if token == "&" else _undamaged(fold(token)).lower().translate(_VARIANTS)


def title_words(text: str) -> list[str]:
    """A title's words, each in one spelling, without a leading "The"."""
    found = [title_word(token) for token in TITLE_WORD.findall(text)]
    return found[1:] if found[:1] == ["the"] else found


@lru_cache(maxsize=8192)
def without_year(title: str) -> tuple[str, int | None]:
    """What stands before the title's year, and that year."""
    if usual := _COMMA_AND_YEAR.fullmatch(title[-6:]):  # much quicker to tell
        return title[:-6].rstrip(" ,"), int(usual[1])
    year = _TITLE_YEAR.search(title, max(0, len(title) - 60))
    return (title[: year.start()], int(year[1])) if year else (title, None)


@lru_cache(maxsize=8192)
def split_title(title: str) -> tuple[list[str], int | None]:
    """The words before the title's year, and that year."""
    name, year = without_year(title)
    return title_words(name), year


def title_keys(title: str) -> TitleKeys:
    words, year = split_title(title)
    return TitleKeys(year, "".join(words), key_initial(title))
