"""The download handler: the gate, and behind it Scrapy's own handler or the browser."""

import asyncio
import contextlib
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.misc import build_from_crawler, load_object
from twisted.internet.defer import Deferred
from twisted.web.client import HTTPConnectionPool

from bdlaw.crawling.fetching import WithdrawnError, target_of
from bdlaw.crawling.politeness.gate import RENEWAL_SECONDS, Gate, Ledger, ledger_file
from bdlaw.crawling.run.context import CrawlContext, is_ours, spider_of
from bdlaw.model.urls import PageKind

# The setting for a user's own DOWNLOAD_HANDLERS, which go behind the gate.
INNER_HANDLERS = "BDLAW_INNER_HANDLERS"
_on_written: ContextVar[Callable[[], None]] = ContextVar("on_written")


class GatedHandler(BaseDownloadHandler):
    """Comes after the slot's delay, so nothing can bunch requests up again behind the gate."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        config = self._context.config if self._context else None
        scheme = config.site.origin.partition(":")[0] if config else None
        inner = crawler.settings.getdict(INNER_HANDLERS).get(scheme) or HTTP11DownloadHandler
        self._inner: BaseDownloadHandler = build_from_crawler(load_object(inner), crawler)
        self._may_resend = False
        if isinstance(self._inner, HTTP11DownloadHandler):
            self._may_resend = not watch_connections(self._inner)
        self._downloads: set[asyncio.Task[Response]] = set()
        self._browser: BaseDownloadHandler | None = None
        if config and config.arguments.render:
            from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

            self._browser = build_from_crawler(ScrapyPlaywrightDownloadHandler, crawler)

    @property
    def _context(self) -> CrawlContext | None:
        """None for another spider, and until `scrapy shell` has made ours."""
        has_our_spider = self.crawler.spider and is_ours(self.crawler)
        return spider_of(self.crawler).context if has_our_spider else None

    async def download_request(self, request: Request) -> Response:
        download = asyncio.ensure_future(self._download(request))
        self._downloads.add(download)
        try:
            return await download
        except asyncio.CancelledError:
            raise WithdrawnError from None
        finally:
            self._downloads.discard(download)

    async def _download(self, request: Request) -> Response:
        context = self._context
        if context is None:  # another spider, such as that of `scrapy fetch`
            gate = Gate(request.url, Ledger(ledger_file()))
            return await self._send(request, gate, await gate.enter())
        if not context.traffic.may_send(request):
            raise WithdrawnError
        if self._browser and request.meta.get("playwright"):
            # The browser has no network. What it is given has come through this handler.
            context.traffic.mark_sent(request)
            return await self._browser.download_request(request)
        target = target_of(request)
        is_probe = target is not None and target.kind is PageKind.ROBOTS
        permit = await context.gate.enter(is_urgent=is_probe)
        if not context.traffic.may_send(request):
            context.gate.mark_sent(permit)
            raise WithdrawnError
        context.traffic.mark_sent(request)
        return await self._send(request, context.gate, permit)

    async def _send(self, request: Request, gate: Gate, permit: str) -> Response:
        def keep_permit() -> None:
            if gate.renew(permit):
                loop.call_later(RENEWAL_SECONDS, keep_permit)

        loop = asyncio.get_running_loop()
        loop.call_later(RENEWAL_SECONDS, keep_permit)
        if self._may_resend:  # Twisted resends only on a connection that it has used before
            request.headers["Connection"] = "close"
        _on_written.set(partial(gate.mark_sent, permit))
        try:
            return await self._inner.download_request(request)
        finally:
            gate.mark_sent(permit)  # by now at the latest, whatever the inner handler is

    async def close(self) -> None:
        for download in self._downloads:
            download.cancel()
        await asyncio.gather(*self._downloads, return_exceptions=True)
        await self._inner.close()
        if self._browser:
            with contextlib.suppress(Exception):  # Ctrl-C reaches the browser too
                await asyncio.wait_for(self._browser.close(), 3)


def watch_connections(handler: HTTP11DownloadHandler) -> bool:
    """Date a request from when it is written, which a slow connect or a busy process delays.

    Returns whether that was possible. If not, it is dated from its end, which is safe and slower.
    """
    # The one private name of Scrapy's that bdlaw uses. The pool's own names are Twisted's API.
    pool: Any = getattr(handler, "_pool", None)
    if not isinstance(pool, HTTPConnectionPool):
        return False
    # Twisted would repeat a dropped request by itself, past the gate and the audit log.
    pool.retryAutomatically = False
    connect = pool.getConnection

    def get_connection(key: Any, endpoint: Any) -> Deferred[Any]:
        on_written = _on_written.get()
        loop = asyncio.get_running_loop()

        def connected(connection: object) -> object:
            loop.call_later(0.001, on_written)  # the next turn of the loop writes it
            return connection

        deferred: Deferred[Any] = connect(key, endpoint)
        return deferred.addCallback(connected)

    pool.getConnection = get_connection  # type: ignore[method-assign]
    return True
