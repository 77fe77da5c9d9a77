"""An unofficial name for a law in the other language, so that a reader can tell what it is."""

import re
from functools import cache, lru_cache

from bdlaw.query.search.dictionary import in_english
from bdlaw.query.search.glossary import data_lines
from bdlaw.text.folding import bengali_digits, fold, is_bengali
from bdlaw.text.titles import title_words, without_year

UNOFFICIAL_TITLE = "The title in the other language. It is bdlaw's own, and not official."
# The words that end a title, in English and in Bengali.
_KINDS = {"Act": "আইন", "Ordinance": "অধ্যাদেশ", "Order": "আদেশ", "Regulation": "প্রবিধান"}
_CHANGES = {"Amendment": "সংশোধন", "Repeal": "রহিতকরণ"}
_ENGLISH = {bengali: english for english, bengali in (_KINDS | _CHANGES).items()}
_TITLE = re.compile(
    rf"""
    (?P<stem>.+?)
    (?: [ ]? \( [ ]? (?:(?P<rank>\S+)[ ])?
        (?P<change>{"|".join([*_CHANGES, *_CHANGES.values()])}) ী? [ ]? \) )?
    (?: [ ]? (?P<kind>{"|".join([*_KINDS, *_KINDS.values()])}) )?
    """,
    re.X,
)


@cache
def _by_stem() -> dict[str, str]:
    pairs = [line.split(" | ") for line in data_lines("titles.txt")]
    both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
    return {_key(stem): other for stem, other in reversed(both_ways)}


def _key(stem: str) -> str:
    return "".join(title_words(stem))


@lru_cache(maxsize=5000)
def unofficial_title(title: str) -> str | None:
    """A Bengali title that is not listed is put into English word by word."""
    name, year = without_year(fold(title).replace("অা", "আ"))
    if (parts := _TITLE.fullmatch(name.strip(" ,"))) is None:
        return None
    stem, change, kind = _by_stem().get(_key(parts["stem"])), parts["change"], parts["kind"]
    if not is_bengali(parts["stem"]):
        words = [stem, change and f"({_CHANGES.get(change, change)})", _KINDS.get(kind)]
        return _with_year(words, bengali_digits(str(year or ""))) if stem else None
    change = change and f"{in_english(parts['rank'] or '').title()} {_ENGLISH.get(change, change)}"
    words = [stem or in_english(parts["stem"]).title(), change and f"({change.strip()})"]
    return _with_year([*words, _ENGLISH.get(kind, kind)], str(year or ""))


def _with_year(words: list[str | None], year: str) -> str:
    name = " ".join(filter(None, words))
    return f"{name}, {year}" if year else name


def english_name(title: str) -> str:
    """Without the year."""
    return without_year((is_bengali(title) and unofficial_title(title)) or title)[0]
