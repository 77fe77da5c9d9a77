"""The gate that every request passes, last of all. No setting reaches it."""

import asyncio
import math
import time
from collections import deque
from dataclasses import dataclass

REQUESTS = 10
# A tenth of a second over, since requests that leave evenly do not arrive evenly.
WINDOW_SECONDS = 1.1
_SLOWEST_GAP = 1.0


@dataclass
class Ticket:
    """Leave to send one request. It counts against the limit until a window after it was sent."""

    sent_at: float = math.inf

    def sent(self) -> None:
        self.sent_at = min(self.sent_at, time.monotonic())


class Gate:
    def __init__(self) -> None:
        self._tickets: deque[Ticket] = deque()
        self._turn = asyncio.Lock()
        self._last = -math.inf
        self._gap = 0.0
        self._held_until = 0.0

    def wait_at(self, now: float) -> float:
        """Seconds until another request may go."""
        self._tickets = deque(t for t in self._tickets if now < t.sent_at + WINDOW_SECONDS)
        free_at = now
        if len(self._tickets) >= REQUESTS:
            free_at = min(ticket.sent_at for ticket in self._tickets) + WINDOW_SECONDS
        return max(free_at, self._last + self._gap, self._held_until) - now

    def admit(self, now: float) -> Ticket:
        self._last = now
        self._tickets.append(ticket := Ticket())
        return ticket

    async def enter(self) -> Ticket:
        async with self._turn:
            while (wait := self.wait_at(now := time.monotonic())) > 0:
                await asyncio.sleep(min(wait, 0.25))
            return self.admit(now)

    def hold(self, seconds: float) -> None:
        """Send nothing for so long, as Retry-After asks."""
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    @property
    def held_for(self) -> float:
        return max(0, self._held_until - time.monotonic())

    def slow_down(self) -> None:
        """AutoThrottle takes a fast error for a healthy server, so errors are counted here."""
        self._gap = min(max(2 * self._gap, 0.25), _SLOWEST_GAP)

    def speed_up(self) -> None:
        self._gap = self._gap * 0.7 if self._gap > 0.1 else 0
