"""The base of the middlewares, pipelines and extensions."""

from typing import Self

from scrapy.crawler import Crawler

from bdlaw.crawling.run import run_of


class RunComponent:
    """A Scrapy component that works for the crawler's run."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.run = run_of(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
