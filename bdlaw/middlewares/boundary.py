"""Keeps every request, retry and redirect on the one page that it is for."""

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.asking import ask_of
from bdlaw.crawling.component import RunComponent
from bdlaw.model import urls
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 3


class BoundaryMiddleware(RunComponent):
    def process_request(self, request: Request) -> None:
        ask = ask_of(request)
        ask.fault = None
        if not self.run.site.allows(request.url, ask.kind, ask.number):
            raise Fault(Reason.NAVIGATION_ERROR, f"{request.url} is outside the crawl's bounds")
        settings, robots = self.crawler.settings, self.run.robots
        obeyed = robots and ask.kind is not PageKind.ROBOTS and settings.getbool("ROBOTSTXT_OBEY")
        if robots and obeyed and not robots.can_fetch(request.url, settings["USER_AGENT"]):
            raise Fault(Reason.ROBOTS_DISALLOWED, f"robots.txt forbids {request.url}")

    def process_response(self, request: Request, response: Response) -> Request | Response:
        if response.status not in _REDIRECTS:
            return response
        ask = ask_of(request)
        target = urls.join(request.url, (response.headers.get("Location") or b"").decode("latin-1"))
        ask.redirects += 1
        if ask.redirects > _MOST_REDIRECTS:
            ask.fault = Fault(Reason.NAVIGATION_ERROR, "redirected too often")
        elif self.run.site.allows(target, ask.kind, ask.number):
            return request.replace(url=target)
        else:
            ask.fault = Fault(
                Reason.NAVIGATION_ERROR, f"redirected to {target[:200]}, not followed"
            )
        return response
