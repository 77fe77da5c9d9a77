"""The spider. It starts a run, and hands on what the run's attempts bring."""

from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler

from bdlaw.crawling import wiring
from bdlaw.crawling.conductor import Conductor
from bdlaw.crawling.run import Run
from bdlaw.model.batch_retry import StoppedError


class LawsSpider(Spider):
    name = "bdlaw"
    run: Run

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        """The crawl command passes a run that it has checked; a script passes arguments."""
        run = kwargs.pop("_run", None) or Run(crawler.settings, kwargs)
        wiring.install(crawler.settings, run)
        spider = super().from_crawler(crawler, run=run)
        if ":" not in run.site.host:  # Scrapy reads an IPv6 address as a host with a port
            spider.allowed_domains = [run.site.host]  # type: ignore[attr-defined]
        return spider

    async def start(self) -> AsyncIterator[Any]:
        self._conductor = Conductor(self.crawler, self.run)
        async for item in self._conductor.items():
            yield item

    def closed(self, reason: str) -> None:
        self.run.interrupted |= reason == "shutdown"
        if reason not in ("finished", "shutdown"):
            self.run.fail(StoppedError(f"Scrapy closed the crawl early ({reason})."))
        self.run.close()
