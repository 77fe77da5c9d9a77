import json
from pathlib import Path

import pytest
from scrapy import signals as scrapy_signals

from bdlaw import signals
from bdlaw.crawling.retry.batches import RetryRounds
from bdlaw.inputs.batch_retry import read_batch_retry
from bdlaw.model.batch_retry import BatchRetry, IneligibleError, StrategyError
from bdlaw.model.failures import Fault, Reason, Strategy

FAULT = Fault(Reason.SITE_UNAVAILABLE, "HTTP 500")
ENTITY = {
    "batchId": "B",
    "retryAttempt": 1,
    "failedItems": [9001],
    "retryStrategy": "FAILED_ITEMS_ONLY",
    "retryReason": "manual",
}


def crawled(store, failed, succeeded=()):
    batch_id = store.batches.open({})
    for act_id in (*failed, *succeeded):
        store.queue.add({act_id: None})
        store.batches.add_acts(batch_id, [act_id])
        store.audit.attempt(
            act_id, FAULT if act_id in failed else None, Strategy.STANDARD, batch_id
        )
        store.queue.fail(act_id, FAULT, None) if act_id in failed else store.queue.succeed(act_id)
    return batch_id


def play(store, broken=(), **request):
    """Take the steps as a crawl would, without one."""
    retrying, steps = RetryRounds(store, BatchRetry(**request)), []
    for step in retrying.steps():
        steps.append((step.delay, step.act_ids))
        store.queue.begin_round(step.act_ids)
        for act_id in step.act_ids:
            store.queue.fail(act_id, FAULT, None) if act_id in broken else store.queue.succeed(
                act_id
            )
    return steps, retrying.response(0)["result"]


def test_full_batch_takes_the_whole_batch_and_then_only_what_failed(store):
    crawled(store, [9], [8])
    batch_id = crawled(store, [1], [2, 3])
    steps, result = play(
        store, broken=[1], batch_id=batch_id, retry_strategy="FULL_BATCH", retry_delay=5
    )
    assert steps == [(5, [1, 2, 3]), (60, [1])]
    assert [r["strategy"] for r in result["metrics"]["rounds"]] == [
        "FULL_BATCH",
        "FAILED_ITEMS_ONLY",
    ]
    assert (result["retryResults"]["retrySuccessRate"], result["batchStatus"]) == (
        0.667,
        "COMPLETED_WITH_EXCEPTIONS",
    )


def test_incremental_takes_growing_slices_and_stops_under_the_threshold(store):
    crawled(store, range(1, 21))
    steps, result = play(store, broken=range(8, 21), retry_strategy="INCREMENTAL")
    assert [len(acts) for _, acts in steps] == [2, 4, 8]
    assert result["retryResults"]["retryStatus"] == "STOPPED_BELOW_THRESHOLD"
    assert result["metrics"]["itemsNotRetried"] == 6


def test_rounds_back_off_until_the_limit_and_then_wait_for_review(store):
    crawled(store, [1])
    steps, result = play(store, broken=[1], retry_configuration={"retrySuccessThreshold": 0})
    assert [delay for delay, _ in steps] == [0, 60, 120]
    assert (
        "MANUAL_REVIEW" in result["nextActions"]
        and store.audit.failures()[0].status == "manual_review"
    )
    with pytest.raises(IneligibleError, match="--force"):
        play(store)
    assert play(store, force=True)[1]["batchStatus"] == "COMPLETED"


def test_an_act_that_is_not_on_the_site_is_retried_only_by_force(store):
    crawled(store, [1, 2])
    store.queue.fail(2, Fault(Reason.ACT_NOT_FOUND, "404"), None)
    assert play(store)[0] == [(0, [1])]
    assert play(store, force=True)[0] == [(0, [2])]


