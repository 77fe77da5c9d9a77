from bdlaw.crawling.fetching import request_for_stored
from bdlaw.crawling.targets import FetchTarget, StoredActs
from bdlaw.middlewares.stored import StoredActsMiddleware
from bdlaw.model.urls import PageKind


def test_only_the_request_for_stored_acts_is_answered_on_the_spot(bench):
    stored = bench.build(StoredActsMiddleware)
    assert stored.process_request(request_for_stored(StoredActs([1]), print)).status == 200
    assert stored.process_request(bench.request(FetchTarget(PageKind.FULL_TEXT, 1))) is None
