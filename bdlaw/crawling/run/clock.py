"""A crawl's time: the clock by which it waits, and an estimate of the time left."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class Clock:
    """Tests pass in one that does not make them wait. The gate keeps the machine's own time."""

    def now(self) -> float:
        """Seconds since the epoch, for a time that is stored."""
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


@dataclass
class TimeLeft:
    """How long a crawl has yet to run. The crawl counts here what it has done so far."""

    started_at: float
    attempts_begun: int = 0
    seconds_waited: float = 0  # in pauses between acts, and for retries to fall due

    @contextmanager
    def waiting(self, clock: Callable[[], float]) -> Iterator[None]:
        """The time in this block says nothing of how long an attempt takes."""
        began_at = clock()
        yield
        self.seconds_waited += clock() - began_at

    def estimate(
        self, now: float, *, pending: int, pause: float, next_in: float, last_retry_in: float
    ) -> float | None:
        """Seconds, or None until an attempt has shown how long one takes.

        `next_in` is the countdown to the next request, and `pause` comes between two acts.
        """
        if not self.attempts_begun or not pending:
            return None
        per_attempt = max(0, now - self.started_at - self.seconds_waited) / self.attempts_begun
        one_after_another = next_in + pending * per_attempt + (pending - 1) * pause
        return max(one_after_another, last_retry_in + per_attempt)
