"""A section's words while they are being changed, and the joining of the pieces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bdlaw.model.act import Clause, Section
from bdlaw.model.passage import Span
from bdlaw.parsing.structure.clauses import find_clauses
from bdlaw.text.folding import LETTER
from bdlaw.text.message import Message, MessageError, joined

STOPS = (",", ";", ":", ".", "।", "৷")
_LEADING_NUMBER = re.compile(r"\W*(\d[^\s.।৷]*) ?[.।৷]")
_ENDS_WORD = re.compile(rf"(?:[{LETTER}\d]|[{LETTER}][,;])\Z")
_STARTS_WORD = re.compile(r"\[?\w")  # which no Bengali vowel sign does


class NoFitError(MessageError):
    """The corpus does not say what stood there, or where, or from when."""

    def __init__(self, *reasons: Message) -> None:
        """A change, and then what is wrong with it."""
        super().__init__(joined(reasons, ": "))


class Replacement(NamedTuple):
    start: int
    end: int
    words: str


@dataclass(frozen=True)
class Draft:
    text: str
    heading: str | None = None

    @cached_property
    def number(self) -> re.Match[str] | None:
        return _LEADING_NUMBER.match(self.text)

    @property
    def body_offset(self) -> int:
        return self.number.end() if self.number else 0

    @cached_property
    def clauses(self) -> list[Clause]:
        return find_clauses(self.as_section(""))

    def as_section(self, key: str) -> Section:
        """With no marks, notes or place in its act."""
        return Section(
            self.text,
            anchors=[],
            bold=[],
            tables=[],
            links=[],
            images=[],
            references=[],
            key=key,
            number=self.number[1] if self.number else None,
            number_span=Span(0, self.body_offset) if self.number else None,
            heading=self.heading,
            status="active",
            part=None,
            chapter=None,
            cross_heading=None,
            division=None,
            side_headings=[],
            clauses=[],
            quotations=[],
        )


def replaced(text: str, steps: Sequence[Replacement]) -> str:
    """Steps must not overlap. Only the spaces and line breaks at each joint are tidied."""
    for start, end, words in sorted(steps, reverse=True):
        before, after = text[:start], text[end:]
        if words.startswith(STOPS):
            before = before.rstrip(" ")
        if not words and (not after or after.startswith((" ", "\n", *STOPS))):
            is_paragraph = before.endswith("\n") and after[:1] in ("\n", "")
            before = before[:-1] if is_paragraph else before.rstrip(" ")
            after = after.lstrip(" ") if before.endswith("\n") or not before else after
        text = _joined(_joined(before, words), after)
    return text


def _joined(left: str, right: str) -> str:
    """A bracket may be all that parts two words, as in "Magistrate]may"."""
    if _ENDS_WORD.search(left[-2:]) and _STARTS_WORD.match(right):
        return f"{left} {right}"
    return left + right
