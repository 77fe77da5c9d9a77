"""Other countries have laws of the same names as ours, and often of the same years."""

import re

from bdlaw.parsing.citations.typed.in_text import KnownNames, LawInText, just_before
from bdlaw.parsing.citations.typed.one_citation import without_case_endings
from bdlaw.text.folding import LETTER, either_spelling
from bdlaw.text.titles import name_key, without_year

COUNTRY = r"""
    (?: India|(?<!East[ ])Pakistan|England|Britain|United[ ](?:Kingdom|States)|U\.?K|U\.?S\.?A?
      | America|Australia|Canada|Malaysia|Singapore|Sri[ ]Lanka|Nepal|Myanmar|Bhutan|Maldives
      | Brunei|China|Japan|Hong[ ]Kong|Kenya|Nigeria|Tanzania|Uganda|South[ ]Africa|Ireland|Scotland
      | New[ ]Zealand|France|Germany )
"""
BENGALI_COUNTRY = rf"""
    (?: (?:ভারত|ইন্ডিয়া|পাকিস্তান|যুক্তরাজ্য|যুক্তরাষ্ট্র|ইংল্যান্ড|আমেরিকা|নেপাল|শ্রীলঙ্কা)[{LETTER}]*
      | মার্কিন )
"""
_COUNTRY_BEFORE = re.compile(
    rf"""
    (?<![{LETTER}])
    (?: {COUNTRY} (?:n|i|['’]s|\.)? | English | British | Canadian | {BENGALI_COUNTRY} ) [ ]$
    """,
    re.X,
)
_COUNTRY_AFTER = re.compile(
    rf"""
    \.?
    (?: ,?[ ]\( (?:{COUNTRY}\.?|ভারত|পাকিস্তান) \)
      | (?:,|[ ]in(?:[ ]the)?) [ ] {COUNTRY} \b
      | [ ]of[ ] (?:the[ ])? (?:(?:People['’]?s[ ]|Islamic[ ])?Republic[ ]of[ ])?
        (?!Bangladesh|BANGLADESH|BD|People|Republic|Parliament|[IVXLC]+\b)
        [A-Z]\w+ (?:[ ][A-Z][a-z]+)?            # any other place, as in "of South Africa"
    )
    """,
    re.X,
)
# Those that are named without their country.
_INDIAN_CODE = re.compile(
    either_spelling(
        rf"""
        (?<![{LETTER}.])
        (?: I\.?[ ]?P\.?[ ]?C | BNSS? | B\.N\.S(?:\.S)?
          | BSA (?=,?[ ]2023) | POCSO (?:[ ]Act)? | NDPS (?:[ ]Act)?
          | Bharatiya (?:[ ][A-Z][a-z]+){{1,3}}? [ ] (?:Sanhita|Adhiniyam)
          | (?:আইপিসি|বিএনএস(?:এস)?) র?
          | ভারতীয় (?:[ ][{LETTER}]+){{1,2}}? [ ] (?:সংহিতা|অধিনিয়ম) [{LETTER}]*
        )
        (?![{LETTER}]) (?: ,?[ ][12]\d{{3}} )?
        """
    ),
    re.X,
)


def indian_codes_in(text: str) -> list[LawInText]:
    return [
        LawInText(*code.span(), without_case_endings(code[0]), is_foreign=True)
        for code in _INDIAN_CODE.finditer(text)
    ]


def with_country(text: str, law: LawInText, known: KnownNames) -> LawInText:
    if law.name is None or law.is_foreign or law.is_other:
        return law
    before = just_before(_COUNTRY_BEFORE, text, law.start)
    after = _COUNTRY_AFTER.match(text, law.end)
    if before or after:
        start = before.start() if before else law.start
        end = after.end() if after else law.end
        return LawInText(start, end, without_case_endings(text[start:end]), is_foreign=True)
    if _COUNTRY_BEFORE.match(law.name.partition(" ")[0] + " "):
        # Some of our own titles start so: "The Pakistan Television Corporation ... Order".
        title = without_year(law.name.partition(" (Act")[0])[0]
        law.is_foreign = not known.called(name_key(title))
    return law
