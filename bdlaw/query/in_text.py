"""Finds the laws and the provisions that running text cites. Nothing is looked up yet."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from bdlaw.inputs.citation_text import (
    PROVISION,
    SCHEDULED,
    TypedCitation,
    provisions_of,
    says_article,
    without_case_endings,
)
from bdlaw.model.law_names import NAME_WORD, bengali_title_start, kind_named, name_key
from bdlaw.model.text import LETTER
from bdlaw.parsing.wording.laws import find_laws
from bdlaw.query.known_laws import KnownLaws

_LONGEST_NAME = 24  # words
_LONGEST_SHORT_FORM = 8
_IN_NO_TITLE = re.compile("is|are|was|be|shall|may|this|that|said|such|under|section|উক্ত|এই|ধারা")
_SHORT_FORM = 3  # letters
_GOES_ON_AS_SENTENCE = re.compile(r" (?:as|on|upon|against|without|like|of(?! bangladesh))\b", re.I)
_BREAKS_NAME = re.compile(
    r"""
    [;:।?!\n“”"|]
    | (?: (?<=[a-z]{2}) | (?<=\d) ) \.[ ]       # a full stop, but not that of an initial
    """,
    re.X,
)
_YEAR_AFTER = re.compile(
    r"""
    \.?
    (?: [ ]?[,-]?[ ]? | [ ]of[ ] | [ ]\( )      # "Act, 1860", "Act of 1860" or "Act (1860)"
    (?:1[789]|20)\d\d (?!\d)
    (?! [ ](?:সনের|সালের) )                     # that year starts a law's number
    """,
    re.X,
)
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
    \b [Tt]h(?:e|is|at) (?:[ ]said|[ ]same)? [ ] (?:Act|Code|Ordinance) \b
    | (?:উক্ত|এই|ঐ|একই) [ ] (?:আইন|অধ্যাদেশ) [{LETTER}]*       # with any case ending
    """,
    re.X,
)
# What may stand between a provision and its law, as in "section 302 (murder) of the Penal Code".
_PROVISION_THEN_LAW = re.compile(
    r"""
    [ ,]*
    (?: \( [^()]{0,60} \) [ ] )?                # a remark in brackets
    (?: (?:of|in|to|under) [ ] )?
    (?: the [ ] )?
    """,
    re.X | re.I,
)
# Likewise in "the Penal Code, under section 302".
_LAW_THEN_PROVISION = re.compile(r"[\s.,:()'’s–—-]*(?:(?:এর|র|at|under|in|its)\s)?", re.I)
_JOINS_PROVISIONS = re.compile(
    r"""
    (?: [ ]? \( [^()]{0,60} \) )?               # a remark in brackets
    [ ,]* (?:and|or|read[ ]with|r/w|&|ও|এবং|বা)? [ ,]*
    """,
    re.X,
)
# "Article 5 of our lease" is a provision of no act.
_OTHER_INSTRUMENT = re.compile(
    r"""
    [ ]of[ ] (?: (?:the|this|that|your|our|my) [ ] )?
    (?: [A-Za-z-]+ [ ] ){0,5}?                  # the start of its name
    (?:rules|agreement|contract|deed|lease|convention|covenant|declaration|treaty|policy|report) \b
    """,
    re.X | re.I,
)
_BETWEEN_WORDS_OF_TITLE = re.compile(r"[ ()&-]+|, |\. ?")


@dataclass
class LawInText:
    start: int
    end: int
    name: str | None  # None for "the said Act"


@dataclass
class CitationInText:
    start: int
    end: int
    cited: TypedCitation
    is_act_assumed: bool = False  # the text does not say of which act the provision is


def laws_in(text: str, known: KnownLaws, any_case: bool = False) -> list[LawInText]:
    """In order. The text is folded. Without `any_case`, "the police act" is no name."""
    words = list(NAME_WORD.finditer(text))
    found = [LawInText(*url.span(), url[0]) for url in _URL.finditer(text)]
    scheduled = {match.start() for match in SCHEDULED.all_in(text)}
    for at in range(len(words)):
        if words[at].start() in scheduled:  # the "Order" of "Order VII rule 11" ends no title
            continue
        if law := _name_ending_at(
            text, words[max(0, at - _LONGEST_NAME) : at + 1], known, any_case
        ):
            found.append(law)
    numbers = [m for m in find_laws(text) if m.law and m.law.number]
    ends = [mention.end for mention in numbers]
    for law in found:  # a number in brackets is part of the name before it
        following = numbers[bisect_left(ends, law.end + 1) :][:1]
        bracket = _BRACKET_AFTER.match(text, law.end)
        if following and bracket and following[0].start <= bracket.end():
            law.end = _past_closing_bracket(text, following[0].end)
            law.name = text[law.start : law.end]
    found += [LawInText(m.start, m.end, text[m.start : m.end]) for m in numbers]
    found += [LawInText(*said.span(), None) for said in _SAID_ACT.finditer(text)]
    return _without_overlaps(found)


def _past_closing_bracket(text: str, at: int) -> int:
    return at + 1 if text.startswith(")", at) else at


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
    text: str, words: list[re.Match[str]], known: KnownLaws, any_case: bool
) -> LawInText | None:
    last = words[-1]
    word = without_case_endings(last[0])
    kind, year = kind_named(word), _YEAR_AFTER.match(text, last.end())
    if word.isdecimal() or not (kind or known.ends_a_name(word)):
        return None
    # `first` is the place among the words at which the name starts.
    first = _first_of_known_name(text, words, known, has_kind=bool(kind))
    if word.isascii():
        opening = words[-1 if first is None else first]
        if not year and not _looks_like_name(text, opening, last, any_case):
            return None
        if kind or first is not None:
            first = _first_of_capitals(text, words, len(words) - 1 if first is None else first)
        if first is None or (kind and first == len(words) - 1):
            return None
        start = words[first].start()
        is_common_word = kind in ("order", "regulation") or word.lower().startswith("law")
        if is_common_word and not year and not known.called(name_key(text[start : last.end()])):
            return None  # "Stay Order" and "Family Law" are no titles
    elif first is not None:
        start = words[first].start()
    elif kind and year:
        start = words[0].start() + bengali_title_start(text[words[0].start() : last.end()])
        if start == last.start():
            return None
    else:
        return None
    end = year.end() if year else last.end()
    if year and "(" in year[0]:
        end = _past_closing_bracket(text, end)
    return LawInText(start, end, without_case_endings(text[start:end]))


