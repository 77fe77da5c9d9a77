"""Reads one page's text layer, or says why it cannot be believed."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from typing import Any

from pdfplumber.page import Page
from pdfplumber.table import Table

from bdlaw.ingest.pdf import fonts
from bdlaw.ingest.pdf.lines import Box, Glyph, Line, lines_of, usual_size
from bdlaw.model.pdf import UNKNOWN_CHARACTER, PageLayout, PdfPage, PrintedLine, TablePart
from bdlaw.text.display import counted

_THICKEST_RULE = 3  # points
_PAGE_NUMBER = re.compile(r"(?:page )?[-–( ]*\d+[-–) ]*(?:of \d+)?", re.I)

_BOLD_NAME = re.compile("bold|black|demi", re.I)
_MOST_IN_MARGINS = 300  # glyphs; the gazette's running head and imprint come to about 220
_MOST_JUNK_IN_BODY = 0.02
_NOTE_OPENING = re.compile(r"[\d*]+ ?[A-Z]")
_NO_MAP = "glyphs with no map to Unicode"

Character = dict[str, Any]  # as pdfplumber has it


def is_rule(shape: dict[str, Any]) -> bool:
    """Word draws a rule as a thin box. A wide box that is only filled is shading."""
    return bool(shape["stroke"]) or min(shape["width"], shape["height"]) <= _THICKEST_RULE


def ruled_tables(page: Page, lines: list[Line]) -> list[tuple[Box, TablePart]]:
    """`lines` are the page's own, without its running head and footnotes."""
    rules = page.filter(lambda shape: "stroke" in shape and is_rule(shape))
    glyphs = [glyph for line in lines for glyph in line.glyphs]
    worded = [line for line in lines if not _PAGE_NUMBER.fullmatch(line.plain())]
    found = []
    for table in rules.find_tables():
        edges = sorted({cell[0] for cell in table.cells} | {table.bbox[2]})
        rows = _rows(table, [glyph for glyph in glyphs if glyph.is_in(table.bbox)])
        if len(edges) > 2 and rows:
            part = TablePart(
                rows=rows,
                widths=[round(edges[at + 1] - edges[at]) for at in range(len(edges) - 1)],
                opens_page=all(line.baseline > table.bbox[1] for line in worded),
                ends_page=all(line.baseline < table.bbox[3] for line in worded),
            )
            found.append((table.bbox, part))
    return found


def _rows(table: Table, glyphs: list[Glyph]) -> list[list[str | None]]:
    rows = [[cell and _text_in(cell, glyphs) for cell in row.cells] for row in table.rows]
    return rows if any(cell for row in rows for cell in row) else []


def _text_in(cell: Box, glyphs: list[Glyph]) -> str:
    """It also marks where the cell's lines begin, so that the page's text keeps cells apart."""
    lines = lines_of(glyph for glyph in glyphs if glyph.is_in(cell))
    for line in lines:
        line.ink[0].opens_cell = True
    return " ".join(line.plain() for line in lines)


def unreadable(number: int, why: str) -> PdfPage:
    return PdfPage(number, "unreadable", "", why)


def read_page(page: Page) -> PdfPage:
    page = _turned_upright(page)
    faults = _font_faults(page.chars)
    upright = [character for character in page.chars if not _turn_of(character)]
    lines = lines_of(_glyph(character, faults, page) for character in upright)
    if not lines:
        return unreadable(page.page_number, "no text layer")
    head = list(takewhile(_is_junk, lines))
    foot = list(takewhile(_is_junk, reversed(lines[len(head) :])))[::-1]
    body = lines[len(head) : len(lines) - len(foot)]
    if not _is_sound(body, head + foot):
        found = Counter(glyph.fault for line in lines for glyph in line.junk)
        return unreadable(page.page_number, f"its text layer has {found.most_common(1)[0][0]}")

    footnotes = _footnotes(page, body)
    above = body[: len(body) - len(footnotes)]
    tables = ruled_tables(page, above)
    margin = min(line.ink[0].left for line in body)
    printed = [PrintedLine(line.laid_out(margin), line.bold()) for line in body]
    for at, line in enumerate(body):
        if at >= len(above):
            printed[at].role = "footnote"
        elif any(line.ink[0].is_in(box) for box, _ in tables):
            printed[at].role = "table"
    if sideways := _sideways_text(page.chars, faults):
        printed.append(PrintedLine(sideways, role="footnote"))
    return PdfPage(
        page=page.page_number,
        method="text_layer",
        text="\n".join(line.text for line in printed),
        remark=_remark(body, head + foot),
        layout=PageLayout(
            lines=printed,
            tables=[table for _, table in tables],
            margins="\n".join(line.raw() for line in head + foot),
        ),
    )


