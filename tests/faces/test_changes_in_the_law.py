"""Changes are listed by the day that they took effect, whether or not the site shows them."""

import pytest
from lxml import etree

from bdlaw import Corpus
from tests.support.acts import bring_in
from tests.support.kites import (
    BLUE_TAIL,
    ON_NOTIFICATION,
    PRINCIPAL,
    amending,
    law,
    notes,
    ordinance,
)
from tests.web.reader.browsing import Visitor, said, words

ATOM = {"a": "http://www.w3.org/2005/Atom"}
REEDS = law("Reeds", 1930, "A reed bends.")
LATER = {
    3: amending(2020, BLUE_TAIL, day="5th March"),
    4: law(
        "Reeds (Repeal)",
        2020,
        "The Reeds Act, 1930 (Act No. XC of 1930) is hereby repealed.",
        number="XCI",
        day="5th March",
    ),
    5: amending(
        2020,
        "section 5 shall be omitted.",
        number="XCII",
        day="9th March",
        commences=ON_NOTIFICATION,
    ),
}


@pytest.fixture
def changed(store):
    bring_in(store, {1: PRINCIPAL, 2: REEDS}, "2020-01-01")
    bring_in(store, LATER, "2020-04-01")
    return store


def listed(changes):
    return [(change.date, change.kind, change.act_id) for change in changes]


def test_repeals_and_amendments_that_no_page_shows_come_before_the_new_laws_of_their_day(changed):
    changes = Corpus(changed).changes("2020-01-01")
    assert listed(changes) == [
        ("2020-03-09", "new", 5),
        ("2020-03-05", "repealed", 2),
        ("2020-03-05", "amended", 1),
        ("2020-03-05", "new", 4),
        ("2020-03-05", "new", 3),
        ("2020-01-01", "added", 2),
        ("2020-01-01", "added", 1),
    ]
    amended = changes[2]
    assert (amended.by_act_id, amended.outstanding, amended.seen_at[:10]) == (3, True, "2020-04-01")
    assert [(section.key, section.change) for section in amended.sections] == [("4", "changed")]


def test_a_law_that_the_site_printed_late_is_not_missed(changed):
    assert ("2020-03-05", "amended", 1) in listed(Corpus(changed).changes("2020-03-31"))
    assert Corpus(changed).changes("2020-04-02") == []


def test_the_command_takes_a_watch_list_and_calls_no_old_act_new(changed, cli):
    everything = cli.run("changes", "--since", "2020-01-01")
    assert "New: act 1," not in everything and "added to the corpus: 2 acts (1-2)" in everything
    watched = cli.json("changes", "--since", "1990-01-01", "--act", "Kites Act, 1940")
    assert [(c["date"], c["kind"], c["by_law"]) for c in watched if c["of"] == "law"] == [
        ("2020-03-05", "amended", "The Kites (Amendment) Act, 2020"),
        ("1990", "amended", "Act 90 of 1990"),
    ]
    assert "No captured act is called" in cli.run("changes", "--act", "Balloons Act", status=2)


@pytest.mark.parametrize(
    "query",
    [
        "act=1&act=2",
        "act=1,2",
        "act=Kites Act, 1940; Reeds Act, 1930",
        "act=Kites Act, 1940, Reeds Act",
    ],
)
def test_the_page_and_the_feed_take_a_watch_list_and_lead_to_the_comparison(changed, query):
    visitor = Visitor(changed)
    page = visitor.open(f"/changes?since=2020-01-01&{query}")
    assert words(page, "//*[@class='change']/*[contains(@class, 'tag')]") == ["Repealed", "Amended"]
    assert set(page.xpath("//@href[contains(., 'atom')]")) == {"/changes.atom?act=1&act=2"}
    feed = etree.fromstring(visitor.client.get(f"/changes.atom?since=2020-01-01&{query}").content)
    links = feed.xpath("a:entry/a:link[not(@rel)]/@href", namespaces=ATOM)
    assert links == ["http://127.0.0.1/act/2", "http://127.0.0.1/act/1/compare?by=3"]
    comparison = visitor.open(links[1])
    assert (said(comparison, "//del"), said(comparison, "//ins")) == ("red", "blue")
    api = visitor.client.get(f"/api/v1/changes?since=2020-01-01&of=law&{query}").json()
    assert [change["kind"] for change in api["items"]] == ["repealed", "amended"]


def test_each_law_has_a_page_of_what_it_changed_with_links_both_ways(changed):
    visitor = Visitor(changed)
    assert "/act/3/effects" in visitor.open("/act/3").xpath("//@href")
    made = visitor.open("/act/3/effects").xpath("//*[@id='in-1']//@href")
    assert {"/act/1/section/4", "/act/3/section/2", "/act/1/effects#by-3"} <= set(made)
    received = visitor.open("/act/1/effects")
    assert "/act/3/effects#in-1" in received.xpath("//*[@id='by-3']//@href")
    for address in received.xpath("//@href[contains(., 'compare')]"):
        assert visitor.open(address).xpath("//*[@class='compared']")


def test_one_page_lists_all_that_is_outstanding(changed):
    page = Visitor(changed).open("/outstanding")
    assert said(page, "//*[@id='count']") == "3 changes to 2 acts"
    assert "Section 5 to be omitted" in said(page) and "The act repealed" in said(page)


