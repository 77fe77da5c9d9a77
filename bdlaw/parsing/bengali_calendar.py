"""Dates of the Bengali calendar, as days of the Gregorian one."""

import calendar
import re
from datetime import date, timedelta

from bdlaw.text.folding import either_spelling, fold

_MONTHS = (
    "বৈশাখ|b[ao]is?h?akh",
    "জ্যৈষ্ঠ|জৈষ্ঠ্য|জৈষ্ঠ|j[ao]ish?th[ao]",
    "আষাঢ়|ash?arh?",
    "শ্রাবণ|sh?ra[bv][ao]n",
    "ভাদ্র|bhadr[ao]",
    "আশ্বিন|ash?[wv]in",
    "কার্তিক|kartik",
    "অগ্রহায়ণ|agrahayan",
    "পৌষ|p[ao]ush?",
    "মাঘ|magh",
    "ফাল্গুন|(?:f|ph)algun",
    "চৈত্র|ch[ao]itr[ao]",
)
_MONTH = re.compile(either_spelling("|".join(f"({names})" for names in _MONTHS)), re.I)
_NAME = either_spelling(f"(?P<month>{'|'.join(_MONTHS)})")
_DAY = r"(?<!\w)(?P<day>\d\d?|first|পহেলা)(?!\d) ?(?:st|nd|rd|th|শে|ই|লা|রা|ঠা)?"
_YEAR = r"(?<!\d)(?P<year>1[2-4]\d\d)(?!\d)"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_DAY}(?: day)?(?: of)?[ ,]*{_NAME}[ ,]*{_YEAR}",  # ১লা বৈশাখ, ১৩৯৪
        rf"{_YEAR} (?:বাংলা )?(?:সনের|সালের|বঙ্গাব্দের) {_DAY}[ ,]*{_NAME}",  # ১৩৯৪ সনের ১লা বৈশাখ
    )
]
_YEARS_BEHIND = 593
_FIXED_SINCE = 1403  # from this year on, the year starts on 14 April and its months are fixed
_REVISED_SINCE = 1426  # Ashwin gained a day, and Falgun lost one
_LEEWAY = timedelta(days=4)  # how far the older almanacs may be from the fixed calendar
_LONGEST_OLDER_MONTH = 32


def find_bengali_date(text: str) -> tuple[str, str] | None:
    """The first and last day that a date in a short text may be. They are equal if it is sure."""
    text = fold(text[:200])
    found = next(filter(None, (form.search(text) for form in _FORMS)), None)
    name = _MONTH.fullmatch(found["month"]) if found else None
    if found is None or name is None or name.lastindex is None:
        return None
    year, month = int(found["year"]), name.lastindex - 1
    day = int(found["day"]) if found["day"].isdecimal() else 1
    lengths, is_fixed = _month_lengths(year), year >= _FIXED_SINCE
    if not 1 <= day <= (lengths[month] if is_fixed else _LONGEST_OLDER_MONTH):
        return None
    new_year = date(year + _YEARS_BEHIND, 4, 14)
    reckoned = new_year + timedelta(days=sum(lengths[:month]) + day - 1)
    if is_fixed:
        return str(reckoned), str(reckoned)
    return str(reckoned - _LEEWAY), str(reckoned + _LEEWAY)


def _month_lengths(year: int) -> list[int]:
    ashwin, falgun = (31, 29) if year >= _REVISED_SINCE else (30, 30)
    if calendar.isleap(year + _YEARS_BEHIND + 1):
        falgun += 1
    return [31, 31, 31, 31, 31, ashwin, 30, 30, 30, 30, falgun, 30]
