"""The law that a provision is taken to be of, where none stands beside it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from bdlaw.parsing.citations.typed.in_text import LawInText
from bdlaw.parsing.citations.typed.one_citation import TypedCitation
from bdlaw.parsing.citations.typed.other_instruments import speaks_of_a_paper

# What "the said ..." may say, and what the name of a law that it stands for has.
_KINDS = {
    re.compile(said, re.I): re.compile(named)
    for said, named in {
        r"\b(?:act|ain)\b": r"\b(?:Act|Ain|Law)\b|আইন",
        r"\bcode\b": r"\bCode\b|P\.? ?C\b|বিধি",
        r"\bordinance\b|অধ্যাদেশ": r"\bOrdinance\b|অধ্যাদেশ",
        "কার্যবিধি": r"Procedure|Cr?\.? ?P\.? ?C|কার্যবিধি",
        "আইন|law": "^(?!.*(?:onstitution|সংবিধান))",
    }.items()
}
_MOST_LAWS_BACK = 50
_PAGE = 2000  # characters
_HEADING_BEYOND_NAME = 20  # characters, such as "## 2. The "


class LastNamed:
    """It is told of each citation, in the order of the text."""

    def __init__(self, text: str, laws: list[LawInText]) -> None:
        self._text, self._laws = text, laws
        # Where the text last cited a section, and an article, of something that is no act.
        self._other_instrument_at = {False: -1, True: -1}
        self._says_article: dict[int, bool] = {}  # by the start of each law that has a provision
        self._beside_a_provision: set[int] = set()
        self._by_number: dict[tuple[str, bool], LawInText] = {}

    def cites(self, at: int, law: LawInText, cited: TypedCitation) -> None:
        self._says_article[law.start] = cited.says_article
        if "|" not in self._text[min(at, law.start) : max(at, law.end)]:
            self._beside_a_provision.add(law.start)
        if not (law.is_other or law.is_foreign or self._line_of(at).startswith("[^")):
            self._by_number |= dict.fromkeys(_numbers(cited), law)

    def turns_to_another_instrument(self, at: int, cited: TypedCitation) -> None:
        self._other_instrument_at[cited.says_article] = at

    def is_something_else(self, at: int) -> bool:
        """Whether rules, a deed or the like have been spoken of since the last act."""
        law = next(self._earlier(at), None)
        if law is None or law.start < max(self._other_instrument_at.values()):
            return True
        return law.is_other or speaks_of_a_paper(self._text, law.end, at)

    def of_kind(self, at: int, said: LawInText | None = None) -> LawInText | None:
        """ "The Code" does not stand for an Act."""
        words = self._text[said.start : said.end] if said else ""
        kind = next((named for word, named in _KINDS.items() if word.search(words)), None)
        acts = (law for law in self._earlier(at) if not law.is_other)
        return next((law for law in acts if not kind or _may_be(kind, law.name or "")), None)

    def may_be_another(self, at: int, said: LawInText, taken: LawInText) -> bool:
        """উক্ত আইন after the দণ্ডবিধি may be that, or the আইন that was named before it."""
        if "আইন" not in self._text[said.start : said.end] or "বিধি" not in (taken.name or ""):
            return False
        return any("আইন" in (law.name or "") for law in self._earlier(at))

    def for_bare(self, at: int, cited: TypedCitation) -> LawInText | None:
        """A law that is named alone heads what follows. Else a number keeps the law that it had."""
        for law in self._earlier(at):
            says_article = self._says_article.get(law.start)
            if law.start < self._other_instrument_at[cited.says_article]:
                break
            if law.is_other or says_article == (not cited.says_article):
                continue
            same = (self._by_number.get(number) for number in _numbers(cited))
            return law if says_article is None else next(filter(None, same), law)
        return None

    def is_far_back(self, at: int, law: LawInText, cited: TypedCitation) -> bool:
        """Whether a law of `for_bare` was named in passing, pages ago, in a text of several."""
        if at - law.end < _PAGE or any(number in self._by_number for number in _numbers(cited)):
            return False
        line = self._text.rfind("\n", 0, law.start), self._text.find("\n", law.end)
        if line[1] >= 0 and line[1] - line[0] < law.end - law.start + _HEADING_BEYOND_NAME:
            return False
        return any(other.name != law.name for other in self._earlier(at))

    def _earlier(self, at: int) -> Iterator[LawInText]:
        """The nearest first. Footnotes and the text above them do not borrow from each other."""
        is_in_footnote = self._line_of(at).startswith("[^")
        last = bisect_left(self._laws, at, key=lambda law: law.start)
        for law in reversed(self._laws[max(0, last - _MOST_LAWS_BACK) : last]):
            line = self._line_of(law.start)
            # In a table with a column of laws, one row's law says nothing about the next row.
            is_in_an_earlier_row = line[0] == "|" and self._text.find("\n", law.end, at) >= 0
            if is_in_an_earlier_row and law.start not in self._beside_a_provision:
                return
            if law.name and line.startswith("[^") == is_in_footnote:
                yield law

    def _line_of(self, at: int) -> str:
        """Its first two characters."""
        start = self._text.rfind("\n", 0, at) + 1
        return self._text[start : start + 2]


def _may_be(kind: re.Pattern[str], name: str) -> bool:
    """Initials say nothing of their kind. A code's number says that it is an act."""
    is_initials = name.isupper() and not name.rstrip(".").endswith("C")
    return is_initials or bool(kind.search(name.partition(" (Act")[0]))


def _numbers(cited: TypedCitation) -> list[tuple[str, bool]]:
    return [(each.partition("(")[0], cited.says_article) for each in cited.provisions]
