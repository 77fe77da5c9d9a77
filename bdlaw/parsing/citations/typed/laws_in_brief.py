"""Finds the names of laws in running text. Nothing is looked up yet."""

import re
from bisect import bisect_left
from dataclasses import replace

from bdlaw.parsing.citations.laws import find_laws
from bdlaw.parsing.citations.typed.countries import indian_codes_in, with_country
from bdlaw.parsing.citations.typed.in_text import KnownNames, LawInText, just_before
from bdlaw.parsing.citations.typed.one_citation import SCHEDULED, without_case_endings
from bdlaw.parsing.citations.typed.other_instruments import RULES, is_subordinate
from bdlaw.parsing.citations.typed.short_names import with_short_names
from bdlaw.text.folding import LETTER, either_spelling
from bdlaw.text.titles import NAME_WORD, bengali_title_start, kind_named, name_key

_LONGEST_NAME = 24  # words
_LONGEST_SHORT_FORM = 8
_IN_NO_TITLE = re.compile(
    "is|are|was|be|shall|may|this|that|said|such|under|section|উক্ত|এই|ধারা",
)
_SHORT_FORM = 3  # letters
_GOES_ON_AS_SENTENCE = re.compile(r" (?:as|on|upon|against|without|like|of(?! bangladesh))\b", re.I)
_BREAKS_NAME = re.compile(
    r"""
    [;:।?!\n“”"|]
    | (?: (?<=[a-z]{2}) | (?<=\d) ) \.[ ]       # a full stop, but not that of an initial
    | \( [^)]* $ | [ ][–—-][ ]                    # "Bangladesh (Penal Code"
    """,
    re.X,
)
_YEAR_AFTER = re.compile(
    r"""
    \.?
    (?: [ ]?[,–—-]?[ ]? | [ ]of[ ] | [ ][(\[]   # "Act, 1860", "Act of 1860" or "Act (1860)"
      | [ ]of[ ]Bangladesh ,?[ ]
      | ,?[ ]\(? (?:enacted|passed) [ ]in[ ]
    )
    [12]\d{3} (?!\d)
    (?! [ ](?:সনের|সালের) )                     # that year starts a law's number
    """,
    re.X,
)
# A number with no word for the kind of law, as in "Evidence Act, 1872 (I of 1872)".
_NUMBER_AFTER = re.compile(
    r"""
    ,? [ ] \(? (?:No\.?[ ]?)?
    (?:[IVXLC]{1,9}|\d{1,3}) [ ]of[ ] [12]\d{3} (?!\d)
    """,
    re.X,
)
_SERIES_AFTER = re.compile(r" \((?:East Pakistan|(?:East )?Bengal|President['’]s) [A-Z][a-z]+\)")
_ENDS_A_CLAUSE = re.compile(either_spelling(r"(?:ধারা\S*|অনুচ্ছেদ\S*|ায়|েন|য়ে|িয়া),? "))
_BRACKET_AFTER = re.compile(r"\)?[ ]?,?[ ]?[(\[]")
_URL = re.compile(r"(?:https?://)?(?:www\.)?bdlaws\.minlaw\.gov\.bd/[\w/.?=&-]*\w")
_JOINERS = frozenset(["of", "and", "for", "to", "on", "against", "o"])
_OPENS_NO_TITLE = re.compile(
    r"""
    the|this|that|an?|any|in|under|see|per|as|by|and|or|but|if|of|on|also|both|while|since|when|where
    |what|which|is|does|our|its|such|said|same|from|with|to|for|according|however|further|moreover
    |act|ordinance|code|order|sections?|articles?|schedule|chapter|part|rule|whereas|although|unlike
    """,
    re.X | re.I,
)
_SAID_ACT = re.compile(
    rf"""
    \b (?: [Tt]h(?:e|is|at) (?:[ ](?:afore)?said|[ ]same)? | said )
    [ ] (?:Act|Code|Ordinance|Ain) \b (?! [ ]of[ ][A-Z] )
    | (?<=\bof[ ]) the (?:[ ]said|[ ]same)? [ ] (?:act|code|ordinance|law) \b (?! [ ](?:of|on)\b )
    | (?<![{LETTER}]) (?: (?:আইন|অধ্যাদেশ) টির | কার্যবিধির )
    | (?: (?<=[।,ে][ ]) | (?<=এবং[ ]) | (?<=ায\u09bc[ ]) | (?<=\n) ) আইনের
    | (?<![{LETTER}]) (?:উক্ত|এই|এ|ঐ|ওই|একই) [ ] (?:আইন|অধ্যাদেশ) [{LETTER}]*
    """,
    re.X,
)
_BETWEEN_WORDS_OF_TITLE = re.compile(r"[ ()&-]+|, |\. ?")
_AFTER_NUMBER = re.compile(r"\d[\w()]{0,12} of the $")  # so "the penal code" is a name here
# "Penal Code (Amendment) Ordinance" and "Labour Act Rules" only start with a law's name.
_REST_OF_LONGER_TITLE = re.compile(
    r"""
    \.?
    (?: ,?[ ]?\([^()\d]{1,80}\)[ ](?:Act|Ordinance|Order|Bill|Rules)\b
      | [ ](?:[A-Z][a-z]+[ ])?(?:Amendment|Amending|Repeal)[ ](?:Act|Ordinance|Order|Bill)\b
      | [ ]\((?:[A-Z][a-z]+[ ])?Amendment\)
      | [ ](?:Bill|Rules)\b
      | [ ]Act (?=[ ]of[ ][A-Z][a-z])           # "Penal Code Act of Uganda"
    )
    """,
    re.X,
)
# `find_laws` may start a title too early, at the "(2) of the" of "section 5 (2) of the ... Act".
_END_OF_PROVISION = re.compile(r"(?:\(\w{1,5}\) ?)+(?:of (?:the )?)?|[A-Z]{1,2} of (?:the )?")
_OPENING_MARK = re.compile("[“‘\"'](?:[Tt]he )?$")
_CLOSING_MARK = re.compile(rf"[,.]?[”’\"'](?![A-Za-z])(?:ের|র)?(?![{LETTER}])")
_FORMING_OF_A_BODY = re.compile(
    r"""
    (?i: constitution ) [ ]of[ ] (?:(?:the|an?)[ ])? (?:[A-Z][\w’'-]*[ ]){0,4}
    (?i: committee|board|tribunal|court|bench|commission|council|authority|fund|corporation|trust )
    (?i:s)? \b
    """,
    re.X,
)
_YEAR_BEFORE = re.compile(r"(?:(?<=[Tt]he )\d{4}|(?<!\d)\d{4} (?:সনের|সালের)) $")


