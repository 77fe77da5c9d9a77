"""A crawl's own parts, run in this process against a site's `answer`, with no engine or socket.

A run takes a tenth of a second, so thousands can be tried. Requests go one at a time.
"""

import asyncio
import inspect
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.exceptions import DropItem
from scrapy.http import Response
from scrapy.settings import Settings
from scrapy.signalmanager import SignalManager
from twisted.python.failure import Failure

from bdlaw.crawling.run.clock import Clock
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.context import CrawlContext
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.demo.loopback import Call
from bdlaw.middlewares.boundary import BoundaryMiddleware
from bdlaw.middlewares.readiness import ReadinessMiddleware
from bdlaw.middlewares.retry import RetryMiddleware
from bdlaw.middlewares.stored import StoredActsMiddleware
from bdlaw.pipelines.store import StorePipeline
from bdlaw.spiders.laws import LawsSpider
from tests.support.parts import ORIGIN


class Killed(BaseException):
    """Stands for SIGKILL. Whoever raises it lets no later write through."""


class TravellingClock(Clock):
    def __init__(self, traveller):
        self._traveller = traveller

    def monotonic(self):
        return time.time()

    async def sleep(self, seconds):
        self._traveller.shift(seconds + 0.001)


async def _result(value):
    return await value if inspect.isawaitable(value) else value


class InProcessCrawl:
    def __init__(self, folder, site, clock, stop, **arguments):
        settings = Settings()
        settings.setmodule("bdlaw.settings")
        settings.setdict({"BDLAW_BASE_URL": ORIGIN, "BDLAW_DATA_DIR": str(folder)})
        self._site = site
        self._config = RunConfig.read(settings, {"pace": "auto"} | arguments)
        engine = SimpleNamespace(
            download_async=self._download, downloader=SimpleNamespace(active=True)
        )
        self._crawler = SimpleNamespace(settings=settings, spidercls=LawsSpider, engine=engine)
        self._crawler.signals = SignalManager(self)
        self._context = CrawlContext.of(self._crawler, self._config, stop, clock)

    def run(self):
        """Returns the outcome of its batch."""
        job = CrawlJob(self._config)
        spider = LawsSpider(context=self._context, job=job)
        spider.crawler, self._crawler.spider = self._crawler, spider
        try:
            asyncio.run(self._crawl(spider))
            job.close(outcome := self._context.stop.outcome)
            return outcome
        finally:
            self._context.thread.submit(job.store.db.close)
            self._context.thread.shutdown()
            job._held.close()  # as the system frees the lock of a process that has died
            job.store.db.close()

    async def _crawl(self, spider):
        self._pipeline = StorePipeline(self._crawler)
        async for request in spider.start():
            await self._follow(request)

    async def _follow(self, request):
        try:
            output = request.callback(await self._download(request), **request.cb_kwargs)
        except Exception as error:
            failure = Failure(error)
            failure.request = request
            output = request.errback(failure)
        for each in [x async for x in output] if inspect.isasyncgen(output) else output or ():
            if isinstance(each, Request):
                await self._follow(each)
            else:
                try:
                    await self._pipeline.process_item(each)
                except DropItem:
                    continue

    async def _download(self, request):
        if stored := StoredActsMiddleware(self._crawler).process_request(request):
            return stored
        await BoundaryMiddleware(self._crawler).process_request(request)
        headers = {name.lower(): value for name, value in request.headers.to_unicode_dict().items()}
        reply = self._site.answer(Call("GET", urlsplit(request.url).path, headers, b""))
        answer = Response(request.url, reply.status, reply.headers, reply.body, request=request)
        for part in (BoundaryMiddleware, ReadinessMiddleware, RetryMiddleware):
            answer = await _result(part(self._crawler).process_response(request, answer))
            if isinstance(answer, Request):
                return await self._download(answer)
        return answer
