"""A names file: each line has a law's citation, and what people call that law."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.numbers import integer
from bdlaw.model.text import fold, one_line

_KINDS = {
    "act": ("act", "আইন"),
    "ordinance": ("ord", "অধ্যাদেশ"),
    "order": ("order", "po", "p.o", "p. o", "president", "আদেশ", "রাষ্ট্রপতি"),
    "regulation": ("reg",),
}
_ENGLISH = re.compile(
    r"""
    (?:the[ ])?
    (?:(?P<series>bengal|east[ ]bengal|east[ ]pakistan|acting[ ]president)(?:['’]?s)?[ ])?
    (?P<kind>act|ord(?:inance)?|(?:president(?:['’]?s|ial)?[ ])?order|p\.?[ ]?o|reg(?:ulation)?)?
    [. ]*(?:no[. ]*)?
    (?P<number>[IVXLC]+|\d{1,3})(?:[ ]of[ ]|[ ]?/[ ]?)(?P<year>\d{4})\.?
    """,
    re.X | re.I,
)
_BENGALI = re.compile(
    r"""
    (?P<year>\d{4})[ ](?:সনের|সালের)[ ](?P<number>\d{1,3})[ ]?(?:নং|নম্বর)?[ ]?
    (?P<kind>আইন|অধ্যাদেশ|(?:রাষ্ট্রপতির[ ])?আদেশ)(?P<series>)
    """,
    re.X,
)
_CONSTITUTIONS = {"constitution in english": "en", "constitution in bengali": "bn"}
_SCHEDULED = re.compile(r"(?P<word>article|order) in (?P<schedule>.*Schedule.*)")
_SEPARATORS = "|\t;,"
_MOST_HEADING_LINES = 5


class LawNumber(NamedTuple):
    """A law's citation. The Constitution has no number, and is told by its language."""

    kind: str | None
    number: int | None
    year: int | None
    series: str | None = None
    language: str | None = None

    def __str__(self) -> str:
        if self.kind == "constitution":
            return "the Constitution"
        return f"{self.series or ''} {self.kind or 'law'} ".title().lstrip() + (
            f"{self.number} of {self.year}"
        )


@dataclass
class NamedLaw:
    number: LawNumber
    names: list[str]
    schedules: dict[str, str]  # where the law keeps its "article"s or "order"s


def law_number(text: str) -> LawNumber | None:
    """Of a text that is a citation and no more: "V of 1898", "২০০৬ সনের ৪২ নং আইন"."""
    if language := _CONSTITUTIONS.get(text.lower()):
        return LawNumber("constitution", None, None, language=language)
    found = _ENGLISH.fullmatch(text) or _BENGALI.fullmatch(text)
    if not found or not (number := integer(found["number"])):
        return None
    word = (found["kind"] or "").lower()
    kind = next((kind for kind, words in reversed(_KINDS.items()) if word.startswith(words)), None)
    return LawNumber(kind, number, int(found["year"]), (found["series"] or "").lower() or None)


def read_names(text: str, file_name: str) -> list[NamedLaw]:
    """A few lines above the first law may be a title or a header. Any other must name a law."""
    laws: list[NamedLaw] = []
    headings: list[InputError] = []
    for line_number, cells in _rows(text, file_name):
        numbers = [(cell, law_number(cell)) for cell in cells[:3]]
        cited, number = next(((cell, number) for cell, number in numbers if number), ("", None))
        names = [cell for cell in cells if cell != cited and not cell.isdecimal()]
        if number and number.kind and names:
            laws.append(_named_law(number, names))
            continue
        problem = InputError(
            f"{file_name}, line {line_number}: expected a citation and then names, as in"
            f" `Act 42 of 2006 | Labour Act`; got {' | '.join(cells)[:80]!r}."
        )
        if laws or number or len(headings) == _MOST_HEADING_LINES or _has_citation(cells):
            raise problem
        headings.append(problem)
    if headings and not laws:
        raise headings[0]
    return laws


def _has_citation(cells: list[str]) -> bool:
    """A first line with a mistyped citation must not be passed over as a header."""
    return len(cells) > 1 and bool(re.search(r"\d", cells[0]))


def _named_law(number: LawNumber, names: list[str]) -> NamedLaw:
    schedules = {m["word"]: m["schedule"] for name in names if (m := _SCHEDULED.fullmatch(name))}
    return NamedLaw(number, [name for name in names if not _SCHEDULED.fullmatch(name)], schedules)


def _rows(text: str, file_name: str) -> Iterator[tuple[int, list[str]]]:
    for line_number, line in enumerate(text.splitlines(), 1):
        if len(line) > limits.NAMES_LINE_CHARACTERS:
            raise InputError(
                f"{file_name}, line {line_number}, is over the limit of"
                f" {limits.NAMES_LINE_CHARACTERS:,} characters."
            )
        line = fold(line).strip()
        if not line.strip("|-:,; \t") or line.lstrip('"').startswith(("#", "sep=")):
            continue
        separator = next((mark for mark in _SEPARATORS if mark in line), "|")
        cells = next(
            csv.reader([line.partition(" #")[0]], delimiter=separator, skipinitialspace=True)
        )
        if cells := [one_line(cell) for cell in cells if cell.strip()]:
            yield line_number, cells
