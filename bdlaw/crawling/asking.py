"""What a request is for. It travels in the request's meta, and each middleware reads it."""

from dataclasses import dataclass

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

from bdlaw.model import limits
from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.model.urls import PageKind

ASK = "bdlaw_ask"


@dataclass
class Ask:
    kind: PageKind
    number: int | None = None  # of the act, or of the volume
    strategy: Strategy = Strategy.STANDARD
    threshold: int = 0
    judged: bool = True  # False for what the browser is given as it comes
    redirects: int = 0
    fault: Fault | None = None  # of the latest response
    first_fault: Fault | None = None  # of the full-text page, which alone names a failure
    unrendered: bytes | None = None  # a whole page that a browser might fill in


def ask_of(request: Request) -> Ask:
    ask = request.meta.get(ASK)
    if not isinstance(ask, Ask):
        raise IgnoreRequest(f"{request.url} is not a page of a queued act")
    return ask


async def fetch(crawler: Crawler, url: str, ask: Ask, timeout: float) -> Response:
    """A response that has passed every middleware, or a Fault."""
    is_file = ask.kind is PageKind.ATTACHMENT
    meta = {ASK: ask, "download_timeout": timeout * (4 if is_file else 1)}
    if is_file:
        meta["download_maxsize"] = limits.ATTACHMENT_BYTES
    try:
        return await crawler.engine.download_async(Request(url, NO_CALLBACK, meta=meta))
    except Exception as error:
        raise ask.first_fault or fault_of(error) from error


def fault_of(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, DownloadTimeoutError | TimeoutError):
        return Fault(Reason.DOM_TIMEOUT, str(error) or "no whole answer in time")
    if isinstance(error, ResponseDataLossError):
        return Fault(Reason.CONTENT_TRUNCATED, "the connection closed inside the body")
    if isinstance(error, DownloadCancelledError | IgnoreRequest) and "size" in str(error).lower():
        return Fault(Reason.CONTENT_OVER_LIMIT, str(error))
    if isinstance(error, IgnoreRequest):
        return Fault(Reason.NAVIGATION_ERROR, str(error))
    if type(error).__module__.lstrip("_") in ("zlib", "gzip", "brotli", "zstd", "backports.zstd"):
        return Fault(Reason.CONTENT_UNDECODABLE, f"cannot be decompressed: {error}")
    # Twisted's own words for a dropped connection are a list of failure objects.
    words = "the connection was closed" if "twisted.python" in str(error) else str(error)
    return Fault(Reason.NETWORK_ERROR, words[:300] or type(error).__name__)