def test_full_batch_falls_back_where_there_is_no_batch(store):
    store.queue.add({1: None})
    store.queue.fail(1, FAULT, None)
    with pytest.raises(StrategyError):
        play(
            store,
            retry_strategy="FULL_BATCH",
            retry_configuration={"strategyFallbackEnabled": False},
        )
    assert (
        play(store, retry_strategy="FULL_BATCH")[1]["metrics"]["rounds"][0]["strategy"]
        == "FAILED_ITEMS_ONLY"
    )


class SignalSpy:
    """An extension, as a user would write one."""

    @classmethod
    def from_crawler(cls, crawler):
        spy = cls()
        spy.heard = []
        for name in ("RetryStarted", "RetryCompleted", "RetryFailed"):
            crawler.signals.connect(
                lambda details, name=name: spy.heard.append(name),
                getattr(signals, name),
                weak=False,
            )
        crawler.signals.connect(
            lambda: Path(crawler.settings["HEARD"]).write_text(" ".join(spy.heard)),
            scrapy_signals.engine_stopped,
            weak=False,
        )
        return spy


def test_a_batch_retry_file_gives_the_success_response_signals_and_audit_entries(
    cli, site, store, tmp_path
):
    entity = ENTITY | {
        "batchId": crawled(store, [9001, 9002]),
        "retryDelay": 1,
        "priorityOverride": "HIGH",
    }
    (tmp_path / "retry.json").write_text(json.dumps(entity), "utf-16")
    spy = ("-s", f'EXTENSIONS={{"{__name__}.SignalSpy": 0}}', "-s", "HEARD=heard")
    response = cli.json("retry", "retry.json", *spy, status=3)
    assert response["status"] == "SUCCESS" and response["result"]["batchStatus"] == "COMPLETED"
    assert response["result"]["retryResults"]["successfulItems"] == 1 and site.paths("9002") == []
    assert (tmp_path / "heard").read_text() == "RetryStarted RetryCompleted"
    assert [e["event"] for e in cli.lines("audit")][-3:] == [
        "RetryStarted",
        "attempt",
        "RetryCompleted",
    ]


def test_an_outage_is_a_processing_error(cli, site, store):
    crawled(store, [9001])
    site.fail("", "503")
    details = cli.json("retry", "-s", "BDLAW_OUTAGE_SECONDS=1", status=3)["details"]
    assert (details["errorCategory"], details["retryable"]) == ("PROCESSING_ERROR", True)
    assert [entry["event"] for entry in cli.lines("audit")][-2:] == ["RetryFailed", "CrawlError"]


def test_a_held_lock_is_a_resource_error(cli, store):
    crawled(store, [9001])
    with store.locked():
        assert cli.json("retry", status=2)["details"]["errorCategory"] == "RESOURCE_ERROR"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"batchId": "other"}, "There is no batch other"),
        ({"retryAttempt": 4}, "over the limit of 3"),
        ({"failedItems": [5]}, "Act 5 is not in batch"),
        ({"retryStrategy": "SOME"}, "retryStrategy"),
        ({"retryReason": None}, "lacks retryReason"),
        ({"retryDelai": 1}, "retryDelai"),
    ],
)
def test_a_bad_request_is_a_validation_error(cli, site, store, tmp_path, change, message):
    (tmp_path / "r.json").write_text(
        json.dumps(ENTITY | {"batchId": crawled(store, [9001])} | change)
    )
    response = cli.json("retry", "r.json", status=2)
    assert (response["errorCode"], response["details"]["errorCategory"]) == (
        "RETRY_FAILED",
        "VALIDATION_ERROR",
    )
    assert message in response["details"]["failureReason"] and site.log == []


def test_failed_items_may_be_ids_urls_or_objects():
    items = ["11", 26.0, "bdlaws.minlaw.gov.bd/act-75.html", {"act_id": 90}]
    text = json.dumps(
        ENTITY | {"failedItems": items, "retryAttempt": "2", "retryStrategy": "full-batch"}
    )
    request = read_batch_retry(text, "r.json", "")
    assert (request.failed_items, request.retry_attempt, request.retry_strategy) == (
        [11, 26, 75, 90],
        2,
        "FULL_BATCH",
    )
