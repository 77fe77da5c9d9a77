"""Reads Bengali that is typed in Latin letters, each word by the one that sounds most like it."""

import re
from collections import defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

from bdlaw.query.names.romanised import consonants, pronounced
from bdlaw.query.search.dictionary import OF_LAW, OF_SPEECH, entries
from bdlaw.query.search.glossary import data_lines, stems, stop_words
from bdlaw.text.titles import plain_word

_LATIN_WORD = re.compile("[a-z]+")
_ENDINGS = ("r", "er", "e", "te", "ke", "re", "ta", "ti", "ra", "der", "i", "o", "gulo", "tar")
# How alike two words must sound, from 0 to 1.
_THE_SAME = 0.96  # to be taken for Bengali, though it is an English word too
_SURELY_ALIKE = 0.8
_ALIKE = 0.7
# What it costs a word to be found only without an ending, or to be only the acts' word.
_WITH_AN_ENDING = 0.07
_NOT_IN_SPEECH = 0.03
_LEAST_BENGALI = 0.25  # the share of a question's words
_TELLING_LETTERS = 5  # one short word, such as "tail", may sound Bengali by chance


class _Match(NamedTuple):
    likeness: float
    commonness: int
    word: str


@cache
def _by_consonants() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in entries(OF_SPEECH) | entries(OF_LAW):
        words[consonants(plain_word(word))].append(word)
    return dict(words)


@cache
def _commonness() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(reversed(entries(OF_LAW)), 1)}


@cache
def _english_words() -> frozenset[str]:
    meanings = [*entries(OF_LAW).values(), *entries(OF_SPEECH).values()]
    meanings += [*data_lines("glossary.txt"), *data_lines("related_terms.txt")]
    return frozenset(_LATIN_WORD.findall(" ".join(meanings))) | stop_words()


def _is_english(word: str) -> bool:
    return len(word) > 1 and not _english_words().isdisjoint(stems(word))


def _likeness(typed: str, spoken: str) -> float:
    """An "o" is written or not, as people please, and so is the breath of "kh" or "th"."""
    without_o = [sounds.replace("o", "") for sounds in (typed, spoken)]
    rough = [sounds.lower().replace("c", "s") for sounds in without_o]
    weighed = ((0.1, [typed, spoken]), (0.45, without_o), (0.45, rough))
    return sum(weight * SequenceMatcher(None, a, b).ratio() for weight, (a, b) in weighed)


@lru_cache(maxsize=10_000)
def _likest(typed: str) -> _Match:
    cut = (typed.removesuffix(ending) for ending in _ENDINGS if typed.endswith(ending))
    matches = [_Match(0, 0, typed)]
    for stem in (typed, *(stem for stem in cut if len(stem) > 2)):
        for word in _by_consonants().get(consonants(stem), ()):
            likeness = _likeness(pronounced(stem), pronounced(word))
            likeness -= _WITH_AN_ENDING * (stem != typed)
            likeness -= _NOT_IN_SPEECH * (word not in entries(OF_SPEECH))
            matches.append(_Match(likeness, _commonness().get(word, 0), word))
    return max(matches)


def in_bengali_letters(question: str, is_in_the_acts: Callable[[str], bool]) -> str:
    """Its English words stay. A question that is not romanised Bengali is given back as it is."""
    words = _LATIN_WORD.findall(question.lower())
    others = [word for word in words if len(word) > 1 and not _is_english(word)]
    if len(others) < _LEAST_BENGALI * len(words):
        return question
    others = [word for word in others if not is_in_the_acts(word)]  # as "judicata" is
    bengali = [word for word in others if _likest(word).likeness >= _SURELY_ALIKE]
    english = sum(word in stop_words() and _likest(word).likeness < _THE_SAME for word in words)
    is_by_chance = len(words) > 1 and len("".join(bengali)) < _TELLING_LETTERS
    if is_by_chance or len(bengali) < _LEAST_BENGALI * len(words) or len(bengali) <= english:
        return question
    return _LATIN_WORD.sub(lambda word: _in_bengali(word[0]), question.lower())


def _in_bengali(word: str) -> str:
    match = _likest(word)
    return match.word if match.likeness >= (_THE_SAME if _is_english(word) else _ALIKE) else word
