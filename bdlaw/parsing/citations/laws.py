"""Finds where a text names a law: by title and year, or by number and year."""

import re
from dataclasses import dataclass

from bdlaw.model.passage import Kind, Law
from bdlaw.text.folding import either_spelling
from bdlaw.text.numbers import integer

ENGLISH_CONSTITUTION = "Constitution of the People's Republic of Bangladesh"
BENGALI_CONSTITUTION = "গণপ্রজাতন্ত্রী বাংলাদেশের সংবিধান"

_KINDS: dict[str, Kind] = {
    "act": "act",
    "code": "act",
    "procedure": "act",
    "আইন": "act",
    "অাইন": "act",  # আ typed as অ and a vowel sign, which looks the same (act 549)
    "এ্যাক্ট": "act",
    "অ্যাক্ট": "act",
    "ordinance": "ordinance",
    "অধ্যাদেশ": "ordinance",
    "order": "order",
    "অধ্যাদশে": "ordinance",  # a legacy font's order of letters
    "আদেশ": "order",
    "অাদেশ": "order",
    "regulation": "regulation",
    "regulations": "regulation",
}
_SERIES = {
    "east pakistan": r"East Pak(?:istan|\.)|E\. ?P\.?|EP",
    "east bengal": r"East Bengal|E\. ?B\.?|EB",
    "bengal": r"Bengal|Ben\.",
    "acting president": r"Acting President['’]?s|A\. ?(?=P\. ?O)",
}
_SERIES_NAME = re.compile(rf"\b(?:{'|'.join(f'({name})' for name in _SERIES.values())})", re.I)

# Every citation has a year, so the text is scanned for years, and the words around each are read.
_YEAR = re.compile(r"[12১২][7890৭৮৯০]\d\d(?!\d)")
_TITLE_END = re.compile(rf"({'|'.join(_KINDS)})\]? ?[,.]? ?\[?$", re.I)
_NUMBER_BEFORE = re.compile(
    r"""
    (?<![A-Za-z\d])
    ([IVXLC]{1,12} | [ivxlc]{1,12} | \d{1,3})    # the "XLV" of "Act XLV of 1860"
    [ ]?(?:of|OF|Of|0f),?[ ]?$
    """,
    re.X,
)
_KIND_BEFORE = re.compile(
    rf"""
    \b(?P<series>(?-x:{"|".join(_SERIES.values())})[ ]?)?
    (?:
        (?P<act>Act)
      | (?P<ordinance>Ord(?:inance)?)
      | (?P<regulation>Reg(?:ulation)?)
      | (?P<order>(?:President(?:['’]?s|ial)?[ ])?Order | P\.?[ ]?O)
    )
    [., ]{{0,3}}(?:Nos?[.,:\- ]{{0,4}})?$         # "No." may stand before the number
    """,
    re.I | re.X,
)
_BENGALI_KIND = "|".join(word for word in _KINDS if not word.isascii())
_NUMBER_AFTER = re.compile(
    rf"""
    [ ]?(?:ইং[ ])?
    (?:সনের|সালের|সন[ ]?এর|সনে|সনরে|এর|খ্রি[সষ]্টাব্দের)[ ]?      # "of the year"
    (?:
        (?P<number>\d{{1,3}}|[IVXLC]{{1,12}})[ ]?(?:নং|নম্বর|নঃ)?[.,]?[ ]?   # ৪২ নং আইন
        (?:রাষ্ট্রপতির?[ ])?(?P<kind>{_BENGALI_KIND})
      | (?:রাষ্ট্রপতির?[ ])?(?P<kind_first>{_BENGALI_KIND})[ ]?            # আইন নং ৪২
        (?:নং|নম্বর)[-. ]{{0,2}}(?P<number_last>\d{{1,3}})(?!\d)
    )
    """,
    re.X,
)
_BENGALI_NUMBER_BEFORE = re.compile(
    rf"""
    (?P<kind>{_BENGALI_KIND})[ ]?
    (?:নং|নম্বর)[-. ]{{0,2}}(?P<number>\d{{1,3}})     # "No."
    [ ]?[,/][ ]?$                                   # the year comes last: অধ্যাদেশ নং ৩১, ১৯৯০
    """,
    re.X,
)
_OPENS_BRACKET = re.compile(r"[\]”’]{0,2} ?[,.]? ?[(\[] ?(?:No[. ]{0,2})?")
_CLOSES_BRACKET = re.compile(r" ?\)")

