import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import wait_until

expect.set_options(timeout=120_000)


@pytest.fixture
def page(chromium, url):
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page, asked, errors = browser.new_page(base_url=url), [], []
        page.set_default_timeout(120_000)
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors and all(address.startswith(url) for address in asked)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_crawl_with_a_fault_then_retry_it(page, site, store):
    site.fail("9002", "500")
    page.goto("/crawl")
    page.locator("[name=max_retry_attempts]").fill("1")
    page.locator("[name=extraction_delay_ms]").fill("1000")
    press(page, "Save settings")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert store.settings.read().max_retry_attempts == 1
    page.get_by_label("Queue acts").fill("9001-9003")
    press(page, "Queue")
    expect(page.locator("#pending")).to_have_text("3")
    press(page, "Start")
    expect(page.locator("#failed")).to_have_text("1")
    expect(page.locator("#headline")).to_contain_text("Unfinished")
    expect(page.locator(".coverage .failed")).to_have_count(1)
    page.locator("#failure-9002 summary").click()
    expect(page.locator("#failure-9002 li")).to_contain_text(["site_unavailable"] * 2)
    site.faults.clear()
    press(page, "Retry failures")
    expect(page.locator("#headline")).to_contain_text("Complete")
    expect(page.locator("#failure-9002")).to_contain_text("recovered")
    press(page, "Clear the list")
    expect(page.locator(".failure")).to_have_count(0)


def test_watch_stop_and_resume_a_crawl_that_another_process_started(page, cli, site, store):
    site.fail("details-9001", "shell", times=1)
    page.goto("/crawl")
    crawl = cli.start_crawl(acts=9001, retry_base_delay_ms=30000)
    expect(page.locator("#doing")).to_contain_text("act 9001, Retry #1 · next request in")
    press(page, "Stop")
    cli.finish(crawl, status=130)
    store.db.run("UPDATE queue SET due_at = 1")
    press(page, "Resume")
    wait_until(lambda: store.queue.count("success"))
    expect(page.locator("#headline")).to_contain_text("Complete")


def test_search_then_follow_a_reference_and_a_footnote_on_a_phone(samples, page, url):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/")
    page.get_by_role("searchbox").fill("পূর্ণিমা")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("পূর্ণিমার")
    page.locator(".hits a").click()
    page.get_by_role("link", name="section 4").click()
    expect(page).to_have_url(f"{url}/act/9001/section/4")
    page.get_by_label("Note 3", exact=True).focus()
    page.keyboard.press("Enter")
    expect(page.locator(".note:target")).to_contain_text("Sub-section (2) was substituted")
    expect(page.locator("td[colspan='2']")).to_have_text("Fee in taka")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
