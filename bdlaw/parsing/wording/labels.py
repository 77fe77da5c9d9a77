"""The labels that open clauses, and their possible places in a series."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bdlaw.model.act import ClauseKind
from bdlaw.model.numbers import CONSONANTS, VOWELS, roman
from bdlaw.model.text import INVISIBLE, either_spelling, fold

_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
]
_BENGALI_ORDINALS = fold("প্রথমত দ্বিতীয়ত তৃতীয়ত চতুর্থত পঞ্চমত").split()
_MARK = r"[.,:;ঃ।৷\-–—―\uf02d\uf0be]"
_BENGALI = f"[অ-হ\u09bc\u09ce\u09dc\u09dd\u09df{INVISIBLE}]"
_DESIGNATOR = rf"""
    \d{{1,3}}(?:[- ]?[A-Za-z]{{1,6}}|[ ]?{_BENGALI}{{1,5}})?     # 2, 2A, ২ক
  | [a-z]{{1,8}}\d? | [A-Z]{{1,5}} | {_BENGALI}{{1,6}}\d?        # aa, iv, B, ক
"""
# What follows "Explanation" when it heads a paragraph, and is not a word of a sentence.
_HEADS = rf"""
    (?:[ -]?(?:\d{{1,2}}|[IVX]{{1,4}}\b|\(\w{{1,3}}\)))?         # its number, if it has one
    (?= [ ]?{_MARK} | [ ]?\] | \n | $ | [ ][A-Z] | [ ]to[ ] )
"""
_ANNEXES: dict[ClauseKind, str] = {
    "proviso": r"""
        (?:And[ ]p|P)rovided\b(?:[ ]further|[ ]also)? | PROVIDED\b
      | (?:তবে,?[ ])?(?:আর[ওো][ ])?শর্তে?[ ](?:থাকে|এই)
    """,
    "explanation": rf"(?:Explanations?|EXPLANATIONS?|ব্যাখ্যা){_HEADS}",
    "exception": rf"(?:Exceptions?|EXCEPTIONS?|ব্যতিক্রম){_HEADS}",
    "illustration": rf"(?:Illustrations?|ILLUSTRATIONS?|উদাহরণ|দৃষ্টান্ত){_HEADS}",
}
_ANY_ANNEX = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _ANNEXES.items())
_ORDINAL = "|".join((*(word.title() for word in _ORDINALS), *_ORDINALS))
_LABEL = either_spelling(
    rf"""
    [\[\] .*{INVISIBLE}]{{0,12}}                            # the editors' marks
    (?:
        (?P<series>
            \([ ]?(?:{_DESIGNATOR})[ ]?\)
          | (?:\d\d?|[a-zক-হ]|[ivx]{{2,4}})\)               # with its first bracket missing
          | (?:{_ORDINAL})(?:ly\b|(?=[ ]?{_MARK}(?![a-z])))  # "Secondly", or "First.-"
          | {"|".join(_BENGALI_ORDINALS)}
        )
      | {_ANY_ANNEX}
    )
    """
)
_HERE = re.compile(_LABEL, re.X)
_AT_PARAGRAPH = re.compile(rf"\n{_LABEL}", re.X)
_KINDS = {str(kind): kind for kind in _ANNEXES}
_ALPHABETS = {"consonant": CONSONANTS, "vowel": VOWELS}


@dataclass(frozen=True, order=True)
class PlaceInSeries:
    """`(2A)` is ("number", 2, "A"). `(i)` has two places: the ninth letter, and the numeral."""

    style: str
    value: int
    suffix: str

    def follows(self, last: "PlaceInSeries") -> bool:
        if self.style != last.style:
            return False
        if self.value == last.value:
            return (len(self.suffix), self.suffix) > (len(last.suffix), last.suffix)
        return self.value == last.value + 1 and not self.suffix

    @property
    def is_first(self) -> bool:
        return self.value == 1 and not self.suffix


@dataclass
class PrintedLabel:
    text: str
    offset: int
    paragraph: int | None  # where its paragraph starts; None for the second label in `(1) (a)`
    annex: ClauseKind | None  # a proviso, an explanation, an exception or an illustration
    places: tuple[PlaceInSeries, ...]


def find_labels(text: str, body_offset: int) -> list[PrintedLabel]:
    """Labels that open a paragraph, or follow the section's number or another label at once."""
    labels: list[PrintedLabel] = []
    if first := _HERE.match(text, body_offset):
        _add_run(labels, text, first, paragraph=body_offset)
    for found in _AT_PARAGRAPH.finditer(text, body_offset):
        _add_run(labels, text, found, paragraph=found.start() + 1)
    return labels


def _add_run(
    labels: list[PrintedLabel], text: str, found: re.Match[str] | None, paragraph: int | None
) -> None:
    """Add a label, and those that follow it at once, as in `(1) (a)`."""
    while found:
        group = found.lastgroup or ""
        start, end = found.span(group)
        label = text[start:end]
        if group != "series":
            labels.append(PrintedLabel(label, start, paragraph, _KINDS[group], ()))
            return
        labels.append(PrintedLabel(label, start, paragraph, None, places(label)))
        found = _HERE.match(text, end) if "(" in text[end : end + 3] else None
        paragraph = None


@lru_cache(maxsize=4096)
def places(label: str) -> tuple[PlaceInSeries, ...]:
    name = fold(label).strip("() ")
    if digits := re.match(r"\d+", name):
        return (PlaceInSeries("number", int(digits[0]), name[digits.end() :].strip("- ")),)
    for ordinals in (_ORDINALS, _BENGALI_ORDINALS):
        if (word := name.lower().removesuffix("ly")) in ordinals:
            return (PlaceInSeries("ordinal", ordinals.index(word) + 1, ""),)
    if not name.isascii() or not name:
        style = "vowel" if name[:1] in VOWELS else "consonant"
        return (PlaceInSeries(style, _ALPHABETS[style].find(name[:1]) + 1, name[1:]),)
    case = "capital " if name.isupper() else ""
    letter = PlaceInSeries(f"{case}letter", ord(name[0].lower()) - ord("a") + 1, name[1:])
    numeral = re.match("[ivxl]+", name.lower())
    if numeral and (value := roman(numeral[0])):
        return PlaceInSeries(f"{case}numeral", value, name[numeral.end() :]), letter
    return (letter,)
