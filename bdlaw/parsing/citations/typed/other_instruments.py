"""What has sections or articles too, and is no act: rules, a deed, a treaty, a part of town."""

import re

from bdlaw.parsing.citations.typed.in_text import KnownNames, just_before
from bdlaw.text.folding import LETTER, either_spelling
from bdlaw.text.titles import name_key, without_year

RULES = re.compile("Rules|RULES|(?:বিধি|প্রবিধান|নীতি)মালার?")
_LAST_YEAR_OF_ORDERS = 1973  # later ones are made under an act, and are not in the statute book
_LAST_YEAR_OF_REGULATIONS = 1947
_NUMBERED_REGULATION = re.compile(r"Regulations? .*of (\d{4})", re.I)
_PAPERS = either_spelling(
    r"""
    (?: \b (?i: agreement|contract|deed|lease|licen[cs]e|policy|charter|convention|covenant|treaty
               |(?-i:Declaration)|memorandum|circular|notification|bye?-?laws|rules|regulations
               |manual|guidelines|kabala|bainapatra|kabinnama ) \b
      | (?:চুক্তি|সনদ|দলিল|কনভেনশন|পত্র|মালা|নামা|প্রজ্ঞাপন)
    )
    """
)
_PAPER = re.compile(_PAPERS, re.X)
# Words after a provision that say what it is part of: "of our lease", "of the 2001 Act", "ICCPR".
_INSTRUMENT_AFTER = re.compile(
    rf"""
      (?: [ ] \( [^()]{{0,60}} \) )? [ ]of\s (?!(?:which|it|the[ ]same|course|any|no|little)\b)
    | ,?[ ] [A-Z] \.? [a-z]? \.? [A-Z]          # a short form
    | ,?[ ] (?:[A-Z][a-z]+[ ]){{1,6}} (?:Rules|Regulations|Convention|Covenant|Agreement) \b
    | ,[ ] (?:[{LETTER}]+[ ]){{1,6}} (?:আইন|অধ্যাদেশ|বিধিমালা) (?![{LETTER}])
    | ,[ ] [A-Z][a-z]+ (?=[,.\n])                # perhaps a place
    """,
    re.X,
)
# And words before it: "ICCPR Article 14", "the Rules, 2020, section 5", "চুক্তির ৭ অনুচ্ছেদ".
_INSTRUMENT_BEFORE = re.compile(
    rf"""
    (?: \b [A-Z]{{3,}} | \b [A-Z][a-z][A-Z]+
      | \b (?:Act|Code|Ordinance|Order|Ain|Law|Statute|Bill|Regulation)
      | (?: {_PAPERS} | [{LETTER}][ ]আইন | অধ্যাদেশ | আদেশ | কোড | বিধি | বিধান | পিসি
          | অর্ডিন্যান্স | অর্ডার | ্যাক্ট )
        (?:ের|র|টির)?
    )
    [”’"]? (?: ,?[ ]\d{{4}} )? [”’"]? (?: [ -]এর | ['’]s | , )? [ ]$
    | \d{{4}} \)? [ -]এর [ ]$
    """,
    re.X,
)
_THEREOF = re.compile(r",? (?:thereof|therein|thereto|of (?:it|which|the same)\b(?! [A-Z]))")
_ITS = re.compile(rf"(?<![{LETTER}])(?:[Ii]ts|whose|উহার|ইহার|যাহার|এটির|সেটির|তার|যার|এর) $")
_PART_OF_AN_ADDRESS = either_spelling(
    rf"""
    (?<![{LETTER}])
    (?: (?:House|Road|Block|Plot|Lane|Avenue|Flat|Holding|বাসা|বাড়ি|রোড|সড়ক|ব্লক|প্লট)
        (?:[ ](?:No\.?|নং))? [ #-]{{1,3}} (?:\d{{1,4}}|[A-Z]\b|[{LETTER}]{{1,3}}(?=,))
      | (?:Mirpur|Pallabi|Kafrul|মিরপুর|পল্লবী|কাফরুল) [{LETTER}]*      # which are cut into sections
    )
    """
)
_ADDRESS_BEFORE = re.compile(
    rf"(?:{_PART_OF_AN_ADDRESS}(?:['’]s|,)?|\b(?:resident[ ]of|(?:liv|resid)\w+[ ](?:at|in)))[ -]$",
    re.X,
)
_ADDRESS_AFTER = re.compile(rf"(?:,|[ ]of|[ ]in)?[ ]{_PART_OF_AN_ADDRESS}|[ ]এলাকা", re.X)
_CITES_NEXT = re.compile(r"\b(?:[Uu]nder|u/s) $")


def is_subordinate(name: str, known: KnownNames) -> bool:
    """Whether a name is that of rules, regulations or an order that are made under an act."""
    if numbered := _NUMBERED_REGULATION.fullmatch(name):
        return int(numbered[1]) > _LAST_YEAR_OF_REGULATIONS
    title, year = without_year(name)
    key = name_key(title)
    is_late_order = key.kind == "order" and (year or 0) > _LAST_YEAR_OF_ORDERS
    is_like_one = RULES.fullmatch(title.rpartition(" ")[2]) or key.kind == "regulation"
    return bool(is_like_one or is_late_order) and not known.has_of_its_kind(key)


def is_named_after(text: str, end: int) -> bool:
    return bool(_INSTRUMENT_AFTER.match(text, end))


def is_named_beside(text: str, start: int, end: int) -> bool:
    """Whether the words beside a provision say that it is part of something."""
    return is_named_after(text, end) or bool(just_before(_INSTRUMENT_BEFORE, text, start))


def points_back(text: str, start: int, end: int) -> bool:
    """As "section 12 thereof" does, to whatever was spoken of last."""
    return bool(_THEREOF.match(text, end) or just_before(_ITS, text, start))


def speaks_of_a_paper(text: str, start: int, end: int) -> bool:
    return bool(_PAPER.search(text, start, end))


def is_address(text: str, start: int, end: int) -> bool:
    if just_before(_CITES_NEXT, text, start):
        return False
    return bool(just_before(_ADDRESS_BEFORE, text, start) or _ADDRESS_AFTER.match(text, end))
