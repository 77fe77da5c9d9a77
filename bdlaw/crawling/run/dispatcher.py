"""Says what to ask for next. The store decides, so a run can stop anywhere and lose nothing."""

import contextlib
import logging
import time
from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from typing import Any

from scrapy.crawler import Crawler

from bdlaw import signals
from bdlaw.crawling.fetching import WithdrawnError, conditions_for
from bdlaw.crawling.politeness.pacing import Pacer
from bdlaw.crawling.retry.batches import RetryRounds
from bdlaw.crawling.run import feeds
from bdlaw.crawling.run.clock import TimeLeft
from bdlaw.crawling.run.context import CrawlContext
from bdlaw.crawling.run.intake import queue_intake, settled_acts
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.sync import steps
from bdlaw.crawling.sync.site_lists import (
    INDEX,
    IndexCheck,
    ListReader,
    NoSuchVolumeError,
    UnreadListError,
)
from bdlaw.crawling.targets import FetchTarget, StoredActs, Tries
from bdlaw.delivery.versions import edition_of
from bdlaw.ingest.attachments import missing_files
from bdlaw.model.batch_retry import StoppedError, error_response
from bdlaw.model.errors import BdlawError
from bdlaw.model.urls import PageKind
from bdlaw.store.records.batches import Activity, Intake
from bdlaw.store.records.queue import Entry
from bdlaw.text.display import counted

log = logging.getLogger("bdlaw")

Work = FetchTarget | StoredActs


