"""Finds the provisions that running text cites, without regard to their laws."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

from bdlaw.inputs.citation_text import (
    PROVISION,
    SCHEDULED,
    TypedCitation,
    provisions_of,
    says_article,
    unlabelled_part_of,
)
from bdlaw.text.folding import LETTER

_LABEL = r"\([^\s()]{1,5}\)"
_AND = r"[ ]?(?:,[ ]?(?:and|or)|[,/&–-]|and|or|to|ও|এবং|বা|থেকে|হইতে|read[ ]with|r/w)[ ]?"
# The "(1) and (9)" of "section 138(1) and (9)".
_LIST_OF_LABELS = re.compile(
    rf"""
    (?P<first> (?:{_LABEL}){{1,8}} )
    (?P<others> (?: {_AND} (?:{_LABEL}){{1,8}} ){{1,20}} )
    """,
    re.X,
)
_JOINS_PROVISIONS = re.compile(
    r"""
    (?: [ ]? \( [^()]{0,60} \) )?               # a remark in brackets
    [ ,]* (?:and|or|read[ ]with|r/w|&|ও|এবং|বা)? [ ,]*
    """,
    re.X,
)
_ANY_NUMBER = rf"\d[\d{LETTER}]{{0,12}}(?:-[{LETTER}]{{1,5}})?(?:{_LABEL}){{0,8}}"
_ANY_NUMBERS = rf"{_ANY_NUMBER}(?:{_AND}{_ANY_NUMBER}){{0,20}}"
_NUMBER_IN_WORDS = r"""
    (?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred
      |(?:thir|four|for|fif|six|seven|eigh|nine|twen)(?:teen|ty))
"""
# Whatever looks like a provision. It is far looser than `PROVISION`, to catch what that misses.
_LIKE_A_PROVISION = re.compile(
    rf"""
    (?<![\d{LETTER}(])
    (?: (?: (?P<section>sections?|secs?\.?|u/s|articles?|arts?\.|§|ধারা|অনুচ্ছেদ)
          | chapters?|parts?|rules?|clauses?|paragraphs?|অধ্যায়|বিধি
        ) [ ]?
        (?: {_ANY_NUMBERS}
          | (?<=[ ]) (?-i:[IVXLC]{{1,8}}[A-D]?) \b
          | (?<=[ ]) {_NUMBER_IN_WORDS} (?:[ -](?:and[ ])?{_NUMBER_IN_WORDS}){{0,4}} \b
        )
      | {_ANY_NUMBERS} [ ]? (?:[{LETTER}]{{1,4}}[ ])??     # a letter that stands apart, or নং
        (?: (?P<section_last>ধারা|অনুচ্ছেদ) | অধ্যায় ) [{LETTER}]*
      | (?P<bare> (?![12]\d{{3}}) {_ANY_NUMBERS} )     # with no word, and not a year
    )
    """,
    re.X | re.I,
)


@dataclass
class Unread:
    """Words that look like a provision, and that cannot be looked up."""

    words: str
    is_section: bool  # and not a chapter, a rule or a number with no word


@dataclass
class ProvisionInText:
    start: int
    end: int
    cited: TypedCitation
    unread: Unread | None = None


def provisions_in(text: str) -> list[ProvisionInText]:
    """In order, with those that could not be read."""
    read = _read_provisions(text)
    starts = [provision.start for provision in read]
    unread = []
    for match in _LIKE_A_PROVISION.finditer(text):
        start, end = match.span()
        is_section = bool(match["section"] or match["section_last"])
        at = bisect_left(starts, end)
        if at and read[at - 1].end > start:
            # Of "sections 302 and 9999 of", only the start was read. "Section 5, 1990" is whole.
            is_cut_short = read[at - 1].end < end and text.startswith(" of ", end)
            if not (is_section and is_cut_short):
                continue
            start = end - len(text[read[at - 1].end : end].lstrip())
        unread.append(ProvisionInText(start, end, TypedCitation(""), Unread(match[0], is_section)))
    return sorted([*read, *unread], key=lambda provision: provision.start)


def _read_provisions(text: str) -> list[ProvisionInText]:
    """ "Section 302 read with section 34" is one, since an act that follows is that of both."""
    scheduled = [
        ProvisionInText(*m.span(), TypedCitation("", scheduled=m[0], is_order=bool(m["order"])))
        for m in SCHEDULED.all_in(text)
    ]
    found: list[ProvisionInText] = []
    for provision in sorted([*scheduled, *_sections_in(text)], key=lambda p: (p.start, -p.end)):
        if found and provision.start < found[-1].end:
            continue
        if found and _are_joined(text, found[-1], provision):
            last = found[-1]
            last.end = provision.end
            last.cited.provisions += provision.cited.provisions
            last.cited.unlabelled_part = (
                last.cited.unlabelled_part or provision.cited.unlabelled_part
            )
        else:
            found.append(provision)
    return found


def _are_joined(text: str, first: ProvisionInText, second: ProvisionInText) -> bool:
    if not (first.cited.provisions and second.cited.provisions):
        return False
    if first.cited.says_article != second.cited.says_article:
        return False
    return bool(_JOINS_PROVISIONS.fullmatch(text, first.end, second.start))


def _sections_in(text: str) -> list[ProvisionInText]:
    """`PROVISION` knows no list of labels, so it is shown the text with only the first of each."""
    lists = list(_LIST_OF_LABELS.finditer(text))
    short_text = _LIST_OF_LABELS.sub(r"\g<first>", text)
    # How much was cut before each list, and the place in the short text at which each was cut.
    cut_before = [0, *accumulate(len(labels["others"]) for labels in lists)]
    cuts = [labels.end("first") - cut_before[at] for at, labels in enumerate(lists)]
    found = []
    for match in PROVISION.all_in(short_text):
        first, last = bisect_right(cuts, match.start()), bisect_right(cuts, match.end())
        provisions = provisions_of(match)
        for at in range(first, last):
            provisions += _with_other_labels(match, cuts[at], lists[at])
        cited = TypedCitation(
            "",
            list(dict.fromkeys(provisions)),
            says_article(match),
            unlabelled_part=unlabelled_part_of(match),
        )
        start, end = match.start() + cut_before[first], match.end() + cut_before[last]
        found.append(ProvisionInText(start, end, cited))
    return found


def _with_other_labels(match: re.Match[str], cut: int, labels: re.Match[str]) -> list[str]:
    """Reads the match again for each further item of a list, which was cut off at `cut`."""
    before = match.string[match.start() : cut - len(labels["first"])]
    after = match.string[cut : match.end()]
    path = re.findall(_LABEL, labels["first"])
    provisions = []
    for item in re.findall(f"(?:{_LABEL})+", labels["others"]):
        path = _sibling(path, re.findall(_LABEL, item))
        for again in PROVISION.all_in(before + "".join(path) + after):
            provisions += provisions_of(again)
    return provisions


def _sibling(path: list[str], item: list[str]) -> list[str]:
    """After (2)(a), the item (b) stands for (2)(b), and the item (3) for (3)."""
    for trait in (_label_kind, _is_numeral):
        for depth in reversed(range(len(path))):
            if trait(path[depth]) == trait(item[0]):
                return path[:depth] + item
    return item if _is_numeral(item[0]) else path + item


def _is_numeral(label: str) -> bool:
    return label[1].isdecimal()


def _label_kind(label: str) -> str:
    if _is_numeral(label):
        return "numeral"
    return "roman" if re.fullmatch(r"\([ivx]+\)", label) else "letter"
