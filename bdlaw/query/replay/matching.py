"""Finds quoted words in a text, past the editors' brackets and the site's spellings."""

import re
from functools import lru_cache
from typing import NamedTuple

from bdlaw.text.folding import INVISIBLE, LETTER, fold
from bdlaw.text.spelling import index_form
from bdlaw.text.titles import title_word

_WORD = re.compile(rf"[{LETTER}\d][{LETTER}\d{INVISIBLE}]*")
_ENDINGS = fold("ের র ে য় তে কে ই ও টি টির গণ গণের গণকে দের সমূহ সমূহের সমূহকে গুলি গুলির").split()
# What an ending becomes after a vowel, and after a consonant.
_AFTER_A_VOWEL = {"ের": "র", "ে": "তে"}
_AFTER_A_CONSONANT = {"র": "ের", fold("য়"): "ে", "তে": "ে"}
_ENDS_IN_A_VOWEL = re.compile("[\u09be-\u09cc\u0985-\u0994]$")
_SAME_MARKS = str.maketrans("৷|ঃ–—―“”‘’'", "।।:---" + '"' * 5)


class Found(NamedTuple):
    start: int
    end: int
    ending: str = ""  # that the text has on the last word, inside the span


@lru_cache(maxsize=50_000)
def sound(word: str) -> str:
    """One form for the spellings of a word: কোন and কোনো, সরকারী and সরকারি."""
    return title_word(index_form(word)).replace("ো", "")


def words_in(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


def sounds(text: str) -> list[str]:
    return [sound(word) for word in _WORD.findall(text)]


def find_words(text: str, wanted: str, start: int, end: int) -> list[Found]:
    """Whole words, wherever the spaces between them fall. The last may have a Bengali ending."""
    own = list(_WORD.finditer(wanted))
    if not own:
        return _find_marks(text, wanted, start, end)
    target = "".join(sound(word[0]) for word in own)
    lead, tail = wanted[: own[0].start()], wanted[own[-1].end() :]
    words = list(_WORD.finditer(text, start, end))
    found = []
    for at, first in enumerate(words):
        if match := _match_from(words[at : at + 2 * len(own) + 2], target):
            last, ending = match
            left = first.start() - _marks_beside(text[start : first.start()][::-1], lead[::-1])
            right = last.end() + _marks_beside(text[last.end() : end], tail)
            found.append(Found(left, right, ending))
    return found


def _match_from(words: list[re.Match[str]], target: str) -> tuple[re.Match[str], str] | None:
    for word in words:
        spoken = sound(word[0])
        if spoken == target:
            return word, ""
        if not target.startswith(spoken):
            endings = (e for e in _ENDINGS if _without(fold(word[0]), e) == target)
            return next(((word, ending) for ending in endings), None)
        target = target[len(spoken) :]
    return None


def _without(word: str, ending: str) -> str | None:
    return sound(word.removesuffix(ending)) if word.endswith(ending) else None


def _marks_beside(text: str, marks: str) -> int:
    """How much of the text's start is these marks, such as a comma quoted with the words."""
    taken = 0
    for mark in "".join(marks.split()).translate(_SAME_MARKS):
        rest = text[taken:].lstrip(" ")
        if rest[:1].translate(_SAME_MARKS) != mark:
            break
        taken = len(text) - len(rest) + 1
    return taken


def _find_marks(text: str, wanted: str, start: int, end: int) -> list[Found]:
    marks = " ?".join(map(re.escape, "".join(wanted.split()).translate(_SAME_MARKS)))
    places = re.compile(marks).finditer(text.translate(_SAME_MARKS), start, end) if marks else ()
    return [Found(*place.span()) for place in places]


def with_ending(words: str, ending: str) -> str:
    """বোর্ডের becomes বিভাগের, and কমিটির."""
    if not ending:
        return words
    if words[-1:].isascii():
        return f"{words} এর" if ending in ("ের", "র") else f"{words} {ending}"
    if words.endswith("া") and ending in ("ে", fold("য়")):
        return f"{words}\u09df"
    forms = _AFTER_A_VOWEL if _ENDS_IN_A_VOWEL.search(words) else _AFTER_A_CONSONANT
    return words + forms.get(ending, ending)
