"""Compares quoted words with a text, allowing for what a careful writer may change."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from bdlaw.query.check.answers import WordsDiffer
from bdlaw.query.replay.matching import sound, words_in
from bdlaw.query.search.dictionary import in_english
from bdlaw.text.folding import LETTER, one_line

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = dict(zip(f"{_UNITS} {_TENS}".split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
_NUMBER = re.compile(rf"\d|\b(?:{'|'.join(_VALUES)}|half|hundred|thousand|lakh|crore)\b", re.I)
_ELLIPSIS = re.compile(r"…|\.(?: ?\.){2,}|(?<= )[xX]{3,}(?= )")
_NOTE_NUMBER = re.compile(r"(?<![\d(])\d{1,3}(?=\[)")  # copied from the site with its bracket
_OTHER_CASE = re.compile(r"\[([A-Za-z])\](?=[a-z])")  # "[w]hoever"
_OTHER_ENDING = re.compile(r"([A-Za-z]+)\[([a-z]{0,4})\]")  # "punish[ed]"
_IN_BRACKETS = re.compile(r"\[[^\[\]]{1,60}\]|\((?:sic|emphasis \w+)\)")
# What a quotation may leave out with no mark.
_MAY_BE_LEFT_OUT = re.compile(
    rf"""
    ^ \[? (?: \( [^\s()]{{1,5}} \) | \d{{1,3}} [{LETTER}]{{0,3}} [.।৷] )
      (?: [ ]? \( [^\s()]{{1,5}} \) )*
    | (?P<figure> \d[\d,]* ) [ ]? (?P<in_words> \( [{LETTER} -]{{2,40}} \) )
    """,
    re.X | re.M,
)
_PLACES_TRIED = 4
_MOST_WORDS_FOR_A_BRACKET = 8
_MOST_WORDS_SPELT_OTHERWISE = 6
_LONGEST_ENDING = 3


class _Word(NamedTuple):
    sound: str
    start: int
    end: int
    is_in_brackets: bool
    is_optional: bool


@dataclass
class Comparison:
    words: int = 0  # of the quotation
    same: int = 0  # how many of those the text has at that place
    differences: list[WordsDiffer] = field(default_factory=list)
    start: int | None = None  # these two count the words of the text
    end: int = 0

    @property
    def is_exact(self) -> bool:
        return self.same > 0 and not self.differences

    @property
    def likeness(self) -> float:
        return self.same / max(1, self.words)


class Wording:
    """A provision's text, to hold quotations against."""

    def __init__(
        self, text: str, heading: str | None, is_misprint: Callable[[str, str], bool]
    ) -> None:
        """`is_misprint` is asked about a word of the text, and the word that is quoted for it."""
        number = re.match(r"\[?\d\S*", text)
        # A book prints the heading between the number and the text.
        head = f"{number[0] if number else ''} {heading or ''}\n"
        self._text, self._is_misprint = head + text, is_misprint
        optional = [
            (0, len(head)),
            *(m.span() for m in _MAY_BE_LEFT_OUT.finditer(self._text)),
        ]
        self._words = _words_of(self._text, optional)
        self._places = defaultdict(list)
        for at, word in enumerate(self._words):
            self._places[word.sound].append(at)

    def has(self, quoted: str) -> bool:
        """Comparing is slow, and needless if the text lacks more words than misprints explain."""
        words = (word for word in _words_of(quoted, []) if not word.is_in_brackets)
        lacking = sum(word.sound not in self._places for word in words)
        return lacking <= _MOST_WORDS_SPELT_OTHERWISE and self.compare(quoted).is_exact

    def compare(self, quoted: str) -> Comparison:
        """The pieces between ellipses must come in their order."""
        quoted = _OTHER_ENDING.sub(r"[\1\2]", _OTHER_CASE.sub(r"\1", _NOTE_NUMBER.sub("", quoted)))
        whole = Comparison()
        for piece in _ELLIPSIS.split(quoted):
            if words := _words_of(piece, []):
                best = self._best_place(piece, words, floor=whole.end)
                whole.words += best.words
                whole.same += best.same
                whole.differences += best.differences
                if best.start is not None:
                    whole.start = best.start if whole.start is None else whole.start
                    whole.end = best.end
        return whole

    def negation_beside(self, found: Comparison) -> str | None:
        """A "No" just before the quoted words, or a না just after them."""
        before = self._words[max(0, (found.start or 0) - 1) : found.start or 0]
        after = self._words[found.end : found.end + 1]
        if before and before[0].sound in ("no", "not", "neither", "never"):
            return _spelt(self._text, before)
        return _spelt(self._text, after) if after and after[0].sound in ("না", "নাই", "নহে") else None

    def _best_place(self, piece: str, words: list[_Word], floor: int) -> Comparison:
        tried = (self._compare_at(piece, words, at, floor) for at in self._starts(words, floor))
        return min(tried, key=lambda each: (not each.is_exact, -each.same, len(each.differences)))

    def _starts(self, words: list[_Word], floor: int) -> list[int]:
        """Where they most likely stand: each word votes for the places that would suit it."""
        votes = Counter(
            place - at
            for at, word in enumerate(words)
            for place in self._places.get(word.sound, ())
            if place >= floor
        )
        return sorted(votes, key=lambda start: (-votes[start], start))[:_PLACES_TRIED] or [floor]

    def _compare_at(self, piece: str, words: list[_Word], start: int, floor: int) -> Comparison:
        """With slack, an edge may match by chance."""
        tried = (
            self._compare_with(piece, words, max(floor, start - slack), start + len(words) + slack)
            for slack in (0, 8 + len(words) // 4)
        )
        return min(tried, key=lambda each: (not each.is_exact, -each.same))

    def _compare_with(self, piece: str, words: list[_Word], first: int, last: int) -> Comparison:
        found = Comparison(len(words))
        for is_same, quoted, start, end in _aligned(words, self._words[first : max(first, last)]):
            enacted = self._words[first + start : first + end]
            is_last = bool(quoted) and quoted[-1] is words[-1]
            if is_same or self._is_allowed(piece, quoted, enacted, is_last):
                found.same += len(quoted)
            else:
                found.differences.append(
                    WordsDiffer(quoted=_spelt(piece, quoted), enacted=_spelt(self._text, enacted))
                )
            if is_same:
                found.start = first + start if found.start is None else found.start
                found.end = first + end
        return found

    def _is_allowed(
        self, piece: str, quoted: list[_Word], enacted: list[_Word], is_last: bool
    ) -> bool:
        ours = "".join(word.sound for word in quoted)
        theirs = "".join(word.sound for word in enacted)
        if ours in (theirs, "".join(word.sound for word in enacted if not word.is_optional)):
            return True
        said, printed = _spelt(piece, quoted), _spelt(self._text, enacted)
        if _is_the_same_number(said, printed or _in_words_after(piece, quoted)):
            return True
        if has_a_number(said) and has_a_number(printed):
            return False
        if quoted and all(word.is_in_brackets for word in quoted):
            is_the_sites_bracket = any(word.is_in_brackets for word in enacted)
            return len(enacted) <= _MOST_WORDS_FOR_A_BRACKET and not is_the_sites_bracket
        if not ours or len(enacted) != 1:
            return False
        lacks_ending = theirs.startswith(ours) and len(theirs) - len(ours) <= _LONGEST_ENDING
        return (is_last and lacks_ending and not ours.isascii()) or self._is_misprint(printed, said)


def _aligned(
    quoted: list[_Word], enacted: list[_Word]
) -> Iterator[tuple[bool, list[_Word], int, int]]:
    """Runs of quoted words, whether the text has them, and its own words there."""
    sounds = [word.sound for word in quoted], [word.sound for word in enacted]
    runs = SequenceMatcher(None, *sounds, autojunk=False).get_opcodes()
    for at, (kind, first, last, start, end) in enumerate(runs):
        letters = sum(len(word.sound) for word in quoted[first:last])
        if kind != "equal" and at == 0 and len(runs) > 1:
            start = end - _words_for(letters, last - first, enacted[start:end][::-1])
        elif kind != "equal" and at == len(runs) - 1:
            end = start + _words_for(letters, last - first, enacted[start:end])
        if first < last or start < end:
            yield kind == "equal", quoted[first:last], start, end


def _words_for(letters: int, count: int, enacted: list[_Word]) -> int:
    """How many of the text's words stand for those at a quotation's edge: two for "percent"."""
    for taken in range(1, min(len(enacted), count + 2) + 1):
        if sum(len(word.sound) for word in enacted[:taken]) == letters:
            return taken
    if enacted and has_a_number(enacted[0].sound):  # "fifty" for "twenty-five"
        count = len(list(takewhile(lambda word: has_a_number(word.sound), enacted[:count])))
    return min(len(enacted), count)


def _words_of(text: str, optional: list[tuple[int, int]]) -> list[_Word]:
    in_brackets = {at for m in _IN_BRACKETS.finditer(text) for at in range(*m.span())}
    left_out = {at for span in optional for at in range(*span)}
    return [
        _Word(
            sound(word[0]).rstrip("ঃ"),
            *word.span(),
            word.start() in in_brackets,
            word.start() in left_out,
        )
        for word in words_in(text)
    ]


def has_a_number(words: str) -> bool:
    return bool(_NUMBER.search(in_english(words)))


def _is_the_same_number(said: str, printed: str) -> bool:
    return bool(values := _values(said)) and values == _values(printed)


def _in_words_after(text: str, words: list[_Word]) -> str:
    """The "ninety" of "90 (ninety)"."""
    again = _MAY_BE_LEFT_OUT.match(text, words[-1].start) if words else None
    return (again["in_words"] or "") if again else ""


def _values(words: str) -> set[int] | None:
    """Of words that are only numbers up to 99, in figures or in either language."""
    values: set[int] = set()
    tens = 0
    for word in re.findall(r"\w+", in_english(words).lower()):
        value = int(word) if word.isdecimal() else _VALUES.get(word)
        if value is None:
            return None
        if tens and value < 10:
            values.remove(tens)
            value += tens
        values.add(value)
        tens = value if word.endswith("ty") else 0
    return values


def _spelt(text: str, words: list[_Word]) -> str:
    return one_line(text[words[0].start : words[-1].end]) if words else ""
