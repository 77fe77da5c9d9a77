import pytest
from scrapy import Request
from scrapy.exceptions import IgnoreRequest

from bdlaw.crawling.fetching import FAULT, TARGET
from bdlaw.crawling.politeness.health import RobotsRules
from bdlaw.crawling.targets import FetchTarget
from bdlaw.middlewares.boundary import BoundaryMiddleware
from bdlaw.model.failures import Fault
from bdlaw.model.urls import PageKind
from tests.support.parts import ORIGIN, response, result

TEXT = FetchTarget(PageKind.FULL_TEXT, 9001)


def test_a_request_may_ask_only_for_the_page_that_it_is_for(bench):
    boundary, request = bench.build(BoundaryMiddleware), bench.request(TEXT)
    assert result(boundary.process_request(request)) is None
    for url in (f"{ORIGIN}/act-details-9002.html", "http://127.0.0.1:8/act-details-9001.html"):
        with pytest.raises(Fault, match="navigation_error"):
            result(boundary.process_request(request.replace(url=url)))
    with pytest.raises(IgnoreRequest, match="not a page of a queued act"):
        result(boundary.process_request(Request(request.url)))


def test_what_robots_txt_forbids_is_a_fault(bench):
    bench.context.health.rules = RobotsRules.read(b"User-agent: *\nDisallow: /", "bdlaw")
    with pytest.raises(Fault, match="robots_disallowed"):
        result(bench.build(BoundaryMiddleware).process_request(bench.request(TEXT)))


@pytest.mark.parametrize(
    ("target", "location", "followed"),
    [
        (TEXT, "?lang=en", True),
        (TEXT, "/search.html", False),
        (FetchTarget(PageKind.ROBOTS), "/static/robots.txt", True),
        (FetchTarget(PageKind.ROBOTS), "http://127.0.0.1:8/robots.txt", True),
        (FetchTarget(PageKind.ROBOTS), "ftp://127.0.0.1:8/robots.txt", False),
        (FetchTarget(PageKind.ROBOTS, redirects=5), "/robots.txt", False),
    ],
)
def test_a_redirect_is_followed_within_the_bounds(bench, target, location, followed):
    request = bench.request(target)
    answer = response(request, status=302, Location=location)
    following = bench.build(BoundaryMiddleware).process_response(request, answer)
    if followed:
        assert following.url.endswith(location) and following.meta[TARGET].redirects == 1
    else:
        assert following is answer and request.meta[FAULT].reason == "navigation_error"
