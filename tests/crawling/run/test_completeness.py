"""A crawl says "Complete" only when it is."""

import signal
import time

import pytest

from bdlaw.demo.loopback import Reply
from bdlaw.demo.site import sample_sources
from tests.support.commands import wait_until


def reasons(record):
    return [attempt["reason"] for attempt in record["attempt_history"]]


def test_a_wrong_page_is_retried_and_a_lasting_one_never_replaces_the_text(cli, site):
    faults = {"details-9001": "rows", "details-9002": "swap", "act-9003": "swap"}
    for pattern, fault in faults.items():
        site.fail(pattern, fault, times=1)
    site.fail("print", "403")
    cli.crawl(acts="9001-9003")
    before = cli.records()
    expected = ["rows_mismatch", "wrong_act", "wrong_act"]
    assert [reasons(record) for record in before.values()] == [[r, None] for r in expected]

    for pattern, fault in faults.items():
        site.fail(pattern, fault)
    assert "Changed" not in cli.crawl(refresh=1, max_retry_attempts=1, status=3)
    after = cli.records()
    assert [record["latest_failure"]["reason"] for record in after.values()] == expected
    assert [r["sections"] for r in after.values()] == [r["sections"] for r in before.values()]


@pytest.mark.parametrize("pace", ["auto", None])
def test_an_act_that_takes_the_site_down_fails_alone(cli, site, pace):
    site.crash_at("details-9002")
    said = cli.crawl(
        acts="9001-9006", pace=pace, extraction_delay_ms=1000, max_retry_attempts=1, status=3
    )
    assert "5 of 6 acts succeeded, 1 failed" in said
    assert reasons(cli.records()[9002]) == ["site_unavailable"] * 4  # two are free


def test_an_index_that_cannot_be_read_is_left_to_do(cli, site, samples):
    samples.queue.remove([9006])
    site.fail("index", "shell")
    assert "Cannot read the chronological index" in cli.crawl(
        acts="all", max_retry_attempts=1, status=3
    )
    assert "Not read yet" in cli.crawl(acts=9001, max_retry_attempts=1, status=3)
    assert cli.json("status")["headline"] == "Unfinished"
    assert "Gave up the chronological index" in cli.run("queue", "remove", "--lists")
    assert cli.json("status")["headline"] == "Complete"


def test_a_crawl_that_is_killed_before_the_index_arrives_goes_on_with_all(cli, site):
    site.fail("index", "hang", times=1)
    first = cli.start_crawl(acts="all")
    wait_until(lambda: site.paths("index"))
    first.kill()
    first.communicate()
    assert cli.json("status")["unread_lists"] == ["the chronological index"]
    assert "Complete: 6 of 6" in cli.crawl()


def test_scrapys_cache_never_stands_in_for_the_site(cli, site, tmp_path):
    cache = ("-s", "HTTPCACHE_ENABLED=1", "-s", f"HTTPCACHE_DIR={tmp_path / 'cache'}")
    cli.crawl(*cache, acts=9001)
    site.add(9001, sample_sources()[9001].replace("five hundred", "six"))
    assert "Changed on the site: 1 act (9001)" in cli.crawl(*cache, refresh=1)


def test_times_set_under_a_wrong_clock_hold_up_nothing(cli, samples):
    next_year = time.time() + 365 * 86_400
    samples.batches.open({})
    samples.queue.refresh([9001])
    samples.db.run("UPDATE batches SET heartbeat = ?", next_year)
    samples.db.run("UPDATE queue SET due_at = ? WHERE state = 'pending'", next_year)
    assert "Complete: 6 of 6" in cli.crawl()


class PatientStop:
    """An extension that keeps a slow machine from running out of the moment that a stop gives."""

    def __init__(self):
        from bdlaw.crawling.run import stop

        stop.GRACE_SECONDS = 600


def test_a_stop_lets_an_act_finish_whose_text_is_on_its_way(cli, site, store):
    def interrupt(call):
        crawl.send_signal(signal.SIGINT)
        time.sleep(0.3)

    site.fail("details-9001", interrupt)
    crawl = cli.start_crawl("-s", f'EXTENSIONS={{"{__name__}.PatientStop": 0}}', acts=9001)
    assert "1 of 1 act succeeded" in cli.finish(crawl, status=130)
    assert store.captures.history(9001).current.contents_digest


def test_an_export_says_that_a_list_was_never_read(cli, site):
    cli.crawl(acts=9001)
    site.fail("index", "500")
    cli.crawl(acts="all", max_retry_attempts=1, status=3)
    assert "not yet read: the chronological index" in cli.run("export", "csv", "-o", "-")


@pytest.mark.parametrize("contents_fault", ["500", Reply(404)], ids=["failing", "missing"])
def test_without_the_contents_page_the_print_page_must_vouch_for_the_text(
    cli, site, contents_fault
):
    site.fail("act-9", contents_fault)
    site.fail("details-9002", "rows")
    site.fail("print-9003", "403")
    site.fail("details-9004", "403")  # the print page is then the text, and no witness to itself
    cli.crawl(acts="9001-9004", max_retry_attempts=1, status=3)
    records = cli.records()
    assert [record["failure_reason"] for record in records.values()] == [
        None,
        "rows_mismatch",
        "content_unconfirmed",
        "content_unconfirmed",
    ]
    assert "print page" in records[9001]["attempt_history"][-1]["detail"]
    cli.run("captures", "accept", "9004")
    site.faults.pop(2)
    cli.run("retry", "9003", "pace=auto", status=3)
    assert cli.json("status")["succeeded"] == 3


def test_an_unchanged_text_needs_no_other_witness(cli, site, samples):
    site.fail("act-9|print", Reply(404))
    site.add(9006, sample_sources()[9006].replace("No kite", "No box kite"))
    cli.crawl(acts="9001,9006", refresh=1, max_retry_attempts=1, status=3)
    assert samples.queue.ids("failed") == [9006] and site.paths("print-9001") == []
