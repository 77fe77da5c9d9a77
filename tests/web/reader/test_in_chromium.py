"""The reader's flows, as a person goes through them on both editions of the sample site.

The reader only reads, so all of these tests share one store, one server and one browser.
"""

import re

import pytest
from playwright.sync_api import expect

from bdlaw.model.urls import OFFICIAL_ORIGIN
from bdlaw.store.folder import Store
from tests.support.acts import ROOT
from tests.support.commands import Commands
from tests.support.navigation import follow, next_page
from tests.support.pdfs import needs
from tests.web.reader.every_page import PATHS, fill

PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)

AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
GARDENS = "The Floating Gardens Act, 1921"
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its address, and a path of each kind of page."""
    commands = Commands(tmp_path_factory.mktemp("reader"))
    file_page = fill(Store(commands.data))
    server = commands.start("serve", "--port", "0")
    yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0], (*PATHS, file_page)
    commands.end_all()


@pytest.fixture(scope="module")
def tab(browser, site):
    url, _ = site
    context = browser.new_context(base_url=url, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    asked, errors = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    assert not errors and all(address.startswith(url) for address in asked)


@pytest.fixture
def url(site):
    return site[0]


@pytest.fixture
def page(tab):
    tab.set_viewport_size({"width": 1100, "height": 800})
    tab.emulate_media(media="screen", color_scheme="light")
    return tab


def search(page, query):
    page.goto("/")
    page.get_by_label("Search the law").fill(query)
    with next_page(page):
        page.keyboard.press("Enter")


def top(page, selector):
    return page.locator(selector).first.bounding_box()["y"]


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("Floating Gardens Act 6", "/act/9001/section/6"),
        ("Act XC of 1921", "/act/9001"),
        ("s. 4(1)(b) Floating Gardens Act, 1921", "/act/9001/section/4#clause-1-b"),
        ("খেয়া লণ্ঠন আইন, ২০২১ এর ধারা ৩ক", "/act/9003/section/3ka"),
    ],
)
def test_a_citation_lands_on_the_law(page, url, query, path):
    search(page, query)
    expect(page).to_have_url(url + path)


def test_a_question_lists_sections_whose_acts_are_links(page):
    search(page, "who may seize a garden?")
    expect(page.locator(".hits h2")).to_contain_text(["7 Who may seize a garden"])
    follow(page, GARDENS, within=".hits")
    expect(page.locator("h1")).to_have_text(GARDENS)


def test_a_name_of_several_acts_offers_each_as_a_link(page):
    search(page, "Floating Gardens (Amendment) Act")
    expect(page.get_by_role("note")).to_contain_text("could be 3 acts")
    follow(page, "The Floating Gardens (Amendment) Act, 2023")
    expect(page.locator("h1")).to_contain_text("2023")


def test_exact_search_has_a_count_pages_both_ways_and_filters(page):
    page.goto("/")
    page.get_by_label("Exact words").check()
    page.get_by_label("Search the law").fill("the")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text(re.compile(r"1 to 20 of 3\d results"))
    first_page = page.locator(".hits h2 a").evaluate_all("links => links.map(a => a.href)")
    follow(page, "Next page")
    expect(page.locator("#count")).to_have_text(re.compile(r"21 to (3\d) of \1 results"))
    assert page.locator(".hits h2 a").first.evaluate("a => a.href") not in first_page
    expect(page.get_by_role("link", name="Next page")).to_have_count(0)
    follow(page, "Previous page")
    expect(page.locator("#count")).to_contain_text("1 to 20")
    page.get_by_label("Year").fill("1972")
    page.keyboard.press("Enter")
    expect(page.locator(".of-act")).to_contain_text(["Kite Flying Order"] * 3)


def test_the_front_page_leads_with_search_principal_laws_and_changes(page):
    page.goto("/")
    assert top(page, "[type=search]") < top(page, "#principal") < top(page, "#latest") < 800
    expect(page.locator("#principal li")).to_contain_text(["Constitution", GARDENS])
    expect(page.locator("#principal")).not_to_contain_text(re.compile("Amendment|Lantern Ferries"))
    expect(page.locator("#latest li").first).to_contain_text("Paper Boats")
    follow(page, "All changes")
    follow(page, "Before and after")
    expect(page.locator("h1")).to_contain_text("Changes by")


def test_the_list_of_acts_is_behind_filters(page):
    page.goto("/")
    follow(page, "2020s")
    expect(page.locator("#count")).to_have_text("7 acts")
    page.get_by_label("No amending acts").check()
    page.get_by_role("button", name="Filter").click()
    titles = ["The Paper Boats Act, 2026", "The Paper Boats Ordinance, 2025", "খেয়া লণ্ঠন আইন, ২০২১"]
    expect(page.locator(".acts a")).to_have_text(titles)


def test_an_unapplied_amendment_stands_above_the_text_and_leads_to_its_law(page):
    page.goto("/act/9001")
    expect(page.locator(".contents a", has_text="change not shown")).to_contain_text("adrift")
    follow(page, "Leaving a garden adrift")
    expect(page.locator(".outstanding")).to_contain_text("two thousand taka")
    expect(page.locator("article")).to_contain_text("five hundred taka")
    assert top(page, ".outstanding") < top(page, "article")
    follow(page, "section 2", within=".outstanding")
    expect(page.locator("h1")).to_contain_text("Amendment of section 6")


def test_a_section_has_a_timeline_and_can_be_read_on_a_date(page):
    page.goto("/act/9001/section/3")
    expect(page.locator(".timeline > li")).to_contain_text(["was made", "substituted", "First"])
    page.get_by_label("Read it as it stood on").fill("1950-01-01")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#basis")).to_contain_text("REBUILT")
    expect(page.locator("article")).to_contain_text("The River Council may appoint")
    follow(page, "2025-06-01")
    expect(page.locator("article")).to_contain_text("Government")


def test_a_defined_term_opens_its_definition(page, url):
    page.goto("/act/9001/section/4")
    expect(page.locator(".term summary")).to_contain_text(["keeper", "garden", "Warden"])
    page.locator(".term summary").first.click()
    expect(page.locator(".term[open] blockquote")).to_contain_text("the person who moors")
    follow(page, "Read the definition", within=".term[open]")
    expect(page).to_have_url(f"{url}/act/9001/section/2#clause-b")
    expect(page.locator("#terms")).to_contain_text("Defined here: garden, keeper, Warden")


def test_the_english_text_stands_beside_the_bengali(page):
    page.goto("/act/9003/section/3")
    expect(page.locator("#english")).to_contain_text("light one lantern")
    assert abs(top(page, "#english") - top(page, "article")) < 40


def test_the_citation_can_be_copied(page):
    page.goto("/act/9001/section/6A")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == (
        f"{GARDENS}, section 6A. {OFFICIAL_ORIGIN}/act-details-9001.html (captured 2025-12-01)"
    )


def test_an_act_has_its_standing_changes_and_files_on_the_first_screen(page):
    page.goto("/act/9001")
    for part in (".outstanding", "#standing", "text=What changed", "#files"):
        expect(page.locator(part)).to_be_in_viewport()
    page.goto("/act/9002")
    expect(page.locator("#standing")).to_contain_text("Repealed by খেয়া লণ্ঠন আইন")


def test_a_chapter_is_one_page_with_only_its_own_notes_and_citers(page):
    page.goto("/act/9001")
    follow(page, "OFFENCES")
    expect(page.locator(".provision > h3 > a")).to_have_text(
        [f"Section {number}" for number in ("6", "6A", "7", "7A", "8")]
    )
    expect(page.locator("#section-6 .outstanding")).to_contain_text("two thousand taka")
    expect(page.locator(".note > a")).to_have_text(["5", "7"])
    expect(page.locator("#cited-by")).to_contain_text("(Amendment) Act, 2025")
    expect(page.locator("#cited-by")).not_to_contain_text("Lantern Ferries")  # it cites section 3


def test_a_whole_act_prints_with_its_warnings_and_without_the_controls(page):
    page.goto("/act/9001")
    follow(page, "Read or print as one page")
    expect(page.locator(".provision")).to_have_count(10)
    page.evaluate("() => { window.print = () => document.body.classList.add('printed') }")
    page.get_by_role("button", name="Print").click()
    expect(page.locator("body.printed")).to_be_attached()
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    for words in ("A notice of seizure", "two thousand taka", "“rupees”", "Captured 2025-12-01"):
        assert words in printed
    assert not re.search("Search|Print|Crawl|Contents", printed)


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("/act/9001/section/৪", "Licence to moor"),
        ("/act/9001/section/6a", "Collision with a ferry"),
        ("/act/9001/section/7/", "Who may seize a garden"),
        ("/act/9003/section/৩ক", "ভাড়ার হিসাব"),
    ],
)
def test_a_section_opens_however_its_address_is_typed(page, path, heading):
    page.goto(path)
    expect(page.locator("h1")).to_contain_text(heading)


def test_no_such_section_leads_to_the_act_and_a_huge_id_is_not_found(page):
    assert page.goto("/act/" + "9" * 5000).status == 404
    assert page.goto("/act/9001/section/99").status == 404
    follow(page, GARDENS)
    expect(page.locator("h1")).to_have_text(GARDENS)


def test_a_private_use_character_is_a_marked_unknown_sign(page):
    page.goto("/act/1/section/1")
    sign = page.get_by_role("img", name="Unknown sign U+F0B7")
    expect(sign).to_have_text("\ufffd")
    expect(sign).to_have_css("outline-style", "dotted")


def test_the_changes_page_has_a_key_tables_printed_numbers_and_moves(page):
    page.goto("/changes?of=page")
    with next_page(page):
        page.locator(".change", has_text="Amended").get_by_text("Word by word").click()
    expect(page.locator("#key del")).to_contain_text("2025-06-01")
    expect(page.locator("#key ins")).to_contain_text("2025-12-01")
    expect(page.locator(".happened strong")).to_have_text(["Changed.", "Added."])
    expect(page.locator("#s-4 td:has(del)")).to_have_text("120 [150]")
    page.goto("/act/9003/changes")
    expect(page.locator("#overview")).to_have_text("Changed: ৩ক")
    expect(page.locator("main")).not_to_contain_text("3ka")
    page.goto("/act/9002/changes")
    expect(page.locator(".happened")).to_contain_text("Moved. It stood after section")


def test_a_reader_gets_to_a_footnote_and_back_by_keyboard_alone(page, url):
    def tab_to(label):
        target = page.get_by_label(label, exact=True)
        for _ in range(20):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                expect(target).to_have_css("outline-style", "solid")
                return
        pytest.fail(f"Tab never reaches {label}")

    page.goto("/")
    tab_to("Search the law")
    page.keyboard.type("Floating Gardens Act 4")
    with next_page(page):
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    tab_to("Note 3")
    page.keyboard.press("Enter")
    expect(page.locator(".note:target")).to_contain_text("Sub-section (2) was substituted")
    tab_to("Note 3: back to the text")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}/act/9001/section/4#marker-3")


def test_search_then_follow_a_reference_on_a_phone(page, url):
    page.set_viewport_size(PHONE)
    search(page, "পূর্ণিমা")
    expect(page.locator("mark")).to_have_text("পূর্ণিমার")
    follow(page, "লণ্ঠন জ্বালানো")
    follow(page, "section 4")
    expect(page).to_have_url(f"{url}/act/9001/section/4")
    expect(page.locator("td[colspan='2']")).to_have_text("Fee in taka")


def every_page(page, site, language):
    for path in site[1]:
        page.goto(path if path.startswith("/api") else f"/{language}{path}")
        yield path


@pytest.mark.parametrize("language", ["en", "bn"])
def test_no_page_is_wider_than_a_phone(page, site, language):
    page.set_viewport_size(PHONE)
    for path in every_page(page, site, language):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


@pytest.mark.parametrize(("language", "colours"), [("en", "light"), ("bn", "dark")])
def test_axe_finds_nothing_serious_on_any_kind_of_page(page, site, language, colours):
    needs(AXE.exists(), "npm && make axe")
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=colours)

    def findings():
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        page.evaluate(AXE.read_text("utf-8"))
        return [
            (found["id"], found["nodes"][0]["html"])
            for found in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            if found["impact"] in ("serious", "critical")
        ]

    assert {path: found for path in every_page(page, site, language) if (found := findings())} == {}
    page.goto(f"/{language}/check")
    page.locator("textarea").fill("See sections 6 and 99 of the Floating Gardens Act.")
    with next_page(page):
        page.locator("form.check button").click()
    assert findings() == []


def test_a_bengali_browser_gets_bengali_and_can_switch_and_stay_switched(browser, url):
    page = browser.new_context(base_url=url, locale="bn-BD", viewport=PHONE).new_page()
    page.goto("/")
    page.get_by_label("আইন খুঁজুন").fill("lantern ferries")
    with next_page(page):
        page.keyboard.press("Enter")
    expect(page.locator(".of-act .tag.bad").first).to_have_text("রহিত")
    follow(page, "English", within="header")
    expect(page).to_have_url(f"{url}/en/search?q=lantern+ferries")
    expect(page.locator(".of-act .tag.bad").first).to_have_text("repealed")
    follow(page, "Changes", within="header")
    expect(page.locator("h1")).to_have_text("Changes")
    page.context.close()


@pytest.mark.parametrize(
    ("language", "watch", "compare", "all_it_changed", "day"),
    [
        ("en", "Follow its changes", "Before and after", "All that it changed", "2025-03-03"),
        ("bn", "এর পরিবর্তন নজরে রাখুন", "আগে ও পরে", "এটি যা যা বদলেছে", "৩ মার্চ ২০২৫"),
    ],
)
def test_from_an_act_to_its_changes_and_to_the_law_that_made_them(
    page, url, language, watch, compare, all_it_changed, day
):
    page.goto(f"/{language}/act/9001")
    follow(page, watch)
    expect(page.locator("main h3").first).to_have_text(day)
    follow(page, compare)
    expect(page.locator("#s-6 del")).to_have_text("five hundred")
    expect(page.locator("#s-6 ins")).to_have_text("two thousand")
    page.goto(f"/{language}/act/9001/effects")
    follow(page, all_it_changed)
    expect(page).to_have_url(f"{url}/{language}/act/9008/effects#in-9001")


@pytest.mark.parametrize(
    ("path", "words"),
    [("/en/act/9003/section/3", "light one lantern"), ("/bn/act/22/section/2ka", "eddy is free")],
)
def test_a_phone_offers_the_english_on_its_first_screen(page, path, words):
    page.set_viewport_size(PHONE)
    page.goto(path)
    offer = page.locator("[href='#english']")
    expect(offer).to_be_in_viewport()
    offer.press("Enter")
    expect(page.locator("#english").get_by_text(words)).to_be_in_viewport()


def test_a_bengali_page_prints_its_folded_warnings_in_bengali(page):
    page.goto("/bn/act/9001/text")
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert "সংগৃহীত পাঠে যা দেখানো নেই" in printed and "১ ডিসেম্বর ২০২৫" in printed
    assert "খুঁজুন" not in printed


def test_a_pasted_text_is_shown_with_its_citations_marked_and_linked(page):
    page.goto("/")
    follow(page, "Check", within="header")
    page.get_by_label("Paste a text").fill("See sections 6 and 99 of the Floating Gardens Act.")
    with next_page(page):
        page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("2 citations: 1 found, 1 unknown.")
    page.locator(".document a").click()
    expect(page.locator(".citations li:target")).to_contain_text("found")
    follow(page, f"{GARDENS}, 6")
    assert page.url.endswith("/section/6")


def test_a_file_that_is_dropped_on_the_page_is_checked(page):
    page.goto("/check")
    dropped = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["s. 99 Floating Gardens Act"], "brief.txt"));
        return transfer;
    }""")
    with next_page(page):
        page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("status")).to_have_text("1 citation: 1 unknown.")
