"""The short names that a text gives its laws: "(hereinafter the Code)", "the Act of 1974"."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from bdlaw.parsing.citations.typed.in_text import KnownNames, LawInText
from bdlaw.text.folding import LETTER, either_spelling
from bdlaw.text.titles import kind_named, name_key, without_year

_MOST_SHORT_NAMES = 100
_ANNOUNCES = either_spelling(
    r"""
    (?i: here(?:in)?[ -]?after | henceforth | (?:in|for)[ ](?:short|brevity) | shortly | briefly )
    | অতঃ?:?পর | এরপর | সংক্ষেপে | পরবর্তীতে
    """
)
_DEFINITION = re.compile(
    rf"""
    \.? ,? [ ]?
    (?: [(\[] (?P<in_brackets> [^()\[\]\n]{{2,120}} ) [)\]]
      | (?:যাহা[ ]|যা[ ])? (?P<in_line> (?:{_ANNOUNCES}) ,? [^,.;।()\n]{{2,80}} (?:,[ ]\d{{4}})? )
    )
    """,
    re.X,
)
_SAYS_IT_IS_ONE = re.compile(rf"{_ANNOUNCES}|^[Tt]he[ ]|[“‘\"]|^[A-Z][A-Z.&]+(?:[ ]Act)?$", re.X)
_AROUND_IT = re.compile(
    either_spelling(
        rf"""
        {_ANNOUNCES} | [“”‘’"'] | ^যাহা[ ] | ^যা[ ] | শুধু
        | \b (?:(?:to|will|shall)[ ]be[ ])? (?:referred|called|mentioned|stated|described|termed)
          (?:[ ]to)? (?:[ ]as)? \b
        | \b (?:[Tt]he|as|which|is|only|simply) \b
        | [ ] (?:বলিয়া|বলে|বলা|নামে|হিসাবে|হিসেবে|মর্মে|উল্লিখিত|অভিহিত) .*
        """
    ),
    re.X,
)
_THE = r"(?:[Tt]he[ ](?:(?:afore)?said[ ])?)"
_ENDING = rf"(?:ের|র|ে|টির)?(?![{LETTER}\d])"
_KIND = "(?:Act|Ain|Code|Ordinance|Order)"
# "The Code" is not the start of "the Code of Conduct", or of "the Code, 1973".
_GOES_ON = r"(?![ ]of[ ][A-Z\d]|,?[ ][12]\d{3}|[ ]No\b)"
_BY_ITS_YEAR = re.compile(
    rf"""
    (?<![{LETTER}])
    (?: (?:{_THE}|(?<=of[ ])) {_KIND} (?:,|[ ]of)? [ ] (?P<after>[12]\d{{3}})
      | {_THE} (?P<before>[12]\d{{3}}) [ ] (?:{_KIND}|law)
      | (?:উক্ত[ ])? (?P<bengali>[12]\d{{3}}) [ ] (?:সনের|সালের) [ ] (?:আইন|অধ্যাদেশ)
      | (?:উক্ত[ ]|(?<=[।,][ ])|^) (?:আইন|অধ্যাদেশ) ,?[ ] (?P<bengali_after>[12]\d{{3}})
    )
    {_ENDING}
    """,
    re.X | re.M,
)


def with_short_names(text: str, laws: list[LawInText], known: KnownNames) -> list[LawInText]:
    """Each use of a short name is added, in the place of what it had been taken for."""
    defined = [(law, found) for law in laws if law.name and (found := _defined_after(text, law))]
    for law, (short_name, end) in defined[:_MOST_SHORT_NAMES]:
        laws = [other for other in laws if not law.end <= other.start < end]
        uses = [_use_of(law, use) for use in _pattern_of(short_name).finditer(text, end)]
        if not short_name.isascii():  # the words before it were taken for the start of a title
            ends = [use.end for use in uses]
            laws = [each for each in laws if each.end not in ends or _is_known(each, known)]
        laws = _with_uses(laws, uses)
    named = [law for law in laws if law.name and not law.is_other]
    by_year = []
    for use in _BY_ITS_YEAR.finditer(text):
        year = use["after"] or use["before"] or use["bengali"] or use["bengali_after"]
        earlier = named[: bisect_left(named, use.start(), key=lambda law: law.start)]
        if meant := next((law for law in reversed(earlier) if _is_of(law, year, use[0])), None):
            by_year.append(_use_of(meant, use))
        else:
            by_year.append(LawInText(*use.span(), None, is_other=True))
    return _with_uses(laws, by_year, over_short_names=False)


def _is_known(law: LawInText, known: KnownNames) -> bool:
    return bool(known.called(name_key(without_year(law.name or "")[0])))


def _is_of(law: LawInText, year: str, words: str) -> bool:
    """An act and an ordinance of one year may stand side by side."""
    says = [re.search("Ordinance|অধ্যাদেশ", name) is None for name in (law.name or "", words)]
    return year in (law.name or "") and says[0] == says[1]


def _defined_after(text: str, law: LawInText) -> tuple[str, int] | None:
    """The short name, and where its definition ends."""
    definition = _DEFINITION.match(text, law.end)
    words = definition and (definition["in_brackets"] or definition["in_line"])
    if not (definition and words and _SAYS_IT_IS_ONE.search(words)):
        return None
    name = " ".join(_AROUND_IT.sub(" ", words).split()).strip(" ,:-")
    is_name = any(map(kind_named, re.split("[ ,]", name))) or name[:1].isupper()
    return (name, definition.end()) if is_name and len(name.split()) <= 6 else None


def _pattern_of(short_name: str) -> re.Pattern[str]:
    words = r"(?:,|[ ]of)?[ ]".join(map(re.escape, re.split(r",? (?:of )?", short_name)))
    lead = f"{_THE}?"
    if kind_named(short_name):  # it alone may also be the last word of another title
        lead = "(?:[Tt]he[ ]|(?<=of[ ]))" if short_name.isascii() else "(?:উক্ত|এই|ঐ)[ ]"
    return re.compile(rf"(?<![{LETTER}]){lead}{words}{_ENDING}{_GOES_ON}")


def _use_of(law: LawInText, use: re.Match[str]) -> LawInText:
    return replace(law, start=use.start(), end=use.end(), is_short_name=True)


def _with_uses(
    laws: list[LawInText], uses: list[LawInText], over_short_names: bool = True
) -> list[LawInText]:
    """But for those that are only a part of a longer name."""
    kept: list[LawInText] = []
    replaced: set[int] = set()
    for use in uses:
        first = bisect_right(laws, use.start, key=lambda law: law.end)
        under = range(first, bisect_left(laws, use.end, key=lambda law: law.start))
        if all(_gives_way(laws[at], use, over_short_names) for at in under):
            kept.append(use)
            replaced.update(under)
    others = (law for at, law in enumerate(laws) if at not in replaced)
    return sorted([*others, *kept], key=lambda law: law.start)


def _gives_way(law: LawInText, use: LawInText, over_short_names: bool) -> bool:
    is_within = use.start <= law.start and law.end <= use.end
    return is_within and (over_short_names or not law.is_short_name or law.end < use.end)