def _looks_like_name(text: str, first: re.Match[str], last: re.Match[str], any_case: bool) -> bool:
    """Most short forms and many titles are also plain words: "can a child act as a witness?"."""
    name = text[first.start() : last.end()]
    letters = re.sub(r"\W", "", name)
    if len(letters) <= _SHORT_FORM and not kind_named(last[0]):
        return name.isupper() and len(letters) > 2
    if last[0].islower():
        return any_case and not _GOES_ON_AS_SENTENCE.match(text, last.end())
    return any_case or not name[0].islower()


def _first_of_known_name(
    text: str, words: list[re.Match[str]], known: KnownLaws, has_kind: bool
) -> int | None:
    """Where the longest title or listed name starts that ends with the last of the words."""
    first, end = None, words[-1].end()
    shortest = len(words) - (2 if has_kind else 1)
    longest = 0 if has_kind else max(0, len(words) - _LONGEST_SHORT_FORM)
    for at in range(shortest, longest - 1, -1):
        if _IN_NO_TITLE.fullmatch(words[at][0]) or _BREAKS_NAME.search(
            text, words[at].start(), end
        ):
            break
        if words[at][0].lower() in (*_JOINERS, "the", "ও", "এবং"):
            continue
        key = name_key(without_case_endings(text[words[at].start() : end]))
        if known.called(key) if has_kind else known.is_whole_name(key):
            first = at
    return first


def _first_of_capitals(text: str, words: list[re.Match[str]], first: int) -> int:
    """ "Indian Penal Code" is one name, and not our Penal Code."""
    at = first - 1
    while at >= 0 and _BETWEEN_WORDS_OF_TITLE.fullmatch(
        text[words[at].end() : words[at + 1].start()]
    ):
        word, gap = words[at][0], text[words[at].end()]
        if gap in ".," and len(word) > 1:
            break
        if word[0].isupper() and (len(word) == 1 or not _OPENS_NO_TITLE.fullmatch(word)):
            if at and words[at - 1][0].isdecimal() and len(word) == 1:
                break  # the B of "304-B"
            first = at
        elif word not in _JOINERS or at < first - 1:
            break
        at -= 1
    return first


def citations_in(text: str, known: KnownLaws, any_case: bool = False) -> list[CitationInText]:
    """Each provision with its act; and each act that is named without one."""
    laws = laws_in(text, known, any_case)
    starts = [law.start for law in laws]
    found: list[CitationInText] = []
    used: set[int] = set()
    for start, end, cited in _provisions_in(text):
        at = bisect_left(starts, end)
        before = laws[at - 1] if at else None
        after = laws[at] if at < len(laws) else None
        if before and before.end > start:
            continue  # part of a title, or of an address
        # A law that follows is its own, unless the one before fits and has no provision yet.
        follows_law = before and _LAW_THEN_PROVISION.fullmatch(text, before.end, start)
        gap = _PROVISION_THEN_LAW.fullmatch(text, end, after.start) if after else None
        if after and gap and (not follows_law or at - 1 in used or "of" in gap[0]):
            before, follows_law = after, None  # from here on, `before` is the provision's law
            at, end = at + 1, after.end
        is_stated = before is not None and (follows_law or end == before.end)
        if not is_stated and _OTHER_INSTRUMENT.match(text, end):
            continue
        if before and follows_law:
            start = before.start
        if is_stated:
            used.add(at - 1)
        if is_stated or not cited.is_order:
            cited.name = next((law.name for law in reversed(laws[:at]) if law.name), "")
        is_assumed = not (is_stated and before and before.name) and not cited.is_order
        found.append(CitationInText(start, end, cited, is_assumed))
    found += [
        CitationInText(law.start, law.end, TypedCitation(law.name))
        for at, law in enumerate(laws)
        if law.name and at not in used
    ]
    return sorted(found, key=lambda citation: citation.start)


def _provisions_in(text: str) -> list[tuple[int, int, TypedCitation]]:
    """ "Section 302 read with section 34" is one, since an act that follows is that of both."""
    matches = [*SCHEDULED.all_in(text), *PROVISION.all_in(text)]
    found: list[tuple[int, int, TypedCitation]] = []
    for match in sorted(matches, key=lambda match: (match.start(), -match.end())):
        start, end = match.span()
        if found and start < found[-1][1]:
            continue
        if "order" in match.re.groupindex:
            cited = TypedCitation("", scheduled=match[0], is_order=bool(match["order"]))
            found.append((start, end, cited))
        elif (
            found
            and found[-1][2].provisions
            and _JOINS_PROVISIONS.fullmatch(text, found[-1][1], start)
        ):
            first, _, cited = found.pop()
            cited.provisions += provisions_of(match)
            found.append((first, end, cited))
        else:
            found.append((start, end, TypedCitation("", provisions_of(match), says_article(match))))
    return found
