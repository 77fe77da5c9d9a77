"""Printed numbers and the keys made from them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase

from bdlaw.text.folding import ascii_digits, bengali_digits, either_spelling, fold

CONSONANTS = "কখগঘঙচছজঝঞটঠডঢণতথদধনপফবভমযরলশষসহ"
VOWELS = "অআইঈউঊঋএঐওঔ"
_SOUNDS = (
    "ka kha ga gha nga ca cha ja jha nya tta ttha dda ddha nna ta tha da dha na"
    " pa pha ba bha ma ya ra la sha ssa sa ha a aa i ii u uu ri e ai o au"
)
_TRANSLITERATION = str.maketrans(dict(zip(CONSONANTS + VOWELS, _SOUNDS.split(), strict=True)))
_CONSONANT_OF = dict(zip(_SOUNDS.split(), CONSONANTS, strict=False))
_ROMAN = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_SINGLE = re.compile(
    r"""
    (\d+)
    (?: [- ]?(?!and\b|to\b)([A-Za-z]+)         # its Latin letters
      | [- ]?([ক-হ]+)(?![\u0981-\u09d7])       # or its Bengali ones, unless they start a word
    )?
    """,
    re.X,
)
_LEVEL_WORD = re.compile(either_spelling("part|chapter|অধ্যায়|পরিচ্ছেদ|খ[ণন]্ড|ভাগ|অংশ"), re.I)
_ORDINALS = fold(
    "প্রথম দ্বিতীয় তৃতীয় চতুর্থ পঞ্চম ষষ্ঠ সপ্তম অষ্টম নবম দশম একাদশ দ্বাদশ ত্রয়োদশ চতুর্দশ পঞ্চদশ"
    " ষোড়শ সপ্তদশ অষ্টাদশ ঊনবিংশ বিংশ একবিংশ দ্বাবিংশ ত্রয়োবিংশ চতুর্বিংশ পঞ্চবিংশ"
).split()
_ORDINAL = re.compile("|".join(sorted(_ORDINALS, key=len, reverse=True)))
_RANGE_SIGN = re.compile(r"[-–] ?\d|\bto\b|হইতে")


def roman(numeral: str) -> int | None:
    """The value of a well-formed Roman numeral, in either case."""
    numeral = numeral.upper()
    if not numeral or not _ROMAN.fullmatch(numeral):
        return None
    values = [_ROMAN_DIGITS[digit] for digit in numeral]
    total = 0
    for value, following in pairwise([*values, 0]):
        total += -value if value < following else value  # the I of IV counts against it
    return total


def integer(printed: str) -> int | None:
    """The value of digits in either script, or of a Roman numeral."""
    return int(printed) if printed.isdecimal() and len(printed) < 10 else roman(printed)


@lru_cache(maxsize=8192)
def members(number: str) -> tuple[tuple[int, str], ...]:
    """The (value, letters) of each single number in `9A`, `২৩ক`, `23 and 24` or `26-35`."""
    return tuple(
        (int(digits[:9]), latin or bengali.translate(_TRANSLITERATION))
        for digits, latin, bengali in _SINGLE.findall(number)
    )


@lru_cache(maxsize=8192)
def section_key(number: str) -> str:
    """`২৬ক` gives `26ka`, `265-I` gives `265I`, and `23 and 24` gives `23-24`."""
    if number.startswith("l"):  # the letter typed for a one (act 310) is not repaired
        return number
    found = members(number)
    ends = (found[0], found[-1]) if len(found) > 1 else found
    return "-".join(f"{value}{letters}" for value, letters in ends)


def printed_number(key: str) -> str:
    """`26ka` gives `২৬ক`. A key without such letters is given back as it is."""
    found = re.fullmatch(r"(\d+)((?:[b-z]+a)+)", key)
    sounds = re.findall("[b-z]+a", found[2]) if found else []
    if not found or not all(sound in _CONSONANT_OF for sound in sounds):
        return key
    return bengali_digits(found[1]) + "".join(_CONSONANT_OF[sound] for sound in sounds)


def in_bengali_letters(number: str) -> str:
    """Translators letter inserted sections in the order of the alphabet: 3A is ৩ক, and 3B ৩খ."""
    return number.translate(str.maketrans(ascii_uppercase, CONSONANTS[:26]))


def key_in_latin_letters(key: str) -> str:
    """`7kha`, which is ৭খ, gives `7B`."""
    printed = printed_number(key)
    return ascii_digits(printed).translate(str.maketrans(CONSONANTS[:26], ascii_uppercase))


def slug(label: str) -> str:
    """An ASCII word for a label in either script; empty if it has no letter or digit."""
    spelt = ascii_digits(label).translate(_TRANSLITERATION).lower()
    return "".join(re.findall("[a-z0-9]+", spelt))[:40]


def designator(number: str) -> str:
    """`Chapter XIIA` gives `xiia`, and `দশম-ক খণ্ড` gives `10ka`."""
    label = _LEVEL_WORD.sub("", fold(number))
    return slug(_ORDINAL.sub(lambda word: str(_ORDINALS.index(word[0]) + 1), label))


class UniqueKeys:
    """Hands out each key once: the second `29` becomes `29-2`."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, key: str) -> str:
        unique = key
        while unique in self._uses:
            self._uses[key] += 1
            unique = f"{key}-{self._uses[key]}"
        self._uses[unique] = 1
        return unique


@lru_cache(maxsize=8192)
def _names(number: str) -> tuple[str, ...]:
    """The lower-case key of each single number in it."""
    return tuple(f"{value}{letters}".lower() for value, letters in members(number))


class SectionIndex:
    """Finds the sections of one act by the numbers that people cite."""

    def __init__(self, sections: Iterable[tuple[str, str | None]]) -> None:
        """`sections` are (key, printed number) pairs in page order."""
        self.keys: list[str] = []
        self._position: dict[str, int] = {}
        self._repeated: set[str] = set()
        self._ranges: list[tuple[int, int, int]] = []
        for position, (key, number) in enumerate(sections):
            self.keys.append(key)
            if not number or number.startswith("l"):
                continue
            names = _names(number)
            for name in names:
                if self._position.setdefault(name, position) != position:
                    self._repeated.add(name)
            if len(names) == 2 and _RANGE_SIGN.search(number) and len(self._ranges) < 200:
                (low, _), (high, _) = members(number)
                self._ranges.append((low, high, position))

    def find(self, cited: str) -> str | None:
        """The key of the one section that has or covers this number."""
        position = self._locate(cited)
        return None if position is None else self.keys[position]

    def has(self, cited: str) -> bool:
        """Whether any section has or covers this number, even one of two that share it."""
        return section_key(cited).lower() in self._repeated or self._locate(cited) is not None

    def between(self, first: str, last: str) -> list[str]:
        """The keys of the sections strictly inside a cited range."""
        start, end = self._locate(first), self._locate(last)
        return [] if start is None or end is None else self.keys[start + 1 : end]

    def _locate(self, cited: str) -> int | None:
        name = section_key(cited).lower()
        if name in self._position:
            return None if name in self._repeated else self._position[name]
        if not name.isdecimal():
            return None
        return next((at for low, high, at in self._ranges if low < int(name) < high), None)
