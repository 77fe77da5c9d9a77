"""A Word document, on A4 pages that lie on their side."""

from typing import BinaryIO

import docx
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from bdlaw import Comparison
from bdlaw.exports.comparison.table import COLOURS, FONT, Run, table_of
from bdlaw.text.display import printable

_WIDTH, _HEIGHT, _MARGIN = 297, 210, 15  # millimetres


def write(comparison: Comparison, file: BinaryIO) -> None:
    table, document = table_of(comparison), docx.Document()
    document.core_properties.title = printable(comparison.title)[:255]
    document.core_properties.author = document.core_properties.comments = ""
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = (
        WD_ORIENT.LANDSCAPE,
        Mm(_WIDTH),
        Mm(_HEIGHT),
    )
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    _add(document.add_heading(level=1), Run(printable(comparison.title), "strong"), size=16)
    _add(document.add_heading(level=2), Run(printable(comparison.subject), "strong"), size=12)
    for note in table.notes:
        _add(document.add_paragraph(), Run(note, "remark"))

    grid = document.add_table(rows=0, cols=len(table.widths), style="Table Grid")
    grid.autofit = False
    for column, share in zip(grid.columns, table.widths.values(), strict=True):
        column.width = Mm((_WIDTH - 2 * _MARGIN) * share / sum(table.widths.values()))
    for row in ([[Run(name, "strong")] for name in table.widths], *table.rows):
        for cell, runs in zip(grid.add_row().cells, row, strict=True):
            for run in runs:
                _add(cell.paragraphs[0], run)
    grid.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # on every page
    document.save(file)


def _add(paragraph: Paragraph, run: Run, size: int = 10) -> None:
    """Word sets Bengali by a run's properties for complex scripts, so each is given twice."""
    added = paragraph.add_run(run.text)
    font = added.font
    font.name, font.size = FONT, Pt(size)
    font.bold = font.cs_bold = run.style == "strong"
    font.strike, font.underline = run.style == "removed", run.style == "added"
    if run.style in COLOURS:
        font.color.rgb = RGBColor.from_string(COLOURS[run.style])
    properties = added.element.get_or_add_rPr()
    properties.get_or_add_rFonts().set(qn("w:cs"), FONT)
    properties.get_or_add_sz().addnext(OxmlElement("w:szCs", {qn("w:val"): str(2 * size)}))