# Laws that are known by a name alone, each under the title that the statute book gives it.
_KNOWN_NAMES = {
    "Penal Code": "Penal Code|দ[ণন]্ড ?বিধি",
    "Code of Criminal Procedure": "Code of Criminal Procedure|ফৌজদার[ীি] কার্যবিধি",
    "Code of Civil Procedure": either_spelling("Code of Civil Procedure|দেওয়ান[ীি] কার্যবিধি"),
    ENGLISH_CONSTITUTION: ENGLISH_CONSTITUTION.replace("'", "[\u200c'’]{0,2}"),
    BENGALI_CONSTITUTION: BENGALI_CONSTITUTION,
}
_KNOWN_NAME = re.compile("|".join(_KNOWN_NAMES.values()))
_ITS_YEAR = re.compile(r" ?,? ?(\d{4})(?!\d)")
# "Penal Code (Amendment) Ordinance" is another law than the Penal Code.
_LONGER_TITLE = re.compile(r" ?\(?(?:[\w ]{0,25}Amend|[^()\n]{0,15}সংশোধন)|মালা")
_FOREIGN = re.compile(r"(?:Indian|Pakistan|Army) $")

_JOINERS = "of|and|the|for|in|on|to|from|against|with|by|at|or|into|&"
# These end another name, unless the title goes on after them: "Penal Code (Amendment) Act".
_STOPS = "Act|Ordinance|Order|Schedule|Chapter|Part|Section|Article"
_IN_WORD = r"[\w'’.\-–]"
# Only the end of a title is known. It starts after the last thing that cannot be a part of it.
_BEFORE_TITLE = re.compile(
    rf"""
    .*
    (?:
        (?<!{_IN_WORD})(?!(?:{_JOINERS})[ ])(?!{_IN_WORD}*?(?<!\w)[A-Z])
        {_IN_WORD}++                             # a word with no capital,
      | \b(?:{_STOPS}|Code(?![ ]of))
        (?!{_IN_WORD}|[ ]\()                     # the end of another name,
      | [^\w'’.\-–()\[\]*,& ]                    # a stop or a quotation mark,
      | \( | [)\]](?=,)                          # an open bracket, or a closed one and a comma,
    )
    ,?+(?![^()\n]{{0,120}}\))                    # unless it stands inside brackets
    """,
    re.X | re.S,
)
_UP_TO_UNOPENED_BRACKET = re.compile(r"(?:[^()]++|\([^()]*+\))*+\)")
_BEFORE_BENGALI_TITLE = re.compile(r".*[A-Za-z\n।৷;:“\"]", re.S)  # a stop or a quotation mark
_LEADING_JOINERS = re.compile(rf"(?:[ ,\[\]*]|(?:{_JOINERS}|The|In|Under)\b)*")
_TITLE_REACH = 200


@dataclass
class Mention:
    start: int  # of the words that surely belong to it
    end: int
    reach: int  # how far back its title may start
    law: Law | None
    act_id: int | None = None  # where the site links it
    section: str | None = None  # the first section cited of it


def series_named(text: str) -> str | None:
    """`bengal` for "Bengal Act": provincial laws were numbered apart from the central ones."""
    found = _SERIES_NAME.match(text)
    return list(_SERIES)[found.lastindex - 1] if found and found.lastindex else None


