"""Dates as the site prints them, in either language. A mistyped one is None, never a guess."""

import re
from datetime import date

from bdlaw.text.folding import fold, squeeze, words

_MONTHS = (
    "january|জানুয়ারি|জানু",
    r"february|ফেব্রুয়ারি|ফে\S{0,2}ব্|ফ্রেব্",  # also as a legacy font has damaged it
    "march|মার্চ",
    "april|এপ্রিল",
    "may|মে(?![\u0980-\u09e3])",
    "june|জুন",
    "july|জুলাই",
    "august|আগস্ট|আগষ্ট|অগাস্ট",
    "september|সেপ্টেম্বর",
    "october|অক্টোবর",
    "november|নভেম্বর",
    "december|ডিসেম্বর",
)
MONTH = re.compile("|".join(f"({names})" for names in _MONTHS), re.I)
_SPLIT_BY_A_SPACE = re.compile(
    "|".join(
        " ?".join(name) for names in _MONTHS for name in names.split("|") if words(name) == [name]
    ),
    re.I,
)
_NAME = rf"(?P<month>(?:{'|'.join(_MONTHS)})[\u0980-\u09e3]{{0,12}})"
_DAY = r"(?<!\w)(?P<day>\d\d?|first)(?!\d) ?(?:st|nd|rd|th|শে|ই|লা|রা|ঠা)?"
_YEAR = r"(?<!\d)(?P<year>[12]\d{3})(?!\d)"
_GAP = "[ ,]{0,4}"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_DAY}(?: day)?(?: of)?{_GAP}{_NAME}{_GAP}{_YEAR}",  # 2nd day of March, 1961
        rf"{_YEAR} (?:সনের|সালের) {_DAY}{_GAP}{_NAME}",  # ১৯৯১ সনের ২১শে মে
        rf"{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}",  # জুলাই ১৪, ২০০৯
    )
]


def find_date(text: str) -> str | None:
    """The first whole date in a short text, in ISO form."""
    text = _SPLIT_BY_A_SPACE.sub(lambda month: squeeze(month[0]), fold(text[:200]))
    matches = [found for form in _FORMS if (found := form.search(text))]
    if not matches:
        return None
    found = min(matches, key=lambda match: match.start())
    name = MONTH.match(found["month"])
    if name is None or name.lastindex is None:
        return None
    day = int(found["day"]) if found["day"].isdecimal() else 1
    try:
        return date(int(found["year"]), name.lastindex, day).isoformat()
    except ValueError:
        return None
