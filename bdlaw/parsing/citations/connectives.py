"""The words that tie a cited section to its law, or to the next citation. owners.py uses them."""

import re

from bdlaw.model.verbs import english
from bdlaw.parsing.citations.grammar import STRICT
from bdlaw.parsing.citations.vocabulary import INCLUSIVE

_LAW = "Act|Ordinance|Order|Code|Regulation|Constitution|আইন|অাইন|অধ্যাদেশ|আদেশ|অাদেশ|সংবিধান"
_WORDS = STRICT.words
_PART = rf"(?:{_WORDS.english_part}|{_WORDS.bengali_part}|provisos?|\(\w{{1,5}}\))"
_SCHEDULE = r"""
    (?:the[ ])?(?:\w+[ ])?                        # "the First"
    (?:[Ss]chedules?|Chapters?|Parts?|Table)
    (?:[ ][IVXL\d]+[A-Z]?)?
"""
_BRACKETS = r"(?:\[[* ]{1,12}\][ ]?|\[[ ]?){0,3}+"  # the editors'
_EXCEPT = r"(?:except(?:ing)?|excluding|other[ ]than|save|but[ ]not|with[ ]the[ ]exception[ ]of)"
_ALIAS = r"(?:অতঃপর|অত:পর|অতপর|hereinafter)"
_ALIAS_GIVEN = rf"(?:\(?{_ALIAS}[^\n]{{0,70}}?(?:উল্লিখিত|অভিহিত|উল্লেখিত|\))[), ]{{0,3}})"

# English names the law after the number.
OF = re.compile(
    rf"""
    (?:
        [\], ] | {INCLUSIVE} | respectively | as[ ]the[ ]case[ ]may[ ]be | {_PART}
      | (?:and|or|of|read[ ]with),?[ ](?:{_SCHEDULE}|{_PART})
      | of,[ ]and[ ][^\n;]{{1,60}}?(?=(?:of|to)[ ]the[ ])   # "of, and rule 1 of Order IX to, the"
    ){{0,14}}?
    (?:of|to(?=[ ]the)|or(?=[ ]the[ ]same[ ]))              # "or" is a slip for "of" (act 75)
    ,?[ ](?!and[ ]){_BRACKETS}(?:[Tt]he\]?[ ])?{_BRACKETS}
    (?![Ss]chedule[ ]\w+[ ]of|Chapter|Part[ ])
    """,
    re.X,
)
# "section 5 or the X Act" may be a slip for "of", and may be meant.
OR_THE = re.compile(rf"[\], ]{{1,3}}(?:or|if|off) {_BRACKETS}the {_BRACKETS}")
THIS_LAW = re.compile(rf"(?:this|the present) \[?(?:{_LAW}|Chapter|Part)")
SAID_LAW = re.compile(rf"(?P<word>said|that|same|aforesaid) \[?(?P<noun>{_LAW})")
SOME_LAW = re.compile(rf"[A-Z\d“\"অ-হ]|(?:[\w-]+ ){{1,3}}(?:{_LAW}|[Ll]aw|Convention|Schedule)")
THEREOF = re.compile(rf"(?:,? {INCLUSIVE})?,? (?:thereof|ibid)")
CONSTITUTION = re.compile(r"Constitution(?! of| \()")

# Between two citations that share the law named after the second.
LIST_GOES_ON = re.compile(
    rf"""(?:
        [\[\],;*. ] | {_WORDS.also} | {_WORDS.through} | of | the | read[ ]with
      | as[ ]the[ ]case[ ]may[ ]be | {INCLUSIVE} | {_PART}
    ){{0,40}}+""",
    re.X,
)
# Between two that may share it: "section 463 or punishable under section 471 of the X Code".
LIST_MAY_GO_ON = re.compile(
    rf"""
    (?![ ]by[ ])(?:[\[\],; ]|and|or|of|under|in|by|the|{_PART}){{0,40}}+
  | [\[\], ]{{0,4}}(?:{INCLUSIVE}[\], ]{{1,3}})?(?:and|or|\({_EXCEPT})\b
    (?:(?!\b(?:shall|may|is|are|was|were|has|this)\b)[^\n;:.]){{0,50}}
    """,
    re.X,
)
# "sections 22 and 27 or in clauses I to XII of the Schedule to the said Act".
OTHER_PARTS_OF = re.compile(
    r"""
    [\], ]{1,3}(?:and|or)[ ](?:in[ ]|of[ ])?(?:clauses?|rules?|Orders?|paragraphs?)
    [ ][IVXL\d](?:(?!shall|this)[^\n;.]){0,60}?
    (?:of|to)[ ]the[ ](?:said[ ]|(?!Schedule|First|Second)[A-Z])
    """,
    re.X,
)

