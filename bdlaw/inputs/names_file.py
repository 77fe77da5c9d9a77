"""A names file: each line has a law's citation, and what people call that law."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.inputs.table import Row, read_rows
from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.naming import numbered_law
from bdlaw.text.folding import fold, one_line
from bdlaw.text.message import Message, say
from bdlaw.text.numbers import integer

# How the word for each kind starts. "order" must be tried before "ord".
_KINDS = {
    "act": ("act", "আইন"),
    "order": ("order", "po", "p.o", "p. o", "president", "আদেশ", "রাষ্ট্রপতি"),
    "ordinance": ("ord", "অধ্যাদেশ"),
    "regulation": ("reg",),
}
_ENGLISH = re.compile(
    r"""
    (?:the[ ])?
    (?:(?P<series>bengal|east[ ]bengal|east[ ]pakistan|acting[ ]president)(?:['’]?s)?[ ])?
    (?P<kind>act|ord(?:inance)?|(?:president(?:['’]?s|ial)?[ ])?order|p\.?[ ]?o|reg(?:ulation)?)?
    [. ]*(?:no[. ]*)?
    (?P<number>[IVXLC]+|\d{1,3})
    (?:,?[ ]of[ ]|[ ]?/[ ]?|(?(kind),?[ ]|(?!)))     # V of 1898, 5/1898, Act V, 1898
    (?P<year>\d{4})\.?
    """,
    re.X | re.I,
)
_BENGALI = re.compile(
    r"""
    (?P<year>\d{4})[ ](?:সনের|সালের)[ ](?P<number>\d{1,3})[ ]?(?:নং|নম্বর)?[ ]?
    (?P<kind>আইন|অধ্যাদেশ|(?:রাষ্ট্রপতির[ ])?আদেশ)
    """,
    re.X,
)
_CONSTITUTIONS = {"constitution in english": "en", "constitution in bengali": "bn"}
_SCHEDULED = re.compile(r"(?P<word>article|order) in (?P<schedule>.*Schedule.*)")
_HEADS_NAMES = re.compile(
    r"name|alias|title|abbr|acronym|short|called|known|other|english|bengali|bangla|নাম", re.I
)
_NO_NAME = re.compile(r"[\d\W]*|https?://\S+")  # an empty cell, a number, a date or a link
_MOST_HEADING_LINES = 5


class LawNumber(NamedTuple):
    """A law's citation. The Constitution has no number, and is told by its language."""

    kind: str | None
    number: int | None
    year: int | None
    series: str | None = None
    language: str | None = None

    def describe(self) -> Message:
        if self.kind == "constitution":
            return say("the Constitution")
        return numbered_law(self.kind or "law", self.number, self.year, self.series)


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
    kind = next((kind for kind, starts in _KINDS.items() if word.startswith(starts)), None)
    series = found.groupdict().get("series")
    return LawNumber(kind, number, int(found["year"]), series.lower() if series else None)


def read_names(text: str, file_name: str) -> list[NamedLaw]:
    """A few lines above the first law may be a title or a header. Any other must name a law."""
    laws: list[NamedLaw] = []
    headings: list[Row] = []
    for row in _rows(text, file_name):
        header = headings[-1] if headings else None
        if not _citation(row):  # a line that was added by hand may have its own separator
            row = row._replace(cells=next(_rows(row.written, file_name), row).cells)
        number = _citation(row)
        law = _named_law(number, _names(row, header)) if number and number.kind else None
        if law and law.names:
            laws.append(law)
        elif laws or number or len(headings) == _MOST_HEADING_LINES or _has_citation(row):
            raise _not_a_law(row, file_name)
        else:
            headings.append(row)
    if headings and not laws and not _heads_names(headings[-1]):
        raise _not_a_law(headings[0], file_name)
    return laws


def _citation(row: Row) -> LawNumber | None:
    return next(filter(None, map(law_number, row.cells)), None)


def _not_a_law(row: Row, file_name: str) -> InputError:
    return InputError(
        f"{file_name}, line {row.line}: expected a citation and then names, as in"
        f" `Act 42 of 2006 | Labour Act`; got {' | '.join(filter(None, row.cells))[:80]!r}."
    )


def _has_citation(row: Row) -> bool:
    """A first line with a mistyped citation must not be passed over as a header."""
    first, *others = filter(None, row.cells)
    return bool(others and re.search(r"\d", first))


def _heads_names(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(_HEADS_NAMES.search, row.cells))


def _names(row: Row, header: Row | None) -> list[str]:
    """If the header calls some columns names, its other columns are notes and are left out."""
    left_out: set[int] = set()
    if header and _heads_names(header):
        left_out = {
            column
            for column, heading in enumerate(header.cells)
            if heading and not _HEADS_NAMES.search(heading)
        }
    return [
        cell
        for column, cell in enumerate(row.cells)
        if column not in left_out and not _NO_NAME.fullmatch(cell) and not law_number(cell)
    ]


def _named_law(number: LawNumber, names: list[str]) -> NamedLaw:
    law = NamedLaw(number, [], {})
    for name in names:
        if scheduled := _SCHEDULED.fullmatch(name):
            law.schedules[scheduled["word"]] = scheduled["schedule"]
        else:
            law.names.append(name)
    return law


def _rows(text: str, file_name: str) -> Iterator[Row]:
    """Without a Markdown table's rule, and comments that a spreadsheet has put in quotes."""
    for row in read_rows(fold(text), file_name, lambda cell: law_number(one_line(cell))):
        if len(row.written) > limits.NAMES_LINE_CHARACTERS:
            raise InputError(
                f"{file_name}, line {row.line}, is over the limit of"
                f" {limits.NAMES_LINE_CHARACTERS:,} characters."
            )
        if not row.written.strip("|-:,; \t\n") or row.cells[0].startswith("#"):
            continue
        yield row._replace(cells=[one_line(cell) for cell in row.cells])
