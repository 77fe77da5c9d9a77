"""Terms in the other language, and the law's own word for what people say."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import NamedTuple

from bdlaw.query.search.phrases import TOKEN, is_bengali_word
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.text.spelling import index_form, other_first_syllable

Term = tuple[str, ...]  # its words, as the index has them
LONGEST_TERM = 4
_MOST_LOOKED_FOR = 4
_MOST_FROM_CORPUS = 2
_BENGALI_ENDINGS = sorted(
    index_form(
        "ের র ে কে তে য় য়ের েই ই ও টি টির টা টার দের রা েরা গণ গণের গুলো গুলোর গুলি সমূহ সহ কারী কারীর"
        " কৃত ভাবে করণ কালীন যোগ্য মুলক"
    ).split(),
    key=len,
)
_ENGLISH_ENDINGS = (
    *((ending, "") for ending in ("s", "es", "ed", "ing", "ly")),
    *((ending, "e") for ending in ("ed", "ing")),
    *((ending, "y") for ending in ("ies", "ied")),
)


class Meaning(NamedTuple):
    """One line of the glossary: the terms to look for, as they are written there."""

    english: list[str]
    bengali: list[str]


def data_lines(name: str) -> Iterator[str]:
    text = resources.files("bdlaw.query").joinpath("data", name).read_text("utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))


def term_of(text: str) -> Term:
    return tuple(TOKEN.findall(index_form(text)))


@cache
def stop_words() -> frozenset[str]:
    return frozenset(term_of(" ".join(data_lines("stop_words.txt"))))


@lru_cache(maxsize=1000)  # a question's words are each looked up many times
def stems(word: str) -> list[str]:
    """The word, and what it may be without its ending, the longest first."""
    if not is_bengali_word(word):
        cut = (word[: -len(end)] + rest for end, rest in _ENGLISH_ENDINGS if word.endswith(end))
        return [word, *(stem for stem in cut if len(stem) > 2)]
    cut = (word.removesuffix(end) for end in _BENGALI_ENDINGS if word.endswith(end))
    found = [word, *(stem for stem in cut if len(stem) > 1 and not stem.endswith("্"))]
    other_spellings = [other_first_syllable(stem) for stem in found if len(stem) > 3]
    return found + [other for other in other_spellings if other]


class _ByTerm:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, list[str]] = defaultdict(list)
        for term, value in pairs:
            self._values["".join(term_of(term))].append(value)

    def get(self, term: Term) -> list[str]:
        """The last word may have an ending."""
        first_words = "".join(term[:-1])
        for stem in stems(term[-1]):
            if found := self._values.get(first_words + stem):
                return found
        return []


@cache
def _lines_by_term(file_name: str) -> _ByTerm:
    lines = data_lines(file_name)
    return _ByTerm((term, line) for line in lines for term in _terms_in(line))


def _terms_in(text: str) -> list[str]:
    return [term.strip() for term in re.split("[,;=]", text) if term.strip()]


def _meanings_in(file_name: str, term: Term) -> list[Meaning]:
    meanings = []
    for line in _lines_by_term(file_name).get(term):
        english, bengali = (_terms_in(side.partition(";")[0]) for side in line.split("="))
        meanings.append(Meaning(english[:_MOST_LOOKED_FOR], bengali[:_MOST_LOOKED_FOR]))
    return meanings


def listed_meanings(term: Term) -> list[Meaning]:
    """What the glossary's file says."""
    return _meanings_in("glossary.txt", term)


def related_meanings(term: Term) -> list[Meaning]:
    """What the law may call it. These are looser than translations, and only good for ranking."""
    return _meanings_in("related_terms.txt", term)


class Glossary:
    """The file first; and for a term that it lacks, what the corpus says."""

    def __init__(self, find_index: FindIndex) -> None:
        self._find_index = find_index

    def meanings(self, term: Term) -> list[Meaning]:
        if listed := listed_meanings(term):
            return listed
        if term[0] in stop_words() or term[-1] in stop_words():
            return []
        others = self._learned.get(term)[:_MOST_FROM_CORPUS]
        if not others:
            return []
        return [Meaning(others, []) if is_bengali_word(term[0]) else Meaning([], others)]

    @cached_property
    def _learned(self) -> _ByTerm:
        pairs = [(english, bengali) for english, bengali in self._find_index.glosses() if bengali]
        return _ByTerm([*pairs, *((bengali, english) for english, bengali in pairs)])