def laws_in(text: str, known: KnownNames, any_case: bool = False) -> list[LawInText]:
    """In order. The text is folded. Without `any_case`, "the police act" is no name."""
    words = list(NAME_WORD.finditer(text))
    found = [LawInText(*url.span(), url[0]) for url in _URL.finditer(text)]
    scheduled = {match.start() for match in SCHEDULED.finditer(text)}
    for at in range(len(words)):
        if words[at].start() in scheduled:  # the "Order" of "Order VII rule 11" ends no title
            continue
        last_words = words[max(0, at - _LONGEST_NAME) : at + 1]
        if law := _name_ending_at(text, last_words, known, any_case, found[-1:]):
            found.append(_with_whole_title(text, law))
    numbers = [m for m in find_laws(text) if m.law and m.law.number]
    ends = [mention.end for mention in numbers]
    for law in found:  # a number in brackets is part of the name before it
        following = bisect_left(ends, law.end + 1)
        bracket = _BRACKET_AFTER.match(text, law.end)
        if bracket and following < len(numbers) and numbers[following].start <= bracket.end():
            law.end = _past_closing_bracket(text, numbers[following].end)
            law.name = text[law.start : law.end]
    for mention in numbers:
        start = mention.start
        if provision_end := _END_OF_PROVISION.match(text, start, mention.end):
            start = provision_end.end()
        found.append(LawInText(start, mention.end, text[start : mention.end]))
    found += [LawInText(*said.span(), None) for said in _SAID_ACT.finditer(text)]
    laws = []
    for law in _without_overlaps([*indian_codes_in(text), *found]):
        if _FORMING_OF_A_BODY.match(text, law.end - len("constitution")):
            continue
        law.is_other = is_subordinate(law.name or "", known)
        laws.append(with_country(text, _with_quotation_marks(text, law), known))
    return with_short_names(text, _without_overlaps(laws), known)


