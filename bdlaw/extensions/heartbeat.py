"""Tells the store that the crawl lives and what it is doing, and obeys the stop flag there."""

import asyncio

from scrapy.crawler import Crawler

from bdlaw import signals
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.model.errors import BdlawError
from bdlaw.store.records.batches import Activity

_SECONDS = 0.5


class Heartbeat(CrawlComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._activity = Activity()
        crawler.signals.connect(self._start, signals.job_opened)
        crawler.signals.connect(self._note, signals.activity_changed)

    def _start(self, job: CrawlJob) -> None:
        self._task = asyncio.ensure_future(self._beat(job))

    def _note(self, activity: Activity) -> None:
        self._activity = activity

    async def _beat(self, job: CrawlJob) -> None:
        stop = self.context.stop
        try:
            while job.is_open:
                # A script's own Ctrl-C, or its `crawler.stop()`, reaches the engine and not us.
                if not self.crawler.engine.running:
                    stop.request()
                if await asyncio.to_thread(job.store.batches.beat, job.batch_id, self._activity):
                    stop.request()
                await asyncio.sleep(_SECONDS)
        except BdlawError as error:
            stop.request(error)
