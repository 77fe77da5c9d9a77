"""Checks a text or a document, within the limits of size, and tells of what cannot be read."""

from collections import Counter

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.parsing.citations.typed.one_citation import without_case_endings
from bdlaw.query.check.answers import CheckedCitation, CheckedDocument
from bdlaw.query.check.brief import Brief
from bdlaw.query.check.running_text import RunningText
from bdlaw.query.check.unreadable import unreadable_parts
from bdlaw.query.library import Library
from bdlaw.query.names.known_laws import KnownLaws
from bdlaw.text.folding import one_line
from bdlaw.text.message import Message, say
from bdlaw.text.titles import NAME_WORD, kind_named

_LONGEST_OPENING = 60


def check_citations(library: Library, text: str) -> list[CheckedCitation]:
    if len(text) > limits.CHECKED_TEXT_BYTES:
        raise InputError(
            say(
                "The text is over the limit of {most} MB.",
                most=limits.CHECKED_TEXT_BYTES // limits.MB,
            )
        )
    _require_few_enough_words(text, library.known_laws)
    checked = Brief(library, RunningText(text, library.known_laws)).results()
    checked += [_not_read(text, *part) for part in unreadable_parts(text)]
    return sorted(checked, key=lambda citation: citation.start)


def check_document(
    library: Library, text: str, unread: list[tuple[int, int, Message]]
) -> CheckedDocument:
    """`unread` are the places of what a file had and its text lacks, each with the reason."""
    checked = [*check_citations(library, text), *(_not_read(text, *part) for part in unread)]
    return CheckedDocument(text=text, citations=sorted(checked, key=lambda each: each.start))


def _not_read(text: str, start: int, end: int, why: Message) -> CheckedCitation:
    """For a part of a text that may have citations, which cannot be seen."""
    result = CheckedCitation.at(text, start, end, one_line(text[start:end])[:_LONGEST_OPENING])
    return result.model_copy(update={"status": "unchecked", "exists": None, "notes": [why]})


def _require_few_enough_words(text: str, known: KnownLaws) -> None:
    """Of those that take time: a title or a provision is looked for around each of them."""
    words = Counter(NAME_WORD.findall(text))
    if sum(times for word, times in words.items() if kind_named(word)) > limits.CHECKED_LAW_WORDS:
        raise InputError(
            say(
                "The text is over the limit of {most:,} words such as Act or Code.",
                most=limits.CHECKED_LAW_WORDS,
            )
        )
    short_forms = sum(
        times
        for word, times in words.items()
        if word[0].isdecimal() or known.ends_a_name(without_case_endings(word))
    )
    if short_forms > limits.CHECKED_NUMBERS_AND_INITIALS:
        raise InputError(
            say(
                "The text is over the limit of {most:,} numbers,"
                " initials and words that may end the name of a law. Check it in parts.",
                most=limits.CHECKED_NUMBERS_AND_INITIALS,
            )
        )
