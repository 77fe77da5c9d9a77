"""Judges each response: a whole page with what was asked for in it, or one reason why not."""

from scrapy import Request
from scrapy.http import Response

from bdlaw.corpus.attachments import require_whole_file
from bdlaw.crawling.asking import Ask, ask_of, fault_of
from bdlaw.model.failures import Fault, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.parsing.page import Page, fault_of_status


class ReadinessMiddleware:
    def process_response(self, request: Request, response: Response) -> Response:
        ask = ask_of(request)
        try:
            if ask.fault is None:
                _judge(ask, response)
        except Fault as fault:
            ask.fault = fault
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        ask_of(request).fault = fault_of(exception)


def _judge(ask: Ask, response: Response) -> None:
    if response.status != 200:
        raise fault_of_status(response.status, f"HTTP {response.status}")
    if ask.kind is PageKind.ATTACHMENT:
        require_whole_file(response.url, response.body)
        return
    page = Page.read(response.body)
    page.require_no_error()
    if ask.kind is not PageKind.ROBOTS and ask.judged:
        page.require_whole()
    if ask.kind in (PageKind.FULL_TEXT, PageKind.PRINT) and ask.judged:
        page.require_act(ask.threshold, broad=ask.strategy is not Strategy.STANDARD)
