import pytest
from playwright.sync_api import expect, sync_playwright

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


def test_search_then_follow_a_reference_and_a_footnote_on_a_phone(samples, page, url):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/")
    page.get_by_role("searchbox").fill("পূর্ণিমা")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("পূর্ণিমার")
    page.locator(".hits h2 a").first.click()
    page.get_by_role("link", name="section 4").click()
    expect(page).to_have_url(f"{url}/act/9001/section/4")
    page.get_by_label("Note 3", exact=True).focus()
    page.keyboard.press("Enter")
    expect(page.locator(".note:target")).to_contain_text("Sub-section (2) was substituted")
    expect(page.locator("td[colspan='2']")).to_have_text("Fee in taka")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
