"""Works off the queue. The store says what is next, so a run can stop anywhere and lose nothing."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Collection
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from bdlaw import signals
from bdlaw.corpus.batch_retry import BatchRetrying
from bdlaw.corpus.library import Library
from bdlaw.crawling.attempt import Attempt
from bdlaw.crawling.health import SiteHealth
from bdlaw.crawling.intake import Intake
from bdlaw.crawling.run import Run, log
from bdlaw.model.batch_retry import StoppedError, error_response
from bdlaw.model.errors import BdlawError
from bdlaw.store.batches import Activity
from bdlaw.store.queue import Entry

_ACTS_AT_ONCE = 12  # at pace=auto; enough to fill the gate when an answer takes a second
_TICK_SECONDS = 0.2


class Conductor:
    def __init__(self, crawler: Crawler, run: Run) -> None:
        self._crawler, self._run = crawler, run
        self._health = SiteHealth(crawler, run)
        self._items: asyncio.Queue[Any] = asyncio.Queue()
        self._in_pipelines: dict[int, asyncio.Event] = {}
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._resume_at = 0.0  # the pause between acts
        for signal in (scrapy_signals.item_scraped, scrapy_signals.item_dropped):
            crawler.signals.connect(self._left_pipelines, signal)
        crawler.signals.connect(self._broke_in_pipelines, scrapy_signals.item_error)

    async def items(self) -> AsyncIterator[Any]:
        work = asyncio.ensure_future(self._conduct())
        work.add_done_callback(lambda _: self._items.put_nowait(None))
        # The engine may drop this generator without closing it, so stopping is watched for apart.
        self._watching = asyncio.ensure_future(self._watch(work))
        while (item := await self._items.get()) is not None and not self._run.ending:
            yield item

    async def _watch(self, work: asyncio.Future[None]) -> None:
        run, engine = self._run, self._crawler.engine
        while not run.closed and (pipelines := engine.scraper.slot):
            run.interrupted |= not engine.running
            run.ending |= run.interrupted or pipelines.closing is not None
            if run.ending:
                work.cancel()
            # Scrapy waits for the pipelines to empty before it closes, but does not notice when
            # the last item to leave came from `start`. It would wait for ever.
            if pipelines.closing and not pipelines.closing.called and pipelines.is_idle():
                pipelines.closing.callback(engine.spider)  # type: ignore[arg-type]
            await asyncio.sleep(_TICK_SECONDS / 4)
        work.cancel()

    async def _conduct(self) -> None:
        run = self._run
        try:
            intake = Intake(self._crawler, run, self._health)
            stored = await intake.queue_acts()
            has_work = run.retrying.act_ids if run.retrying else run.store.queue.next(())
            if run.target and has_work and not run.edition:
                await intake.name_edition()
            await self._crawler.signals.send_catch_log_async(signals.queue_ready)
            await self._yield_stored(stored)
            await (self._retry(run.retrying) if run.retrying else self._work_off(None, "Crawling"))
        except Exception as error:
            run.fail(error)
        finally:
            for task in self._busy.values():
                task.cancel()

    async def _yield_stored(self, act_ids: list[int]) -> None:
        library = Library(self._run.store)
        for act_id in act_ids:
            if entry := self._run.store.queue.entry(act_id):
                await self._hand_on(act_id, await self._run.in_store(library.record, entry))

    async def _hand_on(self, act_id: int, item: object) -> None:
        """Give an item to the pipelines, and wait until they are done with it."""
        done = self._in_pipelines[act_id] = asyncio.Event()
        self._items.put_nowait(item)
        await done.wait()

    def _left_pipelines(self, item: object) -> None:
        if done := self._in_pipelines.pop(ItemAdapter(item)["act_id"], None):
            done.set()

    def _broke_in_pipelines(self, item: object, failure: Failure) -> None:
        self._run.fail(failure.value if isinstance(failure.value, Exception) else RuntimeError())
        self._left_pipelines(item)

    async def _work_off(self, only: Collection[int] | None, phase: str) -> None:
        run = self._run
        started, done = time.monotonic(), 0
        while (entry := run.store.queue.next(self._busy, only)) or self._busy:
            at_once = _ACTS_AT_ONCE if run.arguments.auto_pace else 1
            if entry and not self._health.known_up and not self._busy:
                await self._health.wait_until_up()
            elif entry and self._health.known_up and len(self._busy) < at_once:
                wait = (
                    max(entry.due_at, self._resume_at, time.time() + run.gate.held_for)
                    - time.time()
                )
                self._show(entry, phase, wait, (time.monotonic() - started) / done if done else 0)
                # The engine backs out while it closes, as CLOSESPIDER_* settings make it do.
                if wait <= 0 and not self._crawler.engine.needs_backout():
                    self._busy[entry.act_id] = asyncio.ensure_future(self._attempt(entry))
                    done += 1
                else:
                    await asyncio.sleep(min(max(wait, 0.01), _TICK_SECONDS))
            else:
                tasks = self._busy.values()
                await asyncio.wait(
                    tasks, timeout=_TICK_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )

    def _show(self, entry: Entry, phase: str, wait: float, seconds_each: float) -> None:
        self._run.activity = Activity(
            phase="Retry phase" if entry.retries and phase == "Crawling" else phase,
            act_id=entry.act_id,
            retry=entry.retries,
            waiting_until=time.time() + wait,
            seconds_left=(seconds_each * self._run.store.queue.count("pending")) or None,
        )

    async def _attempt(self, entry: Entry) -> None:
        run = self._run
        try:
            item = await Attempt(self._crawler, run, self._health, entry).make()
            await self._hand_on(entry.act_id, item)
            if not run.arguments.auto_pace:
                self._resume_at = time.time() + run.settings().extraction_delay_ms / 1000
        except Exception as error:
            run.fail(error)
        finally:
            del self._busy[entry.act_id]

    async def _retry(self, retrying: BatchRetrying) -> None:
        run, request, started = self._run, retrying.request, time.monotonic()
        self._publish("RetryStarted", request.model_dump(mode="json", by_alias=True))
        try:
            for step in retrying.steps():
                phase = f"Batch retry, round {step.round}"
                if step.delay:
                    log.info("%s starts in %.0f s.", phase, step.delay)
                    await run.pause(step.delay, phase)
                await run.in_store(run.store.queue.begin_round, step.act_ids)
                await self._work_off(step.act_ids, phase)
        except (Exception, asyncio.CancelledError) as error:
            cause = (
                error if isinstance(error, Exception) else run.error or StoppedError("Interrupted.")
            )
            run.retry_response = error_response(cause, request)
            with contextlib.suppress(BdlawError):  # the store itself may be the cause
                self._publish("RetryFailed", run.retry_response)
            raise
        run.retry_response = retrying.response(time.monotonic() - started)
        self._publish("RetryCompleted", run.retry_response)

    def _publish(self, event: str, details: dict[str, Any]) -> None:
        self._crawler.signals.send_catch_log(getattr(signals, event), details=details)
        self._run.store.audit.event(event, self._run.batch_id, details)
