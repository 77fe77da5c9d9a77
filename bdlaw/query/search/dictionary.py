"""Puts Bengali into English word by word. That is enough for a model to tell what it is about."""

import re
from functools import cache, lru_cache

from bdlaw.query.search.glossary import data_lines, stems
from bdlaw.text.folding import fold, one_line
from bdlaw.text.spelling import index_form

OF_LAW, OF_SPEECH = "dictionary_of_law.txt", "dictionary_of_speech.txt"
BENGALI_WORD = re.compile("[\u0980-\u09e3\u09f0]+")
_SHORTEST_PART = 4  # letters and signs, of a word that is made of two


@cache
def entries(file_name: str) -> dict[str, str]:
    """By each Bengali word as it is written there, in the order of the file."""
    lines = (line.partition(" = ") for line in data_lines(file_name))
    return {word: english for words, _, english in lines for word in words.split()}


@cache
def _by_index_form(is_spoken: bool) -> dict[str, str]:
    """The later file's sense is taken."""
    files = (OF_LAW, OF_SPEECH) if is_spoken else (OF_SPEECH, OF_LAW)
    return {index_form(word): english for file in files for word, english in entries(file).items()}


@lru_cache(maxsize=50_000)
def english_for(word: str, *, is_spoken: bool) -> str:
    """Empty for a word that the dictionaries lack."""
    known, word = _by_index_form(is_spoken), index_form(word)
    if english := word and next(filter(None, map(known.get, stems(word))), ""):
        return english
    for cut in reversed(range(_SHORTEST_PART, len(word))):
        if first := known.get(word[:cut]):
            rest = word[cut:] if len(word) - cut >= _SHORTEST_PART else ""
            return f"{first} {english_for(rest, is_spoken=is_spoken)}".strip()
    return ""


def in_english(text: str, *, is_spoken: bool = False) -> str:
    """What is English already stays. `is_spoken` is for a question, as against an act."""
    text = fold(text).replace("।", ".")
    return one_line(BENGALI_WORD.sub(lambda word: english_for(word[0], is_spoken=is_spoken), text))
