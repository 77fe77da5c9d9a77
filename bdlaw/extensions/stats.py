"""Stats of the whole job: the acts' outcomes from the store, and Scrapy's counters from JOBDIR."""

import asyncio
import contextlib
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler

from bdlaw import signals
from bdlaw.crawling.run import feeds
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.run.jobdir import DELIVERED
from bdlaw.delivery.courier import Courier
from bdlaw.items import ActRecord
from bdlaw.model.errors import BdlawError
from bdlaw.store.records.batches import Tally

_SAVE_SECONDS = 1
_TALLY_SECONDS = 10  # a tally reads a row for each act of the job
_FAILURE = "bdlaw/failure/"
_SUMMED = (
    "downloader/",
    "scheduler/",
    "httpcompression/",
    "response_received_count",
    "item_dropped",
    DELIVERED,
)


class JobStats(CrawlComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._courier: Courier | None = None
        self._exported: set[int] = set()
        crawler.signals.connect(self.start, signals.job_opened)
        crawler.signals.connect(self._note_courier, signals.delivery_started)
        crawler.signals.connect(self._note_item, scrapy_signals.item_scraped)
        crawler.signals.connect(self.finish, signals.job_closing)

    def start(self, job: CrawlJob) -> None:
        state, stats = job.config.state, self.crawler.stats
        for name, count in state.counters.items():
            stats.inc_value(name, count)
        if state.exported and feeds.only_append(self.crawler.settings):
            # Any other resumed job yields these acts again, and counts them then.
            self._exported = set(state.exported)
            stats.inc_value("item_scraped_count", len(state.exported))
        self._task = asyncio.ensure_future(self._keep_up(job))

    def _note_courier(self, courier: Courier) -> None:
        self._courier = courier

    def _note_item(self, item: Any) -> None:
        if isinstance(item, ActRecord) and feeds.only_append(self.crawler.settings):
            self._exported.add(ItemAdapter(item)["act_id"])

    async def _keep_up(self, job: CrawlJob) -> None:
        with contextlib.suppress(BdlawError):  # the heartbeat reports a failing store
            while job.is_open:
                tally = await asyncio.to_thread(job.store.batches.tally, job.batch_id)
                for _ in range(_TALLY_SECONDS // _SAVE_SECONDS):
                    if not job.is_open:
                        return
                    self._update(tally)
                    job.save_state(counters=self._counters())
                    await asyncio.sleep(_SAVE_SECONDS)

    def finish(self, job: CrawlJob) -> None:
        """Only now are the acts noted as exported: a hard stop loses what a feed has buffered."""
        with contextlib.suppress(BdlawError):
            self._update(job.store.batches.tally(job.batch_id))
            job.save_state(counters=self._counters(), exported=sorted(self._exported))

    def _update(self, tally: Tally) -> None:
        stats = self.crawler.stats
        # A reason goes from the stats once its last act has succeeded.
        others = {
            name: value
            for name, value in stats.get_stats().items()
            if not name.startswith(_FAILURE)
        }
        failures = {_FAILURE + reason: count for reason, count in tally.failed.items()}
        stats.set_stats(others | failures)
        stats.set_value("bdlaw/acts_succeeded", tally.succeeded)
        stats.set_value("bdlaw/acts_failed", sum(tally.failed.values()))
        stats.set_value("retry/count", tally.retries)
        if self._courier:
            before = self.context.config.state.counters.get(DELIVERED, 0)
            stats.set_value(DELIVERED, before + self._courier.delivered)

    def _counters(self) -> dict[str, int]:
        return {
            name: value
            for name, value in self.crawler.stats.get_stats().items()
            if name.startswith(_SUMMED) and isinstance(value, int)
        }
