"""The cells of a comparison's table, which each format lays out in its own way."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bdlaw import ComparedSection, Comparison, Wording
from bdlaw.text.display import printable

Style = Literal["plain", "strong", "remark", "removed", "added"]
COLOURS: dict[Style, str] = {"remark": "555555", "removed": "B3261E", "added": "146C2E"}
FONT = "Nirmala UI"  # Windows has it, with both scripts
_COLUMNS = {"Section": 14, "Before": 32, "After": 32, "Source": 22, "Official English": 30}


class Run(NamedTuple):
    text: str
    style: Style = "plain"


class Table(NamedTuple):
    notes: list[str]  # above it
    widths: dict[str, int]  # by the heading of each column, as shares
    rows: list[list[list[Run]]]


def table_of(comparison: Comparison) -> Table:
    has_english = any(section.english for section in comparison.sections)
    widths = dict(list(_COLUMNS.items())[: 4 + has_english])
    rows = [_row(section)[: len(widths)] for section in comparison.sections]
    notes = [
        *comparison.warnings,
        *(f"Not in the table: {effect.summary}." for effect in comparison.elsewhere),
        *(["The English is of the whole section, and frozen at its own date."] * has_english),
        f"Official text: {comparison.url}",
    ]
    cleaned = [
        [[Run(printable(text), style) for text, style in cell if text] for cell in row]
        for row in rows
    ]
    return Table(list(dict.fromkeys(map(printable, notes))), widths, cleaned)


def _row(section: ComparedSection) -> list[list[Run]]:
    return [
        [Run(section.number or section.key, "strong"), Run(f"\n{section.heading or ''}")],
        _side(section, section.before, "removed"),
        _side(section, section.after, "added"),
        [Run("\n".join(_sources(section)))],
        [Run(section.english or "")],
    ]


def _sources(section: ComparedSection) -> Iterator[str]:
    """Each amending section once, with the places that it changes."""
    places: dict[str, list[str | None]] = defaultdict(list)
    for effect in section.sources:
        where = f", section {effect.by_section}" if effect.by_section else ""
        when = f", from {effect.effective}" if effect.effective else ""
        place = effect.clause if effect.place == "section" else effect.place
        places[f"{effect.by_law}{where}{when}"].append(place)
    for source, own in places.items():
        listed = ", ".join(dict.fromkeys(filter(None, own)))
        yield f"{source}: {listed}" if listed else source


def _side(section: ComparedSection, side: Wording, changed: Style) -> list[Run]:
    runs = [
        Run(text.replace("\t", " | "), changed if differs else "plain")
        for text, differs in section.pieces(side)
    ]
    if side.remark:
        runs.append(Run(f"\n{side.remark}" if runs else side.remark, "remark"))
    return runs
