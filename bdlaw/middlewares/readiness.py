"""Judges each response: a whole page with what was asked for in it, or one reason why not."""

from scrapy import Request
from scrapy.http import Response

from bdlaw.crawling.arrivals import fault_of_bug
from bdlaw.crawling.fetching import (
    CONTENT,
    FAULT,
    NOT_MODIFIED,
    WithdrawnError,
    fault_of,
    target_of,
)
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.targets import FetchTarget
from bdlaw.ingest.attachments import require_whole_file
from bdlaw.model.failures import Fault, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.parsing.markup.contents import read_listing
from bdlaw.parsing.markup.page import Page, fault_of_status
from bdlaw.parsing.pages import contents_of


class ReadinessMiddleware(CrawlComponent):
    async def process_response(self, request: Request, response: Response) -> Response:
        target = target_of(request)
        if target is None or FAULT in request.meta:
            return response
        if target.conditions and response.status == NOT_MODIFIED:
            return response
        try:
            if response.status != 200:
                raise fault_of_status(response.status, f"HTTP {response.status}")
            if target.is_judged:
                self._add_to_backlog(target, response)
                request.meta[CONTENT] = await self.context.in_thread(_read, target, response)
        except Fault as fault:
            request.meta[FAULT] = fault
        except Exception as error:
            request.meta[FAULT] = fault_of_bug(request.url, error)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if target_of(request) and not isinstance(exception, WithdrawnError):
            request.meta[FAULT] = fault_of(exception)

    def _add_to_backlog(self, target: FetchTarget, response: Response) -> None:
        """A file is left out, since it is written to disk before the next one is asked for."""
        is_attempt = target.tries is not None  # nothing would take another page off again
        if is_attempt and target.kind in (PageKind.FULL_TEXT, PageKind.PRINT, PageKind.CONTENTS):
            self.context.backlog.add(target.act_id, len(response.body))


def _read(target: FetchTarget, response: Response) -> object:
    """What the callback needs of the response, so that it is read only once."""
    if target.kind is PageKind.ATTACHMENT:
        require_whole_file(response.url, response.body)
        return None
    page = Page.read(response.body)
    if target.kind is PageKind.CONTENTS:
        return contents_of(page, target.act_id)
    if target.kind in (PageKind.FULL_TEXT, PageKind.PRINT):
        is_broad = target.is_witness or target.strategy is not Strategy.STANDARD
        page.require_act(target.threshold, broad=is_broad)
        page.require_own(target.kind, target.act_id)
        return page
    page.require_no_error()
    page.require_whole()
    return read_listing(page.html)
