"""Renders each stored act as nodes, in batches for the Worker's `insertNodeBatch`.

The courier's thread sends the batches, so a slow Worker holds up no download.
"""

import asyncio
from typing import Any

from scrapy.crawler import Crawler

from bdlaw import signals
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.delivery.courier import Courier
from bdlaw.delivery.job import BatchedUnit
from bdlaw.delivery.versions import StoredAct, Unit
from bdlaw.items import ActRecord
from bdlaw.store.records.batches import Activity
from bdlaw.store.records.deliveries import SourceVersion

_SECONDS_AN_ACT_AT_AUTO_PACE = 0.25


class DeliveryPipeline(CrawlComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.courier: Courier | None = None  # once the run knows its acts, if it has a Worker
        crawler.signals.connect(self.begin, signals.queue_ready)

    def begin(
        self, to_fetch: list[int], edition: str | None, more_may_follow: bool = False
    ) -> None:
        config = self.context.config
        if self.job is None or config.worker is None:
            return
        self.courier = Courier(self.job.store, config.worker)
        seconds_each = self.job.settings().extraction_delay_ms / 1000
        if config.arguments.auto_pace:
            seconds_each = _SECONDS_AN_ACT_AT_AUTO_PACE
        self.courier.warn_if_outlasted(len(to_fetch) * seconds_each)
        self.courier.start(to_fetch, edition, more_may_follow)
        self.crawler.signals.send_catch_log(signals.delivery_started, courier=self.courier)

    async def process_item(self, item: Any) -> Any:
        if self.courier and isinstance(item, ActRecord):
            stored = item.stored
            item.stored = None
            # Without a version yet, or with a Worker that lags, the act waits in the store.
            version = self.courier.version_if_wanted_now(item["act_id"])
            unit = None
            if stored and version:
                unit = await self.context.in_thread(_batched, stored, version)
            self.courier.submit(item["act_id"], unit)
        return item

    async def close_spider(self) -> None:
        if self.courier is None:
            return
        activity = Activity(phase="Delivering")
        self.crawler.signals.send_catch_log(signals.activity_changed, activity=activity)
        self.courier.crawl_ended()
        while self.courier.busy:
            if self.context.stop.interrupted:
                await asyncio.to_thread(self.courier.stop)
                return
            await asyncio.sleep(0.05)


def _batched(stored: StoredAct, version: SourceVersion) -> BatchedUnit:
    return BatchedUnit.of(stored.act_id, Unit.rendered(stored, version))
