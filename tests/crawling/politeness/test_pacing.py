import pytest

from bdlaw.crawling.politeness.pacing import Pacer
from bdlaw.crawling.run import context
from bdlaw.crawling.targets import FetchTarget, Tries
from bdlaw.middlewares.readiness import ReadinessMiddleware
from bdlaw.model.urls import PageKind
from tests.support.parts import PAGES, Bench, response, result

TEXT = PAGES["/act-details-9001.html"]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr("bdlaw.crawling.politeness.health.SiteHealth.needs_probe", False)
    made = Bench(tmp_path / "data", pace="auto")
    yield made
    made.close()


def arrive(bench, act_id, body):
    request = bench.request(FetchTarget(PageKind.FULL_TEXT, act_id, Tries()))
    result(bench.build(ReadinessMiddleware).process_response(request, response(request, body)))


def test_no_act_begins_while_long_pages_wait_to_be_stored(bench):
    pacer = Pacer(bench.crawler, bench.context, bench.job)
    pacer.begin(9001)
    pacer.begin(9002)
    arrive(bench, 9001, TEXT)
    assert pacer.has_room(alone=False)
    arrive(bench, 9002, " " * context.MOST_BYTES)
    assert not pacer.has_room(alone=False)
    pacer.end(9002)
    assert pacer.has_room(alone=False)
