"""The ladder that a retry climbs: broader selectors, the print page, then a browser.

It never waits. A retry's due time is in the store, and the run asks again when that has come.
"""

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.asking import Ask, ask_of
from bdlaw.crawling.browser import rendering
from bdlaw.crawling.component import RunComponent
from bdlaw.model.failures import Reason, Strategy
from bdlaw.model.urls import PageKind

# A browser would close the tags of a cut page, and so pass it off as whole.
_SCRIPT_MAY_HELP = (
    Reason.CONTENT_SELECTOR_MISMATCH,
    Reason.CONTENT_EMPTY,
    Reason.CONTENT_BELOW_THRESHOLD,
)


class RetryMiddleware(RunComponent):
    def process_response(self, request: Request, response: Response) -> Request | Response:
        ask = ask_of(request)
        if ask.fault is None:
            ask.first_fault = None
            return response
        if ask.strategy is Strategy.BROADER and ask.fault.reason in _SCRIPT_MAY_HELP:
            ask.unrendered = response.body
        if following := self._next_rung(request, ask):
            return following
        raise ask.fault

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        return self._next_rung(request, ask_of(request))

    def _next_rung(self, request: Request, ask: Ask) -> Request | None:
        ask.first_fault = ask.first_fault or ask.fault
        if self.run.ending or (ask.first_fault and ask.first_fault.reason.permanent):
            return None
        ask.redirects = 0
        if ask.strategy is Strategy.BROADER:
            ask.kind, ask.strategy = PageKind.PRINT, Strategy.PRINT_PAGE
            return request.replace(url=self.run.site.url(ask.kind, ask.number))
        if ask.strategy is Strategy.PRINT_PAGE and self.run.arguments.render and ask.unrendered:
            ask.kind, ask.strategy = PageKind.FULL_TEXT, Strategy.BROWSER
            return rendering(self.crawler, self.run.site, request, ask)
        return None
