"""Keeps every request, retry and redirect on the one page that it is for."""

import logging
from dataclasses import replace
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from bdlaw.crawling.fetching import FAULT, retargeted, target_of
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.targets import FetchTarget
from bdlaw.model import urls
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind

log = logging.getLogger("bdlaw")

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 5  # as many as RFC 9309 asks for robots.txt


class BoundaryMiddleware(CrawlComponent):
    async def process_request(self, request: Request) -> Request | None:
        if (target := target_of(request)) is None:
            return await self._for_inspection(request)
        if not self._allows(request.url, target):
            raise Fault(Reason.NAVIGATION_ERROR, f"{request.url} is outside the crawl's bounds")
        rules = self.context.health.rules
        if rules and target.kind is not PageKind.ROBOTS and not rules.allows(request.url):
            raise Fault(Reason.ROBOTS_DISALLOWED, f"robots.txt forbids {request.url}")
        return None

    def _allows(self, url: str, target: FetchTarget) -> bool:
        site = self.context.config.site
        if target.kind is PageKind.ROBOTS:  # which may have moved anywhere, as RFC 9309 says
            return urls.origin_of(url) is not None
        if target.kind is None:
            return urls.origin_of(url) == site.origin
        return site.allows(url, target.kind, target.number)

    async def _for_inspection(self, request: Request) -> Request:
        """`scrapy shell` and `scrapy parse` may look at any page of the site. A crawl may not."""
        if self.job:
            raise IgnoreRequest(f"{request.url} is not a page of a queued act")
        origin, health = self.context.config.site.origin, self.context.health
        if not urls.is_on_site(request.url, origin):
            raise _refusal(f"{request.url} is not on {origin}. BDLAW_BASE_URL names the site.")
        await health.probe()
        if health.trouble:
            raise _refusal(f"Cannot reach {origin} ({health.trouble}).")
        address = urlsplit(request.url)
        url = origin + address.path + (f"?{address.query}" if address.query else "")
        if health.rules and not health.rules.allows(url):
            raise _refusal(f"robots.txt forbids {url}")
        return retargeted(request, FetchTarget(None, is_judged=False), url)

    def process_response(self, request: Request, response: Response) -> Request | Response:
        if (target := target_of(request)) is None or response.status not in _REDIRECTS:
            return response
        url = urls.join(request.url, (response.headers.get("Location") or b"").decode("latin-1"))
        if target.redirects >= _MOST_REDIRECTS:
            detail = "redirected too often"
        elif not self._allows(url, target):
            detail = f"redirected to {url[:200]}, not followed"
        else:
            return retargeted(request, replace(target, redirects=target.redirects + 1), url)
        request.meta[FAULT] = Fault(Reason.NAVIGATION_ERROR, detail)
        return response


def _refusal(words: str) -> IgnoreRequest:
    log.error("%s", words)  # Scrapy drops an ignored request in silence
    return IgnoreRequest(words)
