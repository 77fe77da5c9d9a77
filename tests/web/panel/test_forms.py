"""The panel's forms as a script posts them, and what the page then says."""

import lxml.html
import pytest
from starlette.testclient import TestClient

from bdlaw.demo.site import sample_sources
from bdlaw.inputs.queue_text import read_typed_acts
from bdlaw.model.act_lists import as_typed
from bdlaw.model.failures import Reason
from bdlaw.store.records.batches import Intake
from bdlaw.web.app import make_app
from bdlaw.web.hosting.settings import Hosting
from bdlaw.web.panel.failures import ADVICE
from tests.support.acts import bring_in
from tests.support.commands import wait_until
from tests.support.panel import AS_OPERATOR, TOKEN
from tests.web.panel.failing import fail


def text_of(response, element_id):
    found = lxml.html.fromstring(response.text).get_element_by_id(element_id, None)
    return "" if found is None else " ".join(found.text_content().split())


def post(web, action, **form):
    return web.post(f"/crawl/{action}", data=form, follow_redirects=True)


def after_a_restart(store, path="/crawl"):
    app = make_app(store, "http://127.0.0.1:9", TOKEN, Hosting())
    return TestClient(app, base_url="http://127.0.0.1").get(path, headers=AS_OPERATOR)


def wait_for_the_crawl(web):
    wait_until(lambda: "Running" not in text_of(web.get("/crawl/live"), "headline"))


def leave_the_index_unread(store):
    batch_id = store.batches.open({"acts": "all"})
    intake = Intake(acts=[], all_acts=True, volumes=[], refresh=False, attachments=False)
    store.batches.set_intake(batch_id, intake)
    store.batches.close(batch_id, "interrupted")


def test_queueing_says_what_became_of_each_act(samples, web):
    samples.queue.add({5: None})
    samples.queue.remove([9002])
    fail(samples, 7, Reason.NETWORK_ERROR)
    assert text_of(post(web, "queue", acts="1-7, 9001, 9002"), "notice") == (
        "Queued 5 acts (1-4, 6). Put back, and captured already: 1 act (9002)."
        " Already in the queue, and pending: 1 act (5)."
        " Already in the queue, and captured: 1 act (9001)."
        " Already in the queue, and failed: 1 act (7). Only a retry fetches them again."
        " Undo Retry the failed acts"
    )
    assert text_of(post(web, "queue", acts="9001"), "notice").startswith("Nothing new was queued.")


def test_removing_says_which_acts_were_not_there(samples, web):
    said = text_of(post(web, "remove", acts="3, 9001"), "notice")
    assert "Removed 1 act (9001). The captures stay" in said
    assert "Not in the queue: 1 act (3)." in said


@pytest.mark.parametrize("act_ids", [[1, 500], [3, 4, 5, 9], list(range(1, 45_000))], ids=len)
def test_the_acts_of_an_undo_button_can_be_read_back(act_ids):
    assert read_typed_acts(as_typed(act_ids), "") == act_ids


def test_each_reason_has_its_advice():
    assert set(ADVICE) == set(Reason)


def test_every_failed_act_has_a_retry_however_many_there_are(store, web):
    with store.db.transaction():
        for act_id in range(1, 41):
            fail(store, act_id, Reason.ACT_NOT_FOUND)
    assert "There are more: 15 acts (26-40)" in text_of(post(web, "clear"), "failures")
    assert web.get("/crawl/queue?state=failed").text.count(">Retry</button>") == 40


@pytest.mark.parametrize(
    ("action", "acts", "cause"),
    [
        ("start", "", "No act is pending"),
        ("sync", "", "no corpus"),
        ("refresh", "all", "no act to fetch"),
        ("refresh", "11", "Not in the queue: 1 act (11)"),
        ("remove", "", "Name some acts"),
        ("remove", "all", "'all' is not an act's id"),
    ],
)
def test_a_form_that_can_do_nothing_is_refused_with_the_cause(web, action, acts, cause):
    response = post(web, action, acts=acts)
    assert response.status_code == 400 and cause in text_of(response, "notice")
    assert web.get(f"/crawl/{action}").headers["location"] == "/crawl"


def test_the_queues_page_refuses_what_is_no_page_or_state(web):
    for query in ("page=x", "page=" + "9" * 5000, "state=lost"):
        assert web.get(f"/crawl/queue?{query}").status_code == 400
    assert web.get("/crawl/queue?page=99").status_code == 200
    assert web.get("/crawl/nothing").status_code == web.post("/crawl/nothing").status_code == 404


