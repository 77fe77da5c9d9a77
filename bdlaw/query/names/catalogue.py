"""Which act of the corpus a text means, when it names a law."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache, cachedmethod

from bdlaw.model.capture import CatalogueEntry
from bdlaw.model.credits import LawKey
from bdlaw.model.passage import Law
from bdlaw.text.titles import (
    TITLE_WORD,
    TitleKeys,
    split_title,
    title_keys,
    title_word,
    title_words,
)

# Words that a title keeps in translation, as `title_words` spells them.
_TRANSLATED = (("amendment", "সংসোধন"), ("finance", "অরথ"))
_SAME_BUT_FOR_SPELLING = 0.87
_ENDING = 16  # so many last letters reach past "Ordinance", and tell most titles apart
_MOST_MATCHES_KEPT = 5_000  # an act's notes name the same few laws again and again
_STARTS_SENTENCE = frozenset(
    ["the", "in", "under", "of", "by", "and", "or", "act", "code", "ordinance", "order"]
)
_COMMON = frozenset(
    ["the", "of", "and", "act", "ordinance", "order", "bangladesh", "আইন", "অধযাদেস", "বাংলাদেস"]
)


class LawMatch(NamedTuple):
    act_id: int
    title_length: int | None  # how much of the citation's words is the title


def _what_is_said(catalogue: object, law: Law) -> tuple[object, ...]:
    return law.words, law.title_year, law.kind, law.series, law.number, law.year


class Catalogue:
    def __init__(self, acts: Iterable[CatalogueEntry], keys: Mapping[int, TitleKeys]) -> None:
        """`keys` spares the work of making those of each title."""
        self.acts: dict[int, CatalogueEntry] = {}
        self.keys: dict[int, TitleKeys] = {}
        self._by_title: dict[str, list[int]] = defaultdict(list)
        self._by_number: dict[LawKey, list[int]] = defaultdict(list)
        self._matches: LRUCache[object, LawMatch | None] = LRUCache(_MOST_MATCHES_KEPT)
        self._lock = threading.Lock()
        for act in acts:
            self._enter(act, keys.get(act.act_id) or title_keys(act.title))

    def add(self, act: CatalogueEntry) -> None:
        """In place of any entry that the act has."""
        act_id = act.act_id
        if old := self.acts.get(act_id):
            self._by_title[self.keys[act_id].letters].remove(act_id)
            self._by_number[old.kind, old.number, old.year].remove(act_id)
        self._enter(act, title_keys(act.title))
        self._matches.clear()
        self.__dict__.pop("_longest_title", None)

    def _enter(self, act: CatalogueEntry, keys: TitleKeys) -> None:
        act_id = act.act_id
        self.acts[act_id] = act
        self.keys[act_id] = keys
        self._by_title[keys.letters].append(act_id)
        self._by_number[act.kind, act.number, act.year].append(act_id)

    def words(self, act_id: int) -> list[str]:
        """Those of its title, before the year."""
        return split_title(self.acts[act_id].title)[0]

    @cached_property
    def _longest_title(self) -> dict[str, int]:
        """By the last letters of titles: how many letters the longest of them has."""
        longest: dict[str, int] = {}
        for title in self._by_title:
            longest[title[-_ENDING:]] = max(len(title), longest.get(title[-_ENDING:], 0))
        return longest

    def titled(self, title: str) -> list[int]:
        """The acts with just this title, its year included."""
        words, year = split_title(title)
        acts = [i for i in self._by_title.get("".join(words), ()) if self.keys[i].year == year]
        # What follows the year, such as "(Bengal Act)", may be left out but not changed.
        typed = "".join(title_words(title))
        return [i for i in acts if "".join(title_words(self.acts[i].title)).startswith(typed)]

    def numbered(self, kind: str | None, number: int | None, year: int | None) -> list[int]:
        return self._by_number.get((kind, number, year), [])

    @cachedmethod(lambda self: self._matches, key=_what_is_said, lock=lambda self: self._lock)
    def find(self, law: Law) -> LawMatch | None:
        """The one act that fits all that is said. A title and a number that disagree fit none."""
        numbered = self._by_number.get((law.kind, law.number, law.year), []) if law.number else []
        if law.words is None:
            same_series = [i for i in numbered if self.acts[i].series == law.series]
            return LawMatch(same_series[0], None) if len(same_series) == 1 else None
        titled, length, whole = self._titled(law)
        if both := [act_id for act_id in titled if act_id in numbered]:
            return LawMatch(both[0], length) if len(both) == 1 else None
        cited = title_words(law.words) if numbered else []
        alike = [act_id for act_id in numbered if self._resembles(cited, act_id)]
        if len(alike) == 1:
            return LawMatch(alike[0], None)
        if len(titled) == 1 and whole and not self.contradicts(law, titled[0]):
            return LawMatch(titled[0], length)
        translated = [act_id for act_id in numbered if self._may_translate(law, cited, act_id)]
        if len(translated) == 1 and not titled:
            return LawMatch(translated[0], None)
        return None

    def _may_translate(self, law: Law, cited: list[str], act_id: int) -> bool:
        """Whether the words can be the act's title in the other language.

        The titles cannot be compared, so all else must agree: the series, the title's year, and
        whether it is an amending or a finance act.
        """
        act, title = self.acts[act_id], self.words(act_id)
        if not title or not cited or title[-1].isascii() == cited[-1].isascii():
            return False
        if act.series != law.series or law.title_year != (self.keys[act_id].year or act.year):
            return False
        amendment, finance = _TRANSLATED
        return all(
            any(word.startswith(pair) for word in title[-last:-1])
            == any(word.startswith(pair) for word in cited[-last:-1])
            for pair, last in ((amendment, 3), (finance, 2))
        )

    def contradicts(self, law: Law, act_id: int) -> bool:
        """Two Finance Acts of 2009 share a title, and only their numbers tell them apart."""
        act = self.acts.get(act_id)
        if act is None or not law.number or not act.number or law.number == act.number:
            return False
        # Elsewhere another number is a slip: no second law has so particular a title.
        words = self.words(act_id)
        return (len(words) <= 2 and words[0] in ("finance", "অরথ")) or act.amending

    def _titled(self, law: Law) -> tuple[list[int], int | None, bool]:
        """The acts with the longest title that ends the words, and whether it is the whole name."""
        words = law.words or ""
        tokens = list(TITLE_WORD.finditer(words))[-40:]
        best: tuple[list[int], int | None, bool] = ([], None, False)
        key = ""
        for at in range(len(tokens) - 1, -1, -1):
            key = title_word(tokens[at][0]) + key
            if len(key) >= _ENDING and len(key) > self._longest_title.get(key[-_ENDING:], 0):
                break
            acts = [
                act_id
                for act_id in self._by_title.get(key, ())
                if law.title_year in (None, self.keys[act_id].year or self.acts[act_id].year)
            ]
            if acts:
                start = tokens[at].start()
                best = (acts, len(words) - start, not _is_qualified(words[:start]))
        return best

    def _resembles(self, words: list[str], act_id: int) -> bool:
        """Whether the words are the act's title, give or take a spelling or a "Bangladesh"."""
        title = [word for word in self.words(act_id) if word not in _COMMON]
        cited = "".join(words[-len(self.words(act_id)) - 3 :])
        if title and sum(word[:5] in cited for word in title) >= 0.7 * len(title):
            return True
        whole = "".join(self.words(act_id))
        return SequenceMatcher(None, whole, cited[-len(whole) :]).ratio() >= _SAME_BUT_FOR_SPELLING


def _is_qualified(before: str) -> bool:
    """In "the Indian Companies Act", the title of our Companies Act is not the whole name."""
    word = before[-40:].removesuffix(" ").rpartition(" ")[2]
    return (
        word.isascii()
        and word.isalpha()
        and word[0].isupper()
        and word.lower() not in _STARTS_SENTENCE
    )
