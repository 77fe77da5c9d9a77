"""The clauses that a citation names: "clause (b) of sub-section (1) of", "এর উপ-ধারা (২)".

Each is given as the way down from the section: ["1", "b"].
"""

import re
from string import ascii_lowercase

from bdlaw.model.outline import label_name
from bdlaw.text.numbers import CONSONANTS

LABEL = r"\((?:\d{1,3}\w{0,3}|[a-zA-Z]{1,5}|[অ-হ\u09dc-\u09df]{1,4}\u09bc?)\)"
_LABELS = rf"""
    {LABEL}(?:[ ]?{LABEL}){{0,3}}
    (?:
        \]?(?:,?[ ](?:and|or|to|ও|এবং|বা|অথবা|হইতে)[ ]|,[ ]?)\[?
        {LABEL}
    ){{0,20}}
"""
_ENGLISH_WORD = r"(?:[Ss]ub[- ]{0,2}(?:section|clause|article)|[Cc]lause|[Pp]aragraph|[Ii]tem)s?"
_BENGALI_WORD = r"(?:উপ[- ]{0,2}(?:ধারা|দফা|অনুচ্ছেদ)|দফা)"

_STEP_BEFORE = re.compile(
    rf"""
    (?:
        {_ENGLISH_WORD}[ ]?\[?(?P<labels>{_LABELS})
      | (?:the[ ])?(?:(?:first|second|third|fourth|last)[ ])?(?P<annex>[Pp]roviso|[Ee]xplanation)
    )
    \]?,?[ ](?:of|to)[ ]\[?$
    """,
    re.X,
)
_STEP_AFTER = re.compile(
    rf"""
    \]?
    (?:
        (?:[- ]{{0,2}}এর|ের|র)\s\[?
        (?:
            (?:{_BENGALI_WORD}|{_ENGLISH_WORD})[ ]?\[?(?P<labels>{_LABELS})   # এর উপ-ধারা (২)
          | (?P<labels_first>{_LABELS})[ ]?{_BENGALI_WORD}                    # ধারার (২) উপ-ধারা
          | (?P<annex>শর্তাংশ|ব্যাখ্যা(?=ংশ|র|[ ]এ))
        )
        # "section 386, sub-section (1)", unless that is "sub-section (1) of" another section
      | ,[ ]{_ENGLISH_WORD}[ ]?(?P<labels_last>{LABEL})
        (?!,?[ ](?:of|এর|and[ ]\(|or[ ]\(|to[ ]\()|,[ ]?\(|[ ]?\()
    )
    """,
    re.X,
)
# These spare most citations the patterns.
_ENDS_A_STEP = (") of ", "] of ", ") of [", "), of ", "so to ", "on to ")
_LEADS_TO_CLAUSE = (" এর", "এর", "ের", "র", ", ", "]", "-", "  ", " -")
_MEMBER = re.compile(rf"(?P<range>(?:to|হইতে) \[?)?(?P<way>{LABEL}(?: ?{LABEL})*)")
_ANNEXES = {"শর্তাংশ": "proviso", "ব্যাখ্যা": "explanation"}
_SERIES = ([str(number) for number in range(1, 200)], list(ascii_lowercase), list(CONSONANTS))
_DEEPEST = 5


def labels_in(printed: str) -> list[str]:
    """`(১)(ক)` gives ["1", "ক"]."""
    return [label_name(label) for label in printed.split(")")[:-1]]


def clauses_before(text: str, end: int) -> list[list[str]]:
    """The clauses named in the English words that lead up to "section"."""
    ways: list[list[str]] = [[]]
    while len(ways) == 1 and len(ways[0]) < _DEEPEST and text.endswith(_ENDS_A_STEP, 0, end):
        # Most steps are short, and a search from far back is slow.
        step = _STEP_BEFORE.search(text, end - 28, end)
        if not (step := step or _STEP_BEFORE.search(text, end - 110, end)):
            break
        ways, end = _descend(ways[0], step), step.start()
    return ways if ways[0] else []


def clauses_after(text: str, start: int) -> list[list[str]]:
    """The clauses named in the words that follow a section's number."""
    if not text.startswith(_LEADS_TO_CLAUSE, start):
        return []
    ways: list[list[str]] = [[]]
    while len(ways) == 1 and len(ways[0]) < _DEEPEST and (step := _STEP_AFTER.match(text, start)):
        ways, start = _descend(ways[0], step), step.end()
    return ways if ways[0] else []


def _descend(way: list[str], step: re.Match[str]) -> list[list[str]]:
    if annex := step["annex"]:
        return [[*way, _ANNEXES.get(annex, annex.lower())]]
    members: list[list[str]] = []
    for member in _MEMBER.finditer(step[step.lastgroup or 0]):
        labels = labels_in(member["way"])
        # In "(1)(a) and (b)", the second is (1)(b).
        outer = members[-1][:-1] if members and not labels[0][0].isdecimal() else []
        if member["range"] and members:
            members += [[*outer, label] for label in _between(members[-1][-1], labels[0])]
        members.append(outer + labels)
    return [way + member for member in members]


def _between(first: str, last: str) -> list[str]:
    for series in _SERIES:
        if first in series and last in series and first != "i":  # "(i) to (v)" are numerals
            return series[series.index(first) + 1 : series.index(last)]
    return []
