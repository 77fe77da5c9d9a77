"""The panel's flows, as a person goes through them on the sample site."""

import re

import pytest
from playwright.sync_api import expect

from bdlaw.model.failures import Reason
from tests.support.commands import wait_until
from tests.support.navigation import follow, next_page
from tests.support.panel import TOKEN
from tests.web.panel.failing import fail

PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def page(browser, url):
    context = browser.new_context(base_url=url)
    context.set_default_timeout(PATIENCE_MS)
    asked, errors = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    page = context.new_page()
    page.goto(f"/crawl?token={TOKEN}")
    yield page
    context.close()
    assert not errors and all(address.startswith(url) for address in asked)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    with next_page(page):
        button(page, name).click()


def queue(page, acts):
    page.get_by_label("Queue acts").fill(acts)
    press(page, "Queue")


def expect_headline(page, word):
    expect(page.locator("#headline strong")).to_have_text(f"{word}.")


def test_a_crawl_with_a_fault_is_retried_also_after_clearing(page, site, store):
    site.fail("9002", "500")
    store.settings.change({"max_retry_attempts": 1, "retry_base_delay_ms": 2000})
    page.goto("/crawl")
    page.get_by_label("No pause").check()
    queue(page, "9001-9003")
    press(page, "Start")
    expect(page.locator("#failed")).to_have_text("1")
    expect_headline(page, "Unfinished")
    expect(page.locator(".advice")).to_contain_text("Retry later")
    page.locator("#failure-9002 summary").click()
    expect(page.locator("#failure-9002 li")).to_contain_text(["site_unavailable"] * 2)

    press(page, "Clear the list")
    expect(page.get_by_role("status")).to_contain_text("Still failed")
    site.faults.clear()
    press(page, "Retry act 9002")
    expect_headline(page, "Complete")
    expect(page.locator(".failure")).to_have_count(0)


def test_retry_failures_leaves_the_act_listed_as_recovered_until_it_is_cleared(page, store):
    fail(store, 9002, Reason.NETWORK_ERROR)
    page.goto("/crawl")
    press(page, "Retry failures")
    expect_headline(page, "Complete")
    expect(page.locator("#failure-9002")).to_contain_text("recovered")
    press(page, "Clear the list")
    expect(page.locator(".failure")).to_have_count(0)


def test_a_sync_ends_on_links_to_the_acts_that_changed(samples, page, site):
    site.publish_second_edition()
    page.goto("/crawl")
    page.get_by_label("No pause").check()
    press(page, "Sync")
    amended = page.locator("#changed li", has_text="Amended:").filter(has_not_text="By The")
    expect(amended.get_by_role("link").first).to_have_attribute("href", "/act/9001")
    labels = page.locator("#changed li b").all_inner_texts()
    is_arrival = [label in ("New:", "Added to the corpus:") for label in labels]
    assert is_arrival == sorted(is_arrival) and is_arrival.count(True) == 2
    amended.get_by_role("link", name="What changed").click()
    expect(page.locator("main")).to_contain_text("watered until its keeper claims it")


def test_a_refresh_of_one_act_or_of_all_says_what_changed(samples, page, site):
    site.publish_second_edition()
    page.goto("/crawl")
    page.get_by_label("No pause").check()
    wait_until(lambda: "checked" in page.request.get("/crawl/live").text())
    follow(page, "See the queue of 6 acts")
    press(page, "Refresh act 9006")
    expect(page.locator("#changed")).to_contain_text("No change has been found.")
    assert site.paths("details") == ["/act-details-9006.html"]

    press(page, "Refresh all")
    expect(page.locator("#changed li")).to_have_count(3)
    assert len(site.paths("details")) == 7


def test_a_slip_is_undone_by_keyboard_and_takes_no_other_act_with_it(page, store):
    store.queue.add({200: None})
    page.goto("/crawl")
    page.get_by_label("Queue acts").fill("150-1510")
    with next_page(page):
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Queued 1,360 acts (150-199, 201-1510).")
    expect(page.get_by_role("status")).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "Undo")).to_be_focused()
    with next_page(page):
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Removed 1,360 acts")
    assert store.queue.ids() == [200]


def test_the_queue_is_seen_and_edited_on_a_phone(samples, page):
    samples.queue.add(dict.fromkeys(range(1, 61)))
    page.set_viewport_size({"width": 320, "height": 640})
    fits = "document.documentElement.scrollWidth <= innerWidth"
    page.goto("/crawl")
    assert page.evaluate(fits)
    follow(page, "See the queue of 66 acts")
    follow(page, "Next")
    press(page, "Remove act 9001")
    assert page.evaluate(fits)
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    expect(page.locator("#act-9001")).to_have_count(0)

    press(page, "Remove these")  # the sixty, long after their notice has gone
    expect(page.locator(".queue li")).to_have_count(5)
    press(page, "Put back")
    assert samples.queue.count("pending") == 60


def test_a_refused_form_keeps_its_text_and_can_be_reloaded(page, url, store):
    page.goto("/crawl")
    queue(page, "1,500")
    expect(page.locator("#notice")).to_contain_text("Is 1,500 one act or two?")
    queue(page, "11, penal, 26, 9-5")
    expect(page.locator("#notice p")).to_contain_text(["'penal'", "'9-5'"])
    expect(page.get_by_label("Queue acts")).to_have_value("11, penal, 26, 9-5")
    reloaded = page.reload()
    assert (reloaded.request.method, reloaded.status, page.url) == ("GET", 200, f"{url}/crawl")
    expect(page.locator("#notice")).to_have_count(0)
    assert store.queue.is_empty()


