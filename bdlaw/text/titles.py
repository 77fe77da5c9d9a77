"""The names and titles of laws, reduced to what all their spellings share."""

import re
from functools import lru_cache
from typing import NamedTuple

from bdlaw.text.folding import INVISIBLE, LETTER, fold
from bdlaw.text.spelling import index_form

NAME_WORD = re.compile(f"[{LETTER}\\d{INVISIBLE}]+(?:['’][sS]\\b)?")
SAME_LETTER = str.maketrans("ীূণষশঙ", "িুনসসং", "্ঃ'’")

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
# Spellings that one title has from page to page.
_VARIANTS = str.maketrans("ীূণষশঙঁ", "িুনসসং\u0981", "\u09cd\u0981")
# What legacy fonts and keyboards made of some letters.
_DAMAGE = (("অা", "আ"), ("ৰ", "ক্ষ"), ("তগ", "ক্ষ"), ("ন্ত্ম", "ন্ত"), ("স্ত্ম", "স্ত"), ("ত্", "ৎ"))


@lru_cache(maxsize=20_000)
def plain_word(word: str) -> str:
    """Without what varies from one writer to the next: a plural, an apostrophe, ি or ী."""
    word = index_form(word).replace("অ্যা", "এ").translate(SAME_LETTER)
    if word.isascii() and len(word) > 3:
        return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")
    return word


def _plain_words(words: str) -> list[str]:
    return [plain_word(word) for word in words.split()]


_KINDS = {
    word: kind
    for kind, words in {
        "act": "act law code ain ayin aain ayn আইন অ্যাক্ট এক্ট এ্যাক্ট কোড",
        "ordinance": "ordinance ord odhyadesh adhyadesh oddhadesh অধ্যাদেশ অধ্যাদশে অর্ডিন্যান্স",
        "order": "order adesh আদেশ অর্ডার",
        "regulation": "regulation",
    }.items()
    for word in _plain_words(words)
}
_MINOR = frozenset(_plain_words("the of and o on for to ebong ও এবং এন্ড অ্যান্ড অব"))
_COUNTRY = frozenset(_plain_words("bangladesh bd বাংলাদেশ বাংলাদেশের"))


class NameKey(NamedTuple):
    words: tuple[str, ...]  # those that tell it from other laws
    kind: str | None  # what its last word says that it is
    spoken: str  # its words as one, with a last s that may be no plural: "sontras"

    @property
    def letters(self) -> str:
        """One value for "Trade Marks", "Trademark" and "Trade-marks", or for "N.I." and "NI"."""
        return "".join(self.words)


def kind_named(word: str) -> str | None:
    return _KINDS.get(plain_word(word))


@lru_cache(maxsize=8192)
def name_key(name: str) -> NameKey:
    """Of a name without its year."""
    found = [(plain_word(word), word) for word in NAME_WORD.findall(name)]
    is_initials = all(len(word) == 1 for word, _ in found)  # the O of "R.P.O." is no "and"
    found = [pair for pair in found if pair[0] and (is_initials or pair[0] not in _MINOR)]
    found = [pair for pair in found if pair[0] not in _COUNTRY] or found
    kind = _KINDS[found.pop()[0]] if len(found) > 1 and found[-1][0] in _KINDS else None
    spoken = "".join(typed.lower() if typed.isascii() else word for word, typed in found)
    return NameKey(tuple(word for word, _ in found), kind, spoken)


_BEFORE_BENGALI_TITLE = re.compile(
    r"""
    .*                                                  # so that the last such place is found
    (?: [A-Za-z\d\n।৷;:“”"‘’'\[\]]\)?                    # a stop, a quotation mark or a number
      | \([অ-হ]{1,2}\)                                  # a clause's label
      | (?:এই|উক্ত)[ ](?:আইন|অধ্যাদেশ|অর্ডার|আদেশ)\S*(?=[ ])    # "this act was repealed by ..."
      | (?<![^\s,])
        (?:অর্থ(?![ ](?:আইন|অধ্যাদেশ|ঋণ|\())|অর্থে|বলিতে|এবং|বা|অথবা|কিংবা|এর|এ|অধীন|অধীনে|যাহা|যেমন
          |দ্বারা|কর্তৃক|ক্ষেত্রে|সাপেক্ষে|সত্ত্বেও|উদ্দেশ্যে|এতদ্বারা|এতদ্দ্বারা|যেহেতু|সেহেতু|জন্য|যে
          |তিনি|হইলে|থাকিলে|হলে|অনুসারে|মোতাবেক|আর|তবে|কিন্তু|করিয়া|করে|ব্যতীত|সংগে|সঙ্গে
        )(?=[\s,])
    )
    """,
    re.X | re.S,
)


def bengali_title_start(words: str) -> int:
    """Where the title that ends these words most likely starts. Bengali has no capitals."""
    before = _BEFORE_BENGALI_TITLE.match(words)
    rest = words[before.end() if before else 0 :]
    return len(words) - len(rest.lstrip(" ,-–—)"))


class TitleKeys(NamedTuple):
    """What a title is looked up by."""

    year: int | None
    letters: str  # its words before the year, run together: for the citations in acts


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
    year = _TITLE_YEAR.search(title, max(0, len(title) - 60))
    return (title[: year.start()], int(year[1])) if year else (title, None)


@lru_cache(maxsize=8192)
def split_title(title: str) -> tuple[list[str], int | None]:
    """The words before the title's year, and that year."""
    name, year = without_year(title)
    return title_words(name), year


def title_keys(title: str) -> TitleKeys:
    words, year = split_title(title)
    return TitleKeys(year, "".join(words))