def has_name_across(before: str, after: str, known: KnownNames) -> bool:
    """Whether a known name starts in one line and ends in the next."""
    text = f"{before} {after}"
    words = list(NAME_WORD.finditer(text))
    for at, last in enumerate(words):
        word = without_case_endings(last[0])
        if last.start() > len(before) and (kind_named(word) or known.ends_a_name(word)):
            first = _first_of_known_name(text, words[: at + 1], known, bool(kind_named(word)))
            if first is not None and words[first].start() < len(before):
                return True
    return False


def _with_quotation_marks(text: str, law: LawInText) -> LawInText:
    """And with a year that stands outside them."""
    opening, closing = (
        just_before(_OPENING_MARK, text, law.start),
        _CLOSING_MARK.match(text, law.end),
    )
    if not (law.name and opening and closing):
        return law
    if year := _YEAR_AFTER.match(text, closing.end()):
        return replace(law, start=opening.start(), end=year.end(), name=law.name + year[0])
    return replace(law, start=opening.start(), end=closing.end())


def _with_whole_title(text: str, law: LawInText) -> LawInText:
    """Takes in a year before the name, and a number or more of a title after it."""
    start, end = law.start, law.end
    if rest := _REST_OF_LONGER_TITLE.match(text, end):
        year = _YEAR_AFTER.match(text, rest.end())
        end = year.end() if year else rest.end()
    if number := _NUMBER_AFTER.match(text, end):
        end = _past_closing_bracket(text, number.end()) if "(" in number[0] else number.end()
    has_year = text[start:end].rstrip(")]")[-4:].isdecimal()
    if not has_year and (year := just_before(_YEAR_BEFORE, text, start)):
        start = year.start()
    series = _SERIES_AFTER.match(text, end)
    return LawInText(start, series.end() if series else end, without_case_endings(text[start:end]))


def _past_closing_bracket(text: str, at: int) -> int:
    return at + 1 if text.startswith((")", "]"), at) else at


def _without_overlaps(found: list[LawInText]) -> list[LawInText]:
    """The earlier and longer one stays. But "the Code" gives way to "Code of Civil Procedure"."""
    kept: list[LawInText] = []
    for law in sorted(found, key=lambda law: (law.start, -law.end)):
        if not kept or law.start >= kept[-1].end:
            kept.append(law)
        elif law.end > kept[-1].end and (kept[-1].name is None or law.start == kept[-1].start):
            kept[-1] = law
    return kept


