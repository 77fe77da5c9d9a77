"""The process that reads a few pages of one file: a step on standard input, JSON on its output."""

import io
import json
import logging
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import stream_value
from pdfplumber.page import Page
from pypdfium2 import raw

from bdlaw.ingest.pdf import text_layer
from bdlaw.model import limits
from bdlaw.model.pdf import PdfError, PdfPage

_DOTS_PER_INCH = 300
_MOST_PIXELS = 25_000_000  # A3 at that resolution has 17 million
_LEAST_BESIDE_A_SCAN = 200  # characters; fewer are a scanner's stamp or a running head

_EMPTY_STREAM_BYTES = 64  # compressed, or encrypted, nothing takes no more than this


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


class _DataLoss(logging.Handler):
    """pdfminer reads what it can of a corrupt stream, and only logs that the rest is lost."""

    def emit(self, record: logging.LogRecord) -> None:
        if "data loss" in record.getMessage().lower():
            raise PdfError("damaged", "a compressed part of it is corrupt")


def _limit_resources(memory: int, seconds: int) -> None:
    """The limit of processor time ends this process even if its parent has been killed."""
    with suppress(ImportError, ValueError, OSError):  # Windows has neither, and macOS only one
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds + 5, seconds + 5))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _opened(path: str) -> pypdfium2.PdfDocument:
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PdfError("encrypted", "it needs a password") from None
        raise PdfError("damaged", "it cannot be opened as a PDF") from None
    if len(document) > limits.PDF_PAGES:
        detail = f"it has {len(document):,} pages, and the limit is {limits.PDF_PAGES:,}"
        raise PdfError("too_large", detail)
    return document


def _require_content(page: Page) -> None:
    """A stream that cannot be decompressed at all would pass for a blank page."""
    for stream in map(stream_value, page.page_obj.contents):
        if len(stream.rawdata or b"") > _EMPTY_STREAM_BYTES and not stream.get_data():
            raise PdfError("damaged", f"the content of page {page.page_number} is corrupt")


def _text_layers(path: str, document: pypdfium2.PdfDocument, numbers: list[int]) -> list[PdfPage]:
    pages = []
    with pdfplumber.open(path, pages=numbers) as file:
        for source in file.pages:
            _require_content(source)
            page = text_layer.read_page(source)
            if page.method == "text_layer" and is_scan(document[page.page - 1], page.text):
                page = text_layer.unreadable(page.page, "it is a scan")
            pages.append(page)
            source.close()
    if len(pages) != len(numbers):
        raise PdfError("damaged", "some of its pages cannot be found")
    return pages


def _read(path: str, numbers: list[int], by_ocr: bool) -> dict[str, object]:
    document = _opened(path)
    numbers = [number for number in numbers if number <= len(document)]
    if by_ocr:
        pages = [PdfPage(n, "ocr", recognised(document[n - 1])) for n in numbers]
    else:
        pages = _text_layers(path, document, numbers)
    return {"page_count": len(document), "pages": [asdict(page) for page in pages]}


def _failure(error: BaseException) -> PdfError:
    """pdfplumber wraps whatever is raised under it."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, PdfError):
            return cause
        if isinstance(cause, MemoryError):
            return PdfError("out_of_memory", "reading it needs more memory than the limit")
        cause = cause.__context__
    return PdfError("damaged", f"{type(error).__name__}: {error}"[:200])


def main() -> None:
    step = json.load(sys.stdin)
    _limit_resources(step["memory"], step["seconds"])
    logging.getLogger("pdfminer").addHandler(_DataLoss(logging.WARNING))
    try:
        answer = _read(step["path"], step["pages"], step["by_ocr"])
    except Exception as error:  # a broken file can make the libraries raise anything
        failure = _failure(error)
        answer = {"reason": failure.reason, "detail": failure.detail}
    # Half of a surrogate pair, from a broken map, could not be stored.
    sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode(errors="replace"))


if __name__ == "__main__":
    main()