def test_settings_posted_alone_are_saved(web, store):
    assert web.post("/crawl/settings", data={"max_retry_attempts": "2"}).status_code == 303
    assert store.settings.read().max_retry_attempts == 2


def test_start_reads_a_list_that_an_earlier_crawl_left_unread(web, store):
    leave_the_index_unread(store)
    assert "Not read yet" in text_of(web.get("/crawl"), "headline")
    post(web, "start", pace="auto")
    wait_for_the_crawl(web)
    assert (store.queue.count("success"), store.batches.unread_lists()) == (6, [])


def test_an_unread_list_can_be_given_up(web, store):
    leave_the_index_unread(store)
    page = post(web, "give-up-lists")
    assert text_of(page, "notice") == "Gave up the chronological index."
    assert text_of(page, "headline") == "Empty. Nothing is queued yet."


def test_a_start_that_comes_twice_starts_one_crawl(web, site, store):
    site.fail("", "hang")
    store.queue.add({9001: None})
    post(web, "start")
    again = post(web, "start")
    assert (again.status_code, text_of(again, "notice")) == (200, "The crawl is running already.")


def test_a_crawl_that_could_not_start_says_why_after_a_restart(web, store, monkeypatch):
    monkeypatch.setenv("BDLAW_SYNC_DAYS", "soon")
    store.queue.add({9001: None})
    post(web, "start", pace="auto")
    wait_for_the_crawl(web)
    page = after_a_restart(store)
    assert "could not start. BDLAW_SYNC_DAYS must be a whole number" in text_of(page, "error")
    assert "checked" in page.text


def test_the_error_of_a_crawl_from_a_terminal_is_shown_too(cli, site, store):
    site.fail("", "503")
    cli.crawl("-s", "BDLAW_OUTAGE_SECONDS=0", acts=9001, status=3)
    assert site.url in text_of(after_a_restart(store), "error")


def test_a_crawl_that_was_killed_is_said_to_have_broken_off(store):
    store.batches.open({})
    store.db.run("UPDATE batches SET heartbeat = 1")
    assert "broke off" in text_of(after_a_restart(store), "error")


def test_an_unfinished_sync_does_not_pass_for_no_change_and_is_resumed(samples, web):
    samples.batches.close(samples.batches.open({"sync": "1"}), "interrupted")
    samples.queue.refresh([9001])
    page = web.get("/crawl")
    assert "it is not known what has changed" in text_of(page, "changed")
    assert text_of(page, "start-why") == "Go on with the sync."
    post(web, "start", pace="auto")
    wait_for_the_crawl(web)
    assert text_of(web.get("/crawl"), "changed").endswith("No change has been found.")


def test_a_damaged_memory_gives_the_defaults(store):
    (store.folder / "panel.json").write_bytes(b"\xff{")
    page = after_a_restart(store)
    assert "No pause" in text_of(page, "pace") and "checked" not in page.text


def test_a_sync_that_never_reached_the_site_is_neither_complete_nor_unchanged(
    samples, web, site, monkeypatch
):
    monkeypatch.setenv("BDLAW_OUTAGE_SECONDS", "0")
    site.fail("", "503")
    post(web, "sync")
    wait_for_the_crawl(web)
    page = web.get("/crawl")
    assert text_of(page, "headline").startswith("Unfinished") and "banner good" not in page.text
    assert "it is not known what has changed" in text_of(page, "changed")


@pytest.mark.parametrize(
    ("action", "acts", "fetched"), [("queue", "all", 5), ("sync", "", 2), ("refresh", "9001", 1)]
)
def test_a_stop_straight_after_the_start_keeps_the_request(web, site, store, action, acts, fetched):
    bring_in(store, {9001: sample_sources()[9001]}, "2025-01-01")
    site.fail("", "hang")
    web.post(f"/crawl/{action}", data={"acts": acts, "pace": "auto"})
    assert "Resume goes on" in text_of(post(web, "stop"), "notice")
    wait_for_the_crawl(web)
    site.faults.clear()
    assert text_of(web.get("/crawl"), "start") == "Resume"
    post(web, "start")
    wait_for_the_crawl(web)
    assert text_of(web.get("/crawl"), "headline").startswith("Complete")
    assert len(site.paths("details")) == fetched


def test_the_scope_is_shown_and_changed(samples, web):
    assert "Scope: chosen acts" in text_of(web.get("/crawl"), "scope")
    page = post(web, "scope", scope="whole")
    assert "Scope: the whole site" in text_of(page, "scope")
    assert text_of(page, "start-why") == "Go on with the sync."
    assert "Scope: chosen acts." in text_of(post(web, "scope", scope="chosen"), "scope")
    assert post(web, "scope", scope="some").status_code == 400
