import pytest

from bdlaw.crawling.fetching import CONTENT, FAULT, WithdrawnError
from bdlaw.crawling.targets import FetchTarget
from bdlaw.demo.markup import whole_page
from bdlaw.middlewares.readiness import ReadinessMiddleware
from bdlaw.model.urls import PageKind
from tests.support.parts import PAGES, response, result

TEXT = PAGES["/act-details-9001.html"]


@pytest.mark.parametrize(
    ("kind", "status", "body", "reason"),
    [
        (PageKind.FULL_TEXT, 200, TEXT, None),
        (PageKind.FULL_TEXT, 503, TEXT, "site_unavailable"),
        (PageKind.FULL_TEXT, 200, TEXT[:-20], "content_truncated"),
        (PageKind.FULL_TEXT, 200, whole_page("404", ""), "act_not_found"),
        (PageKind.FULL_TEXT, 200, PAGES["/act-details-9002.html"], "wrong_act"),
        (PageKind.PRINT, 200, PAGES["/act-print-9002.html"], "wrong_act"),
        (PageKind.CONTENTS, 200, PAGES["/act-9001.html"], None),
        (PageKind.CONTENTS, 200, PAGES["/act-9002.html"], "wrong_act"),
        (PageKind.INDEX, 200, TEXT, "content_selector_mismatch"),
    ],
    ids=lambda value: str(value)[:25].strip(),
)
def test_a_response_has_its_content_or_one_fault(bench, kind, status, body, reason):
    request = bench.request(FetchTarget(kind, 9001))
    readiness = bench.build(ReadinessMiddleware)
    result(readiness.process_response(request, response(request, body, status)))
    assert (request.meta[FAULT].reason if FAULT in request.meta else None) == reason
    assert (CONTENT in request.meta) == (reason is None)


def test_an_error_is_a_fault_unless_the_request_was_withdrawn(bench):
    readiness = bench.build(ReadinessMiddleware)
    request = bench.request(FetchTarget(PageKind.FULL_TEXT, 9001))
    readiness.process_exception(request, WithdrawnError())
    assert FAULT not in request.meta
    readiness.process_exception(request, TimeoutError())
    assert request.meta[FAULT].reason == "dom_timeout"
