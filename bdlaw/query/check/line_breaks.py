"""Tells the line break that ends something from one that only wraps it, or that a page made."""

import re

from bdlaw.parsing.citations.grammar import LOOSE
from bdlaw.parsing.citations.typed.in_text import KnownNames
from bdlaw.parsing.citations.typed.laws_in_brief import has_name_across
from bdlaw.text.folding import LETTER, either_spelling

_WRAPPED = range(50, 130)  # characters; a shorter line or a longer one was ended on purpose
_LONGEST_HEAD = 80
_LOOK_AROUND = 150
_TERM = rf"(?<![{LETTER}'’])(?:{LOOSE.any_term})"
_PAGE_NUMBER = re.compile(
    r"""
    (?: (?:page|p\.|পৃষ্ঠা|পাতা) [ ]? (?:no\.?|নং)? [ #:-]* )?
    [-–=(\[:| ]* \d{1,3} (?: [ ](?:of|/)[ ] \d{1,3} )? [-–=)\]:| ]*
    """,
    re.X | re.I,
)
_HEAD = re.compile(
    r"""
      \D{5,60} [ ](?:No\.?|নং)[ -]? \d{1,6} [ ]?(?:of|/)[ ]? \d{4} (?:\W+\d{1,3})?    # of a case
    | .{5,60} [ ](?:Page|পৃষ্ঠা)[ -]\d{1,3} (?:[ ]of[ ]\d{1,3})?
    """,
    re.X,
)
_CAPITALS_ONLY = re.compile(r"(?:(?:[A-Z\d]\S*|of|and|the|vs?\.?|versus)(?: |$)){2,}(?<![.,;])")
_CITES = re.compile(
    rf"{_TERM}[ ]?\d|\b(?:Act|Ain|Code|Ordinance|Order|Constitution)\b|P\.?C\b"
    "|আইন|বিধি|অধ্যাদেশ|সংবিধান",
    re.X | re.I,
)
_AWAITS_A_NUMBER = re.compile(rf"(?<!\d[ ]){_TERM}$", re.X | re.I)
_ENDS_IN_A_NUMBER = re.compile(r"\d[^\W\d]?(?:\(\w+\))*$")
_FOLLOWS_A_NUMBER = re.compile(rf"of\b|(?:ধারা|অনুচ্ছেদ)[{LETTER}]*+(?![ -]?\d)")
_OPENS_A_BLOCK = re.compile(r"(?:[-*•#|]|#+|\d{1,3}[.)।]) ")
_OPENS_A_CITATION = re.compile(rf"{_TERM}[ -]?\d", re.X | re.I)
_ENDS_A_SENTENCE = re.compile(r"[.?!।:;-][”’\")]?$")
_UNFINISHED = re.compile(
    either_spelling(
        rf"""
        (?: [,(/&] | [{LETTER}\d]-
          | \b (?:of|the|under|and|or|with|to|in|by|said|No\.)
          | (?<![{LETTER}]) (?:এর|ও|এবং|বা|উক্ত|সনের|সালের|নং) | (?:আইনে|বিধি|ধানে|দেশে)র
          | (?: under[ ](?i:{_TERM}) | u/s ) [ ] \d[\w()/]*
          | \b of[ ]the (?: [ ] (?!Act|Ain|Code|Ord|Const) [A-Z(][a-z()-]+ ){{1,8}}
        ) $
        """
    ),
    re.X,
)
_CONTINUES = re.compile(rf"[a-z]|[12১২]\d{{3}}\b(?! সা| সন)|এর |{_FOLLOWS_A_NUMBER.pattern}")


def page_furniture(lines: list[str], known: KnownNames) -> set[int]:
    """The places of the page numbers and the running heads."""
    written = [at for at, line in enumerate(lines) if line]
    texts = ["", *(lines[at] for at in written), ""]
    neighbours = list(zip(written, texts, texts[1:], texts[2:], strict=False))
    furniture = {at for at, *three in neighbours if _is_page_number(*three)}
    heads = {
        at
        for at, before, line, after in neighbours
        if _is_like_a_head(line)
        if _HEAD.fullmatch(line) or any(map(_PAGE_NUMBER.fullmatch, (before, after)))
    }
    text_before = ""
    for at in written:
        interrupts = at in heads and text_before and not _ENDS_A_SENTENCE.search(text_before[-2:])
        if interrupts and not _splits_a_name(text_before, lines[at], known):
            furniture.add(at)
        elif at not in furniture:
            text_before = lines[at]
    return furniture


def _is_like_a_head(line: str) -> bool:
    if len(line) > _LONGEST_HEAD or _CITES.search(line) or line[:1].isdecimal():
        return False
    return bool(_HEAD.fullmatch(line) or _CAPITALS_ONLY.fullmatch(line))


def _is_page_number(before: str, line: str, after: str) -> bool:
    """A number on a line of its own may also be that of a section."""
    if not _PAGE_NUMBER.fullmatch(line):
        return False
    if not line.isdecimal():
        return True
    if _AWAITS_A_NUMBER.search(before[-_LOOK_AROUND:]):
        return after[:1].isdecimal() or _is_like_a_head(after)
    return bool(_ENDS_IN_A_NUMBER.search(before[-10:])) or not _FOLLOWS_A_NUMBER.match(after)


def runs_on(before: str, after: str, known: KnownNames, *, is_set_apart: bool) -> bool:
    """Whether two lines are of one paragraph. `is_set_apart` if there are others between them."""
    end = before[-_LOOK_AROUND:]
    if before.startswith(("#", "|")) or after.startswith("[^"):
        return False
    if before.startswith(">") != after.startswith(">"):
        return False
    after = after.lstrip("> ")
    if _AWAITS_A_NUMBER.search(end) and after[:1].isdecimal():
        return True
    if _OPENS_A_BLOCK.match(after):
        return False
    if _UNFINISHED.search(end):
        return True
    if _OPENS_A_CITATION.match(after):
        return False
    if _CONTINUES.match(after) or (len(before) in _WRAPPED and not is_set_apart):
        return True
    if _ENDS_A_SENTENCE.search(end):
        return False
    return len(before) in _WRAPPED or _splits_a_name(before, after, known)


def _splits_a_name(before: str, after: str, known: KnownNames) -> bool:
    return has_name_across(before[-_LOOK_AROUND:], after[:_LOOK_AROUND], known)
