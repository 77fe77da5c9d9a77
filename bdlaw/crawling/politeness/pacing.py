"""When the next attempt may begin: how many are under way, the pause between acts, and outages."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Collection

from scrapy.crawler import Crawler

from bdlaw import signals
from bdlaw.crawling.fetching import WithdrawnError
from bdlaw.crawling.run.context import CrawlContext
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.model.batch_retry import StoppedError
from bdlaw.store.records.batches import Activity

log = logging.getLogger("bdlaw")

# At pace=auto. Enough to fill the gate while answers take a second and long acts are being parsed.
_ACTS_AT_ONCE = 32
_MOST_UNSENT = 3  # more would only wait, and stand in the way of a stop
_TICK_SECONDS = 0.2
_FIRST_CONTACT_SECONDS = 20
_FIRST_PROBE_PAUSE = 1.0
_LONGEST_PROBE_PAUSE = 15
_IDLE_TICKS_OF_A_LOSS = 10  # so long with nothing in Scrapy, and an attempt has been dropped


class Pacer:
    """An attempt is known by the number of its act or volume; 0 is the index."""

    def __init__(self, crawler: Crawler, context: CrawlContext, job: CrawlJob) -> None:
        self._crawler = crawler
        self._context = context
        self._job = job
        self._clock = context.clock
        self._under_way: set[int] = set()
        self._one_goes_alone = False
        self._pause_ends_at = 0.0
        self._idle_ticks = 0

    @property
    def under_way(self) -> Collection[int]:
        return self._under_way

    def begin(self, number: int, alone: bool = False) -> None:
        self._under_way.add(number)
        self._one_goes_alone = alone

    def end(self, number: int, then_pause: bool = False) -> None:
        self._under_way.discard(number)
        self._context.backlog.release(number)
        self._context.traffic.moved.set()
        if then_pause and not self._context.config.arguments.auto_pace:
            pause = self._job.settings().extraction_delay_ms / 1000
            self._pause_ends_at = self._clock.monotonic() + pause

    def has_room(self, alone: bool) -> bool:
        context = self._context
        if not self._under_way:
            return True
        if alone or self._one_goes_alone or not context.config.arguments.auto_pace:
            return False
        if context.health.needs_probe or context.health.is_being_probed:
            return False
        if context.backlog.is_full:
            return False
        return len(self._under_way) < _ACTS_AT_ONCE and context.traffic.unsent < _MOST_UNSENT

    def seconds_until(self, due_at: float) -> float:
        pause = self._pause_ends_at - self._clock.monotonic()
        return max(0, due_at - self._clock.now(), pause, self._context.gate.held_for)

    def show(self, activity: Activity) -> None:
        self._crawler.signals.send_catch_log(signals.activity_changed, activity=activity)

    async def wait(self) -> None:
        """Until a request has moved, and for a tick at most. Raises if the crawl is to stop."""
        await self._tick()
        self._raise_if_stopped()

    async def sleep(self, seconds: float) -> None:
        """For a tick at most, so that the caller looks again. Raises if the crawl is to stop."""
        await self._clock.sleep(min(seconds, _TICK_SECONDS))
        self._notice_lost_attempts()
        self._raise_if_stopped()

    def _raise_if_stopped(self) -> None:
        if self._context.stop.is_requested:
            raise WithdrawnError

    async def _tick(self) -> None:
        moved = self._context.traffic.moved
        moved.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_TICK_SECONDS):
                await moved.wait()
        self._notice_lost_attempts()

    def _notice_lost_attempts(self) -> None:
        """A user's spider middleware can drop a request or an item, and Scrapy tells nobody."""
        engine = self._crawler.engine
        is_busy = (
            engine.downloader.active
            or (engine.scheduler is not None and engine.scheduler.has_pending_requests())
            or (engine.scraper.slot and not engine.scraper.slot.is_idle())
        )
        if is_busy or not self._under_way:
            self._idle_ticks = 0
            return
        self._idle_ticks += 1
        if self._idle_ticks >= _IDLE_TICKS_OF_A_LOSS:
            self._under_way.clear()
            words = "A component has dropped a request or an item of bdlaw's."
            self._context.stop.request(StoppedError(f"{words} The acts are still queued."))

    async def pause(self, seconds: float, phase: str) -> None:
        self.show(Activity(phase=phase, waiting_until=time.time() + seconds))
        ends_at = self._clock.monotonic() + seconds
        while (left := ends_at - self._clock.monotonic()) > 0:
            await self.sleep(left)

    async def wait_for_all(self) -> None:
        """Until no attempt is under way. A stop ends each of them soon."""
        while self._under_way:
            await self._tick()

    async def wait_until_site_is_up(self) -> None:
        health = self._context.health
        started = self._clock.monotonic()
        pause = _FIRST_PROBE_PAUSE
        await health.probe()
        if health.trouble is None:
            return
        log.warning("The site is down (%s). Pausing, and probing it.", health.trouble)
        await self._note("SiteDown", str(health.trouble))
        while health.trouble:
            patience = self._context.config.outage_seconds
            if not health.has_answered:
                patience = min(patience, _FIRST_CONTACT_SECONDS)
            waited = self._clock.monotonic() - started
            if waited >= patience:
                raise StoppedError(self._giving_up(waited))
            await self.pause(min(pause, patience - waited), "The site is down; probing it")
            pause = min(2 * pause, _LONGEST_PROBE_PAUSE)
            await health.probe()
        log.info("The site is back.")
        await self._note("SiteUp", "")

    async def _note(self, event: str, detail: str) -> None:
        job = self._job
        await self._context.in_thread(
            job.store.audit.event, event, job.batch_id, {"detail": detail}
        )

    def _giving_up(self, waited: float) -> str:
        origin, health = self._context.config.site.origin, self._context.health
        if health.has_answered:
            what = f"{origin} has been down for {waited:.0f} s ({health.trouble})."
        else:
            what = (
                f"Cannot reach {origin} ({health.trouble}). Check the network and BDLAW_BASE_URL."
            )
        return f"{what} The acts are still queued: run the same command again later."
