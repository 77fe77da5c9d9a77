"""The gate that every request passes, last of all. No setting reaches it."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from bdlaw.crawling.ledger import Ledger, Permit

REQUESTS = 10
# A tenth of a second over, since requests that leave evenly do not arrive evenly.
WINDOW_SECONDS = 1.1
_CRAWL_DELAY_MARGIN = WINDOW_SECONDS - 1
# Other crawls stop counting an unsent permit unless it is renewed, since its crawl may have died.
RENEWAL_SECONDS = 1.0
_LEASE_SECONDS = 5.0
# The gap between two requests doubles with each error, and shrinks with each success.
_FIRST_GAP = 0.25
_SLOWEST_GAP = 1.0
_RECOVERY = 0.7
_NEGLIGIBLE_GAP = 0.1
_POLL_SECONDS = 0.1


class Gate:
    """A permit counts against the ceiling until a window after its request was written."""

    def __init__(
        self, origin: str, ledger: Ledger, clock: Callable[[], float] = time.monotonic
    ) -> None:
        address = urlsplit(origin)
        # One server answers http and https, with and without "www".
        self._site = f"{(address.hostname or '').removeprefix('www.')}:{address.port or ''}"
        self._ledger = ledger
        self._clock = clock
        self._unsent: set[str] = set()
        self._turn = asyncio.Lock()
        self._last_admitted = -math.inf
        self._error_gap = 0.0
        self._crawl_delay = 0.0
        self._held_until = 0.0

    async def enter(self, is_urgent: bool = False) -> str:
        """Returns the name of a permit. An urgent request passes those that are waiting."""
        if is_urgent:
            return await self._wait_for_permit(is_urgent)
        async with self._turn:
            return await self._wait_for_permit(is_urgent)

    async def _wait_for_permit(self, is_urgent: bool) -> str:
        while True:
            answer = self.ask(is_urgent)
            if isinstance(answer, str):
                return answer
            await asyncio.sleep(min(answer, _POLL_SECONDS))

    def ask(self, is_urgent: bool = False) -> str | float:
        """The name of a new permit, or else the seconds until it is worth asking again."""
        with self._ledger.opened() as permits:
            now = self._clock()
            self._forget_spent(permits, now)
            counted = [permit for permit in permits.values() if permit.site == self._site]
            free_at = [self._held_until]
            if len(counted) >= REQUESTS:
                free_at.append(max(now + 0.001, min(permit.counts_until for permit in counted)))
            if self._crawl_delay:
                free_at += [permit.dated + self._crawl_delay for permit in counted]
            if not is_urgent:
                free_at.append(self._last_admitted + self._error_gap)
            if max(free_at) > now:
                return max(free_at) - now
            name = secrets.token_hex(6)
            permits[name] = self._permit(now, _LEASE_SECONDS)
        self._unsent.add(name)
        self._last_admitted = now
        return name

    def _forget_spent(self, permits: dict[str, Permit], now: float) -> None:
        for name, permit in list(permits.items()):
            is_of_an_earlier_boot = permit.dated > now + _LEASE_SECONDS
            if name not in self._unsent and (permit.counts_until <= now or is_of_an_earlier_boot):
                del permits[name]

    def _permit(self, now: float, seconds: float) -> Permit:
        return Permit(self._site, now, now + max(seconds, self._crawl_delay))

    def renew(self, name: str) -> bool:
        """Returns whether the permit's request is still to be written."""
        if name in self._unsent:
            self._date(name, _LEASE_SECONDS)
        return name in self._unsent

    def mark_sent(self, name: str) -> None:
        if name in self._unsent:
            self._unsent.remove(name)
            self._date(name, WINDOW_SECONDS)

    def _date(self, name: str, seconds: float) -> None:
        with self._ledger.opened() as permits:
            permits[name] = self._permit(self._clock(), seconds)

    def set_crawl_delay(self, seconds: float) -> None:
        """Leave so long between two requests, as robots.txt asks, from its own arrival on."""
        self._crawl_delay = seconds + _CRAWL_DELAY_MARGIN if seconds else 0
        self.hold(self._crawl_delay)

    def hold(self, seconds: float) -> None:
        """Send nothing for so long, as Retry-After asks."""
        self._held_until = max(self._held_until, self._clock() + seconds)

    @property
    def held_for(self) -> float:
        return max(0, self._held_until - self._clock())

    def slow_down(self) -> None:
        """AutoThrottle takes a fast error for a healthy server, so errors are counted here."""
        self._error_gap = min(max(2 * self._error_gap, _FIRST_GAP), _SLOWEST_GAP)

    def speed_up(self) -> None:
        if self._error_gap > _NEGLIGIBLE_GAP:
            self._error_gap *= _RECOVERY
        else:
            self._error_gap = 0
