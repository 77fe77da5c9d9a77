"""The words that an amending law quotes, held against a page or against another law's."""

import re

from bdlaw.model.amendment import Instruction
from bdlaw.model.answers.effect import Effect
from bdlaw.model.verbs import orders_in
from bdlaw.text.folding import LETTER, letters

# An amending act quotes a section with its heading, which the page prints in the margin.
_QUOTED_HEADING = re.compile(
    r"""
    \A(?P<number>\S{1,8}?[ ]?[.।৷][ ]?|\d{1,3}[A-Z]?(?=-[A-Z][a-z]))-?
    (?P<heading>(?!\()(?:(?![।৷][ ]?\()[^\n]){3,250}?)
    [.।৷|:][ ]?[-–—―]+\s?      # the stop and the dash that end it
    """,
    re.X,
)
_WITHOUT_A_DASH = re.compile(
    r"""
    \A(?P<number>\S{1,8}?[ ]?[.।৷][ ]?)
    (?P<heading>(?!\()(?:
        (?!বেন?[ ,।৷]|shall\b|may\b|[ ]is\b|means\b)    # no verb
        (?:etc\.(?=,?[ ][a-z])|[^\n।৷.])
    ){3,120})
    (?<!\bNo)(?<!\b(?:Tk|Rs))(?<!\b(?:Ord|Art))(?<!\b[A-Z])    # no abbreviation
    [.।৷]\s*(?=\S)
    """,
    re.X,
)
_LEADS_IN = re.compile("(?:namely|follows|যথা) ?$")
_DRAFTING = re.compile("(?:পরিবর্তে|র পর) (?:“|নিম্নরূপ)")
_QUOTED = re.compile(r"[“\"]([^“”\"]+)[”\"]")
_SAME_WORDS = 0.9


def quoted_in(note: str) -> list[str]:
    return _QUOTED.findall(note)


def heading_and_text(section: str) -> tuple[str | None, str]:
    for form in (_QUOTED_HEADING, _WITHOUT_A_DASH):
        if (found := form.match(section)) and not _LEADS_IN.search(found["heading"]):
            number = found["number"].strip()
            stop = "" if number[-1] in ".।৷" else "."
            return found["heading"].strip(), f"{number}{stop} {section[found.end() :]}"
    return None, section


def without_heading(section: str) -> str:
    return heading_and_text(section)[1]


def runs_on(quoted: str) -> bool:
    """Where the site has lost a quotation mark, the law's next order may be taken for new words."""
    is_unbalanced = quoted.count("“") != quoted.count("”")
    return bool(_DRAFTING.search(quoted) or (is_unbalanced and orders_in(quoted)))


def has_words(text: str, words: str) -> bool:
    """As whole words, perhaps with the editors' brackets between them."""
    spaced = r"[\s\[\]]+".join(map(re.escape, words.split()))
    return bool(re.search(f"(?<![{LETTER}]){spaced}(?![{LETTER}])", text))


def nearly_in(words: str, text: str) -> bool:
    """Notes and acts spell the same words apart, so most runs of three letters will do."""
    wanted, have = letters(words), letters(text)
    runs = [wanted[at : at + 3] for at in range(len(wanted) - 2)]
    return wanted in have or sum(run in have for run in runs) >= max(2, _SAME_WORDS * len(runs) - 3)


def is_same_change(one: Instruction | Effect, other: Instruction | Effect) -> bool:
    return _what_it_does(one) == _what_it_does(other)


def _what_it_does(change: Instruction | Effect) -> tuple[object, ...]:
    old, new = letters(change.old_words or ""), letters(change.new_words or "")
    action = "inserted" if change.action == "added" else change.action
    return action, change.place, change.section, change.clause, old, new
