"""Invented PDFs. Nothing in them is a law of Bangladesh."""

import io
import os
from pathlib import Path

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

BENGALI_FONT = Path("/usr/share/fonts/truetype/lohit-bengali/Lohit-Bengali.ttf")
LEFT, TOP, LEADING = 72, 760, 15
# "The Ferry Gazette, extra, March 4, 2024", as the Bijoy font has it.
RUNNING_HEAD = "†Lqv †M‡RU, AwZwi³, gvP© 4, 2024"
SCHEDULE_PATH = "/upload/act/9001-Schedule.pdf"
TRANSLATION_PATH = "/upload/act/9003-খেয়া.pdf"
MOORINGS = [
    ["No.", "Mooring", "Fee"],
    ["(1)", "(2)", "(3)"],
    ["1.", "Bamboo pontoon", "20 taka"],
    ["2.", "Iron bollard, by day or", "35 taka"],
]


def needs(is_there, hint):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs `apt install {hint}`")


def font_called(name, is_bengali=False):
    """Glyphs that are at hand, under any name."""
    if is_bengali:
        needs(BENGALI_FONT.is_file(), "fonts-lohit-beng-bengali")
    if name not in pdfmetrics.getRegisteredFontNames():
        font = TTFont(name, str(BENGALI_FONT) if is_bengali else "Vera.ttf")
        font.face.name = name.encode()
        pdfmetrics.registerFont(font)
    return name


class Pdf:
    """Written from the top of each page down."""

    def __init__(self, **options):
        self._bytes = io.BytesIO()
        self.canvas = Canvas(self._bytes, invariant=True, **options)
        self.y = TOP

    def line(self, text, font="Times-Roman", size=11):
        """`*` turns bold on and off, and a tab goes on to the next column."""
        for column, cell in enumerate(text.split("\t")):
            x = LEFT + 180 * column
            for at, run in enumerate(cell.split("*")):
                face = "Times-Bold" if at % 2 else font
                self.canvas.setFont(face, size)
                self.canvas.drawString(x, self.y, run)
                x += pdfmetrics.stringWidth(run, face, size)
        self.y -= LEADING
        return self

    def lines(self, text, **style):
        for line in text.strip().splitlines():
            self.line(line.strip(), **style)
        return self

    def running_head(self):
        return self.line(RUNNING_HEAD, font_called("SutonnyMJ"))

    def footnote(self, text):
        self.canvas.line(LEFT, 110, LEFT + 144, 110)
        self.y = 95
        return self.line(text, size=8)

    def table(self, rows, widths=(40, 220, 90)):
        """A cell that is None is merged with the one on its left."""
        self.canvas.setFont("Times-Roman", 11)
        for row in rows:
            self.y -= 20
            starts = [at for at, cell in enumerate(row) if cell is not None]
            for at, end in zip(starts, [*starts[1:], len(row)], strict=True):
                x = LEFT + sum(widths[:at])
                self.canvas.rect(x, self.y, sum(widths[at:end]), 20)
                self.canvas.drawString(x + 4, self.y + 6, row[at])
        self.y -= 2 * LEADING
        return self

    def scan_of(self, other):
        picture = pypdfium2.PdfDocument(other.bytes())[0].render(scale=2, grayscale=True).to_pil()
        self.canvas.drawImage(ImageReader(picture), 0, 0, 595, 842)
        return self

    def page(self):
        self.canvas.showPage()
        self.y = TOP
        return self

    def bytes(self):
        self.canvas.save()
        return self._bytes.getvalue()


def schedule(fee="50 taka"):
    """Of act 9001: a ruled table over two pages, an unruled one, and a scanned page."""
    pdf = Pdf().line("*THE SCHEDULE OF MOORINGS*").table(MOORINGS).page()
    pdf.table([*MOORINGS[:2], ["", "by night", ""], ["3.", "Stone jetty", fee]])
    pdf.line("Hyacinth raft\tseven days").line("Gourd trellis\tthirty days").page()
    return pdf.scan_of(Pdf().line("Every cormorant shall wear a ribbon.", size=16)).page().bytes()


def translation(dated="Dated the 2nd March, 2024", year=2021, note=None):
    """Of act 9003, which was amended in 2025. With a `note`, it has the inserted section."""
    pdf = Pdf().running_head()
    pdf.lines(f"""
        {dated}
        *The Ferry Lanterns Act, {year}*
        *CHAPTER I*
        1. *Short title.*—This Act may be called the Ferry Lanterns Act, {year}.
        2. *Definitions.*—In this Act,—
        (1) “boatman” means one who plies a ferry, and includes
        1. an oarsman. He may be hired; and
        (2) “goods” means anything that is taken aboard.
        *CHAPTER II*
        *LANTERNS AND FARES*
        3. *Lighting of lanterns.*—(1) After dusk the boatman shall light one
    """)
    pdf.footnote(f"1 {note or 'A wick is no lantern.'}").page().running_head()
    pdf.line("lantern at the prow of the ferry.")
    if note:
        pdf.line("1[3A. *Accounts of fares.*—The fare book shall agree with the return.]")
    pdf.lines("""
        4. *Fine.*—A boatman who is in breach shall forfeit one hundred taka.
        5. *Repeal.*—The Lantern Ferries Ordinance, 1961 is hereby repealed.
        *THE SCHEDULE*
        6. *Wicks.*—A wick shall be of twisted jute.
    """)
    return pdf.page().bytes()
