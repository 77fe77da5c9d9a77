"""A crawl's shared objects with no engine, for trying one component at a time."""

import asyncio
import inspect
from types import SimpleNamespace

from scrapy.http import Response
from scrapy.settings import Settings
from scrapy.signalmanager import SignalManager

from bdlaw.crawling.fetching import FAULT, request_for
from bdlaw.crawling.run.clock import Clock
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.context import CrawlContext
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.run.stop import Stop
from bdlaw.demo.markup import SampleAct
from bdlaw.demo.site import sample_sources
from bdlaw.spiders.laws import LawsSpider

ORIGIN = "http://127.0.0.1:9"
PAGES = {
    path: html
    for act_id, source in sample_sources().items()
    for path, html in SampleAct(act_id, source).pages().items()
}


class Bench:
    def __init__(self, folder, **arguments):
        settings = Settings()
        settings.setmodule("bdlaw.settings")
        settings.setdict({"BDLAW_BASE_URL": ORIGIN, "BDLAW_DATA_DIR": str(folder)})
        self.crawler = SimpleNamespace(settings=settings, spidercls=LawsSpider)
        self.crawler.signals = SignalManager(self)
        self.job = CrawlJob(RunConfig.read(settings, {"acts": "9001-9002"} | arguments))
        self.context = CrawlContext.of(self.crawler, self.job.config, Stop(), Clock())
        self.crawler.spider = SimpleNamespace(context=self.context, job=self.job)

    def build(self, component):
        return component.from_crawler(self.crawler)

    def request(self, target, fault=None):
        meta = {FAULT: fault} if fault else {}
        return request_for(target, self.job.config.site, 30, meta=meta)

    def close(self):
        self.context.thread.shutdown()
        self.job.close("finished")


def response(request, body="", status=200, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(request.url, status, named, body.encode(), request=request)


def result(value):
    """What a component's method gives, whether or not it is a coroutine."""
    return asyncio.run(value) if inspect.iscoroutine(value) else value
