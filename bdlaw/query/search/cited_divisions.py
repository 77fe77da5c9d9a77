"""A query that cites a chapter or a part: "Contract Act chapter II"."""

import re
from typing import NamedTuple

from bdlaw.model.act import Act, Division
from bdlaw.text.folding import either_spelling
from bdlaw.text.numbers import designator, roman

_DIVISION = re.compile(
    either_spelling(
        r"""
          \b (?: (?P<part>part) | chapter | chap\.? | ch\. )
          [ -]? (?P<after>(?:[IVXLC]+|\d+)[A-D]?) \b
        | (?<!\S) \S+ [ ] (?:নং[ ])? (?:অধ্যায়|(?P<bhag>ভাগ|খণ্ড)) (?![ ]\d) $
        | অধ্যায় [ -]? (?P<last>\d+)
        """
    ),
    re.X | re.I,
)
_AROUND_THE_NAME = re.compile(r"^[ ,]*(?:of (?:the )?)?|[ ,]*$", re.I)


class CitedDivision(NamedTuple):
    law: str
    level: str
    number: str

    def in_act(self, act: Act) -> list[Division]:
        """The site may print one number twice."""
        return [
            division
            for division in act.divisions
            if division.level == self.level and division.number
            if _value(division.number.text) == _value(self.number)
        ]


def cited_division(query: str) -> CitedDivision | None:
    if (found := _DIVISION.search(query)) is None:
        return None
    law = _AROUND_THE_NAME.sub("", query[: found.start()] + query[found.end() :])
    level = "part" if found["part"] or found["bhag"] else "chapter"
    number = found["after"] or found["last"] or re.sub(r"(?<=\d)\D+", "", found[0].split()[0])
    return CitedDivision(law, level, number) if law else None


def _value(number: str) -> str:
    """One for II, 2 and দ্বিতীয়."""
    plain = designator(number)
    numeral = re.match("[ivxl]*", plain)
    value = numeral and roman(numeral[0].upper())
    return f"{value}{plain[numeral.end() :]}" if numeral and value else plain