def find_laws(text: str) -> list[Mention]:
    """Mentions in order. A title and the number in brackets after it are one mention."""
    found = []
    for year in _YEAR.finditer(text):
        if mention := _numbered(text, year) or _titled(text, year):
            found.append(mention)
    if named := _known_names(text):
        ends = {mention.end for mention in found}
        found = sorted(found + [m for m in named if m.end not in ends], key=lambda m: m.end)
    mentions: list[Mention] = []
    for mention in found:
        if mentions and _adopt_number(mentions[-1], mention, text):
            continue
        if mention.law and mention.law.kind and (not mentions or mention.end > mentions[-1].end):
            mentions.append(mention)
    return mentions


def _adopt_number(titled: Mention, numbered: Mention, text: str) -> bool:
    law, number = titled.law, numbered.law
    if not law or not number or law.number or not number.number:
        return False
    if not _OPENS_BRACKET.fullmatch(text, titled.end, numbered.start):
        return False
    law.kind, law.series = number.kind or law.kind, number.series
    law.number, law.year = number.number, number.year
    closed = _CLOSES_BRACKET.match(text, numbered.end)
    titled.end = closed.end() if closed else numbered.end
    return True


def _numbered(text: str, year: re.Match[str]) -> Mention | None:
    start, end = year.span()
    if start and text[start - 1].isdecimal():
        return None
    if after := _NUMBER_AFTER.match(text, end):
        kind = _KINDS[after["kind"] or after["kind_first"]]
        number = integer(after["number"] or after["number_last"])
        return Mention(start, after.end(), start, Law(kind=kind, number=number, year=int(year[0])))
    if before := _BENGALI_NUMBER_BEFORE.search(text, start - 24, start):
        law = Law(kind=_KINDS[before["kind"]], number=int(before["number"]), year=int(year[0]))
        return Mention(before.start(), end, before.start(), law)
    before = _NUMBER_BEFORE.search(text, start - 18, start)
    if before is None or not (number := integer(before[1])):
        return None
    law, opens = Law(number=number, year=int(year[0])), before.start()
    if named := _KIND_BEFORE.search(text, start - 48, opens):
        law.kind, opens = _KINDS[named.lastgroup or ""], named.start()
        law.series = series_named(named[0]) if named["series"] else None
    return Mention(opens, end, opens, law)


def _titled(text: str, year: re.Match[str]) -> Mention | None:
    found = _TITLE_END.search(text, year.start() - 15, year.start())
    if found is None or not (kind := _KINDS.get(found[1].lower())):
        return None
    last_word, end = found.span(1)
    floor = max(0, end - _TITLE_REACH)
    if text[last_word].isascii():
        reach, start = english_title_start(text, floor, last_word)
    else:
        before = _BEFORE_BENGALI_TITLE.match(text, floor, end)
        reach, start = before.end() if before else floor, last_word
    # Enough words for any title to be matched later, even one that the run above cut short.
    words = text[max(floor, text.rfind("\n", floor, end) + 1) : end]
    law = Law(words=words, title_year=int(year[0]), title_end=end, kind=kind)
    return Mention(start, year.end(), reach, law)


def english_title_start(text: str, floor: int, last_word: int) -> tuple[int, int]:
    """How far back a title may start, and where its first sure word is."""
    before = _BEFORE_TITLE.match(text, floor, last_word)
    reach = before.end() if before else floor
    while unopened := _UP_TO_UNOPENED_BRACKET.match(text, reach, last_word):
        reach = unopened.end()
    joiners = _LEADING_JOINERS.match(text, reach, last_word)
    return reach, joiners.end() if joiners else reach


def _known_names(text: str) -> list[Mention]:
    mentions = []
    for found in _KNOWN_NAME.finditer(text):
        start, end = found.span()
        if _FOREIGN.search(text, start - 9, start) or _LONGER_TITLE.match(text, end):
            continue
        title = next(title for title, name in _KNOWN_NAMES.items() if re.fullmatch(name, found[0]))
        law = Law(words=title, kind="act" if "Code" in title else "constitution")
        if law.kind == "act" and (year := _ITS_YEAR.match(text, end)):
            law.title_year, end = int(year[1]), year.end()
        mentions.append(Mention(start, end, start, law))
    return mentions