# Bengali names the law before the number, as does "the X Act, 1974, section 3".
ITS = re.compile(
    rf"""
    [\]),”’ ]{{0,5}}
    (?:\(\d{{4}}[^()\n]{{3,40}}\)[, ]{{0,2}})?        # its number, too damaged to be read
    {_ALIAS_GIVEN}?
    (?P<genitive>[- ]{{0,2}}(?:এর|ের|র|এ))?
    [ ,\[]{{0,3}}(?:যথাক্রমে,?[ ]|(?:নিম্ন|নিম্নে)\S{{2,12}}[ ])?
    """,
    re.X,
)
# "the Penal Code (except section 127)", "দণ্ডবিধি (ধারা ১২৭ ব্যতীত)".
EXCEPT = re.compile(
    rf"[\], ]{{0,3}}(?P<bracket>\()?{_EXCEPT}[ ](?:the[ ]provisions[ ]of[ ])?"
    rf"(?:{_PART}|[ ,]|and|of){{0,12}}",
    re.X,
)
EXCEPT_IN_BENGALI = re.compile(r"[^()\n]{0,40}(?:ব্যতীত|ছাড়া|বাদে)\)")
LAW_EXCEPT = re.compile(
    rf"(?:[Tt]he|said|that)[ ](?:{_LAW})[, ]{{1,2}}\(?{_EXCEPT}[ ]$",
    re.X,
)
# "In the X Act, 1922, in section 3" and "In the X Act, 1957, clause (c) of section 6".
IN_THE = re.compile(r"(?:^|[.)\n] ?)\[?In (?:the )?\[?$")
WITHIN = re.compile(
    rf"""
    [\], ]{{1,3}}{_ALIAS_GIVEN}?[-–, ]{{0,3}}
    (?:(?:in|for|after|before)[ ])?(?:{_PART}|[ ]|of){{0,12}}
    """,
    re.X,
)
_GENITIVE = r"(?:ের|র|[\], -]{1,3}এর),?[ ]\[?(?:যথাক্রমে,?[ ]|নিম্ন\S{2,12}[ ])?$"
THIS_LAW_BEFORE = re.compile(rf"(?<!\S)এই? (?:{_LAW}|অধ্যা..?|ভাগ|পরিচ্ছেদ){_GENITIVE}")
SAID_LAW_BEFORE = re.compile(rf"(?P<word>উক্ত|ঐ|সেই|একই) ?(?P<noun>{_LAW}){_GENITIVE}")
SOME_LAW_BEFORE = re.compile(
    rf"""
    (?:
        {_LAW}|বিধি|মালা|তফসিল|তপশিল|কনভেনশন|চুক্তি|সনদ|কোড|উহা|সংবিধি|স্মারক|্যাক্ট
      | [A-Za-z]                  # the end of an English title
      | \d{{4}}\)?                # a year
      | [^()]{{7}}\)              # words in brackets, longer than a clause's label
    ){_GENITIVE}
    """,
    re.X,
)
BENGALI_LIST_GOES_ON = re.compile(
    rf"""(?:
        [\[\],; -]|এর|ের|র|{_WORDS.also}|{_WORDS.through}|তে|এ|ক্ষেত্রমত|{INCLUSIVE}|{_PART}
    ){{0,40}}+""",
    re.X,
)
DEFINES_ALIAS = re.compile(rf"[\]), (]{{0,6}}{_ALIAS}[^\n]{{0,50}}?(?:উক্ত|said) ({_LAW})")

# Signs that a bare number is not the act's own.
BY = re.compile(r"\b(?:by|vide|[Ss]ee) (?:the )?$")
GIVES_WORDS = re.compile("namely|the (?:words?|figures?)|যথা|শব্দ")
EDITORS_BY = re.compile(rf"{english('editors')} by $")
NEXT_SUBSECTION = re.compile(r"\n\[?\(\d")
INTRODUCES_LIST = re.compile(r"[\], ]{0,3}(?:এর|namely)[^\n]{0,30}[:ঃ\-–—] ?\n")
FOLLOWING_SECTIONS_OF = re.compile(r"following (?:sections|provisions) of (?!this)")
