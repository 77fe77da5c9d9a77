"""The pages of an act, of its divisions and of its sections."""

import pytest

from bdlaw import Corpus
from bdlaw.exports.view import ExportView
from bdlaw.text.folding import squeeze
from tests.query.provisions.test_provisions import CLAUSES, STRAY, corpus_of
from tests.support.acts import HEAD, bring_in
from tests.support.kites import BLUE_TAIL, PRINCIPAL, amending, law
from tests.web.reader.browsing import said, words

OWN_WORDS = ".//div[@class='law']//text()[not(ancestor::sup or ancestor::h3)]"
NEW_SECTION = (
    "after section 3, the following section shall be inserted, namely:-\n"
    "“3A. No kite shall carry a lamp.”"
)


def as_shown(text):
    return squeeze(text).replace("\x02", "").replace("\uf02d", "\ufffd")


def test_every_node_has_a_page_and_every_section_shows_its_whole_text(all_fixtures, visitor):
    view = ExportView(Corpus(all_fixtures).library())
    for node in view.nodes():
        assert visitor.open(node["meta"]["path"]).xpath("//h1")
    for reading in view.readings():
        act = reading.act
        in_full = visitor.open(f"/act/{act.act_id}/text").xpath("//*[@class='provision']")
        for section, in_whole_act in zip(act.sections, in_full, strict=True):
            (alone,) = visitor.open(f"/act/{act.act_id}/section/{section.key}").xpath("//article")
            assert alone.get("lang") == act.language
            for shown in (alone, in_whole_act):
                assert squeeze("".join(shown.xpath(OWN_WORDS))) == as_shown(section.text)


def test_every_link_inside_a_page_has_its_target(all_fixtures, visitor):
    for reading in ExportView(Corpus(all_fixtures).library()).readings():
        divisions = [f"/{division.key}" for division in reading.act.divisions]
        for rest in ("", "/text", *divisions):
            page = visitor.open(f"/act/{reading.act.act_id}{rest}")
            notes = {f"#note-{note.number}" for note in reading.act.notes}
            targets = {f"#{name}" for name in page.xpath("//@id")}
            assert notes.intersection(page.xpath("//@href")) <= targets, (reading.act.act_id, rest)


def test_an_acts_page_tells_of_repeal_files_warnings_and_source(all_fixtures, visitor):
    assert "Repealed by" in said(visitor.open("/act/9002"))
    text = visitor.client.get("/act/9101").text
    for part in ("___Schedule.pdf", "is repeated", "Captured 2025-01-01", "act-details-9101.html"):
        assert text.index(part) < text.index('class="contents"')
    assert "is repeated" not in said(visitor.open("/act/9101/section/1"))


def test_an_outstanding_amendment_is_told_wherever_its_section_shows(store, visitor):
    blue_tail = BLUE_TAIL.replace("blue tail", "&lt;b&gt;blue tail")
    bring_in(store, {1: PRINCIPAL, 2: amending(2020, blue_tail, NEW_SECTION)}, "2021-01-01")
    for path in ("/act/1/section/4", "/act/1/text", "/search?q=needs+red+tail&act=1"):
        shown = said(visitor.open(path))
        assert shown.index("<b>blue tail") < shown.index("needs a red tail")
    assert "Not shown" not in said(visitor.open("/act/1/section/5"))
    assert "2 changes by The Kites (Amendment) Act, 2020" in said(visitor.open("/act/1"))
    assert "not applied" in said(visitor.open("/act/1/history"))
    assert "carry a lamp" in said(visitor.open("/act/1/text"))
    assert "3A inserted by" in said(visitor.open("/act/1/section/3A"))


def test_many_amendments_of_one_section_share_a_banner(store, visitor):
    colours = ("blue", "green", "white")
    orders = [BLUE_TAIL.replace("blue", colour) for colour in colours]
    bring_in(store, {1: PRINCIPAL, 2: amending(2020, *orders)}, "2021-01-01")
    (banner,) = words(visitor.open("/act/1/section/4"), "//*[contains(@class, 'outstanding')]")
    assert "3 changes not shown" in banner
    assert all(f"{colour} tail" in banner for colour in colours)


def test_the_text_on_a_day_needs_a_day(store, visitor):
    bring_in(store, {1: PRINCIPAL}, "2021-01-01")
    assert "above fifty feet" in said(visitor.open("/act/1/section/2/history?on=1980-01-01"))
    assert "soon" in said(visitor.open("/act/1/section/2/history?on=soon", 400))


def test_a_link_leads_to_its_clause_and_the_clause_lists_it(store, visitor):
    corpus_of(store, CLAUSES + "row: H\n2. See section 1(1)(b).")
    (href,) = visitor.open("/act/1/section/2").xpath("//article//a/@href")
    assert href == "/act/1/section/1#clause-1-b" == visitor.lands_on("/act/1/section/1(1)(b)")
    page = visitor.open("/act/1/section/1")
    assert "large" in said(page, "//*[@id='clause-1-b']/following-sibling::p[1]")
    assert page.xpath("//li[a/@href='#clause-1-b']//li/a/@href") == ["/act/1", "/act/1/section/2"]


