"""A clock for crawls that skips their waits, and counts what it has skipped."""

import asyncio
import time

from bdlaw.crawling.run.clock import Clock

_TURN_SECONDS = 0.005  # for the crawl's other tasks


class SkippingClock(Clock):
    """The count is the length of a file, so a test and each of its crawls read the same time."""

    def __init__(self, file):
        self.file = file

    @property
    def skipped(self):
        milliseconds = self.file.stat().st_size if self.file.exists() else 0
        return milliseconds / 1000

    def now(self):
        return time.time() + self.skipped

    def monotonic(self):
        return time.monotonic() + self.skipped

    async def sleep(self, seconds):
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self.file.open("ab") as file:
            file.write(bytes(int(seconds * 1000)))
        await asyncio.sleep(_TURN_SECONDS)
