"""The spider. It asks for the pages that the store says are due, and hands on what they bring."""

import logging
import os
from collections.abc import AsyncIterator, Iterator
from typing import Any, Self

from scrapy import Request, Spider
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.http import Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from bdlaw import signals
from bdlaw.crawling import fetching
from bdlaw.crawling.arrivals import ArrivedPage, capture_of
from bdlaw.crawling.fetching import (
    CONTENT,
    NOT_MODIFIED,
    TARGET,
    AttemptFailedError,
    WithdrawnError,
)
from bdlaw.crawling.retry.policy import Setback
from bdlaw.crawling.run import required
from bdlaw.crawling.run.clock import Clock
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.context import CrawlContext
from bdlaw.crawling.run.dispatcher import Dispatcher
from bdlaw.crawling.run.inspection import inspect_act, preview_sync
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.run.stop import Stop
from bdlaw.crawling.targets import FetchTarget, StoredActs
from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.capture import is_current_text
from bdlaw.items import AttemptItem, StoredActItem
from bdlaw.model import urls
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.errors import BdlawError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.pages import rows_differ
from bdlaw.text.display import printable

log = logging.getLogger("bdlaw")


class LawsSpider(Spider):
    name = "bdlaw"
    clock = Clock()
    context: CrawlContext
    job: CrawlJob | None = None  # stays None under `scrapy shell` and `scrapy parse`
    dispatcher: Dispatcher

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        required.require_components(settings)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        """A script passes arguments. The crawl command passes the job that it has made of them."""
        job: CrawlJob | None = kwargs.pop("_opened_job", None)
        config = job.config if job else RunConfig.read(crawler.settings, kwargs)
        if not crawler.settings.frozen:  # `scrapy shell` makes its spider last
            required.apply_config(crawler.settings, config)
        context = CrawlContext.of(crawler, config, kwargs.get("_stop") or Stop(), cls.clock)
        spider = super().from_crawler(crawler, context=context, job=job)
        if ":" not in config.site.host:  # Scrapy reads an IPv6 address as a host with a port
            # An official URL names an act, and the boundary sends its request to the chosen site.
            spider.allowed_domains = [config.site.host, urls.OFFICIAL_HOST]  # type: ignore[attr-defined]
        crawler.signals.connect(spider._close_if_stopped, scrapy_signals.spider_idle)
        return spider

    @classmethod
    def handles_request(cls, request: Request) -> bool:
        """Lets `scrapy parse` and `scrapy shell` find this spider from an act's URL."""
        origin = urls.origin_of(os.environ.get("BDLAW_BASE_URL", "")) or urls.OFFICIAL_ORIGIN
        return urls.act_named_by(request.url, origin) is not None

    async def start(self) -> AsyncIterator[Request]:
        try:
            if self.context.config.arguments.dry_run:
                print(printable("\n".join(await preview_sync(self.crawler, self.context))))
                return
            self.job = self.job or CrawlJob(self.context.config)
        except WithdrawnError:
            return
        except BdlawError as error:
            log.error("%s", error)
            self.context.stop.request(error)
            return
        self.dispatcher = Dispatcher(self.crawler, self.context, self.job)
        self.crawler.signals.send_catch_log(signals.job_opened, job=self.job)
        async for work in self.dispatcher.work():
            if isinstance(work, StoredActs):
                yield fetching.request_for_stored(work, self.parse_stored)
            else:
                yield self._request(work)

    def _request(self, target: FetchTarget, **arguments: object) -> Request:
        callbacks = {
            PageKind.FULL_TEXT: self.parse,
            PageKind.CONTENTS: self.parse_contents,
            PageKind.PRINT: self.parse_witness,
            PageKind.ATTACHMENT: self.parse_file,
        }
        return fetching.request_for(
            target,
            self.context.config.site,
            self.context.config.timeout,
            callback=callbacks.get(target.kind, self.parse_list),  # type: ignore[arg-type]
            errback=self.handle_failure,
            cb_kwargs=arguments,
        )

    async def parse(self, response: Response, **kwargs: Any) -> AsyncIterator[Any]:
        """An act's text has arrived. Its contents page is next, as the witness that it is whole."""
        if response.status == NOT_MODIFIED:  # no page has come, so nothing is captured
            item = AttemptItem.of(response.meta[TARGET])
            item.remark = "the site says that the page is not modified"
            yield item
            return
        if self.job:
            text = ArrivedPage.of(response)
            yield self._request(text.target.for_contents_page(), text=text)
            return
        try:
            yield await inspect_act(self.crawler, self.context, response)
        except Fault as fault:
            log.error("%s", fault)

    async def parse_contents(self, response: Response, text: ArrivedPage) -> AsyncIterator[Any]:
        yield await self._captured(text, ArrivedPage.of(response))

    async def _without_contents(self, text: ArrivedPage, setback: Setback) -> Request | AttemptItem:
        """Something else must then say that the text is whole: the store, or the print page."""
        assert self.job is not None
        item = await self._captured(text, None, setback)
        if not setback.fault.permanent:
            log.warning("Act %s has to do without its %s.", item.act_id, setback.fault.detail)
        if item.capture is None or item.capture.doubt:
            return item
        if await self.context.in_thread(is_current_text, self.job.store, item.capture):
            return item
        detail = f"no other page says that the text is whole ({setback.fault.detail})"
        item.capture.doubt = Fault(Reason.CONTENT_UNCONFIRMED, detail)
        if text.target.kind is PageKind.PRINT:
            return item
        return self._request(text.target.for_witness(), text=text, unconfirmed=item)

    async def parse_witness(
        self, response: Response, text: ArrivedPage, unconfirmed: AttemptItem
    ) -> AsyncIterator[Any]:
        assert unconfirmed.capture is not None
        pages = text.content, ArrivedPage.of(response).content
        unconfirmed.capture.doubt = await self.context.in_thread(rows_differ, *pages)
        unconfirmed.remark = "held against the print page, for want of the contents page"
        yield unconfirmed

    async def _captured(
        self, text: ArrivedPage, contents: ArrivedPage | None, setback: Setback | None = None
    ) -> AttemptItem:
        item = AttemptItem.of(text.target, setback)
        try:
            item.capture = await self.context.in_thread(capture_of, text, contents)
            item.strategy = item.capture.strategy
        except Fault as fault:
            item.failure = fault
        return item

    async def parse_file(
        self, response: Response, worst: Setback | None = None
    ) -> AsyncIterator[Any]:
        assert self.job is not None
        target: FetchTarget = response.meta[TARGET]
        store = self.job.store
        url = target.files[0]
        try:
            await self.context.in_thread(keep_file, store, target.act_id, url, response.body)
        except BdlawError as error:
            self._give_up(target, error)
        else:
            yield self._after_file(target, worst)

    def _after_file(self, target: FetchTarget, worst: Setback | None) -> Request | AttemptItem:
        """One file that fails keeps none of the others from being fetched."""
        if following := target.for_next_file():
            return self._request(following, worst=worst)
        return AttemptItem.of(target, worst)

    def parse_list(self, response: Response) -> None:
        self.dispatcher.lists.arrived(response.meta[TARGET], response.meta[CONTENT])

    def parse_stored(self, response: Response, act_ids: list[int]) -> Iterator[StoredActItem]:
        """A stop ends a long run of these, but not the few that follow the stop."""
        is_the_last = self.context.stop.is_requested
        for act_id in act_ids:
            if is_the_last or not self.context.stop.is_requested:
                yield StoredActItem(act_id)

    async def handle_failure(self, failure: Failure) -> AsyncIterator[Any]:
        request: Request = failure.request  # type: ignore[attr-defined]
        target = request.meta[TARGET]
        error = failure.value
        if not isinstance(error, Exception) or isinstance(error, WithdrawnError | BdlawError):
            self._give_up(target, error)
            return
        if isinstance(error, AttemptFailedError):
            setback = error.setback
        else:  # raised by a middleware on the way back, and so past the retry middleware
            assert self.job is not None
            fault = fetching.fault_of(error)
            setback = self.job.policy().after_download(target, fault, self.context.clock.now())

        text: ArrivedPage | None = request.cb_kwargs.get("text")
        if target.kind in (PageKind.INDEX, PageKind.VOLUME):
            self.dispatcher.lists.failed(target, setback)
        elif target.kind is PageKind.ATTACHMENT and not self.context.health.trouble:
            yield self._after_file(target, setback.or_worse(request.cb_kwargs.get("worst")))
        elif text and setback.lacks_only_contents:
            yield await self._without_contents(text, setback)
        elif target.is_witness and not setback.is_free:
            yield request.cb_kwargs["unconfirmed"]
        else:
            yield AttemptItem.of(text.target if text else target, setback)

    def _give_up(self, target: FetchTarget, error: BaseException | None) -> None:
        """The attempt leaves no trace, and its act stays queued."""
        if isinstance(error, BdlawError):
            self.context.stop.request(error)
        self.dispatcher.pacer.end(target.number or 0)

    def _close_if_stopped(self) -> None:
        if self.context.stop.is_requested:
            raise CloseSpider("shutdown" if self.context.stop.interrupted else "stopped")

    def closed(self, reason: str) -> None:
        stop = self.context.stop
        if reason == "shutdown":
            stop.request()
        elif reason not in ("finished", "stopped"):
            stop.request(StoppedError(f"Scrapy closed the crawl early ({reason})."))
        self.context.thread.shutdown(cancel_futures=True)
        if self.job and hasattr(self, "dispatcher"):  # not if the crawl has ended before its start
            self.dispatcher.close()
            self.crawler.signals.send_catch_log(signals.job_closing, job=self.job)
            try:
                self.job.close(stop.outcome)
            except BdlawError as error:
                stop.request(error)
