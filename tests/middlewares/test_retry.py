import time

import pytest

from bdlaw.crawling.fetching import FAULT, TARGET, AttemptFailedError
from bdlaw.crawling.targets import Tries
from bdlaw.middlewares.retry import RetryMiddleware
from bdlaw.model.failures import Fault, Reason
from tests.support.parts import response, result

SHELL = Fault(Reason.CONTENT_SELECTOR_MISMATCH, "no act")
RETRY = Tries(retries=1, last_reason=SHELL.reason)


def text_request(bench, tries, fault):
    return bench.request(bench.job.policy().first_rung(9001, tries), fault)


def test_a_sound_response_passes(bench):
    answer = response(request := text_request(bench, Tries(), None))
    assert result(bench.build(RetryMiddleware).process_response(request, answer)) is answer


def test_a_retry_goes_on_to_the_print_page_and_then_backs_off(bench):
    retry, request = bench.build(RetryMiddleware), text_request(bench, RETRY, SHELL)
    following = result(retry.process_response(request, response(request)))
    assert following.url.endswith("/act-print-9001.html") and FAULT not in following.meta
    assert following.meta[TARGET].strategy == "print_page"
    following.meta[FAULT] = Fault(Reason.ACT_NOT_FOUND, "no print page")
    before = time.time()
    with pytest.raises(AttemptFailedError) as ended:
        result(retry.process_response(following, response(following)))
    assert ended.value.setback.fault is SHELL
    assert before + 10 <= ended.value.setback.retry_at <= time.time() + 10


def test_a_fault_during_an_outage_is_free(bench):
    bench.context.health.trouble = dropped = Fault(Reason.NETWORK_ERROR, "closed")
    request = text_request(bench, Tries(), dropped)
    with pytest.raises(AttemptFailedError) as ended:
        result(bench.build(RetryMiddleware).process_exception(request, ConnectionError()))
    assert ended.value.setback.is_free
