"""Finds the provisions that running text cites, without regard to their laws."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from bdlaw.parsing.citations.grammar import LOOSE
from bdlaw.parsing.citations.provisions import find_citations
from bdlaw.parsing.citations.typed.in_text import LawInText, just_before
from bdlaw.parsing.citations.typed.one_citation import SCHEDULED, TypedCitation, typed_citation
from bdlaw.text.folding import LETTER

_WORDS = LOOSE.words
_JOINS_PROVISIONS = re.compile(
    rf"""
    (?: [ ]? \( [^()]{{0,60}} \) )?               # a remark in brackets
    [ ,]* {_WORDS.also}? [ ,]*
    """,
    re.X,
)
_HAS_A_PROVISION = re.compile(r"(?:\bof (?:the )?|\d\S{0,8} )$")
_ANY_NUMBER = rf"\d[\d{LETTER}]{{0,12}}(?:-[{LETTER}]{{1,5}})?{_WORDS.label}{{0,8}}"
_ANY_NUMBERS = rf"{_ANY_NUMBER}(?:(?>[ ]?{_WORDS.joiner}){_ANY_NUMBER}){{0,20}}"
_NUMBER_IN_WORDS = r"""
    (?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred
      |(?:thir|four|for|fif|six|seven|eigh|nine|twen)(?:teen|ty))
"""
# Whatever looks like a provision, so that what the grammar cannot read does not pass unseen.
_LIKE_A_PROVISION = re.compile(
    rf"""
    (?<![\d{LETTER}(])
    (?: (?: (?P<section> (?!ss?\b|arts?[ ]) {LOOSE.any_term} )    # but not "it's one"
          | {_WORDS.english_part}|{_WORDS.bengali_part}|chapters?|parts?|অধ্যায়
          | rules?|regulations?|বিধি
        ) [ ]?
        (?: {_ANY_NUMBERS}
          | (?<=[ ]) (?-i:[IVXLC]{{1,8}}[A-D]?) \b
          | (?<=[ ]) {_NUMBER_IN_WORDS} (?:[ -](?:and[ ])?{_NUMBER_IN_WORDS}){{0,4}} \b
        )
      | {_ANY_NUMBERS} [ ]? (?:[{LETTER}]{{1,4}}[ ])??     # a letter that stands apart, or নং
        (?: (?P<section_last>{_WORDS.bengali_section}|{_WORDS.bengali_article}) | অধ্যায় ) [{LETTER}]*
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


def provisions_in(text: str, laws: list[LawInText]) -> list[ProvisionInText]:
    """In order, with those that could not be read."""
    leading = (law for law in laws if not just_before(_HAS_A_PROVISION, text, law.start))
    read = _read_provisions(text, {law.end + gap for law in leading for gap in (1, 2)})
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


def _read_provisions(text: str, after_a_law: set[int]) -> list[ProvisionInText]:
    """ "Section 302 read with section 34" is one, since an act that follows is that of both."""
    scheduled = [
        ProvisionInText(*m.span(), TypedCitation("", scheduled=m[0], is_order=bool(m["order"])))
        for m in SCHEDULED.finditer(text)
    ]
    sections = [
        ProvisionInText(citation.outer_start, citation.outer_end, typed_citation([citation]))
        for citation in find_citations(text, LOOSE)
    ]
    found: list[ProvisionInText] = []
    for provision in sorted([*scheduled, *sections], key=lambda p: (p.start, -p.end)):
        if found and provision.start < found[-1].end:
            continue
        # But in "Penal Code s. 302 and s. 25 of the Evidence Act" each has a law of its own.
        have_two_laws = (
            found and found[-1].start in after_a_law and text.startswith(" of ", provision.end)
        )
        if found and not have_two_laws and _are_joined(text, found[-1], provision):
            cited, more = found[-1].cited, provision.cited
            cited.provisions += more.provisions
            cited.unlabelled_part = cited.unlabelled_part or more.unlabelled_part
            found[-1].end = provision.end
        else:
            found.append(provision)
    return found


def _are_joined(text: str, first: ProvisionInText, second: ProvisionInText) -> bool:
    if not (first.cited.provisions and second.cited.provisions):
        return False
    if first.cited.says_article != second.cited.says_article:
        return False
    return bool(_JOINS_PROVISIONS.fullmatch(text, first.end, second.start))