def _name_ending_at(
    text: str,
    words: list[re.Match[str]],
    known: KnownNames,
    any_case: bool,
    previous: list[LawInText],
) -> LawInText | None:
    last = words[-1]
    word = without_case_endings(last[0])
    kind, year = kind_named(word) or RULES.fullmatch(word), _YEAR_AFTER.match(text, last.end())
    if word.isdecimal() or word == "ও":  # "and" is one letter, and no initial
        return None
    if not kind and not known.ends_a_name(word):
        return None
    # `first` is the place among the words at which the name starts.
    first = _first_of_known_name(text, words, known, has_kind=bool(kind))
    if word.isascii():
        opening = words[-1 if first is None else first]
        any_case = any_case or bool(just_before(_AFTER_NUMBER, text, opening.start()))
        if not year and not _looks_like_name(text, opening, last, any_case):
            return None
        if kind or first is not None:
            floor = max((law.end for law in previous if _is_complete(text, law)), default=0)
            first = _first_of_capitals(
                text, words, len(words) - 1 if first is None else first, floor
            )
        if first is None or (kind and first == len(words) - 1):
            return None
        start = words[first].start()
        is_common_word = kind == "order" or word.lower() in ("law", "laws", "regulation")
        if is_common_word and not year and not known.called(name_key(text[start : last.end()])):
            return None  # "Stay Order" and "Family Law" are no titles
    elif first is not None:
        start = words[first].start()
    elif kind and year:
        start = words[0].start() + bengali_title_start(text[words[0].start() : last.end()])
        ends = (clause.end() for clause in _ENDS_A_CLAUSE.finditer(text, start, last.start()))
        if (start := max(ends, default=start)) == last.start():
            return None
    else:
        return None
    end = year.end() if year else last.end()
    if year and ("(" in year[0] or "[" in year[0]):
        end = _past_closing_bracket(text, end)
    return LawInText(start, end, without_case_endings(text[start:end]))


def _is_complete(text: str, law: LawInText) -> bool:
    """So that "CrPC and Evidence Act" is not taken for one title."""
    return text[law.end - 1].isupper() or text.startswith((" and ", " or "), law.end)


def _looks_like_name(text: str, first: re.Match[str], last: re.Match[str], any_case: bool) -> bool:
    """Most short forms and many titles are also plain words: "can a child act as a witness?"."""
    name = text[first.start() : last.end()]
    letters = re.sub(r"\W", "", name)
    if len(letters) <= _SHORT_FORM and not kind_named(last[0]):
        return name.isupper() and len(letters) > 2
    if last[0].islower():
        if text.endswith(", ", 0, last.start()) or (kind_named(last[0]) and last[0][-1] == "s"):
            return False  # "the Constitution, ordinances must be laid"
        return any_case and not _GOES_ON_AS_SENTENCE.match(text, last.end())
    return any_case or not name[0].islower()


def _first_of_known_name(
    text: str, words: list[re.Match[str]], known: KnownNames, has_kind: bool
) -> int | None:
    """Where the longest title or listed name starts that ends with the last of the words."""
    first, end = None, words[-1].end()
    shortest = len(words) - (2 if has_kind else 1)
    longest = 0 if has_kind else max(0, len(words) - _LONGEST_SHORT_FORM)
    for at in range(shortest, longest - 1, -1):
        word, start = words[at][0], words[at].start()
        if _IN_NO_TITLE.fullmatch(word) or _BREAKS_NAME.search(text, start, end):
            break
        if word.lower() in (*_JOINERS, "the", "ও", "এবং"):
            continue
        key = name_key(without_case_endings(text[start:end]))
        is_known = bool(known.called(key)) if has_kind else known.is_whole_name(key)
        if is_known:
            first = at
    return first


def _first_of_capitals(text: str, words: list[re.Match[str]], first: int, floor: int) -> int:
    """ "Indian Penal Code" is one name, and not our Penal Code."""
    at = first - 1
    while at >= 0 and _BETWEEN_WORDS_OF_TITLE.fullmatch(
        text[words[at].end() : words[at + 1].start()]
    ):
        word, gap = words[at][0], text[words[at].end()]
        if (gap in ".," and len(word) > 1) or words[at].start() < floor:
            break
        if _BREAKS_NAME.search(text, words[at].end(), words[-1].end()):
            break
        if word[0].isupper() and (len(word) == 1 or not _OPENS_NO_TITLE.fullmatch(word)):
            if at and words[at - 1][0].isdecimal() and len(word) == 1:
                break  # the B of "304-B"
            first = at
        elif word not in _JOINERS or at < first - 1:
            break
        at -= 1
    return first
