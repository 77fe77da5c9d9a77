"""The one way to end a crawl early: for Ctrl-C, the web page's button and errors alike."""

import logging
import math
import time
from typing import Literal

from bdlaw.model.errors import BdlawError

log = logging.getLogger("bdlaw")

GRACE_SECONDS = 2.0


class Stop:
    """Once it is requested, no act begins. Those under way get a moment to finish."""

    def __init__(self) -> None:
        self._deadline = math.inf
        self._interrupted = False
        self._error: Exception | None = None

    def request(self, error: Exception | None = None) -> None:
        """Without an error, someone has interrupted the crawl. The first error is the cause."""
        if error is None:
            self._interrupted = True
        elif not isinstance(error, BdlawError):
            log.error("This is a bug in bdlaw.", exc_info=error)
        self._error = self._error or error
        self._deadline = min(self._deadline, time.monotonic() + GRACE_SECONDS)

    def hurry(self) -> None:
        """A second Ctrl-C: wait for no act."""
        self._deadline = time.monotonic()

    @property
    def is_requested(self) -> bool:
        return self._deadline < math.inf

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() >= self._deadline

    @property
    def interrupted(self) -> bool:
        return self._interrupted

    @property
    def error(self) -> Exception | None:
        return self._error

    @property
    def outcome(self) -> Literal["finished", "interrupted", "stopped"]:
        if self._interrupted:
            return "interrupted"
        return "stopped" if self._error else "finished"
