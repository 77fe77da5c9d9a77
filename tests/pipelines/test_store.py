import pytest
from scrapy.exceptions import DropItem

from bdlaw.crawling.retry.policy import Setback
from bdlaw.crawling.targets import Tries
from bdlaw.items import AttemptItem, StoredActItem
from bdlaw.model.failures import Fault, Reason
from bdlaw.pipelines.store import StorePipeline
from tests.support.acts import captured
from tests.support.parts import PAGES, result
from tests.support.servers import without_later_rows

DOWN = Fault(Reason.SITE_UNAVAILABLE, "HTTP 503")


def test_a_capture_is_stored_and_its_record_is_passed_on_once(bench):
    pipeline = bench.build(StorePipeline)
    record = result(pipeline.process_item(AttemptItem(9001, Tries(), capture=captured(9001))))
    assert (record["extraction_status"], len(record["sections"])) == ("success", 9)
    assert bench.job.store.queue.ids("success") == [9001]
    with pytest.raises(DropItem):
        result(pipeline.process_item(StoredActItem(9001)))


@pytest.mark.parametrize(
    ("setback", "retries", "outages"),
    [(Setback(DOWN, retry_at=5), 1, 0), (Setback(DOWN, retry_at=5, is_free=True), 0, 1)],
)
def test_an_attempt_that_will_be_repeated_is_logged_and_is_no_item(
    bench, setback, retries, outages
):
    with pytest.raises(DropItem):
        result(bench.build(StorePipeline).process_item(AttemptItem(9001, Tries(), failure=setback)))
    entry = bench.job.store.queue.entry(9001)
    assert (entry.state, entry.due_at) == ("pending", 5)
    assert (entry.retries, entry.outages) == (retries, outages)
    assert len(bench.job.store.audit.attempts(9001)) == 1


def test_a_suspect_capture_is_retried_and_then_fails_without_text(bench):
    pipeline = bench.build(StorePipeline)
    half = captured(9001, without_later_rows(PAGES["/act-details-9001.html"]))
    with pytest.raises(DropItem):
        result(pipeline.process_item(AttemptItem(9001, Tries(), capture=half)))
    record = result(pipeline.process_item(AttemptItem(9001, Tries(retries=3), capture=half)))
    assert (record["failure_reason"], record["content_raw"]) == ("rows_mismatch", None)
    assert len(bench.job.store.captures.history(9001).set_aside) == 1


def test_an_act_that_was_removed_meanwhile_is_not_stored(bench):
    bench.job.store.queue.remove([9001])
    item = AttemptItem(9001, Tries(), capture=captured(9001))
    with pytest.raises(DropItem):
        result(bench.build(StorePipeline).process_item(item))
    assert bench.job.store.captures.act_ids() == []
