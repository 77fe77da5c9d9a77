"""Finds the laws of a list such as "sections 3 and 4 of Act A and Act B respectively"."""

import re

from bdlaw.query.check.laws_in_text import LawInText
from bdlaw.query.check.provisions_in_text import ProvisionInText

_WORD = re.compile("respectively|যথাক্রমে")
_WORD_NEXT = re.compile(r",? \(?respectively")
_WORD_JUST_BEFORE = re.compile(r"(?:respectively,?(?: (?:under|in|by))?|যথাক্রমে) $")
_BETWEEN_LAWS = re.compile(r"(?:,|,? (?:and|&|ও|এবং)) (?:of )?(?:the )?")
_PROVISIONS_THEN_LAWS = re.compile(r"(?:,? \(?respectively\)?,?)? (?:of|in|under) (?:the )?")
_LAWS_THEN_PROVISIONS = re.compile(
    r"""
    [ ,:(]*
    (?: (?:এর|at|under|in) [ ] )?
    (?: (?:respectively|যথাক্রমে) ,? [ ] )?
    """,
    re.X,
)
_LOOK_BACK = 25  # characters


def respective_laws(
    text: str, provision: ProvisionInText, before: list[LawInText], after: list[LawInText]
) -> list[LawInText]:
    """Empty unless a list of laws stands on one side of the provisions, with "respectively"."""
    laws: list[LawInText] = []
    if after and _PROVISIONS_THEN_LAWS.fullmatch(text, provision.end, after[0].start):
        laws = after[:1]
        for law in after[1:]:
            if not _BETWEEN_LAWS.fullmatch(text, laws[-1].end, law.start):
                break
            laws.append(law)
    elif before and _LAWS_THEN_PROVISIONS.fullmatch(text, before[-1].end, provision.start):
        laws = before[-1:]
        for law in reversed(before[:-1]):
            if not _BETWEEN_LAWS.fullmatch(text, law.end, laws[0].start):
                break
            laws.insert(0, law)
    if len(laws) < 2:
        return []
    start, end = min(provision.start, laws[0].start), max(provision.end, laws[-1].end)
    is_said = (
        _WORD.search(text, start, end)
        or _WORD_NEXT.match(text, end)
        or _WORD_JUST_BEFORE.search(text, max(0, start - _LOOK_BACK), start)
    )
    return laws if is_said else []