def test_a_watch_list_tells_of_what_has_not_commenced(changed):
    visitor = Visitor(changed)
    (address,) = visitor.open("/changes?act=Kites Act, 1940").xpath("//*[@id='outstanding']//@href")
    page = visitor.open(address)
    assert said(page, "//*[@id='count']") == "2 changes to 1 act"
    assert "Section 5 to be omitted" in said(page) and "Reeds" not in said(page)


def test_a_changed_law_that_is_not_captured_has_its_title_and_no_dead_link(store):
    linked = "In <a href='/act-1.html'>the Kites Act, 1940</a> (Act No. XC of 1940), "
    bring_in(store, {3: law("Kites (Amendment)", 2020, linked + BLUE_TAIL)}, "2020-09-01")
    assert Corpus(store).effects(3)[0].act_id == 1
    page = Visitor(store).open("/act/3/effects")
    assert words(page, "//h3") == ["Kites Act, 1940 (Act 90 of 1940)"]
    assert page.xpath("//h3//@href") == ["http://bdlaws.minlaw.gov.bd/act-details-1.html"]
    assert not page.xpath("//@href[starts-with(., '/act/1')]")
    assert "capture older" not in said(page)


def test_a_law_known_only_from_notes_has_their_title_and_is_not_taken_for_its_namesake(store):
    note = (
        "The word “red” was substituted for the word “tan” by section 2(a) of"
        " the Winds (Amendment) Act, 1956 (Act No. II of 1956)."
    )
    kites = law("Kites", 1940, "A kite is {1}[red].", rest=notes(note))
    bring_in(store, {1: kites, 2: law("Reeds", 1956, "A reed bends.", number="II")}, "2020-01-01")
    visitor = Visitor(store)
    page = visitor.open("/changes?act=1")
    assert "By Winds (Amendment) Act, 1956 (Act 2 of 1956)." in said(page)
    (address,) = page.xpath("//@href[contains(., 'compare')]")
    assert said(visitor.open(address), "//del") == "tan"


def test_an_old_omission_that_the_editors_noted_late_still_counts(store):
    before = law("Kites", 1940, "A kite flies.", "A kite {1}[hums].", rest=notes(BY_2010))
    note = "Sub-section (2) was omitted by Act No. II of 1956."
    bring_in(store, {1: before}, "2020-01-01")
    bring_in(store, {1: with_a_note("A kite flies.\n{1}[***]", note)}, "2020-04-01")
    corpus = Corpus(store)
    assert corpus.text_on(1, 2, "1950-01-01").basis == "unknown"
    assert corpus.text_on(1, 2, "1960-01-01").basis == "rebuilt"
    assert [row.key for row in corpus.compare(1, by="Act 2 of 1956").sections] == ["2"]


def with_a_note(text, note):
    return law("Kites", 1940, text, "A kite {2}[hums].", rest=notes(note, BY_2010))


BY_2010 = "The word “hums” was substituted by section 2 of the Winds Act, 2010 (Act No. V of 2010)."


@pytest.mark.parametrize(
    ("text", "note", "cause"),
    [
        (
            "A kite flies.\n{1}[***]",
            "Sub-section (2) was omitted by Act No. II of 1956.",
            "site_edit",
        ),
        ("A kite {1}[soars].", "Substituted by Act No. II of 1956.", "amendment"),
    ],
)
def test_an_old_law_is_named_for_a_change_between_captures_only_if_it_made_it(
    store, text, note, cause
):
    before = law("Kites", 1940, "A kite flies.", "A kite {1}[hums].", rest=notes(BY_2010))
    bring_in(store, {1: before}, "2020-01-01")
    bring_in(store, {1: with_a_note(text, note)}, "2020-04-01")
    (change,) = Corpus(store).diff(1).sections
    assert (change.cause, "1956" in change.explanation) == (cause, cause == "amendment")


def test_a_law_that_a_note_names_by_its_number_is_shown_by_its_linked_title_once(store):
    by = "by section 2 of the Winds Act, 2010 (Act No. XC of 2010)."
    swaps = (
        f"The word “{new}” was substituted for the word “{old}” {by}"
        for new, old in (("red", "tan"), ("silk", "jute"))
    )
    act = law("Kites", 1940, "A kite has a {1}[red] tail of {2}[silk].", rest=notes(*swaps))
    bring_in(store, {1: act, 2: law("Winds", 2010, "Winds blow.")}, "2020-01-01")
    page = Visitor(store).open("/act/1/section/2/history?on=2000-01-01")
    assert words(page, "//*[@id='basis']//li") == [
        "A later change, left out: Substituted by section 2 of The Winds Act, 2010 (Act 90 of 2010)"
    ]
    assert page.xpath("//*[@id='basis']//@href") == ["/act/2"]


def test_a_text_on_a_day_is_not_said_to_have_a_later_ordinance_s_change(store):
    order = f"In the Kites Act, 1940 (Act No. XC of 1940), {BLUE_TAIL}"
    waiting = ordinance("Kites (Amendment)", 2025, order, commences=ON_NOTIFICATION)
    bring_in(store, {1: PRINCIPAL, 2: waiting}, "2025-07-01")
    assert [c.kind for c in Corpus(store).text_on(1, 4, "2024-01-01").caveats] == ["rebuilt"]
