"""What is read from a PDF: pages, ruled tables, and the sections of an official English text."""

from dataclasses import dataclass, field
from typing import Literal

from bdlaw.text.message import Message, say

FileKind = Literal["schedule", "authentic_text", "gazette", "other"]
Method = Literal["text_layer", "ocr", "unreadable"]
Rows = list[list[str | None]]
FailureReason = Literal[
    "damaged", "encrypted", "too_large", "out_of_time", "out_of_memory", "missing", "ocr_failed"
]

KIND_NAMES: dict[FileKind, Message] = {
    "schedule": say("Schedule"),
    "authentic_text": say("Authentic text"),
    "gazette": say("Gazette copy"),
    "other": say("File"),
}
UNKNOWN_CHARACTER = "\ufffd"  # stands where a sound page has a few glyphs that cannot be read


class PdfError(Exception):
    """One file cannot be read. It is recorded, and the other files go on."""

    def __init__(self, reason: FailureReason, detail: str) -> None:
        super().__init__(f"{reason}: {detail}")
        self.reason = reason
        self.detail = detail


@dataclass(slots=True)
class PrintedLine:
    text: str  # indented and spaced as on the page
    bold: str = ""  # its first run of bold words
    role: Literal["body", "table", "footnote"] = "body"


@dataclass(slots=True)
class TablePart:
    """As much of a ruled table as stands on one page."""

    rows: Rows  # None where a merged cell, left of it or above, covers the place
    widths: list[int]  # of the columns, in points
    opens_page: bool
    ends_page: bool


@dataclass(slots=True)
class PageLayout:
    lines: list[PrintedLine] = field(default_factory=list)
    tables: list[TablePart] = field(default_factory=list)
    # The masthead, running head and imprint, where they are in a junk font. Never shown as text.
    margins: str = ""


@dataclass(slots=True)
class PdfPage:
    page: int  # from 1, as a PDF viewer counts
    method: Method
    text: str
    remark: str | None = None  # why its text layer was not used, or what was left out of it
    layout: PageLayout = field(default_factory=PageLayout)


@dataclass(slots=True)
class PdfTable:
    """A ruled table, joined across page breaks."""

    first_page: int
    last_page: int
    rows: Rows


@dataclass(slots=True)
class TranslatedSection:
    number: str
    heading: str | None
    text: str
    first_page: int
    last_page: int
    unread_pages: list[int]  # those on which it may go on, and which have no sound text layer
    # The cells of each table in `text`, in order. None for one whose rules were not made out.
    tables: list[Rows | None] = field(default_factory=list)


@dataclass(slots=True)
class TranslatedSchedule:
    name: str  # its heading, as printed
    first_page: int
    last_page: int


@dataclass(slots=True)
class Translation:
    """An official English text."""

    date: str | None  # of its notification, or else of its gazette
    laws_noted: list[tuple[str, int, int]]  # kind, year and number of each law in its footnotes
    sections: list[TranslatedSection]
    schedules: list[TranslatedSchedule] = field(default_factory=list)
