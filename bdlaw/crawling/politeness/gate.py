"""The gate that every request passes, last of all. No setting reaches it."""

import asyncio
import contextlib
import getpass
import json
import logging
import math
import os
import secrets
import socket
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from filelock import FileLock

log = logging.getLogger("bdlaw")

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


class Permit(NamedTuple):
    """A permit to send one request. Times are of the monotonic clock, which processes share."""

    site: str
    dated: float
    counts_until: float


def ledger_file() -> Path | None:
    """In the home folder, which cron and a shell agree on; failing that, in the temporary one."""
    for folder_of_user in (_in_home, _in_temporary_folder):
        with contextlib.suppress(OSError, RuntimeError, KeyError):
            folder = folder_of_user()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder / f"requests-{socket.gethostname()}.json"
    log.warning("No folder is writable, so other crawls of this site are not counted with this.")
    return None


def _in_home() -> Path:
    return Path.home() / ".cache" / "bdlaw"


def _in_temporary_folder() -> Path:
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"bdlaw-{user}")


class Ledger:
    """It also keeps its permits in memory, so that a failing file cannot lift the ceiling."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._permits: dict[str, Permit] = {}

    @contextlib.contextmanager
    def opened(self) -> Iterator[dict[str, Permit]]:
        """All permits by name, to read and change while no other process can."""
        with contextlib.ExitStack() as held:
            if self._file:
                with contextlib.suppress(OSError):
                    lock = FileLock(self._file.with_suffix(".lock"))
                    held.enter_context(lock.acquire(timeout=1, poll_interval=0.001))
                self._read(self._file)
            before = dict(self._permits)
            yield self._permits
            if self._file and self._permits != before:
                self._write(self._file)

    def _read(self, file: Path) -> None:
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            for name, (site, dated, counts_until) in json.loads(file.read_bytes()).items():
                permit = Permit(site, float(dated), float(counts_until))
                known = self._permits.get(name)
                if known is None or permit.dated > known.dated:
                    self._permits[name] = permit

    def _write(self, file: Path) -> None:
        with contextlib.suppress(OSError):
            partial = file.with_suffix(".part")
            partial.write_text(json.dumps(self._permits))
            partial.replace(file)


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
