"""What an act's captures amount to: its versions, and which capture is current."""

from dataclasses import dataclass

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
    emptied: bool = False


class History:
    """An act's captures, oldest first."""

    def __init__(self, captures: list[StoredCapture]) -> None:
        self.captures = captures
        self.current: StoredCapture | None = None
        # One capture stands for each version: the latest that is as full as any of them.
        self.versions: list[StoredCapture] = []
        self.first_seen: list[StoredCapture] = []
        for capture in captures:
            self._take(capture)

    def _take(self, capture: StoredCapture) -> None:
        if self.current:
            capture.emptied = capture.text_length < self.current.text_length * _EMPTIED_BELOW
        if not self.versions or _says_something_new(self.versions[-1], capture):
            self.versions.append(capture)
            self.first_seen.append(capture)
        elif capture.contents_digest or not self.versions[-1].contents_digest:
            self.versions[-1] = capture
        if not capture.emptied:
            self.current = self.versions[-1]

    @property
    def emptied(self) -> StoredCapture | None:
        """The latest capture, if its page had lost the act's text."""
        return self.captures[-1] if self.captures and self.captures[-1].emptied else None


def _says_something_new(old: StoredCapture, new: StoredCapture) -> bool:
    both_listed = old.contents_digest and new.contents_digest
    return old.text_digest != new.text_digest or bool(
        both_listed and old.contents_digest != new.contents_digest
    )
