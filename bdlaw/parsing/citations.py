"""Finds cited section numbers: `sections 4, 5 and 7 to 9`, `ধারা ৫`, `৯৩ অনুচ্ছেদ`."""

import re
from dataclasses import dataclass
from operator import attrgetter

from bdlaw.parsing.dates import MONTH

_NOT_A_LETTER = "(?![\u0981-\u09df])"
_NUMBER = (
    r"(?<![\d.])\d{1,3}(?!\d)(?:-?[A-Z]{1,7}(?![a-z])|[a-z](?![a-z])"
    r"| [A-Z](?= of\b|[,.;)]| and\b| or\b| was\b| shall\b| এ)"
    rf"|[- ]?[ক-হ]{{1,4}}{_NOT_A_LETTER})?"
)
_CLAUSES = r"(?: ?\((?:\d{1,2}\w{0,2}|[a-zA-Z]{1,4}|[অ-হ]{1,3}\u09bc?)\)){0,4}"
_RANGE_WORDS = ("to", "হইতে", "থেকে", "-", "–")
_JOIN = (
    r"(?:\]|,| |\[[* ]{1,9}\]|\[){0,8}"
    r"(?:(?P<word>and|or|to|&|ও|এবং|বা|অথবা|কিংবা|হইতে|থেকে|[-–](?=\d))[ \[\]]{0,4}|(?<=[, \[]))"
)
# "section 5, 30 days" and "ধারা ৫ ও ৩০ (ত্রিশ) দিন" cite one section.
_QUANTITY = re.compile(
    r"(?:st|nd|rd|th)\b|[.,]\d\d\d|\.\d| ?%| (?:per|days?|months?|years?|hours?|[Tt]aka|lakh|Vict)"
    r"| ?\([\u0980-\u09e3 ]{3,20}\)| ?(?:দিন|মাস|বৎসর|বছর|জন|টাকা|শতাংশ|টি|নং (?:আইন|অধ্যা))"
)
_FIRST = re.compile(rf"[ \-.]{{0,2}}\[{{0,2}}(?P<number>{_NUMBER}){_CLAUSES}")
_NEXT = re.compile(rf"{_JOIN}(?P<number>{_NUMBER}){_CLAUSES}")
_BRACKETED = re.compile(r" ?\((?P<number>\d{1,3})\)(?= of )")
_LIST_START = re.compile(rf"(?<![(\w])(?P<number>{_NUMBER}){_CLAUSES}")
_BEFORE_WORD = re.compile(r"\]? ?(?:নং )?")
_DIGIT = re.compile(r"\d")
_SUB = re.compile(r"(?:[Ss]ub|উপ)[ \-–\u00ad\u200c]{0,3}$")
# Each starts with fixed letters, which a pattern finds many times faster than a choice of words.
_WORDS = (
    (
        "section",
        "ection",
        re.compile(r"ection(?<=[Ss]ection)(?<!ub-section)s?(?= ?[\[(]{0,2}\d|-\d)"),
        1,
    ),
    ("article", "rticle", re.compile(r"rticle(?<=[Aa]rticle)s?(?= ?\[{0,2}\d)"), 1),
    ("section", "ধারা", re.compile("ধারা(?<!উপ-ধারা)(?:সমূহ|বলী)?(?!বাহিক)"), 0),
    ("article", "অনুচ্ছেদ", re.compile("অনুচ্ছেদ(?:সমূহ)?"), 0),
)


@dataclass(slots=True)
class CitedNumber:
    start: int
    end: int
    number: str
    ends_range: bool = False


@dataclass(slots=True)
class Citation:
    """One word for "section" or "article", with all the numbers that go with it."""

    start: int
    end: int
    term: str
    bengali: bool
    numbers: list[CitedNumber]


def find_citations(text: str) -> list[Citation]:
    citations = []
    for term, letters, pattern, lead in _WORDS:
        if letters not in text:
            continue
        taken = 0
        for word in pattern.finditer(text):
            start, end = word.start() - lead, word.end()
            if _SUB.search(text, max(0, start - 6), start) or (start and text[start - 1].isalpha()):
                continue
            numbers = _list(text, _FIRST.match(text, end) or _BRACKETED.match(text, end))
            if numbers and (lead or not MONTH.match(text, numbers[0].end + 1)):
                numbers[0].start, end = start, numbers[-1].end
            elif not lead and (numbers := _list_before(text, max(taken, start - 120), start)):
                numbers[-1].end, start = end, numbers[0].start
            else:
                continue
            citations.append(Citation(start, end, term, not lead, numbers))
            taken = end
    return sorted(citations, key=attrgetter("start")) if citations[1:] else citations


def _list(text: str, found: re.Match[str] | None) -> list[CitedNumber]:
    numbers: list[CitedNumber] = []
    while found:
        if numbers and _QUANTITY.match(text, found.end("number")):
            break
        ends_range = bool(numbers) and found["word"] in _RANGE_WORDS
        numbers.append(CitedNumber(found.start("number"), found.end(), found["number"], ends_range))
        found = _NEXT.match(text, found.end())
    return numbers


def _list_before(text: str, floor: int, word: int) -> list[CitedNumber]:
    """The numbers of a Bengali citation that puts them first."""
    if not _DIGIT.search(text, max(0, word - 16), word):
        return []
    while found := _LIST_START.search(text, floor, word):
        numbers = _list(text, found)
        floor = numbers[-1].end
        if _BEFORE_WORD.fullmatch(text, floor, word):
            return numbers
    return []