def test_a_disabled_button_says_why(page, store):
    page.goto("/crawl")
    reasons = {"Start": "pending", "Retry failures": "No act has failed", "Sync": "no corpus"}
    for name, reason in reasons.items():
        expect(button(page, name)).to_be_disabled()
        expect(button(page, name)).to_have_accessible_description(re.compile(reason))
    fail(store, 7, Reason.ACT_NOT_FOUND)
    expect(page.locator("#retry-why")).to_contain_text("missing on the site")
    expect(button(page, "Retry failures")).to_be_disabled()
    press(page, "Remove act 7")
    assert store.queue.is_empty()


def test_a_double_click_on_start_does_not_stop_the_crawl(page, site, store):
    site.fail("details", "hang", times=1)
    store.queue.add({9001: None})
    page.set_viewport_size({"width": 320, "height": 800})  # where the buttons are closest
    page.goto("/crawl")
    start = button(page, "Start").bounding_box()
    with next_page(page):
        button(page, "Start").dblclick()
    expect(page.locator("#notice")).to_have_count(0)
    # Nor would a slow second click, since Stop is not where Start was.
    assert button(page, "Stop").bounding_box()["x"] > start["x"] + start["width"]
    expect(button(page, "Start")).to_have_accessible_description("A crawl is running.")
    wait_until(lambda: site.paths("details"))
    assert store.db.column("SELECT stop FROM batches") == [0]


def test_a_crawl_that_another_process_started_is_watched_stopped_and_resumed(
    page, cli, site, store
):
    site.fail("details-9001", "shell", times=1)
    page.goto("/crawl")
    crawl = cli.start_crawl(acts=9001, retry_base_delay_ms=30000)
    doing = page.locator("#doing")
    expect(doing).to_contain_text("act 9001, Retry #1 · next request in")
    countdown, left = re.search(r"in (\d+) s · about (\d+) s left", doing.inner_text()).groups()
    assert int(left) >= int(countdown)
    press(page, "Stop")
    cli.finish(crawl, status=130)
    store.db.run("UPDATE queue SET due_at = 1")
    press(page, "Resume")
    expect_headline(page, "Complete")


def test_an_older_tab_does_not_undo_newer_settings(page, store):
    page.goto("/crawl")
    newer = page.context.new_page()
    newer.goto("/crawl")
    newer.locator("#max_retry_attempts").fill("5")
    newer.locator("#retry_base_delay_ms").fill("9000")
    press(newer, "Save settings")

    page.locator("#extraction_delay_ms").fill("1000")
    page.locator("#retry_base_delay_ms").fill("2000")
    press(page, "Save settings")
    expect(page.locator("#notice")).to_contain_text("retry_base_delay_ms was changed to 9000")
    assert store.settings.read().retry_base_delay_ms == 9000
    press(page, "Save settings")
    saved = store.settings.read()
    assert (saved.extraction_delay_ms, saved.retry_base_delay_ms) == (1000, 2000)
    assert saved.max_retry_attempts == 5


def test_sending_one_form_keeps_what_is_typed_in_the_other(page, store):
    page.goto("/crawl")
    page.get_by_label("Queue acts").fill("11, 26")
    page.locator("#max_retry_attempts").fill("1")
    press(page, "Save settings")
    expect(page.get_by_role("status")).to_contain_text("Saved max_retry_attempts = 1.")
    expect(page.get_by_label("Queue acts")).to_have_value("11, 26")
    page.locator("#max_retry_attempts").fill("2")
    press(page, "Queue")
    expect(page.get_by_label("Queue acts")).to_have_value("")
    expect(page.locator("#max_retry_attempts")).to_have_value("2")
    assert (store.queue.ids(), store.settings.read().max_retry_attempts) == ([11, 26], 1)


def test_no_pause_is_remembered_also_for_all(page, store):
    page.goto("/crawl")
    page.get_by_label("No pause").check()
    queue(page, "all")
    expect_headline(page, "Complete")
    assert store.batches.get().arguments == {"acts": "all", "pace": "auto"}
    page.reload()
    expect(page.get_by_label("No pause")).to_be_checked()
    with page.expect_request_finished(lambda request: request.url.endswith("/pace")):
        page.get_by_label("No pause").uncheck()
    page.reload()
    expect(page.get_by_label("No pause")).not_to_be_checked()


def test_coverage_counts_the_acts_that_succeeded_whatever_has_failed(samples, page):
    samples.queue.add(dict.fromkeys([1, 2, 3], 1700))
    samples.queue.succeed(1)
    samples.queue.succeed(2)
    fail(samples, 3, Reason.WRONG_ACT)
    page.goto("/crawl")
    expect(page.locator(".coverage .failed")).to_have_text("1700 ✕ 2 of 3")
    expect(page.locator(".coverage .failed progress")).to_have_attribute("value", "2")


def test_a_crawls_error_stands_in_the_open_until_the_next_crawl(page, site, store, monkeypatch):
    monkeypatch.setenv("BDLAW_OUTAGE_SECONDS", "0")
    site.fail("", "503")
    page.goto("/crawl")
    queue(page, "9006")
    press(page, "Start")
    expect(page.locator("#error")).to_contain_text("The acts are still queued")
    site.faults.clear()
    press(page, "Resume")
    expect_headline(page, "Complete")
    expect(page.locator("#error")).to_have_count(0)
