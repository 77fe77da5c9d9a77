"""Glyphs gathered into lines, and lines spelt out as they stand on the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from bdlaw.model.pdf import UNKNOWN_CHARACTER
from bdlaw.text.folding import one_line

Box = tuple[float, float, float, float]  # left, top, right, bottom, in points from the top left

# As shares of the size of the type.
_WORD_GAP = 0.17
_COLUMN_GAP = 1.2
_SAME_LINE = 0.55  # a footnote marker is raised by less
_COLUMN_POINTS = 4.5  # the width that one character of laid-out text stands for
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(slots=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    bottom: float  # unlike the baseline, this follows a rise of the text
    size: float
    is_bold: bool
    fault: str | None  # why `text` is not what the glyph shows
    opens_cell: bool = False  # it is the first on its line in a cell of a ruled table

    def is_in(self, box: Box) -> bool:
        left, top, right, bottom = box
        middle = self.baseline - self.size / 3
        return left <= (self.left + self.right) / 2 < right and top <= middle < bottom


@dataclass
class Line:
    glyphs: list[Glyph]  # from left to right
    baseline: float

    @property
    def ink(self) -> list[Glyph]:
        return [glyph for glyph in self.glyphs if not glyph.text.isspace()]

    @property
    def junk(self) -> list[Glyph]:
        return [glyph for glyph in self.ink if glyph.fault]

    @property
    def size(self) -> float:
        return usual_size(self.ink)

    def raw(self) -> str:
        """Junk and all."""
        return one_line("".join(glyph.text for glyph in self.glyphs))

    def bold(self) -> str:
        rest = dropwhile(lambda glyph: not (glyph.is_bold and glyph.text.isalpha()), self.glyphs)
        return one_line(_spelt(takewhile(lambda glyph: glyph.is_bold or glyph.text == " ", rest)))

    def laid_out(self, margin: float) -> str:
        return _spelt(self.glyphs, margin)

    def plain(self) -> str:
        return one_line(_spelt(self.glyphs))


def usual_size(glyphs: list[Glyph]) -> float:
    return Counter(round(glyph.size, 1) for glyph in glyphs).most_common(1)[0][0]


def lines_of(glyphs: Iterable[Glyph]) -> list[Line]:
    """From top to bottom, without those that are blank."""
    rows: list[Line] = []
    size = 0.0
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.baseline):
        if rows and rows[-1].baseline - glyph.baseline <= _SAME_LINE * max(size, glyph.size):
            rows[-1].glyphs.append(glyph)
        elif not glyph.text.isspace():
            rows.append(Line([glyph], glyph.baseline))
            size = glyph.size
    for row in rows:
        row.glyphs = _struck_once(sorted(row.glyphs, key=lambda glyph: glyph.left))
    return rows[::-1]


def _struck_once(glyphs: list[Glyph]) -> list[Glyph]:
    """Some printers make bold by striking a glyph several times, a hair apart."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        reach = 0.3 * (glyph.right - glyph.left)
        if kept and kept[-1].text == glyph.text and glyph.left - kept[-1].left < reach:
            kept[-1].is_bold = True
        else:
            kept.append(glyph)
    return kept


def _is_raised(glyph: Glyph, before: Glyph) -> bool:
    is_small_digit = glyph.text.isdecimal() and not glyph.fault and glyph.size < 0.85 * before.size
    return is_small_digit and before.bottom - glyph.bottom > 0.2 * before.size


def _spelt(glyphs: Iterable[Glyph], margin: float | None = None) -> str:
    """With a `margin`, the indent and the wide gaps are kept, so that columns stay aligned."""
    text = ""
    right: float | None = None
    has_space = False
    word: Glyph | None = None  # the last glyph that is not raised
    for glyph in glyphs:
        if glyph.text.isspace():
            has_space = True
            continue
        gap = float("inf") if right is None else (glyph.left - right) / (glyph.size or 1)
        if text and gap > (0.05 if has_space else _WORD_GAP):
            text += " "
        if margin is not None and (gap > _COLUMN_GAP or glyph.opens_cell):
            column = round((glyph.left - margin) / _COLUMN_POINTS)
            text = text.ljust(max(column, len(text.rstrip()) + 3) if text else column)
        if word and text[-1].isalnum() and _is_raised(glyph, word):
            text += glyph.text.translate(_RAISED)  # or "taka 500" with note 1 would read 5001
        elif not glyph.fault:
            text, word = text + glyph.text, glyph
        elif not text.endswith(UNKNOWN_CHARACTER):
            text += UNKNOWN_CHARACTER
        right = glyph.right if right is None else max(right, glyph.right)
        has_space = False
    return text
