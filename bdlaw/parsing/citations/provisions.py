"""Finds cited section numbers: `sections 4, 5 and 7 to 9`, `ধারা ৫`, `৯৩ অনুচ্ছেদ`."""

import re
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from bdlaw.parsing.citations.cited_clauses import LABEL, clauses_after, clauses_before, labels_in
from bdlaw.parsing.dates import MONTH

_NUMBER = r"""(?x:
    (?<![\d.])\d{1,3}(?!\d)
    (?: -?[A-Z]{1,7}(?![a-z])                    # 9A, 265-I
      | [a-z](?![a-z])                           # 9a
      | [ ][A-Z]                                 # "9 A", if no sentence starts with that letter
        (?= [,.;)] | [ ](?:of|and|or|was|shall)\b | [ ]এ )
      | [- ]?[ক-হ]{1,4}(?![\u0981-\u09df])       # ২৬ক, but not the start of a word
    )?
)"""
_CLAUSES = rf"(?P<clauses>(?: ?{LABEL}){{0,4}})"
_RANGE_WORDS = ("to", "হইতে", "থেকে", "-", "–")
INCLUSIVE = r"(?:\(?(?:both[ ]|all[ ])?inclusive\)?|পর্যন্ত|\(উভ[^()\n]{1,24}\))"
_JOIN = rf"""(?x:
    (?:,?[ ]{INCLUSIVE})?                      # ends a range, and not the list
    (?:\]|,|[ ]|\[[* ]{{1,9}}\]|\[){{0,8}}      # commas and the editors' brackets
    (?:
        (?P<word>and|or|to|&|ও|এবং|বা|অথবা|কিংবা|হইতে|থেকে|[-–](?=\d))[ \[\]]{{0,4}}
      | (?<=[, \[])                            # or a comma alone
    )
)"""
# "section 5, 30 days" and "ধারা ৫ ও ৩০ (ত্রিশ) দিন" cite one section.
_QUANTITY = re.compile(
    rf"""
    (?:st|nd|rd|th)\b | (?:রা|লা|ঠা|শে|ই)[ ] | [ ](?i:{MONTH.pattern})[ ,]{{1,2}}\d   # a day
  | [.,]\d\d\d | \.\d | [ ]?%                                       # thousands, or a fraction
  | [ ](?:per|days?|months?|years?|hours?|[Tt]aka|lakh|Vict)
  | [ ]?\((?!উভ)[\u0980-\u09e3 ]{{3,20}}\)                          # the number again, in words
  | [ ]?(?:দিন|মাস|বৎসর|বছর|জন|টাকা|শতাংশ|টি|নং[ ](?:আইন|অধ্যা))
    """,
    re.X,
)
_FIRST = re.compile(rf"[ \-.]{{0,2}}\[{{0,2}}(?P<number>{_NUMBER}){_CLAUSES}")
_NEXT = re.compile(rf"{_JOIN}(?P<number>{_NUMBER}){_CLAUSES}")
_BRACKETED = re.compile(r" ?\((?P<number>\d{1,3})\)(?= of )(?P<clauses>)")
_LIST_START = re.compile(rf"(?<![(\w])(?P<number>{_NUMBER}){_CLAUSES}")
_BEFORE_WORD = re.compile(r"\]? ?(?:নং )?")
_DIGIT = re.compile(r"\d")
_SUB = re.compile(r"(?:[Ss]ub|উপ)[ \-–\u00ad\u200c]{0,3}$")
# "the following sections of the Penal Code, namely, 121, 121A": the list stands far from its word.
_ANNOUNCED_LIST = re.compile(
    r"""
    (?P<word>[Ss]ections|[Aa]rticles|provisions(?=[ ]of)|ধারা(?:সমূহ|গুলি)\S{0,2})
    (?:[ ]of[ ](?:(?![Ss]ection|shall)[^\n;:]){3,120}?)?      # the law, in English
    [ ,(]{1,3}(?:namely|viz\.?|that[ ]is[ ]to[ ]say|যথা)
    [ ,):ঃ\-–—]{0,5}+\n?\[?
    (?:(?P<repeated>[Ss]ections?|[Aa]rticles?|ধারা)[ ]\[?)?
    (?=\d)
    """,
    re.X,
)
_THEN_A_FIGURE = r"""
    [. ,):ঃ\-–—]{0,5}+\n?\[?
    (?:(?:[Ss]ections?|[Aa]rticles?|ধারা)[ ])?      # the list may repeat the word
    \d
"""
_FIGURE_SOON = {
    word: re.compile(re.escape(word) + _THEN_A_FIGURE, re.X)
    for word in ("namely", "viz", "is to say", "যথা")
}
_NEXT_IN_LIST = re.compile(r"\]?(?:,| and| or| to| ও| এবং| বা)")


class _Term(NamedTuple):
    """A word for "section". Its pattern starts with fixed letters, which are quick to find."""

    term: str
    letters: str
    pattern: re.Pattern[str]
    bengali: bool


