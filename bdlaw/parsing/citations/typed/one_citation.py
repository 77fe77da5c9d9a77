"""A citation as someone types it, parted into the law's name and the provisions."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from bdlaw.parsing.citations.grammar import LOOSE, UNLABELLED_PARTS
from bdlaw.parsing.citations.provisions import (
    CitedNumber,
    SectionCitation,
    find_citations,
    numbers_at,
)
from bdlaw.parsing.citations.vocabulary import SPELT_LETTERS, WORD_ENDS, WORD_STARTS
from bdlaw.text.folding import LETTER, either_spelling, fold, one_line

_PLAIN_NUMBER = re.compile(r"\d\w{0,6}(?:\(\w+\))*")
_SPELT_LETTER = re.compile(rf"(?P<digits>\d+)[- ]?(?P<letter>{'|'.join(SPELT_LETTERS)})")
_SECTION_WORD = re.compile(rf"^{LOOSE.any_term}{WORD_ENDS}[ ]?", re.I)
_LABELS = rf"(?:[ ]?{LOOSE.words.label}){{0,8}}"
# What stands in a schedule, and so is not looked up: "Order VII rule 11", "the First Schedule".
SCHEDULED = re.compile(
    either_spelling(
        rf"""
        {WORD_STARTS}
        (?:
            (?P<order>
                (?:order|or?\.|o(?!ver)|আদেশ|অর্ডার)[ -]?(?:[IVXL]{{1,7}}|\d{{1,2}})[A-Z]?,?[ ]?
                (?:rules?|rr?\.?|বিধি|নিয়ম|রুল)[ -]?\d{{1,3}}[A-Z]?{_LABELS}
              | rules?[ ]\d{{1,3}}[A-Z]?{_LABELS},?[ ](?:of[ ])?
                order[ ](?:[IVXL]{{1,7}}|\d{{1,2}})\b
              | \d{{1,2}}[ ](?:নং[ ])?আদেশের[ ]\d{{1,3}}[ ](?:নং[ ])?(?:বিধি|নিয়ম|রুল)[{LETTER}]*
              | order[ ](?:[IVXL]{{1,7}}|\d{{1,2}})\b
                (?=,?[ ](?:of[ ])?(?:the[ ])?(?:C\.?[ ]?P|Code|Civil)|$)
            )
          | (?:(?:article|art\.|item|entry)[ ]?\d{{1,3}}[A-Z]?,?[ ](?:of[ ])?(?:the[ ])?)?
            (?:(?:first|second|third|fourth|fifth|sixth|seventh|eighth|\d(?:st|nd|rd|th))[ ]schedule
              |schedule[ -](?:[IVX]{{1,4}}|\d)
              |(?:প্রথম|দ্বিতীয়|তৃতীয়|চতুর্থ|পঞ্চম|ষষ্ঠ|সপ্তম|অষ্টম)[ ]তফ[সশ][িী]ল[{LETTER}]*
            ){WORD_ENDS}
        )
        """
    ),
    re.X | re.I,
)
_BESIDE_NAME = re.compile("[ ,:]+")
_JOINS_PROVISIONS = re.compile(rf"[ ,]*{LOOSE.words.also}[ ,]*", re.I)
_BARE_NUMBER_WITH_PART = re.compile(r"\b\d{1,3}[A-Z]?,? \(?part[ -](?:[12]|II?)\b", re.I)
# The punctuation and linking words that are left when the provisions are taken out.
_AROUND_NAME = re.compile(
    r"""
    ^(?:[\s,;:.।–—"“”-]|(?:of|in|under|to|per|as[ ]per|see|এর)(?=\s|$))+
  | (?:[\s,;:।–—"“”?-]|(?<=\s)(?:under|at|এর|অনুযায়ী|অনুসারে|মোতাবেক|অধীনে?))+$
  | \(\s*\)
    """,
    re.X | re.I,
)
_CASE_ENDING = re.compile(
    either_spelling(
        rf"""
        (?:
            (আইন|অধ্যাদেশ|আদেশ|সংবিধান|ক্ট|কোড)(?:ের|ে|টির|টি)    # after a consonant
          | (বিধি|সি|পিও)(?:র|তে)                              # after a vowel
        ){WORD_ENDS}
      | (?<=\d)-?(?:এর|র){WORD_ENDS}                          # after a year
        """
    ),
    re.X,
)


@dataclass
class TypedCitation:
    """What is to be looked up."""

    name: str
    provisions: list[str] = field(default_factory=list)  # each as `54(1)(b)`
    says_article: bool = False
    scheduled: str | None = None  # "Order VII rule 11", "Second Schedule"
    is_order: bool = False
    unlabelled_part: str | None = None  # "proviso", "Explanation 2", "Part II"


def normalised(typed: str) -> str:
    return one_line(fold(typed))


def without_case_endings(name: str) -> str:
    """দণ্ডবিধি for দণ্ডবিধির, and আইন for আইনের."""
    if name.isascii():
        return name
    return _CASE_ENDING.sub(lambda found: found[1] or found[2] or "", name)


def _name(words: str) -> str:
    return without_case_endings(one_line(_AROUND_NAME.sub("", one_line(words))))


def typed_citation(found: list[SectionCitation], name: str = "") -> TypedCitation:
    """For some citations that are all of one law."""
    return TypedCitation(
        name,
        [provision for citation in found for provision in _provisions(citation.numbers)],
        says_article=found[0].term == "article",
        unlabelled_part=next(filter(None, (citation.unlabelled_part for citation in found)), None),
    )


def _provisions(numbers: list[CitedNumber]) -> list[str]:
    """Each as `54(1)(b)`, as far down as it has labels."""
    if key := _as_key(numbers):
        return [key]
    provisions = []
    for cited in numbers:
        for way in cited.clauses or [[]]:
            labels = takewhile(lambda label: label not in UNLABELLED_PARTS, way)
            provisions.append(cited.number.replace(" ", "") + "".join(f"({x})" for x in labels))
    return list(dict.fromkeys(provisions))


def _as_key(numbers: list[CitedNumber]) -> str | None:
    """29-2 is no range, but the key of a second section 29."""
    joined = "-".join(cited.number for cited in numbers if not cited.clauses)
    pair = re.fullmatch(r"(\d+)-(\d)", joined)
    is_key = pair and len(numbers) == 2 and numbers[1].ends_range and int(pair[2]) <= int(pair[1])
    return joined if is_key else None


def without_section_word(typed: str) -> str:
    """`54(1)(b)` for "clause (b) of s. 54(1)", and the key `after-58` for "section after-58"."""
    text = normalised(typed)
    found = find_citations(text, LOOSE)
    if found and (found[0].outer_start, found[0].outer_end) == (0, len(text)):
        provision, *others = _provisions(found[0].numbers)
        if not others:
            return provision
    return _SECTION_WORD.sub("", typed)


def with_latin_letter(number: str) -> str:
    """120B for ১২০বি. Any other number is given back as it is."""
    spelt = _SPELT_LETTER.fullmatch(number)
    return spelt["digits"] + SPELT_LETTERS[spelt["letter"]] if spelt else number


def _name_without(text: str, found: list[SectionCitation]) -> str:
    """Also without an "and" between two of them."""
    starts = [0, *(citation.outer_end for citation in found)]
    ends = [*(citation.outer_start for citation in found), len(text)]
    pieces = (text[start:end] for start, end in zip(starts, ends, strict=True))
    return _name(" ".join(piece for piece in pieces if not _JOINS_PROVISIONS.fullmatch(piece)))


def readings(typed: str) -> list[TypedCitation]:
    """The ways to read it, the likeliest first. Only the corpus can tell a name from a number."""
    text = normalised(typed)
    whole = TypedCitation(_name(text))
    if _PLAIN_NUMBER.fullmatch(text):
        return [whole]
    if scheduled := SCHEDULED.search(text):
        rest = f"{text[: scheduled.start()]} {text[scheduled.end() :]}"
        name = _name_without(rest, find_citations(rest, LOOSE))
        return [TypedCitation(name, scheduled=scheduled[0], is_order=bool(scheduled["order"]))]
    for worded in (text, _BARE_NUMBER_WITH_PART.sub(r"section \g<0>", text)):
        if found := find_citations(worded, LOOSE):
            return [typed_citation(found, _name_without(worded, found))]
    return [whole, *_with_bare_numbers(text)]


def _with_bare_numbers(text: str) -> list[TypedCitation]:
    """ "Penal Code 302", and "302 Penal Code"."""
    ways = []
    at = 1
    while gap := _BESIDE_NAME.search(text, at):
        numbers = numbers_at(text, gap.end(), LOOSE)
        at = numbers[-1].end if numbers else gap.end()
        if numbers and text[at:] in ("", ".", "।"):
            ways.append(TypedCitation(_name(text[: gap.start()]), _provisions(numbers)))
    numbers = numbers_at(text, 0, LOOSE)
    if numbers and _BESIDE_NAME.match(text, numbers[-1].end):
        ways.append(TypedCitation(_name(text[numbers[-1].end :]), _provisions(numbers)))
    return ways
