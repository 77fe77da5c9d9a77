"""Which act of the corpus a text means, when it names a law."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bdlaw.model.act import Law
from bdlaw.model.capture import Summary
from bdlaw.model.text import INVISIBLE, LETTER, fold

_TOKEN = re.compile(f"[{LETTER}\\d{INVISIBLE}]+|&")
_TITLE_YEAR = re.compile(r"[ ,]*(?<![\d(–-])([12১২]\d{3})(?![\d–-])(?:\W*\([^()]*\))?\W*$")
# Spellings that one title has from page to page.
_VARIANTS = str.maketrans("ীূণষশঙঁ", "িুনসসং\u0981", "\u09cd\u0981")
_STARTS_SENTENCE = frozenset(
    ["the", "in", "under", "of", "by", "and", "or", "act", "code", "ordinance", "order"]
)
_COMMON = frozenset(
    ["the", "of", "and", "act", "ordinance", "order", "bangladesh", "আইন", "অধযাদেস", "বাংলাদেস"]
)


class Match(NamedTuple):
    act_id: int
    title_length: int | None  # how much of the citation's words is the title


@lru_cache(maxsize=50_000)
def _plain(token: str) -> str:
    return "and" if token == "&" else fold(token).lower().translate(_VARIANTS)


def title_words(text: str) -> list[str]:
    """A title's words, each in one spelling, without a leading "The"."""
    found = [_plain(token) for token in _TOKEN.findall(text)]
    return found[1:] if found[:1] == ["the"] else found


def split_title(title: str) -> tuple[list[str], int | None]:
    """The words before the title's year, and that year."""
    year = _TITLE_YEAR.search(title, max(0, len(title) - 60))
    return title_words(title[: year.start()] if year else title), int(year[1]) if year else None


class Catalogue:
    def __init__(self, acts: Iterable[Summary]) -> None:
        self.acts: dict[int, Summary] = {}
        self.words: dict[int, list[str]] = {}
        self.title_year: dict[int, int | None] = {}
        self._by_title: dict[str, list[int]] = defaultdict(list)
        self._by_number: dict[tuple[str | None, int | None, int | None], list[int]] = defaultdict(
            list
        )
        for act in acts:
            self.add(act)

    def add(self, act: Summary) -> None:
        act_id = act.act_id
        if old := self.acts.get(act_id):
            self._by_title["".join(self.words[act_id])].remove(act_id)
            self._by_number[old.kind, old.number, old.year].remove(act_id)
        self.acts[act_id] = act
        self.words[act_id], self.title_year[act_id] = split_title(act.title)
        self._by_title["".join(self.words[act_id])].append(act_id)
        self._by_number[act.kind, act.number, act.year].append(act_id)

    def find(self, law: Law) -> Match | None:
        """The one act that fits all that is said. A title and a number that disagree fit none."""
        numbered = self._by_number.get((law.kind, law.number, law.year), []) if law.number else []
        if law.words is None:
            same_series = [i for i in numbered if self.acts[i].series == law.series]
            return Match(same_series[0], None) if len(same_series) == 1 else None
        titled, length, whole = self._titled(law)
        if len(both := [act_id for act_id in titled if act_id in numbered]) == 1:
            return Match(both[0], length)
        alike = [act_id for act_id in numbered if self._resembles(law.words, act_id)]
        if len(alike) == 1:
            return Match(alike[0], None)
        if len(titled) == 1 and whole and not self.contradicts(law, titled[0]):
            return Match(titled[0], length)
        return None

    def contradicts(self, law: Law, act_id: int) -> bool:
        """Two Finance Acts of 2009 share a title, and only their numbers tell them apart."""
        act = self.acts.get(act_id)
        if act is None or not law.number or not act.number or law.number == act.number:
            return False
        # Elsewhere another number is a slip: no second law has so particular a title.
        words = self.words[act_id]
        return (len(words) <= 2 and words[0] in ("finance", "অরথ")) or act.amending

    def _titled(self, law: Law) -> tuple[list[int], int | None, bool]:
        """The acts with the longest title that ends the words, and whether it is the whole name."""
        words = law.words or ""
        tokens = list(_TOKEN.finditer(words))[-40:]
        best: tuple[list[int], int | None, bool] = ([], None, False)
        key = ""
        for at in range(len(tokens) - 1, -1, -1):
            key = _plain(tokens[at][0]) + key
            acts = [
                act_id
                for act_id in self._by_title.get(key, ())
                if law.title_year in (None, self.title_year[act_id] or self.acts[act_id].year)
            ]
            if acts:
                start = tokens[at].start()
                best = (acts, len(words) - start, not _is_qualified(words[:start]))
        return best

    def _resembles(self, words: str, act_id: int) -> bool:
        """Whether the words are the act's title, give or take a spelling or a "Bangladesh"."""
        title = [word for word in self.words[act_id] if word not in _COMMON]
        cited = "".join(title_words(words)[-len(self.words[act_id]) - 3 :])
        return bool(title) and sum(word[:5] in cited for word in title) >= 0.7 * len(title)


def _is_qualified(before: str) -> bool:
    """In "the Indian Companies Act", the title of our Companies Act is not the whole name."""
    word = before[-40:].removesuffix(" ").rpartition(" ")[2]
    return (
        word.isascii()
        and word.isalpha()
        and word[0].isupper()
        and word.lower() not in _STARTS_SENTENCE
    )