_TERMS = (
    _Term(
        term="section",
        letters="ection",
        pattern=re.compile(r"ection(?<=[Ss]ection)(?<!ub-section)s?(?= ?[\[(]{0,2}\d|-\d)"),
        bengali=False,
    ),
    _Term(
        term="article",
        letters="rticle",
        pattern=re.compile(r"rticle(?<=[Aa]rticle)s?(?= ?\[{0,2}\d)"),
        bengali=False,
    ),
    _Term(
        term="section",
        letters="ধারা",
        pattern=re.compile("ধারা(?<!উপ-ধারা)(?:সমূহ|বলী)?(?!বাহিক)"),
        bengali=True,
    ),
    _Term(term="article", letters="অনুচ্ছেদ", pattern=re.compile("অনুচ্ছেদ(?:সমূহ)?"), bengali=True),
)


@dataclass
class CitedNumber:
    start: int
    end: int
    number: str
    ends_range: bool = False
    clauses: list[list[str]] | None = None  # as in `Cited`


@dataclass
class SectionCitation:
    """One word for "section" or "article", with all the numbers that go with it."""

    start: int
    end: int
    term: str
    bengali: bool
    numbers: list[CitedNumber]
    announced_by: tuple[int, int] | None = None  # where "sections" stands, before "namely"


def find_citations(text: str) -> list[SectionCitation]:
    citations = []
    for term, letters, pattern, bengali in _TERMS:
        if letters not in text:
            continue
        taken = 0
        for word in pattern.finditer(text):
            start, end = word.span()
            if not bengali:
                start -= 1  # the pattern leaves out the first letter, which may be a capital
            if _SUB.search(text, start - 6, start) or (start and text[start - 1].isalpha()):
                continue
            numbers = _list(text, _FIRST.match(text, end) or _BRACKETED.match(text, end))
            if numbers and not (bengali and MONTH.match(text, numbers[0].end + 1)):
                numbers[0].start, end = start, numbers[-1].end
            elif bengali and (numbers := _list_before(text, max(taken, start - 120), start)):
                numbers[-1].end, start = end, numbers[0].start
            else:
                continue
            citations.append(SectionCitation(start, end, term, bengali, numbers))
            _add_clauses(text, citations[-1])
            taken = end
    if "namely" in text or "viz" in text or "is to say" in text or "যথা" in text:
        _add_announced_lists(text, citations)
    if len(citations) > 1:
        citations.sort(key=attrgetter("start"))
    return citations


def _add_clauses(text: str, citation: SectionCitation) -> None:
    """Words about clauses go with the number that they stand next to."""
    first, last = citation.numbers[0], citation.numbers[-1]
    if not citation.bengali and (inner := clauses_before(text, citation.start)):
        first.clauses = [outer + way for outer in first.clauses or [[]] for way in inner]
    elif inner := clauses_after(text, citation.end):
        last.clauses = [outer + way for outer in last.clauses or [[]] for way in inner]


def _add_announced_lists(text: str, citations: list[SectionCitation]) -> None:
    for word, figure_soon in _FIGURE_SOON.items():
        if word not in text:
            continue
        for hint in figure_soon.finditer(text):
            found = _ANNOUNCED_LIST.search(text, hint.start() - 140, hint.end())
            if found and found.end() == hint.end() - 1:
                _add_announced_list(text, found, citations, bengali=word == "যথা")


def _add_announced_list(
    text: str, found: re.Match[str], citations: list[SectionCitation], bengali: bool
) -> None:
    if found["repeated"]:  # the list has its own word for "section", and so is a citation already
        for citation in citations:
            if citation.start == found.start("repeated"):
                citation.announced_by = found.span("word")
        return
    numbers = _list(text, _FIRST.match(text, found.end()))
    if not numbers or found["word"] == "provisions":
        return
    if not _NEXT_IN_LIST.match(text, numbers[0].end):
        return  # "the following sections, namely:- 5. Title" quotes a section, and cites none
    term = "article" if "rticle" in found["word"] else "section"
    start, end = numbers[0].start, numbers[-1].end
    if not any(other.start < end and start < other.end for other in citations):
        citations.append(SectionCitation(start, end, term, bengali, numbers, found.span("word")))


def _list(text: str, found: re.Match[str] | None) -> list[CitedNumber]:
    numbers: list[CitedNumber] = []
    while found:
        if numbers and _QUANTITY.match(text, found.end("number")):
            break
        ends_range = bool(numbers) and found["word"] in _RANGE_WORDS
        clauses = [labels_in(found["clauses"])] if found["clauses"] else None
        numbers.append(
            CitedNumber(found.start("number"), found.end(), found["number"], ends_range, clauses)
        )
        found = _NEXT.match(text, found.end())
    return numbers


def _list_before(text: str, floor: int, word: int) -> list[CitedNumber]:
    """The numbers of a Bengali citation that puts them first."""
    if not _DIGIT.search(text, word - 16, word):
        return []
    while found := _LIST_START.search(text, floor, word):
        numbers = _list(text, found)
        floor = numbers[-1].end
        if _BEFORE_WORD.fullmatch(text, floor, word):
            return numbers
    return []