def _turn_of(character: Character) -> int:
    """By how many degrees the page must be turned clockwise for the character to stand upright."""
    across, up = character["matrix"][:2]
    if abs(across) >= abs(up):
        return 0 if across >= 0 else 180
    return 90 if up > 0 else 270


def _turned_upright(page: Page) -> Page:
    """A wide table is often printed sideways."""
    turns = Counter(map(_turn_of, page.chars))
    if not turns or not (turn := turns.most_common(1)[0][0]):
        return page
    source = page.page_obj
    source.rotate = source.attrs["Rotate"] = (source.rotate + turn) % 360
    return Page(page.pdf, source, page.page_number)


def _font_faults(characters: list[Character]) -> dict[str, str | None]:
    texts: dict[str, list[tuple[str, float]]] = defaultdict(list)
    last_top = None
    for character in characters:
        font = str(character["fontname"])
        if character["top"] != last_top and character["upright"]:
            texts[font].append((" ", 0))
        width = character["width"] / (character["size"] or 1)
        texts[font].append((fonts.meaning(character["text"], font), width))
        last_top = character["top"]
    return {font: fonts.fault_of(font, glyphs) for font, glyphs in texts.items()}


def _glyph(character: Character, faults: dict[str, str | None], page: Page) -> Glyph:
    font = str(character["fontname"])
    text = fonts.meaning(character["text"], font)
    return Glyph(
        text=text,
        left=character["x0"],
        right=character["x1"],
        baseline=page.height + page.mediabox[1] - character["matrix"][5],
        bottom=character["bottom"],
        size=character["size"],
        is_bold=bool(_BOLD_NAME.search(font)),
        fault=faults[font] or (_NO_MAP if fonts.is_unmapped(text) else None),
    )


def _sideways_text(characters: list[Character], faults: dict[str, str | None]) -> str:
    """What does not run the way that the page does, in the order in which it was printed."""
    texts = (
        character["text"]
        for character in characters
        if _turn_of(character) and not faults[str(character["fontname"])]
    )
    return "".join(UNKNOWN_CHARACTER if fonts.is_unmapped(text) else text for text in texts).strip()


def _is_junk(line: Line) -> bool:
    """The imprint's last line has the printer's web address beside its Bengali."""
    return len(line.junk) > 0.3 * len(line.ink)


def _is_sound(body: list[Line], margins: list[Line]) -> bool:
    """Junk may stand above and below the text, as a masthead does, but hardly within it."""
    size = sum(len(line.ink) for line in body)
    in_margins = sum(len(line.junk) for line in margins)
    if not body or in_margins > _MOST_IN_MARGINS or (len(margins) > 1 and in_margins > size):
        return False
    return sum(len(line.junk) for line in body) <= _MOST_JUNK_IN_BODY * size


def _remark(body: list[Line], margins: list[Line]) -> str | None:
    remarks = []
    if margins:
        how_many = counted(len(margins), "line")
        remarks.append(f"left out: {how_many} in a junk font, above or below the text")
    if any(line.junk for line in body):
        remarks.append(f"{UNKNOWN_CHARACTER} stands for what cannot be read")
    return "; ".join(remarks) or None


def _footnotes(page: Page, body: list[Line]) -> list[Line]:
    """The smaller lines at the foot, from a short rule or from a raised number on."""
    left = min(line.ink[0].left for line in body)
    right = max(line.ink[-1].right for line in body)
    rules = [shape for shape in (*page.rects, *page.lines, *page.curves) if is_rule(shape)]
    tables_end = max((rule["bottom"] for rule in rules if rule["height"] > 15), default=0)
    separators = [
        rule["top"]
        for rule in rules
        if rule["height"] < 2 and rule["x0"] < left + 40 and 50 < rule["width"] < right - left
        if rule["top"] > tables_end + 2
    ]
    for at in range(1, len(body)):
        above, line = body[at - 1], body[at]
        is_ruled_off = any(above.baseline < top < line.baseline for top in separators)
        if is_ruled_off or (line.baseline > tables_end and _opens_with_marker(line)):
            size = max(_size_of(body[:at]), body[0].size)
            if max(line.size, _size_of(body[at:])) < size - 0.4:
                return body[at:]
    return []


def _size_of(lines: list[Line]) -> float:
    return usual_size([glyph for line in lines for glyph in line.ink])


def _opens_with_marker(line: Line) -> bool:
    """In the text, a marker has a bracket after it."""
    first = line.ink[0]
    is_marker = first.text == "*" or (first.text.isdigit() and first.size < 0.85 * line.size)
    return is_marker and bool(_NOTE_OPENING.match(line.plain()))
