"""Tells the store that the crawl lives and what it is doing, and obeys the stop flag there."""

import asyncio

from scrapy import signals
from scrapy.crawler import Crawler

from bdlaw.crawling.component import RunComponent
from bdlaw.model.errors import BdlawError

_SECONDS = 0.5


class Heartbeat(RunComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._start, signals.spider_opened)

    def _start(self) -> None:
        self._task = asyncio.ensure_future(self._beat())

    async def _beat(self) -> None:
        run = self.run
        try:
            while not run.closed:
                if await asyncio.to_thread(run.store.batches.beat, run.batch_id, run.activity):
                    run.interrupted = run.ending = True
                await asyncio.sleep(_SECONDS)
        except BdlawError as error:
            run.fail(error)