class Dispatcher:
    def __init__(self, crawler: Crawler, context: CrawlContext, job: CrawlJob) -> None:
        self._crawler = crawler
        self._context = context
        self._job = job
        self.pacer = Pacer(crawler, context, job)
        self.lists = ListReader(job, self.pacer, context.clock)
        self.retry_response: dict[str, Any] | None = None
        self._retry_started_at: float | None = None
        self._in_rounds: set[int] = set()
        crawler.signals.connect(self._attempt_stored, signals.attempt_stored)

    def _attempt_stored(self, act_id: int) -> None:
        self.pacer.end(act_id, then_pause=True)

    async def work(self) -> AsyncIterator[Work]:
        """Ends when the queue is worked off, or the crawl is stopped and its last act has ended."""
        try:
            async for work in self._whole_job():
                yield work
        except WithdrawnError:
            pass
        except Exception as error:
            self._context.stop.request(error)
        await self.pacer.wait_for_all()
        # A batch retry holds a failed act's record back, since a later round may mend it.
        if self._in_rounds:
            failed = self._job.store.queue.ids("failed")
            yield StoredActs([act_id for act_id in failed if act_id in self._in_rounds])

    async def _whole_job(self) -> AsyncIterator[Work]:
        job, context = self._job, self._context
        async for target in self._take_in():
            yield target
        only = self._own_acts()
        pending = [i for i in job.store.queue.ids("pending") if only is None or i in only]
        to_fetch = job.retry.act_ids if job.retry else pending
        settled = await context.in_thread(settled_acts, job.store, job.batch_id, to_fetch)
        if context.config.worker and to_fetch:
            async for target in self._read_edition():
                yield target
        index = self.lists.acts.get(INDEX, {})
        has_news = steps.has_news(job.store, only)
        await self._crawler.signals.send_catch_log_async(
            signals.queue_ready,
            to_fetch=to_fetch,
            edition=edition_of((act_id, act.year) for act_id, act in index.items()),
            more_may_follow=has_news,
        )
        if feeds.only_append(self._crawler.settings):
            settled = sorted(set(settled).difference(context.config.state.exported))
        if settled:
            yield StoredActs(settled)
        main_work = self._retry(job.retry) if job.retry else self._work_off("Crawling", only)
        async for work in main_work:
            yield work

        if has_news or job.is_sync:
            async for work in self._follow_news():
                yield work

    def _own_acts(self) -> set[int] | None:
        """None if the run is for all that are pending."""
        job = self._job
        if not job.config.arguments.leaves_other_work:
            return None
        return set(job.retry.act_ids if job.retry else job.store.batches.acts(job.batch_id))

    async def _read_index(self, is_for_sync: bool) -> AsyncIterator[FetchTarget]:
        store = self._job.store
        check = IndexCheck(self._crawler, self._context.config, store, is_for_sync)
        async for target in self.lists.read(INDEX, check=check):
            yield target
        await self._context.in_thread(store.listing.record, self.lists.acts[INDEX])

    async def _plan_sync(self, intakes: dict[str, Intake]) -> None:
        store, context = self._job.store, self._context
        named = {act_id for intake in intakes.values() for act_id in intake.acts}
        index = self.lists.acts[INDEX]
        plan = await context.in_thread(steps.read_plan, store, context.config, index, named)
        for line in steps.describe(plan, with_acts=False):
            log.info("%s", line)
        await context.in_thread(steps.queue_plan, store, plan, intakes)
        self._job.is_sync = True

    async def _follow_news(self) -> AsyncIterator[Work]:
        changed, joined = await self._context.in_thread(
            steps.follow_news, self._job.store, self._context.config.arguments
        )
        if joined:
            yield StoredActs(joined)
        if changed:
            log.info("Fetch %s that the new laws amend or repeal.", counted(len(changed), "act"))
        only = changed if self._context.config.arguments.leaves_other_work else None
        async for work in self._work_off("Crawling", only):
            yield work

    async def _take_in(self) -> AsyncIterator[FetchTarget]:
        """Queue this run's acts, and then those of earlier runs whose lists never arrived."""
        job = self._job
        intakes = job.store.batches.open_intakes()
        queued: dict[str, Intake] = {}
        if own := intakes.pop(job.batch_id, None):
            async for target in self._queue(job.batch_id, own):
                yield target
            queued[job.batch_id] = own
        if self._context.config.arguments.leaves_other_work:
            intakes.clear()
        for batch_id, intake in intakes.items():
            try:
                async for target in self._queue(batch_id, intake):
                    yield target
                queued[batch_id] = intake
            except (UnreadListError, NoSuchVolumeError) as error:
                log.warning("%s It was asked for in batch %s.", error, batch_id)
        if syncs := {batch_id: intake for batch_id, intake in queued.items() if intake.sync}:
            await self._plan_sync(syncs)

    async def _queue(self, batch_id: str, intake: Intake) -> AsyncIterator[FetchTarget]:
        store, lists = self._job.store, self.lists.acts
        if intake.needs_index:
            async for target in self._read_index(intake.sync):
                yield target
        try:
            for number in intake.volumes:
                async for target in self.lists.read(number):
                    yield target
        except NoSuchVolumeError:
            await self._context.in_thread(store.batches.set_intake, batch_id, None)
            raise
        origin = self._context.config.site.origin
        volumes = [lists[number] for number in intake.volumes]
        await self._context.in_thread(
            queue_intake, store, batch_id, intake, origin, volumes, lists.get(INDEX)
        )

    async def _read_edition(self) -> AsyncIterator[FetchTarget]:
        """A delivery's version is named after the newest law in the site's index."""
        try:
            async for target in self.lists.read(INDEX, most_retries=1):
                yield target
        except UnreadListError as error:
            log.warning("%s The version is named after the stored acts instead.", error)

    async def _work_off(
        self, phase: str, only: Collection[int] | None = None
    ) -> AsyncIterator[Work]:
        """Begin each pending act when it is due and there is room, until none is left."""
        pacer, clock = self.pacer, self._context.clock
        time_left = TimeLeft(started_at=clock.monotonic())
        while True:
            entry = self._job.store.queue.next(pacer.under_way, only)
            if entry is None and not pacer.under_way:
                return
            alone = entry is not None and self._job.policy().goes_alone(Tries.of(entry))
            if entry is None or not pacer.has_room(alone):
                await pacer.wait()
                continue
            if self._context.health.needs_probe:
                with time_left.waiting(clock.monotonic):
                    await pacer.wait_until_site_is_up()
            wait = pacer.seconds_until(entry.due_at)
            self._show(entry, phase, wait, self._seconds_left(time_left, wait, only))
            if wait or self._context.stop.is_requested:
                with time_left.waiting(clock.monotonic):
                    await pacer.sleep(wait)
                continue
            time_left.attempts_begun += 1
            work = await self._attempt(entry)
            if isinstance(work, FetchTarget):
                pacer.begin(entry.act_id, alone)
            yield work

    async def _attempt(self, entry: Entry) -> Work:
        store, context = self._job.store, self._context
        tries = Tries.of(entry)
        if entry.wants_text:
            target = self._job.policy().first_rung(entry.act_id, tries)
            # A retry takes nothing on trust, and files are linked from the contents page.
            if entry.is_conditional and not (tries.is_retry or entry.wants_files):
                url = context.config.site.url(PageKind.FULL_TEXT, entry.act_id)
                conditions = await context.in_thread(conditions_for, store, entry.act_id, url)
                target = replace(target, conditions=conditions)
            return target
        origin = context.config.site.origin
        if files := await context.in_thread(missing_files, store, entry.act_id, origin):
            return FetchTarget(PageKind.ATTACHMENT, entry.act_id, tries=tries, files=tuple(files))
        await context.in_thread(store.queue.succeed, entry.act_id)
        return StoredActs([entry.act_id])

    def _seconds_left(
        self, time_left: TimeLeft, wait: float, only: Collection[int] | None
    ) -> float | None:
        queue = self._job.store.queue
        pause = self._job.settings().extraction_delay_ms / 1000
        return time_left.estimate(
            self._context.clock.monotonic(),
            pending=queue.count("pending", only),
            pause=0 if self._context.config.arguments.auto_pace else pause,
            next_in=wait,
            last_retry_in=queue.last_due_at(only) - self._context.clock.now(),
        )

    def _show(self, entry: Entry, phase: str, wait: float, seconds_left: float | None) -> None:
        self.pacer.show(
            Activity(
                phase="Retry phase" if entry.retries and phase == "Crawling" else phase,
                act_id=entry.act_id,
                retry=entry.retries,
                waiting_until=time.time() + wait,
                seconds_left=seconds_left,
            )
        )

    async def _retry(self, rounds: RetryRounds) -> AsyncIterator[Work]:
        self._retry_started_at = time.monotonic()
        self._publish("RetryStarted", rounds.request.model_dump(mode="json", by_alias=True))
        for step in rounds.steps():
            phase = f"Batch retry, round {step.round}"
            if step.delay:
                log.info("%s starts in %.0f s.", phase, step.delay)
                await self.pacer.pause(step.delay, phase)
            await self._context.in_thread(self._job.store.queue.begin_round, step.act_ids)
            self._in_rounds.update(step.act_ids)
            async for work in self._work_off(phase, step.act_ids):
                yield work
        self.retry_response = rounds.response(time.monotonic() - self._retry_started_at)
        self._publish("RetryCompleted", self.retry_response)

    def close(self) -> None:
        """A batch retry that has started and not completed has failed."""
        if self._job.retry and self._retry_started_at and not self.retry_response:
            cause = self._context.stop.error or StoppedError("Interrupted.")
            self.retry_response = error_response(cause, self._job.retry.request)
            with contextlib.suppress(BdlawError):  # the store itself may be the cause
                self._publish("RetryFailed", self.retry_response)

    def _publish(self, event: str, details: dict[str, Any]) -> None:
        self._crawler.signals.send_catch_log(getattr(signals, event), details=details)
        self._job.store.audit.event(event, self._job.batch_id, details)
