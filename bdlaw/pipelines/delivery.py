"""Tells the courier of each act that is settled. The courier reads it from the store."""

import asyncio
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from bdlaw import signals
from bdlaw.crawling.component import RunComponent
from bdlaw.delivery.courier import Courier
from bdlaw.store.batches import Activity


class DeliveryPipeline(RunComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        if self.run.target is None:
            raise NotConfigured
        self._courier = Courier(self.run.store, self.run.target)
        crawler.signals.connect(self._begin, signals.queue_ready)

    def _begin(self) -> None:
        run = self.run
        run.courier = self._courier
        expected = run.retrying.act_ids if run.retrying else run.store.queue.ids("pending")
        seconds_each = (
            0.25 if run.arguments.auto_pace else run.settings().extraction_delay_ms / 1000
        )
        self._courier.warn_if_outlasted(len(expected) * seconds_each)
        self._courier.start(expected, run.edition, failures_are_final=not run.retrying)

    def process_item(self, item: Any) -> Any:
        self._courier.settled(ItemAdapter(item)["act_id"])
        return item

    async def close_spider(self) -> None:
        run = self.run
        run.activity = Activity(phase="Delivering")
        self._courier.crawl_ended()
        while self._courier.busy:
            if run.interrupted or not self.crawler.engine.running:
                run.interrupted = True
                await asyncio.to_thread(self._courier.stop)
                return
            await asyncio.sleep(0.05)
