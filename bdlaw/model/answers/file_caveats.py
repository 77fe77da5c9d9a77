"""The caveats of a PDF, and of an official English text."""

from collections.abc import Sequence

from bdlaw.model.act import Status
from bdlaw.model.answers.caveats import STATUS_WORDS, Caveat
from bdlaw.model.pdf import UNKNOWN_CHARACTER
from bdlaw.text.message import AND, Message, joined, say

OCR_LABEL = say(
    "OCR: read by machine from the page's image, with mistakes. Check it against the PDF."
)
FROZEN_LABEL = say("A file is frozen at its date, and the act may have been amended since.")
OCR = Caveat("ocr", "answer", OCR_LABEL)
REPLACED_FILE = Caveat(
    "replaced_file", "answer", say("The site has replaced this file, or no longer links it.")
)
UNREADABLE_SIGNS = Caveat(
    "unreadable",
    "section",
    say("{sign} stands for what cannot be read. See the PDF.", sign=UNKNOWN_CHARACTER),
)
AMENDED_IN_NEITHER_TEXT = Caveat(
    "translation_may_be_outdated",
    "section",
    say(
        "Another law has amended this section, and the captured Bengali does not show it."
        " The English may not either."
    ),
)


def of_pdf(url: str | None) -> list[Caveat]:
    return [
        Caveat("pdf", "answer", say("These words are from a PDF: {url}", url=url), url=url),
        Caveat("frozen_file", "answer", FROZEN_LABEL),
    ]


def unreadable_pages(pages: Sequence[int]) -> Caveat:
    message = say(
        "The English may go on at page {pages} of the PDF, which is unreadable.",
        pages=joined(map(str, pages), ", "),
    )
    return Caveat("unreadable", "section", message, pages=list(pages))


def amended_since_translation(laws: list[Message]) -> Caveat:
    message = say(
        "The Bengali section has been amended since this translation, by {laws}."
        " The English does not show that.",
        laws=joined(laws, AND),
    )
    return Caveat("translation_outdated", "section", message, laws=list(map(str, laws)))


def not_noted_in_translation(laws: list[Message]) -> Caveat:
    message = say(
        "The Bengali section has been amended by {laws}, which this translation's"
        " notes do not name. The English may lack that.",
        laws=joined(laws, AND),
    )
    return Caveat("translation_may_be_outdated", "section", message, laws=list(map(str, laws)))


def gone_since_translation(status: Status) -> Caveat:
    message = say("The Bengali section is {status}.", status=STATUS_WORDS[status])
    return Caveat("translation_outdated", "section", message, status=status)