def test_rows_that_stand_apart_and_former_keys(store, visitor):
    omitted = "row: [Omitted]\n{1}[***]\nnote: Section 4 was omitted by Act II of 1960."
    corpus_of(store, STRAY + omitted)
    assert "Not oars" in said(visitor.open("/act/1/section/2"), "//article")
    for key in ("3", "after-2"):
        page = visitor.open(f"/act/1/section/{key}")
        assert "may be part of" in said(page, "//article/preceding::div[@role='note']")
    assert "Section 4" in said(visitor.open("/act/1/section/after-3"), "//h1")


def test_a_section_lists_the_terms_whose_definitions_reach_it(store, visitor):
    corpus_of(
        store,
        "chapter: I | NETS\nrow: Definitions\n1. In this Act,-\n(a) “net” means a mesh;\n"
        "(b) “drift net” means one that floats;\n(c) “oar” means a paddle.\n"
        "row: Boats\n2. In this Chapter, “boat” means a raft.\n"
        "row: Ban\n3. No boat shall carry drift nets.\n"
        "chapter: II | OARS\nrow: Oars\n4. A boat needs oars.\n",
    )
    terms = "//details[@class='term']/summary"
    assert words(visitor.open("/act/1/section/3"), terms) == [
        "boat Section 2",
        "drift net Section 1",
    ]
    assert words(visitor.open("/act/1/section/4"), terms) == ["oar Section 1"]


def test_a_term_is_marked_if_its_defining_section_awaits_an_amendment(store, visitor):
    kites = law("Kites", 1940, "In this Act, “tail” means a red ribbon.", "A kite needs a tail.")
    order = "in section 2, for the word “red” the word “blue” shall be substituted."
    bring_in(store, {1: kites, 2: amending(2020, order)}, "2021-01-01")
    shown = said(visitor.open("/act/1/section/3"), "//details[@class='term']/summary")
    assert shown == "tail Section 2 change not shown"


def test_addresses_that_name_nothing_are_explained(samples, visitor):
    for path, reason in {
        "/act/999999": "is not in the corpus",
        "/act/kites": "is a number",
        f"/act/{'9' * 5000}/section/1": "is a number",
        f"/act/{'9' * 5000}/file/a.pdf": "is a number",
        f"/act/9001/section/{'9' * 5000}": "over the limit",
        f"/act/9001/section/{'9' * 400}/history": "has no section",
        "/act/9001/section/4(9)": "has no clause",
        "/act/9001/chapter/99": "no part or chapter",
    }.items():
        assert reason in said(visitor.open(path, 404))


@pytest.mark.parametrize("path", ["/act/9001", "/act/9001/part/ii", "/act/9001/section/4/history"])
def test_a_trailing_slash_is_dropped_and_the_query_kept(samples, visitor, path):
    assert visitor.lands_on(f"{path}/?on=2025-01-01") == f"{path}?on=2025-01-01"


def test_text_from_the_site_or_a_user_stays_text(store, visitor):
    markup = "&lt;script&gt;alert(1)&lt;/script&gt;\uf0b7"
    source = (
        f"title: {markup}\nchapter: I | {markup}\nrow: {markup}\n1. {markup * 4}{{1}}"
        f" <a href='javascript:alert(1)'>x</a>\ntable: {markup} | A\n"
        f"note: {markup}\nfile: S | F | javascript:alert(1)"
    )
    bring_in(store, {1: source})
    bring_in(store, {1: source.replace("1. ", f"1. {markup}").replace("| A", "| B")})
    of_the_act = ("", "/text", "/chapter/i", "/section/1", "/changes", "/history", "/section/2")
    others = ("/", "/acts", "/changes", '/search?q="><script>alert', "/search?q=alert&exact=1")
    for path in (*others, *(f"/act/1{rest}" for rest in of_the_act)):
        response = visitor.client.get(path)
        assert "&lt;script" in response.text, path
        assert "<script>" not in response.text and "javascript:" not in response.text, path
        assert "\uf0b7" not in response.text.partition("<body>")[2], path
        assert "default-src 'self'" in response.headers["content-security-policy"]


def test_an_empty_store_says_what_to_do(visitor):
    assert "Queue some acts" in said(visitor.open("/"))
    assert "No section matches" in said(visitor.open("/search?q=x"))
    assert "No changes" in said(visitor.open("/changes"))


def test_a_printed_heading_keeps_its_footnote_beside_its_link(store, visitor):
    rows = "chapter: {1}I | NETS\nrow: Nets\n1. Nets are banned on every river and canal.\n"
    bring_in(store, {1: HEAD + rows + "note: The chapter was inserted by Act II of 1960."})
    links = visitor.open("/act/1").xpath("//nav//h2//a/@href")
    assert links == ["#note-1", "/act/1/chapter/i", "/act/1/chapter/i"]


def test_an_inserted_section_stands_in_its_chapter(store, visitor):
    in_a_chapter = PRINCIPAL.replace(
        "row: Heading 2", "chapter: CHAPTER II | FLYING\nrow: Heading 2"
    )
    bring_in(store, {1: in_a_chapter, 2: amending(2020, NEW_SECTION)}, "2021-01-01")
    assert "carry a lamp" in said(visitor.open("/act/1/chapter/ii"))
