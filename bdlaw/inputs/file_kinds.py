"""Kinds of attached file, and numbers of pages, as people type them."""

import re

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.pdf import FileKind

_KINDS: dict[str, FileKind] = {
    "schedule": "schedule",
    "translation": "authentic_text",
    "authentic_text": "authentic_text",
    "gazette": "gazette",
    "other": "other",
}


def file_kinds(typed: str, lead: str) -> list[FileKind]:
    """From `schedules,translations`. `lead` begins the message if that cannot be read."""
    words = [word.removesuffix("s") for word in re.findall(r"[^,;+\s]+", typed.lower())]
    kinds = [_KINDS[name] for word in words if (name := word.replace("-", "_")) in _KINDS]
    if not words or len(kinds) < len(words):
        raise InputError(
            f"{lead} some of schedules, translations, gazettes and other; got {typed[:80]!r}"
        )
    return list(dict.fromkeys(kinds))


def page_numbers(typed: str) -> set[int]:
    """From `1-5,9`."""
    numbers: set[int] = set()
    for part in typed.split(","):
        found = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 0 < first <= last:
            raise InputError(f"Pages are numbers such as 3, or 1-5,9; got {typed[:80]!r}")
        numbers.update(range(first, min(last, limits.PDF_PAGES) + 1))
    return numbers
