"""A document that is handed in to be checked: text, Word or PDF. Nothing of it is kept."""

import re
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bdlaw.ingest.pdf.steps import PAGES_A_STEP, ReadingStep, StepRunner, require_extra
from bdlaw.inputs.text_files import decode_file
from bdlaw.inputs.word_file import word_text
from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.pdf import PdfError, PdfPage
from bdlaw.text.folding import one_line
from bdlaw.text.message import Message, in_terminal, say, verbatim

_OLD_FORMATS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
_NOTE_NUMBER = re.compile(r"\s*(\d{1,3}|[⁰¹²³⁴-⁹]{1,3})[.)]? ?")
_RAISED_NUMBER = re.compile("[⁰¹²³⁴-⁹]+")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class Document(NamedTuple):
    text: str
    unread: list[tuple[int, int, Message]]  # where the text has a stand-in for a page, and why


def read_document(data: bytes, name: str) -> Document:
    if len(data) > limits.CHECKED_FILE_BYTES:
        raise InputError(
            say(
                "{file} is over the limit of {most} MB.",
                file=verbatim(name),
                most=limits.CHECKED_FILE_BYTES // limits.MB,
            )
        )
    if data.startswith(b"%PDF"):
        return _of_pages(_pdf_pages(data, name), name)
    if data.startswith(b"PK\x03\x04"):
        return Document(word_text(data, name), [])
    if data.startswith(_OLD_FORMATS):
        raise InputError(
            say(
                "{file} is in an older format of Word, or has a password. Save it as .docx.",
                file=verbatim(name),
            )
        )
    return Document(decode_file(data, name), [])


def _pdf_pages(data: bytes, name: str) -> list[PdfPage]:
    require_extra()
    pages: list[PdfPage] = []
    count = 1
    with tempfile.TemporaryDirectory() as folder, closing(StepRunner()) as runner:
        path = Path(folder, "document.pdf")
        path.write_bytes(data)
        while len(pages) < count:
            numbers = list(range(len(pages) + 1, len(pages) + PAGES_A_STEP + 1))
            try:
                result = runner.run(ReadingStep("", path, numbers))
            except PdfError as error:
                why = say("it needs a password") if error.reason == "encrypted" else error.detail
                raise InputError(
                    say("{file} cannot be read: {why}.", file=verbatim(name), why=why)
                ) from None
            pages, count = pages + result.pages, result.page_count
            if count > limits.CHECKED_PAGES:
                raise InputError(
                    say(
                        "{file} is over the limit of {most} pages.",
                        file=verbatim(name),
                        most=limits.CHECKED_PAGES,
                    )
                )
    return pages


def _of_pages(pages: list[PdfPage], name: str) -> Document:
    """A form feed parts the pages. Each footnote has one line, which starts as in Markdown."""
    if all(page.method == "unreadable" for page in pages):
        why = _why_unread(pages[0]) if pages else say("it has no pages")
        raise InputError(
            say(
                "{file} has no sound text layer: {why}. Check its Word file, if you can.",
                file=verbatim(name),
                why=why,
            )
        )
    text = ""
    unread: list[tuple[int, int, Message]] = []
    for page in pages:
        text += _text_of(page)
        if page.remark:
            text += "[^page]: "  # as a footnote, it parts no sentence
            part = "Page" if page.method == "unreadable" else "Some of page"
            stand_in = f"{part} {page.page} could not be read."
            why = say("That was not checked: {why}.", why=_why_unread(page))
            unread.append((len(text), len(text) + len(stand_in), why))
            text += f"{stand_in}\n"
        text += "\f"
    return Document(text, unread)


def _text_of(page: PdfPage) -> str:
    body, notes = "", ""
    for line in page.layout.lines:
        if line.role != "footnote":
            body += one_line(line.text) + "\n"
        elif (number := _NOTE_NUMBER.match(line.text)) or not notes:
            label, rest = (number[1], line.text[number.end() :]) if number else ("0", line.text)
            notes += f"\n[^{label.translate(_LOWERED)}]: {rest.strip()}"
        else:
            notes += f" {line.text.strip()}"
    body = _RAISED_NUMBER.sub(lambda mark: f"[^{mark[0].translate(_LOWERED)}]", body)
    return f"{body}{notes}\n" if notes else body


def _why_unread(page: PdfPage) -> Message:
    remark = page.remark or "no text layer"
    if "a legacy font" in remark:
        in_full = remark.replace("a legacy font", "a legacy font such as Bijoy")
        return in_terminal(in_full, say("it is set in a legacy font such as Bijoy"))
    return in_terminal(remark, say("it is a scan, or its font cannot be read"))
