import pytest

from bdlaw.crawling.targets import FetchTarget
from bdlaw.middlewares.throttle import ThrottleMiddleware
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from tests.support.parts import response

BUSY = Fault(Reason.SITE_UNAVAILABLE, "HTTP 503")


@pytest.mark.parametrize(
    ("fault", "header", "held", "stops"),
    [(BUSY, "900", True, False), (BUSY, "9000", True, True), (None, "900", False, False)],
)
def test_retry_after_holds_the_gate_or_ends_the_run(bench, fault, header, held, stops):
    request = bench.request(FetchTarget(PageKind.FULL_TEXT, 9001), fault)
    bench.build(ThrottleMiddleware).process_response(request, response(request, Retry_After=header))
    assert (bench.context.gate.held_for > 0, bench.context.stop.is_requested) == (held, stops)
