"""A page as a picture: telling a scan, and reading it with Tesseract."""

import io
import os
import subprocess

import pypdfium2
from pypdfium2 import raw

from bdlaw.model.pdf import PdfError

_DOTS_PER_INCH = 300
_MOST_PIXELS = 25_000_000  # A3 at that resolution has 17 million
_LEAST_BESIDE_A_SCAN = 200  # characters; fewer are a scanner's stamp or a running head


def is_scan(page: pypdfium2.PdfPage, text: str) -> bool:
    """Whether a picture fills the page. Text that it hides is some scanner's OCR, not the law's."""
    width, height = page.get_size()
    is_covered = False
    shown = hidden = 0
    for drawn in page.get_objects():
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = drawn.get_bounds()
            if (right - left) * (top - bottom) > 0.5 * width * height:
                is_covered, hidden, shown = True, hidden + shown, 0
        elif drawn.type == raw.FPDF_PAGEOBJ_TEXT:
            if raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                hidden += 1
            else:
                shown += 1
    return hidden > shown or (is_covered and len("".join(text.split())) < _LEAST_BESIDE_A_SCAN)


def recognised(page: pypdfium2.PdfPage) -> str:
    """Bengali pages have English words too, which `ben` alone makes nonsense of."""
    width, height = page.get_size()
    scale = min(_DOTS_PER_INCH / 72, (_MOST_PIXELS / (width * height)) ** 0.5)
    image = io.BytesIO()
    page.render(scale=scale, grayscale=True).to_pil().save(image, "PPM")
    # Mode 6 reads straight across the page, which keeps the rows of a table together.
    options = ["-l", "ben+eng", "--psm", "6", "--dpi", str(round(scale * 72))]
    result = subprocess.run(
        ["tesseract", "stdin", "stdout", *options],
        input=image.getvalue(),
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # each core has a page of its own
    )
    if result.returncode:
        said = result.stderr.decode(errors="replace").strip()[-200:]
        raise PdfError("ocr_failed", f"Tesseract ended with status {result.returncode}: {said}")
    return result.stdout.decode(errors="replace").strip()
