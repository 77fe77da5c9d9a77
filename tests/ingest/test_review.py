import pytest

from bdlaw.demo.site import sample_sources
from bdlaw.ingest import review
from bdlaw.ingest.capture import reindex
from bdlaw.ingest.reparse import reparse
from bdlaw.ingest.verify import verify
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.query.library import Library
from bdlaw.query.status import read_status
from tests.ingest.test_suspect_pages import CONTENTS, TEXT, WHOLE, imported
from tests.support.acts import HEAD, bring_in, captured, text_page
from tests.support.parts import PAGES
from tests.support.servers import without_later_rows

HALF = {TEXT: without_later_rows(WHOLE), CONTENTS: PAGES[f"/{CONTENTS}"]}
LONG = HEAD + "".join(f"row: H\n{n}. {'A long rule. ' * 40}\n" for n in range(1, 40))


def standings(store, act_id):
    return [capture.standing for capture in review.list_captures(store, act_id)]


def fail_a_refresh(store, act_id):
    fault = Fault(Reason.SITE_UNAVAILABLE, "HTTP 500")
    store.audit.attempt(act_id, fault, Strategy.STANDARD, store.batches.open({}))
    store.queue.fail(act_id, fault, None)


def is_warned_of(store, act_id):
    return "failed_attempt" in [caveat.kind for caveat in Library(store).read(act_id).caveats]


def test_an_accepted_capture_becomes_current_and_stays_accepted(samples):
    imported(samples, HALF)
    assert standings(samples, 9001) == ["current", "suspect"]
    assert reparse(samples).problems == {}
    review.accept(samples, 9001)
    assert standings(samples, 9001) == ["superseded", "current"]
    assert read_status(samples).is_complete and samples.audit.failures()[0].recovered
    assert "contents page lists" in Library(samples).read(9001).act.warnings[0]
    assert imported(samples, HALF).failed == {} == verify(samples).problems


def test_rejecting_a_wrong_capture_frees_the_later_ones(store):
    bring_in(store, {9006: LONG}, "2025-01-01")
    assert bring_in(store, {9006: sample_sources()[9006]}).failed[9006].startswith("content_empty")
    review.reject(store, 9006)
    assert standings(store, 9006) == ["rejected", "current"] and read_status(store).is_complete
    assert store.index.entry(9006).title.startswith("The Kite")
    assert bring_in(store, {9006: LONG}).failed[9006].startswith("capture_rejected")


def test_rejecting_the_only_capture_queues_the_act_again_and_can_be_undone(samples):
    capture_id = review.reject(samples, 9006)
    assert samples.queue.ids("pending") == [9006] and samples.index.entry(9006) is None
    assert verify(samples).problems == {}
    review.accept(samples, 9006, capture_id)
    assert len(Library(samples).read(9006).act.sections) == 3
    events = [entry["event"] for entry in samples.audit.log()]
    assert events[-2:] == ["CaptureRejected", "CaptureAccepted"]


def test_another_acts_page_that_was_once_believed_gives_way_by_itself(store):
    wrong = captured(9006, text_page(LONG, 9006), with_contents=False)
    wrong.pages[:] = captured(1, text_page(LONG), with_contents=False).pages
    with store.db.transaction():
        store.captures.add(wrong.act, wrong.pages, "crawled", Strategy.STANDARD)
        reindex(store, 9006)
    assert bring_in(store, {9006: sample_sources()[9006]}).failed == {}
    assert standings(store, 9006) == ["suspect", "current"]
    with pytest.raises(InputError, match=r"cannot be accepted \(wrong_act"):
        review.accept(store, 9006, 1)


def clear(store):
    store.audit.clear_failures()


def remove_and_add(store):
    store.queue.remove([9001])
    store.queue.add({9001: None})


def import_an_older_page(store):
    bring_in(store, {9001: sample_sources()[9001]}, "2025-01-01")


@pytest.mark.parametrize("action", [clear, remove_and_add, import_an_older_page])
def test_a_failed_refresh_is_not_washed_away(samples, action):
    fail_a_refresh(samples, 9001)
    action(samples)
    assert not read_status(samples).is_complete and is_warned_of(samples, 9001)


def test_making_do_with_the_old_capture_keeps_the_warning(samples):
    fail_a_refresh(samples, 9001)
    review.accept(samples, 9001)
    assert read_status(samples).is_complete and is_warned_of(samples, 9001)
    assert samples.audit.failures()[0].status == "accepted"


def test_a_removed_act_is_no_failure(samples):
    fail_a_refresh(samples, 9001)
    samples.queue.remove([9001])
    assert samples.audit.failures() == [] and read_status(samples).is_complete


def test_the_commands_list_and_judge(samples, cli):
    imported(samples, HALF)
    assert "the site disagrees with itself" in cli.run("captures", "list", "9001")
    assert "It has: 1, 7" in cli.run("captures", "accept", "9001", "99", status=2)
    judged = cli.json("captures", "reject", "9001", "7")
    assert [capture["standing"] for capture in judged] == ["current", "rejected"]
