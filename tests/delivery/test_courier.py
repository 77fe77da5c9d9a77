import json
import time

import pytest

from bdlaw.delivery.courier import Courier
from bdlaw.delivery.job import Job
from bdlaw.delivery.target import Target
from bdlaw.demo.loopback import Reply
from bdlaw.demo.site import sample_sources
from bdlaw.render import markdown
from tests.support.acts import HEAD, bring_in
from tests.support.servers import lose_call, lose_reply
from tests.support.workers import assert_holds_the_store, latest_version, statuses

CALLBACKS = ["ensureSourceVersion", "unitStart", "insertNodeBatch", "progress"]
LONG_ACT = HEAD + "".join(f"row: H\n{number}. Text {number}.\n" for number in range(1, 451))


@pytest.fixture
def deliver(samples, worker, between):
    def run(token=None, clock=None, **options):
        target = Target(between.url, token or worker.start_job())
        courier = Courier(samples, target)
        if clock:
            courier._run.job = Job(courier._run.client, clock)
        courier.deliver(**options)
        return courier

    return run


def callbacks(between):
    return [name for name in between.calls if name != "state"]


def test_units_that_were_acknowledged_just_before_a_break_are_sent_again(
    deliver, worker, between, monkeypatch
):
    monkeypatch.setattr("bdlaw.delivery.sender.SAVING_SECONDS", 3600)

    def break_and_then_let_time_pass(pass_on):
        monkeypatch.setattr("bdlaw.delivery.sender.SAVING_SECONDS", 0)

    between.once("unitStart", break_and_then_let_time_pass, nth=3)
    assert deliver().delivered == 6 and statuses(worker) == ["completed"]
    assert callbacks(between).count("insertNodeBatch") == 2 * 6 + 2 * 2


def test_a_unit_goes_as_start_batches_and_one_progress(deliver, samples, worker, between):
    bring_in(samples, {1: LONG_ACT})
    assert deliver().problem is None
    calls = callbacks(between)
    assert calls[:6] == ["ensureSourceVersion", "unitStart", *["insertNodeBatch"] * 3, "progress"]
    assert (calls.count("ensureSourceVersion"), calls.count("progress"), statuses(worker)) == (
        1,
        2 * 7,
        ["completed"],
    )
    assert_holds_the_store(worker, samples)


@pytest.mark.parametrize("name", CALLBACKS)
@pytest.mark.parametrize("mishap", [lose_reply, lose_call])
def test_a_lost_call_or_reply_counts_nothing_twice(deliver, samples, worker, between, name, mishap):
    between.once(name, mishap)
    assert deliver().problem is None
    assert between.calls.count("unitStart") == 6 + (name == "unitStart" and mishap is lose_call)
    assert statuses(worker) == ["completed"]
    assert_holds_the_store(worker, samples)


def test_after_an_outage_the_same_job_is_finished(deliver, samples, worker, between):
    between.meddle = lambda name, pass_on: (
        Reply(503) if between.calls.count("progress") > 2 else pass_on()
    )
    token = worker.start_job()
    assert "503" in deliver(token).problem
    assert len(samples.deliveries.undelivered(between.url)) == 6  # two have been sent once
    between.meddle = lambda name, pass_on: pass_on()
    assert (deliver(token).delivered, statuses(worker)) == (6, ["completed"])
    assert_holds_the_store(worker, samples)


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("insertNodeBatch", ["insertNodeBatch"] * 2 + ["progress"]),
        ("progress", ["insertNodeBatch", "progress"]),
    ],
)
def test_after_a_gap_the_text_is_sent_again(deliver, samples, worker, between, name, calls):
    stalls = []
    between.once(name, lambda pass_on: stalls.append(15) or pass_on())
    assert deliver(clock=lambda: 1 + sum(stalls)).problem is None
    assert callbacks(between)[2 : 2 + len(calls)] == calls
    assert between.calls.count("insertNodeBatch") == 2 * 6 + (1 if name == "insertNodeBatch" else 2)
    assert_holds_the_store(worker, samples)


def test_an_aborted_job_stops_at_once_and_a_new_one_sends_the_rest(
    deliver, samples, worker, between
):
    def abort(pass_on):
        next(iter(worker.jobs.values())).status = "aborted"
        return pass_on()

    between.once("unitStart", abort, nth=3)
    assert "aborted" in deliver().problem and callbacks(between)[-1] == "unitStart"
    between.calls.clear()
    assert deliver().delivered == 6 and between.calls.count("progress") == 2 + 2 * 4
    assert_holds_the_store(worker, samples)


def test_no_unit_is_started_once_the_token_is_about_to_expire(
    deliver, samples, worker, between, monkeypatch
):
    def an_hour_passes(pass_on):
        reply = pass_on()
        monkeypatch.setattr(Target, "expires_at", time.time() + 0.5)
        return reply

    between.once("progress", an_hour_passes, nth=2)
    assert "expired" in deliver().problem and callbacks(between)[-1] == "progress"
    monkeypatch.undo()
    assert deliver().delivered == 6
    assert_holds_the_store(worker, samples)


def test_a_wrong_token_is_named_as_a_likely_cause(deliver):
    assert "wrong or expired token" in deliver("wrong").problem


def test_a_finished_job_takes_no_further_acts(deliver, samples, worker):
    deliver(token := worker.start_job())
    bring_in(samples, {1: LONG_ACT})
    assert "new job" in deliver(token).problem
    assert deliver().delivered == 1
    assert_holds_the_store(worker, samples)


def test_the_revision_rises_only_when_what_was_delivered_would_differ(
    deliver, samples, worker, between, monkeypatch
):
    def delivered(**options):
        return deliver(**options).delivered, latest_version(worker).removeprefix("bdlaw-")

    assert delivered() == (6, "2025-09005-r001")
    bring_in(samples, {1: LONG_ACT, 9006: sample_sources()[9006].replace("No kite", "No   kite")})
    assert delivered() == (1, "2025-09005-r001")
    assert samples.deliveries.undelivered(between.url) == []
    assert delivered(everything=True) == (7, "2025-09005-r001")
    bring_in(samples, {9006: sample_sources()[9006].replace("No kite", "No box kite")})
    assert delivered() == (7, "2025-09005-r002")
    assert delivered() == (0, "2025-09005-r002")
    monkeypatch.setattr(markdown, "side_headings", lambda section: [])
    assert delivered() == (7, "2025-09005-r003")
    assert delivered(edition="2026-00001") == (7, "2026-00001-r001")
    assert delivered(edition="2020-00001") == (0, "2026-00001-r001")
    assert_holds_the_store(worker, samples)


def test_export_nodes_writes_what_is_delivered(deliver, cli, worker):
    deliver()
    exported, held = cli.lines("nodes"), list(worker.nodes.values())
    exported[0]["meta"]["accessed_at"] = held[0]["meta"]["accessed_at"]
    assert json.dumps(exported, sort_keys=True) == json.dumps(held, sort_keys=True)
