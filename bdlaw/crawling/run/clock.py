"""The clock by which a crawl waits: for a retry, between two acts, and through an outage."""

import asyncio
import time


class Clock:
    """Tests pass in one that does not make them wait. The gate keeps the machine's own time."""

    def now(self) -> float:
        """Seconds since the epoch, for a time that is stored."""
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
