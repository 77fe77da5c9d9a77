"""A section's labels to a tree of clauses. The page has no indentation, so order is all we have."""

import re
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from bdlaw.model import limits
from bdlaw.model.act import Clause, ClauseKind, Section
from bdlaw.model.passage import Span
from bdlaw.parsing.structure.quotations import covers, leads_in
from bdlaw.text.folding import INVISIBLE, either_spelling, fold
from bdlaw.text.numbers import CONSONANTS, VOWELS, roman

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

_value = attrgetter("value")
_LOOK_AHEAD = 30
# Each pair is a kind of clause, and a kind that stands inside it and not beside it.
_HOLDS = {
    ("exception", "proviso"),
    ("exception", "explanation"),
    ("exception", "illustration"),
    ("explanation", "illustration"),
}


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


@dataclass
class _Open:
    clause: Clause
    place: PlaceInSeries | None  # None for a proviso and its like


def outermost(spans: list[Span]) -> list[Span]:
    """In order, without those that start inside another."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.offset, -span.length)):
        if not kept or span.offset >= kept[-1].end:
            kept.append(span)
    return kept


def find_clauses(section: Section) -> list[Clause]:
    text = section.text
    labels = find_labels(text, section.body_offset)
    if not labels:
        return []
    for spans in (section.tables, section.quotations):
        if spans:
            outer = outermost([*spans])
            labels = [label for label in labels if not covers(outer, label.offset)]
    roots: list[Clause] = []
    stack: list[_Open] = []
    siblings = roots
    for index, label in enumerate(labels):
        top = stack[-1] if stack and len(label.places) == 1 else None
        if top and top.place and label.paragraph and label.places[0].follows(top.place):
            # Most labels are simply the next of the innermost series.
            top.clause.length = label.paragraph - 1 - top.clause.offset
            top.clause = Clause(label.offset, 0, label.text, top.clause.kind, [])
            top.place = label.places[0]
            siblings.append(top.clause)
            continue
        depth, place = _position(stack, labels, index, text)
        if depth < len(stack):
            _close(stack, depth, (label.paragraph or label.offset) - 1, text)
        clause = Clause(label.offset, 0, label.text, label.annex or _kind(stack, place), [])
        siblings = stack[-1].clause.children if stack else roots
        siblings.append(clause)
        stack.append(_Open(clause, place))
    if stack:
        _close(stack, 0, len(text), text, series_ends=True)
    return roots


def _position(
    stack: list[_Open], labels: list[PrintedLabel], index: int, text: str
) -> tuple[int, PlaceInSeries | None]:
    label, place = labels[index], None
    if label.annex:
        depth = _depth_of_annex(stack, labels[index + 1 : index + _LOOK_AHEAD])
        while depth < len(stack) and (stack[depth].clause.kind, label.annex) in _HOLDS:
            depth += 1
    elif stack:
        following = labels[index + 1].text if index + 1 < len(labels) else ""
        depth, place = _place_in_series(stack, label, following, text)
    elif label.places[0].is_first:
        depth, place = 0, label.places[0]
    else:
        depth, place = 0, min(label.places, key=_value)
    return min(depth, limits.CLAUSE_DEPTH - 1), place


def _close(stack: list[_Open], depth: int, end: int, text: str, series_ends: bool = False) -> None:
    closed = stack[depth:]
    del stack[depth:]
    for one in closed:
        one.clause.length = max(end - one.clause.offset, len(one.clause.label))
    # In "(b) does this,¶shall be punished", the last words belong to what holds the series.
    clause = closed[-1].clause
    if (series_ends or len(closed) > 1) and closed[-1].place and clause.kind != "subsection":
        own_end = text.find("\n", clause.offset, end)
        if own_end > 0 and text[own_end - 1] in ",;":
            clause.length = own_end - clause.offset


def _place_in_series(
    stack: list[_Open], label: PrintedLabel, following: str, text: str
) -> tuple[int, PlaceInSeries]:
    """The depth at which a label stands, and which of its readings it has there."""
    places = label.places
    if label.paragraph is None:
        return len(stack), places[0]
    # `(i)` after `(h)` is the letter, unless `(ii)` comes next.
    if not (places[0].is_first and following.strip("() ").lower() == "ii"):
        for depth in range(len(stack) - 1, -1, -1):
            if last := stack[depth].place:
                for place in places:
                    if place.follows(last):
                        return depth, place
    if places[0].is_first:
        announced = leads_in(text, label.paragraph - 1)
        return _depth_of_new_series(stack, places[0], announced), places[0]
    # Members are missing, having been omitted: take the open series that is the shortest step away.
    steps = [
        (place.value < last.value, abs(place.value - last.value), -depth, place)
        for depth, last in enumerate(one.place for one in stack)
        for place in places
        if last and last.style == place.style
    ]
    if steps:
        _, _, minus_depth, place = min(steps)
        return -minus_depth, place
    place = min(places, key=_value)
    if place.style == "number":
        return 0, place  # a `(2)` with no `(1)` before it is still a sub-section
    return len(stack), place


def _depth_of_new_series(stack: list[_Open], first: PlaceInSeries, announced: bool) -> int:
    if not announced:
        for depth in range(len(stack) - 1, -1, -1):
            last = stack[depth].place
            if last is None:
                break
            if last.style == first.style:
                return depth
    return len(stack)


def _depth_of_annex(stack: list[_Open], following: list[PrintedLabel]) -> int:
    """Inside the clause whose series goes on afterwards; else inside the sub-section."""
    own: dict[str, PlaceInSeries] = {}
    for label in following:
        for place in label.places:
            if place.is_first or (place.style in own and place.follows(own[place.style])):
                own[place.style] = place
                break
            for depth in range(len(stack) - 1, -1, -1):
                if (last := stack[depth].place) and place.follows(last):
                    return depth + 1
    return 1 if stack and stack[0].clause.kind == "subsection" else 0


def _kind(stack: list[_Open], place: PlaceInSeries | None) -> ClauseKind:
    if not stack:
        return "subsection" if place and place.style == "number" else "clause"
    parent = stack[-1].clause.kind
    if parent == "illustration":
        return parent
    return "subclause" if parent in ("clause", "subclause") else "clause"
