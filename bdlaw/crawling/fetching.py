"""Targets as Scrapy requests, and the errors of requests as faults."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import (
    DownloadCancelledError,
    DownloadTimeoutError,
    IgnoreRequest,
    ResponseDataLossError,
)
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from bdlaw.crawling.retry.policy import Setback
from bdlaw.crawling.targets import FetchTarget, StoredActs
from bdlaw.model import clock, limits, urls
from bdlaw.model.capture import SavedPage
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind, Site
from bdlaw.store.folder import Store

NOT_MODIFIED = 304
_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}

# Keys of a request's meta.
TARGET = "bdlaw_target"
FAULT = "bdlaw_fault"  # why the response will not do
CONTENT = "bdlaw_content"  # what was read from the response, if it will do
FROM_STORE = "bdlaw_from_store"

_DECOMPRESSORS = ("zlib", "gzip", "brotli", "zstd", "backports.zstd")


def conditions_for(store: Store, act_id: int, url: str) -> dict[str, str]:
    """None unless the act's last capture is its current one, with a contents page."""
    history = store.captures.history(act_id)
    current = history.current
    if current is None or current is not history.in_order[-1] or not current.contents_digest:
        return {}
    with suppress(StoreError):  # a damaged page is fetched whole
        page = store.captures.pages(current)[0]
        if page.kind is PageKind.FULL_TEXT and page.url == url:
            headers = {name.lower(): value for name, value in page.headers.items()}
            return {ask: headers[name] for name, ask in _CONDITIONS.items() if headers.get(name)}
    return {}


class AttemptFailedError(IgnoreRequest):
    """The retry middleware's word to the errback: this attempt is over."""

    def __init__(self, setback: Setback) -> None:
        super().__init__(str(setback.fault))
        self.setback = setback


class WithdrawnError(IgnoreRequest):
    """The request was taken back, as the crawl is stopping or the site is down. It is no fault."""


def request_for(target: FetchTarget, site: Site, timeout: float, **options: Any) -> Request:
    assert target.kind is not None
    # Whatever is stored has come from the site at the time that it says, never from a cache.
    meta = {TARGET: target, "download_timeout": timeout, "dont_cache": True}
    if target.kind is PageKind.ATTACHMENT:
        url = site.origin + (urls.attachment_path(target.files[0]) or "")
        meta |= {"download_timeout": 4 * timeout, "download_maxsize": limits.ATTACHMENT_BYTES}
    else:
        url = site.url(target.kind, target.number)
    if target.conditions:
        meta["handle_httpstatus_list"] = [NOT_MODIFIED]
        options["headers"] = target.conditions
    # The store decides what is asked for again, and Scrapy's filter of duplicates must not.
    return Request(url, meta=meta | options.pop("meta", {}), dont_filter=True, **options)


def request_for_stored(stored: StoredActs, callback: Callable[..., Any]) -> Request:
    """It never leaves the process."""
    return Request(
        "data:,stored-acts",
        callback,
        meta={FROM_STORE: True, "dont_cache": True},
        cb_kwargs={"act_ids": stored.act_ids},
        dont_filter=True,
    )


def retargeted(request: Request, target: FetchTarget, url: str) -> Request:
    meta = {key: value for key, value in request.meta.items() if key not in (FAULT, CONTENT)}
    return request.replace(url=url, meta=meta | {TARGET: target}, dont_filter=True)


def target_of(request: Request) -> FetchTarget | None:
    target = request.meta.get(TARGET)
    return target if isinstance(target, FetchTarget) else None


def saved_page(response: Response, kind: PageKind) -> SavedPage:
    headers = {str(name): value for name, value in response.headers.to_unicode_dict().items()}
    return SavedPage(kind, response.url, clock.now(), headers, response.body)


async def download(
    crawler: Crawler, target: FetchTarget, site: Site, timeout: float, slot: str | None = None
) -> Response:
    """For what is no attempt at an act, such as robots.txt: a sound response, or a Fault."""
    request = request_for(target, site, timeout, callback=NO_CALLBACK, meta={"download_slot": slot})
    try:
        return await crawler.engine.download_async(request)
    except asyncio.CancelledError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise WithdrawnError from None
    except (Fault, WithdrawnError):
        raise
    except Exception as error:
        raise fault_of(error) from error


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, DownloadTimeoutError | TimeoutError):
        return Fault(Reason.DOM_TIMEOUT, str(error) or "no whole answer in time")
    if isinstance(error, ResponseDataLossError):
        return Fault(Reason.CONTENT_TRUNCATED, "the connection closed inside the body")
    if isinstance(error, DownloadCancelledError | IgnoreRequest) and "size" in str(error).lower():
        return Fault(Reason.CONTENT_OVER_LIMIT, str(error))
    if isinstance(error, IgnoreRequest):
        return Fault(Reason.NAVIGATION_ERROR, str(error) or "a middleware dropped the request")
    if type(error).__module__.lstrip("_") in _DECOMPRESSORS:
        return Fault(Reason.CONTENT_UNDECODABLE, f"cannot be decompressed: {error}")
    # Twisted's own words for a dropped connection are a list of failure objects.
    words = "the connection was closed" if "twisted.python" in str(error) else str(error)
    return Fault(Reason.NETWORK_ERROR, words[:300] or type(error).__name__)
