"""What the parts of one crawl share, and the base through which each of them reaches it."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar, cast

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from bdlaw.crawling.politeness.gate import Gate, Ledger, ledger_file
from bdlaw.crawling.politeness.health import SiteHealth
from bdlaw.crawling.run.clock import Clock
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.run.stop import Stop, Traffic

# A page and its parsed tree take several times the page's size. This much lets downloads go on
# while the longest act is being parsed (act 1429, whose text is 4 MB as the site sends it).
MOST_BYTES = 6_000_000

Result = TypeVar("Result")


class Backlog:
    """No act begins while it is full, so a busy machine slows the crawl and does not swell it."""

    def __init__(self) -> None:
        self._bytes_by_act: Counter[int] = Counter()

    def add(self, act_id: int, page_bytes: int) -> None:
        self._bytes_by_act[act_id] += page_bytes

    def release(self, act_id: int) -> None:
        self._bytes_by_act.pop(act_id, None)

    @property
    def is_full(self) -> bool:
        return self._bytes_by_act.total() >= MOST_BYTES


@dataclass(frozen=True)
class CrawlContext:
    config: RunConfig
    stop: Stop
    clock: Clock
    gate: Gate
    health: SiteHealth
    traffic: Traffic
    backlog: Backlog
    thread: ThreadPoolExecutor

    @classmethod
    def of(cls, crawler: Crawler, config: RunConfig, stop: Stop, clock: Clock) -> "CrawlContext":
        gate = Gate(config.site.origin, Ledger(ledger_file()))
        health = SiteHealth(crawler, config, gate)
        return cls(
            config=config,
            stop=stop,
            clock=clock,
            gate=gate,
            health=health,
            traffic=Traffic(stop, site_is_down=lambda: health.trouble is not None),
            backlog=Backlog(),
            thread=ThreadPoolExecutor(1, "bdlaw-store"),
        )

    async def in_thread(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Parsing and writing have a thread of their own, so as not to stall the downloads."""
        return await asyncio.get_running_loop().run_in_executor(self.thread, work, *arguments)


class CrawlSpider(Protocol):
    context: CrawlContext
    job: CrawlJob | None


class CrawlComponent:
    """It finds its crawl through the spider, which `scrapy shell` makes after the components."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not is_ours(crawler):
            raise NotConfigured
        return cls(crawler)

    @property
    def context(self) -> CrawlContext:
        return spider_of(self.crawler).context

    @property
    def job(self) -> CrawlJob | None:
        """None under `scrapy shell` and `scrapy parse`, which only look at pages."""
        return spider_of(self.crawler).job


def is_ours(crawler: Crawler) -> bool:
    """False for the spider that `scrapy shell` and `scrapy fetch` use unless one is named."""
    return hasattr(crawler.spidercls, "job")


def spider_of(crawler: Crawler) -> CrawlSpider:
    return cast(CrawlSpider, crawler.spider)
