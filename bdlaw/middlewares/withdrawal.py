"""Lets a stop, or an outage, take a request back from wherever it waits in the downloader."""

import asyncio

from scrapy import Request

from bdlaw.crawling.run.context import CrawlComponent


class WithdrawalMiddleware(CrawlComponent):
    def process_request(self, request: Request) -> None:
        task = asyncio.current_task()
        assert task is not None
        self.context.traffic.add(request, task)
