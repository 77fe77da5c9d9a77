import time

import pytest

from bdlaw.crawling.retry.policy import RetryPolicy, Setback, pause_asked_for
from bdlaw.crawling.targets import FetchTarget, Tries
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.settings import CrawlSettings
from bdlaw.model.urls import PageKind

POLICY = RetryPolicy(CrawlSettings())
DOWN = Fault(Reason.SITE_UNAVAILABLE, "HTTP 503")
SHELL = Fault(Reason.CONTENT_SELECTOR_MISMATCH, "no act")
GONE = Fault(Reason.ACT_NOT_FOUND, "404")
RETRY = Tries(retries=1, last_reason=Reason.SITE_UNAVAILABLE)
LAST = Tries(retries=3, last_reason=Reason.SITE_UNAVAILABLE)


def ladder(policy, tries, fault):
    rungs, target = [], policy.first_rung(1, tries)
    while target:
        rungs.append(target.strategy)
        target = policy.next_rung(target, fault, b"<html></html>")
    return rungs


def test_retries_wait_the_base_delay_times_1_2_4_and_then_end():
    times = [POLICY.setback(Tries(retries=n), SHELL, now=100).retry_at for n in range(4)]
    assert times == [105, 110, 120, None]
    assert POLICY.setback(Tries(), GONE, now=100).retry_at is None


def test_only_a_retry_climbs_the_ladder_and_only_a_whole_page_reaches_the_browser():
    with_browser = RetryPolicy(CrawlSettings(), has_browser=True)
    assert ladder(with_browser, Tries(), SHELL) == ["standard"]
    assert ladder(with_browser, RETRY, SHELL) == ["broader_selectors", "print_page", "browser"]
    assert ladder(with_browser, RETRY, DOWN) == ["broader_selectors", "print_page"]
    assert ladder(POLICY, RETRY, SHELL) == ["broader_selectors", "print_page"]
    assert ladder(POLICY, RETRY, GONE) == ["broader_selectors"]


def test_a_missing_print_page_does_not_name_the_failure():
    print_page = POLICY.next_rung(POLICY.first_rung(1, RETRY), DOWN)
    assert POLICY.after_download(print_page, GONE, now=0) == Setback(DOWN, retry_at=10)


def test_two_outages_are_free_and_the_third_is_the_acts_own():
    setbacks = [POLICY.setback(Tries(outages=n), DOWN, 100, site_is_down=True) for n in range(3)]
    assert [(s.is_free, s.retry_at) for s in setbacks] == [(True, 100), (True, 100), (False, 105)]


@pytest.mark.parametrize(
    ("tries", "alone"),
    [
        (Tries(), False),
        (RETRY, False),
        (Tries(outages=1), True),
        (LAST, True),
        (Tries(retries=3, last_reason=Reason.CONTENT_TRUNCATED), False),
    ],
)
def test_an_act_that_may_crash_the_site_or_suffer_from_it_goes_alone(tries, alone):
    assert POLICY.goes_alone(tries) is alone


@pytest.mark.parametrize(
    ("tries", "fault", "site_is_down", "suffices"),
    [
        (Tries(), GONE, False, True),
        (Tries(), DOWN, False, False),
        (LAST, DOWN, False, True),
        (Tries(retries=3, outages=2), DOWN, True, False),
        (LAST, Fault(Reason.WRONG_ACT, "act 2"), False, False),
    ],
)
def test_an_act_goes_without_a_missing_contents_page_only(tries, fault, site_is_down, suffices):
    contents = FetchTarget(PageKind.CONTENTS, 1, tries)
    assert POLICY.after_download(contents, fault, 0, site_is_down).lacks_only_contents is suffices


@pytest.mark.parametrize("zone", ["UTC", "BDT-6", "EST5"])
@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("7", 7),
        ("Thu, 01 Jan 1970 00:01:00 GMT", 60),
        ("Thursday, 01-Jan-70 00:01:00 GMT", 60),
        ("Thu Jan  1 00:01:00 1970", 60),
        ("soon", 0),
        ("", 0),
    ],
)
def test_retry_after_is_a_number_or_a_date_in_gmt(monkeypatch, zone, header, seconds):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        pause = pause_asked_for(DOWN, header, now=0)
    time.tzset()
    assert pause == seconds


def test_a_429_that_names_no_pause_gets_one():
    assert pause_asked_for(Fault(Reason.RATE_LIMITED, ""), "", now=0) == 5
