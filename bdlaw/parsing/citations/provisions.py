"""Finds cited provisions: `sections 4, 5 and 7 to 9`, `clause (b) of s. 2(1)`, `৯৩ অনুচ্ছেদ`.

This is the one scanner. The grammar that it is given makes it strict or loose.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase
from typing import Literal

from bdlaw.model.outline import label_name
from bdlaw.parsing.citations.grammar import STRICT, UNLABELLED_PARTS, Grammar, Term
from bdlaw.text.numbers import CONSONANTS

Way = list[str]  # down from a section to one of its parts: ["1", "b"], or ["2", "proviso"]

_LIST_STARTS = re.compile(r"(?<![(\w])\d")
# What "namely" goes back to: "the following sections of the Penal Code, namely".
_ANNOUNCES = re.compile(
    r"""
    (?P<word>[Ss]ections|[Aa]rticles|provisions(?=[ ]of)|ধারা(?:সমূহ|গুলি)\S{0,2})
    (?:[ ]of[ ](?:(?![Ss]ection|shall)[^\n;:]){3,120}?)?      # the law, in English
    [ ,(]{1,3}\Z
    """,
    re.X,
)
_SERIES = ([str(number) for number in range(1, 200)], list(ascii_lowercase), list(CONSONANTS))
_LOOK_BACK = 130  # characters
_MOST_PARTS = 5


@dataclass
class CitedNumber:
    start: int
    end: int
    number: str
    ends_range: bool = False
    clauses: list[Way] | None = None


@dataclass
class SectionCitation:
    """One word for "section" or "article", with all the numbers that go with it."""

    start: int
    end: int
    term: Literal["section", "article"]
    bengali: bool
    numbers: list[CitedNumber]
    # With the words about its parts, which `start` and `end` leave out: "clause (b) of".
    outer_start: int
    outer_end: int
    unlabelled_part: str | None = None  # as it is worded: "the first proviso", "Part II"
    announced_by: tuple[int, int] | None = None  # where "sections" stands, before "namely"


def find_citations(text: str, grammar: Grammar = STRICT) -> list[SectionCitation]:
    citations: list[SectionCitation] = []
    taken = 0
    words = [(word, term) for term in grammar.terms for word in term.word.finditer(text)]
    for word, term in sorted(words, key=lambda pair: pair[0].start()):
        start = word.start()
        if start < taken or grammar.inside_word.search(text, start - 6, start):
            continue
        if citation := _citation(text, word, term, taken, grammar):
            _add_parts(text, citation, taken, grammar)
            citations.append(citation)
            taken = citation.outer_end
    return _with_announced_lists(text, citations, grammar)


def one_list(text: str, citations: list[SectionCitation]) -> list[CitedNumber]:
    """The numbers of some citations in a row. "Section 5 to section 9" is a range."""
    for before, citation in pairwise(citations):
        if STRICT.through.fullmatch(text, before.end, citation.start):
            citation.numbers[0].ends_range = True
    return [number for citation in citations for number in citation.numbers]


def numbers_at(text: str, start: int, grammar: Grammar) -> list[CitedNumber]:
    """The list that starts here, with no word before it."""
    return _list(text, grammar.number.match(text, start), grammar)


def _citation(
    text: str, word: re.Match[str], term: Term, floor: int, grammar: Grammar
) -> SectionCitation | None:
    start, end = word.span()
    first = grammar.first_number.match(text, end) or grammar.bracketed_number.match(text, end)
    if term.bengali and (numbers := _list_before(text, floor, start, grammar)):
        start, numbers[-1].end = numbers[0].start, end
    elif first and not (term.bengali and grammar.day.match(text, first.end("number"))):
        numbers = _list(text, first, grammar)  # but a date may follow: ধারাসমূহ ১৪ মে (act 1024)
        numbers[0].start, end = start, numbers[-1].end
    else:
        return None
    return SectionCitation(start, end, term.name, term.bengali, numbers, start, end)


def _list(text: str, found: re.Match[str] | None, grammar: Grammar) -> list[CitedNumber]:
    numbers: list[CitedNumber] = []
    while found and not (numbers and grammar.quantity.match(text, found.end("number"))):
        ends_range = bool(numbers and found["range"])
        clauses = _ways(found["labels"], grammar) if found["labels"] else None
        numbers.append(
            CitedNumber(found.start("number"), found.end(), found["number"], ends_range, clauses)
        )
        found = grammar.next_number.match(text, found.end())
    return numbers


def _list_before(text: str, floor: int, word: int, grammar: Grammar) -> list[CitedNumber]:
    """The numbers of a Bengali citation that puts them first."""
    at = max(floor, word - _LOOK_BACK)
    while digit := _LIST_STARTS.search(text, at, word):
        numbers = numbers_at(text, digit.start(), grammar)
        at = numbers[-1].end if numbers else digit.end()
        if numbers and grammar.last_number_to_word.fullmatch(text, at, word):
            return numbers
    return []


def _add_parts(text: str, citation: SectionCitation, floor: int, grammar: Grammar) -> None:
    """Words about parts go with the member of a list that they stand next to."""
    for _ in range(_MOST_PARTS):
        end = citation.outer_start
        if not (part := grammar.part_before.search(text, max(floor, end - _LOOK_BACK), end)):
            break
        outer, *later = citation.numbers[0].clauses or [[]]
        citation.numbers[0].clauses = [outer + way for way in _inner(part, grammar)] + later
        citation.unlabelled_part = citation.unlabelled_part or part["unlabelled"]
        citation.outer_start = part.start()
    for _ in range(_MOST_PARTS):
        if not (part := grammar.part_after.match(text, citation.outer_end)):
            break
        if part["beside"] and part["labels"] and citation.outer_start < citation.start:
            break  # "clause (a) of section 13, clause (b) or clause (c) of section 19" (act 169)
        *earlier, outer = citation.numbers[-1].clauses or [[]]
        citation.numbers[-1].clauses = earlier + [outer + way for way in _inner(part, grammar)]
        citation.unlabelled_part = citation.unlabelled_part or part["unlabelled"]
        citation.outer_end = part.end()


def _inner(part: re.Match[str], grammar: Grammar) -> list[Way]:
    if part["unlabelled"]:
        return [[next(name for name in UNLABELLED_PARTS if part[name])]]
    return _ways(part["labels"] or part["labels_first"], grammar)


def _ways(labels: str, grammar: Grammar) -> list[Way]:
    """`(১)(ক) ও (খ)` gives [["1", "ক"], ["1", "খ"]]."""
    ways: list[Way] = []
    for member in grammar.way.finditer(labels):
        way = [label_name(label) or label for label in re.findall(r"[^\s()]+", member["way"])]
        outer = _shared(ways[-1], way[0]) if ways else []
        if ways and member["range"] and grammar.fills_ranges:
            ways += [[*outer, label] for label in _between(ways[-1][-1], way[0])]
        ways.append(outer + way)
    return ways


def _shared(way: Way, label: str) -> Way:
    """What a label takes from the one before it in a list. After (2)(a), (b) is (2)(b)."""
    for trait in (_label_kind, _is_number):
        for depth in reversed(range(len(way))):
            if trait(way[depth]) == trait(label):
                return way[:depth]
    return [] if _is_number(label) else way


def _is_number(label: str) -> bool:
    return label[:1].isdecimal()


def _label_kind(label: str) -> str:
    if _is_number(label):
        return "number"
    return "roman" if re.fullmatch("[ivx]+", label) else "letter"


def _between(first: str, last: str) -> list[str]:
    for series in _SERIES:
        if first in series and last in series and first != "i":  # "(i) to (v)" are numerals
            return series[series.index(first) + 1 : series.index(last)]
    return []


def _with_announced_lists(
    text: str, citations: list[SectionCitation], grammar: Grammar
) -> list[SectionCitation]:
    """In "the following sections of the Code, namely, 121, 121A", the list is far from its word."""
    by_start = {citation.start: citation for citation in citations}
    for namely in grammar.namely.finditer(text):
        announces = _ANNOUNCES.search(text, namely.start() - _LOOK_BACK, namely.start())
        if announces is None:
            continue
        start = namely.start("word") if namely["word"] else namely.end()
        term = next((term for term in grammar.terms if term.word.match(announces["word"])), None)
        numbers = numbers_at(text, start, grammar)
        # "the following sections, namely:- 5. Title" quotes a section, and cites none.
        if term and len(numbers) > 1:
            end = numbers[-1].end
            by_start[start] = SectionCitation(
                start, end, term.name, term.bengali, numbers, start, end
            )
        if start in by_start:
            by_start[start].announced_by = announces.span("word")
    return [by_start[start] for start in sorted(by_start)]
