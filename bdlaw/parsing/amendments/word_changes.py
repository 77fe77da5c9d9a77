"""The changes of words that one verb orders: the old words, the new ones, and where they stand.

Each quotation has a role, which English says before it ("for the word “A”") and Bengali after it
("“A” শব্দের পরিবর্তে").
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bdlaw.model.amendment import Action, Occurrence, Position
from bdlaw.parsing.amendments.quoted_words import WORDS, Masked
from bdlaw.parsing.amendments.sentence import INSTEAD
from bdlaw.text.folding import either_spelling

Role = Literal["old", "after", "before", "given"]

_QUOTED = re.compile(f"{WORDS}+")
_JOINS = re.compile(r"[ ,]*(?:and|or|ও|এবং|বা)?[ ,]*")
_ENGLISH_ROLES: dict[Role, re.Pattern[str]] = {
    "old": re.compile(r"\bfor\b(?! the \w+ time)"),
    "after": re.compile(r"\bafter\b"),
    "before": re.compile(r"\bbefore\b"),
}
_BENGALI_ROLES: dict[Role, re.Pattern[str]] = {
    "old": INSTEAD,
    "after": re.compile(r"(?<= )পরে?(?=[ ,])"),
    "before": re.compile(r"(?<= )(?:পূর্বে|আগে)(?=[ ,])"),
}
# After this, the words are about the next quotation.
_NEXT_PLACE = re.compile(r"(?:এবং|ও|;|,) (?=\S*(?:ধারা|দফা|শর্তাংশ|বিধান|clause|section))")
_OCCURRENCES: dict[Occurrence, str] = {
    "every": r"""
        wherever|twice|thrice|(?:both|all)[ ]the[ ]places|(?:two|three|four)[ ](?:places|times)
      | যেখানেই|সর্বত্র|(?:সকল|প্রত্যেক|উভয়|দুই|তিন|চার)[ ]?(?:স্থানে|ক্ষেত্রে)
      | (?:দুই|তিন|চার|পাঁচ|ছয়|একাধিক)[ ]?বার
    """,
    "first": r"first[ ](?:time|place|occur)|প্রথমোক্ত|প্রথম[ ]?বার",
    "second": r"second[ ](?:time|place|occur)|দ্বিতীয়[ ]?বার",
    "third": r"third[ ](?:time|place|occur)|তৃতীয়[ ]?বার",
    "last": r"at[ ]the[ ]end|last[ ](?:time|occur)|প্রান্ত|শেষাংশে|শেষোক্ত|শেষে",
}
_SAYS = {name: re.compile(either_spelling(words), re.X) for name, words in _OCCURRENCES.items()}
_AT_THE_START = re.compile(r"at the beginning|শুরুতে|প্রারম্ভে")
# Marks that are named, and not quoted.
_MARKS = {
    ";": r"semi-? ?colon|সেমি-?কোলন",
    ":": r"colon|কোলন",
    ",": r"comma|কমা",
    ".": r"full[- ]?stop|ফুল-?স্টপ",
    "।": either_spelling("দাঁ?ড়ি"),
}
_NAMED_MARK = re.compile("|".join(f"({names})" for names in _MARKS.values()))
_FOR_A_MARK = re.compile(r"\bfor the (?:full|semi|colon|comma)|র পরিবর্তে")


class WordChange(NamedTuple):
    old: str | None
    new: str | None
    position: Position | None = None
    lead: str = ""  # the words before it, if they may name a place of its own


@dataclass
class _Quotations:
    """One, or several in a list."""

    start: int
    end: int
    words: list[str | None]


@dataclass
class _Change:
    start: int
    end: int = 0
    by_role: dict[Role, list[str | None]] = field(default_factory=dict)


def word_changes(
    masked: Masked, action: Action, start: int, end: int, in_english: bool
) -> list[WordChange]:
    """None, unless the sentence itself quotes words or names marks."""
    outside = masked.outside
    if action == "renumbered":
        return []
    lists = _lists(masked, start, end)
    if not lists:
        return _of_named_marks(outside[start:end]) if action == "substituted" else []
    changes = list(_grouped(outside, lists, start, end, in_english))
    shared = _occurrence(outside[start : lists[0].start])
    found = []
    for change, following in zip(changes, [*changes[1:], None], strict=True):
        words = outside[change.start : end if following is None else change.end]
        occurrence = _occurrence(words) or (shared if shared == "every" else None)
        lead = words.partition(WORDS)[0]
        found += [each._replace(lead=lead) for each in _of(change, action, occurrence, words)]
    return found or [WordChange(None, None)]


def _lists(masked: Masked, start: int, end: int) -> list[_Quotations]:
    lists: list[_Quotations] = []
    for found in _QUOTED.finditer(masked.outside, start, end):
        words = masked.quoted.get(found.start()) or None
        gap = masked.outside[lists[-1].end : found.start()] if lists else ""
        if gap.strip() and _JOINS.fullmatch(gap):
            lists[-1].words.append(words)
            lists[-1].end = found.end()
        else:
            lists.append(_Quotations(found.start(), found.end(), [words]))
    return lists


def _grouped(
    outside: str, lists: list[_Quotations], start: int, end: int, in_english: bool
) -> Iterator[_Change]:
    """A change ends with the words that it gives."""
    change = _Change(start)
    for at, quoted in enumerate(lists):
        if in_english:
            role = _english_role(outside[lists[at - 1].end if at else start : quoted.start])
        else:
            until = lists[at + 1].start if at + 1 < len(lists) else end
            role = _bengali_role(outside[quoted.end : until])
        words, awaited = quoted.words, len(change.by_role.get(role, ()))
        if 0 < awaited < len(words):  # “A” শব্দের পরিবর্তে “B” এবং “C” শব্দের পরিবর্তে “D”
            change.by_role["given"], change.end, words = (
                words[:awaited],
                quoted.end,
                words[awaited:],
            )
            yield change
            change = _Change(quoted.start)
        change.by_role.setdefault(role, []).extend(words)
        if role == "given":
            change.end = quoted.end
            yield change
            change = _Change(quoted.end)
    if change.by_role:
        change.end = end
        yield change


def _english_role(before: str) -> Role:
    """In "after clause (a), the words “A”", it is the clause that they come after."""
    own = re.split(r", (?=the )", before)[-1]
    said = [
        (found.end(), role) for role, word in _ENGLISH_ROLES.items() for found in word.finditer(own)
    ]
    return max(said)[1] if said else "given"


def _bengali_role(after: str) -> Role:
    own = _NEXT_PLACE.split(after)[0]
    said = [
        (found.start(), role)
        for role, word in _BENGALI_ROLES.items()
        if (found := word.search(own))
    ]
    return min(said)[1] if said else "given"


def _occurrence(words: str) -> Occurrence | None:
    return next((name for name, said in _SAYS.items() if said.search(words)), None)


def _of(
    change: _Change, action: Action, occurrence: Occurrence | None, words: str
) -> list[WordChange]:
    old, given = change.by_role.get("old", []), change.by_role.get("given", [])
    position = Position(occurrence=occurrence) if occurrence else None
    for side in ("after", "before"):
        if beside := change.by_role.get(side):
            position = Position(side, beside[-1], occurrence=occurrence)
    if action == "omitted":
        return [WordChange(each, None, position) for each in [*old, *given] or [None]]
    if old:
        new = (
            given if len(given) == len(old) else [given[0] if len(given) == 1 else None] * len(old)
        )
        return [WordChange(*pair, position) for pair in zip(old, new, strict=True)]
    if position is None or position.side is None:
        if _AT_THE_START.search(words):
            position = Position("start")
        elif occurrence == "last":
            position = Position("end")
    lead = words.partition(WORDS)[0]
    if given and _FOR_A_MARK.search(lead) and (mark := _NAMED_MARK.search(lead)):
        return [WordChange(_mark(mark), given[0], Position(occurrence=occurrence))]
    return [WordChange(None, given[0] if len(given) == 1 else None, position)]


def _of_named_marks(words: str) -> list[WordChange]:
    """As in "for the full stop at the end, a colon"."""
    marks = [_mark(found) for found in _NAMED_MARK.finditer(words)]
    return (
        [WordChange(marks[0], marks[1], Position(occurrence=_occurrence(words)))]
        if len(marks) == 2
        else []
    )


def _mark(named: re.Match[str]) -> str:
    return list(_MARKS)[(named.lastindex or 1) - 1]
