"""The download handler: the gate, and behind it Scrapy's own handler or the browser."""

import asyncio
import contextlib
from contextvars import ContextVar
from typing import Any

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.utils.misc import build_from_crawler, load_object
from twisted.internet.defer import Deferred

from bdlaw.crawling.gate import Ticket
from bdlaw.crawling.run import run_of

INNER_HANDLER = "BDLAW_INNER_HANDLER"
_ticket: ContextVar[Ticket] = ContextVar("ticket")


class GatedHandler(BaseDownloadHandler):
    """Comes after the slot's delay, so nothing can bunch requests up again behind the gate."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._run = run_of(crawler)
        inner = load_object(crawler.settings[INNER_HANDLER] or HTTP11DownloadHandler)
        self._inner: BaseDownloadHandler = build_from_crawler(inner, crawler)
        self._downloads: set[asyncio.Task[Response]] = set()
        if isinstance(self._inner, HTTP11DownloadHandler):
            _watch_connections(self._inner)
        self._browser: BaseDownloadHandler | None = None
        if self._run.arguments.render:
            from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

            self._browser = build_from_crawler(ScrapyPlaywrightDownloadHandler, crawler)

    async def download_request(self, request: Request) -> Response:
        download = asyncio.ensure_future(self._download(request))
        self._downloads.add(download)
        try:
            return await download
        except asyncio.CancelledError:
            raise IgnoreRequest("the crawl is stopping") from None
        finally:
            self._downloads.discard(download)

    async def _download(self, request: Request) -> Response:
        if self._browser and request.meta.get("playwright"):
            # The browser has no network. What it is given has come through this handler.
            return await self._browser.download_request(request)
        ticket = await self._run.gate.enter()
        if self._run.ending:
            raise asyncio.CancelledError
        _ticket.set(ticket)
        try:
            return await self._inner.download_request(request)
        finally:
            ticket.sent()

    async def close(self) -> None:
        for download in self._downloads:
            download.cancel()
        await asyncio.gather(*self._downloads, return_exceptions=True)
        await self._inner.close()
        if self._browser:
            with contextlib.suppress(Exception):  # Ctrl-C reaches the browser too
                await asyncio.wait_for(self._browser.close(), 3)


def _watch_connections(handler: HTTP11DownloadHandler) -> None:
    """Date a request from when it is written, which a slow connect or a busy process delays."""
    pool: Any = handler._pool
    # Twisted would repeat a dropped request by itself, past the gate and the audit log.
    pool.retryAutomatically = False
    connect = pool.getConnection

    def get_connection(key: object, endpoint: object) -> Deferred[object]:
        ticket, loop = _ticket.get(), asyncio.get_running_loop()

        def connected(connection: object) -> object:
            loop.call_later(0.001, ticket.sent)  # the next turn of the loop writes it
            return connection

        deferred: Deferred[object] = connect(key, endpoint)
        return deferred.addCallback(connected)

    pool.getConnection = get_connection
