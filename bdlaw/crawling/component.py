"""The base of the middlewares, pipelines and extensions."""

from typing import Protocol, Self, cast

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from bdlaw.crawling.context import CrawlContext
from bdlaw.crawling.job import CrawlJob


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
