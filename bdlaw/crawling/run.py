"""One run of the crawler: what it was asked to do, its lock, and how it ended."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from protego import Protego
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from bdlaw.corpus.batch_retry import BatchRetrying
from bdlaw.corpus.status import HOW_TO_QUEUE
from bdlaw.crawling import jobdir
from bdlaw.crawling.arguments import read_arguments, setting, whole_number
from bdlaw.crawling.browser import launch_options
from bdlaw.crawling.gate import Gate
from bdlaw.delivery.courier import Courier
from bdlaw.delivery.target import Target
from bdlaw.model.batch_retry import BatchRetry, error_response
from bdlaw.model.errors import BdlawError, InputError
from bdlaw.model.settings import RANGES, CrawlSettings
from bdlaw.model.urls import OFFICIAL_ORIGIN, Site
from bdlaw.store.batches import Activity
from bdlaw.store.folder import Store, data_folder

log = logging.getLogger("bdlaw")
Result = TypeVar("Result")

_OUTAGE_SECONDS = 120
_TUNING = {"pace", "render", *RANGES}
_DONE_ONCE = ("refresh", "retry_failed", "strategy", "force", "queue")


def run_of(crawler: Crawler) -> "Run":
    run: Run = crawler.spider.run  # type: ignore[union-attr]
    return run


class Run:
    def __init__(
        self, settings: BaseSettings, typed: Mapping[str, object], retry: BatchRetry | None = None
    ) -> None:
        """Checks all that can be checked without the site, then takes the data folder's lock."""
        self.site = Site.at(setting(settings, "BDLAW_BASE_URL") or OFFICIAL_ORIGIN)
        self.outage_seconds = whole_number(settings, "BDLAW_OUTAGE_SECONDS", _OUTAGE_SECONDS)
        self.target = Target.configured(partial(setting, settings))
        folder = data_folder(setting(settings, "BDLAW_DATA_DIR"))
        # Scrapyd adds arguments of its own, such as `_job`.
        given = {name: str(value) for name, value in typed.items() if not name.startswith("_")}
        job = Path(settings["JOBDIR"]) if settings["JOBDIR"] else None
        given, resumed = _with_recalled(Store(folder, create=False), given, job)
        self.arguments = read_arguments(given, self.site.origin)
        self.arguments.retry = retry or self.arguments.retry
        self.browser_options = launch_options(settings) if self.arguments.render else None
        if not self.arguments.names_acts and Store(folder, create=False).queue.is_empty():
            raise InputError(HOW_TO_QUEUE)

        self.store = Store(folder)
        self.gate = Gate()
        self.robots: Protego | None = None
        self.activity = Activity()
        self.timeout = settings.getfloat("DOWNLOAD_TIMEOUT")
        self.edition: str | None = None  # as the site's index gives it
        self.courier: Courier | None = None
        self.changed: list[int] = []
        self.ending = False
        self.closed = False
        self.interrupted = False
        self.error: Exception | None = None
        self.retrying: BatchRetrying | None = None
        self.retry_response: dict[str, Any] | None = None
        self._thread = ThreadPoolExecutor(1, "bdlaw-store")
        with ExitStack() as held:
            held.enter_context(self.store.locked())
            self._plan_retry()
            self.batch_id = resumed or self.store.batches.open(given)
            self.store.batches.resume(self.batch_id)
            if job:
                jobdir.remember(job, self.batch_id, given)
            self._held = held.pop_all()

    def _plan_retry(self) -> None:
        if (request := self.arguments.retry) is None:
            return
        self.store.queue.add(dict.fromkeys(self.arguments.acts))
        request.failed_items = request.failed_items or self.arguments.acts
        try:
            self.retrying = BatchRetrying(self.store, request)
        except BdlawError as error:
            self.store.audit.event("RetryFailed", request.batch_id, error_response(error, request))
            raise
        self.timeout *= request.retry_configuration.retry_timeout_multiplier

    def settings(self) -> CrawlSettings:
        """Read anew each time, so that `bdlaw settings` reaches a running crawl."""
        return self.store.settings.read().model_copy(update=self.arguments.overrides)

    async def in_store(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Parsing and writing have a thread of their own, so as not to stall the downloads."""
        if self.closed:
            raise asyncio.CancelledError
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def pause(self, seconds: float, phase: str) -> None:
        self.activity = Activity(phase=phase, waiting_until=time.time() + seconds)
        await asyncio.sleep(seconds)

    def fail(self, error: Exception) -> None:
        """End the run for this reason, unless it has one already."""
        if not isinstance(error, BdlawError):
            log.error("This is a bug in bdlaw.", exc_info=error)
        self.error, self.ending = self.error or error, True

    def on_close(self, tidy: Callable[[], object]) -> None:
        self._held.callback(tidy)

    def close(self) -> None:
        if self.closed:
            return
        self.ending = self.closed = True
        self._thread.shutdown(cancel_futures=True)
        outcome = "interrupted" if self.interrupted else "stopped" if self.error else "finished"
        with self._held:
            try:
                self.store.batches.close(self.batch_id, outcome)
            except BdlawError as error:
                self.error = self.error or error


def _with_recalled(
    store: Store, given: dict[str, str], job: Path | None
) -> tuple[dict[str, str], str | None]:
    """The arguments of this run, and the id of the unfinished batch that it goes on with."""
    recalled = jobdir.recall(job) if job else None
    batch = store.batches.get(recalled[0] if recalled else None)
    if recalled and set(given) <= _TUNING:
        given = recalled[1] | given
        if batch and (batch.finished or store.batches.acts(batch.batch_id)):
            # The queue file has been read, and a finished refresh or retry is not begun again.
            done = _DONE_ONCE if batch.finished else ("queue", "refresh")
            kept = {name: value for name, value in given.items() if name not in done}
            return kept, None if batch.finished else batch.batch_id
    resumes = batch and not batch.finished and (not given or given == batch.arguments)
    return given, batch.batch_id if batch and resumes else None
