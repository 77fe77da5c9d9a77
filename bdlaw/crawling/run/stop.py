"""Ending a crawl early, and taking back the requests that are in the downloader."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from typing import Any, Literal

from scrapy import Request

from bdlaw.crawling.fetching import target_of
from bdlaw.model.errors import BdlawError
from bdlaw.model.urls import PageKind

log = logging.getLogger("bdlaw")

GRACE_SECONDS = 2.0

_WATCH_SECONDS = 0.05


class Stop:
    """Once it is requested, no act begins. Those under way get a moment to finish."""

    def __init__(self) -> None:
        self._deadline = math.inf
        self.interrupted = False
        self.error: Exception | None = None

    def request(self, error: Exception | None = None) -> None:
        """Without an error, someone has interrupted the crawl. The first error is the cause."""
        if error is None:
            self.interrupted = True
        elif not isinstance(error, BdlawError):
            log.error("This is a bug in bdlaw.", exc_info=error)
        self.error = self.error or error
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
    def outcome(self) -> Literal["finished", "interrupted", "stopped"]:
        if self.interrupted:
            return "interrupted"
        return "stopped" if self.error else "finished"


class Traffic:
    """Scrapy closes only when its downloader is empty, which may take minutes by itself."""

    def __init__(self, stop: Stop, site_is_down: Callable[[], bool]) -> None:
        self._stop = stop
        self._site_is_down = site_is_down
        self._tasks: dict[Request, asyncio.Task[Any]] = {}
        self._unsent: set[Request] = set()
        self._watcher: asyncio.Task[None] | None = None
        self.moved = asyncio.Event()  # set when there may be room for another request

    @property
    def unsent(self) -> int:
        """How many requests wait for Scrapy's delay or for the gate."""
        return len(self._unsent)

    def add(self, request: Request, task: asyncio.Task[Any]) -> None:
        """`task` takes the request through the downloader."""
        self._tasks[request] = task
        self._unsent.add(request)
        task.add_done_callback(lambda _: self._remove(request))
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.ensure_future(self._watch())

    def _remove(self, request: Request) -> None:
        self._tasks.pop(request, None)
        self.mark_sent(request)

    def mark_sent(self, request: Request) -> None:
        self._unsent.discard(request)
        self.moved.set()

    def may_send(self, request: Request) -> bool:
        return request in self._tasks and not self._is_unwanted(request)

    def _is_unwanted(self, request: Request) -> bool:
        if self._stop.is_overdue:
            return True
        if request not in self._unsent:
            return False
        target = target_of(request)
        kind = target.kind if target else None
        if self._site_is_down() and kind is not PageKind.ROBOTS:
            return True
        # The contents page is all that an act lacks whose text has arrived.
        return self._stop.is_requested and kind is not PageKind.CONTENTS

    async def _watch(self) -> None:
        while self._tasks:
            for request in list(filter(self._is_unwanted, self._tasks)):
                self._tasks.pop(request).cancel()
            await asyncio.sleep(_WATCH_SECONDS)
