import time

import pytest

from bdlaw.crawling.run.clock import TimeLeft
from tests.support.commands import wait_until


def estimate(so_far, now, pending=1, pause=0, next_in=0, last_retry_in=0):
    return so_far.estimate(
        now, pending=pending, pause=pause, next_in=next_in, last_retry_in=last_retry_in
    )


def test_there_is_no_estimate_before_the_first_attempt():
    assert estimate(TimeLeft(started_at=0), now=5, pending=100) is None


@pytest.mark.parametrize("waited", [0, 15, 29])
def test_time_left_runs_down_with_the_countdown_to_a_retry(waited):
    so_far = TimeLeft(started_at=0, attempts_begun=1, seconds_waited=waited)
    assert estimate(so_far, now=1 + waited, next_in=30 - waited) == 31 - waited


def test_each_pause_between_the_pending_acts_counts_once():
    so_far = TimeLeft(started_at=0, attempts_begun=2, seconds_waited=3)
    assert estimate(so_far, now=5, pending=10, pause=3, next_in=3) == 10 * (1 + 3)


def test_the_crawl_cannot_end_before_its_last_retry_is_due():
    so_far = TimeLeft(started_at=0, attempts_begun=2)
    assert estimate(so_far, now=2, pending=2, next_in=2, last_retry_in=20) == 21


def test_a_running_crawl_counts_its_wait_for_a_retry(cli, site, store):
    site.fail("details-9001", "shell")
    cli.start_crawl(acts=9001, retry_base_delay_ms=30000)

    def waiting_for_the_retry():
        batch = store.batches.get()
        return batch and batch.activity and batch.activity.retry and batch.activity

    activity = wait_until(waiting_for_the_retry)
    countdown = activity.waiting_until - time.time()
    assert activity.seconds_left > countdown
