"""What an act's captures amount to: their order, its versions, and which capture is current."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from bdlaw.model import clock

Verdict = Literal["accepted", "rejected"]
Dated = TypeVar("Dated")
_EMPTIED_BELOW = 0.1


@dataclass
class StoredCapture:
    id: int
    act_id: int
    captured_at: str
    origin: str
    strategy: str
    document: str
    text_length: int
    text_digest: str
    contents_digest: str | None
    doubt: str | None = None
    verdict: Verdict | None = None
    emptied: bool = False
    checked_at: str | None = None  # the date of the latest capture of the same version

    @property
    def is_believed(self) -> bool:
        return self.verdict == "accepted" or not (self.doubt or self.verdict)

    @property
    def has_given_date(self) -> bool:
        """Whether the user said when it was saved. Every other date is a clock's."""
        return self.origin == "imported" and clock.is_given_day(self.captured_at)


class History:
    """An act's captures, oldest first. Suspect and rejected ones take no part in its versions."""

    def __init__(self, as_stored: list[StoredCapture]) -> None:
        self.in_order = in_order_of_time(as_stored, lambda capture: capture.captured_at)
        self.captures = [capture for capture in self.in_order if capture.is_believed]
        self.set_aside = [capture for capture in self.in_order if not capture.is_believed]
        self.current: StoredCapture | None = None
        # One capture stands for each version: the latest that is as full as any of them.
        self.versions: list[StoredCapture] = []
        self.first_seen: list[StoredCapture] = []
        for capture in self.captures:
            self._take(capture)

    def _take(self, capture: StoredCapture) -> None:
        if self.current and capture.verdict != "accepted":
            capture.emptied = capture.text_length < self.current.text_length * _EMPTIED_BELOW
        if not self.versions or _says_something_new(self.versions[-1], capture):
            self.versions.append(capture)
            self.first_seen.append(capture)
        elif capture.contents_digest or not self.versions[-1].contents_digest:
            self.versions[-1] = capture
        self.versions[-1].checked_at = capture.captured_at
        if not capture.emptied:
            self.current = self.versions[-1]

    @property
    def emptied(self) -> StoredCapture | None:
        """The latest capture, if its page had lost the act's text."""
        return self.captures[-1] if self.captures and self.captures[-1].emptied else None


def in_order_of_time(as_stored: Iterable[Dated], time_of: Callable[[Dated], str]) -> list[Dated]:
    """What is fetched now comes after all that was stored before, whatever the clocks said."""
    ordered: list[Dated] = []
    for each in as_stored:
        position = len(ordered)
        if clock.is_given_day(time_of(each)):
            while position and time_of(ordered[position - 1]) > time_of(each):
                position -= 1
        ordered.insert(position, each)
    return ordered


def _says_something_new(old: StoredCapture, new: StoredCapture) -> bool:
    both_listed = old.contents_digest and new.contents_digest
    return old.text_digest != new.text_digest or bool(
        both_listed and old.contents_digest != new.contents_digest
    )
