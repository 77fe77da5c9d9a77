"""What the parts of one crawl share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from scrapy.crawler import Crawler

from bdlaw.crawling.backlog import Backlog
from bdlaw.crawling.clock import Clock
from bdlaw.crawling.config import RunConfig
from bdlaw.crawling.gate import Gate
from bdlaw.crawling.health import SiteHealth
from bdlaw.crawling.ledger import Ledger, ledger_file
from bdlaw.crawling.stop import Stop
from bdlaw.crawling.traffic import Traffic

Result = TypeVar("Result")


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
