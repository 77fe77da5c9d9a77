"""The search page, the front page and the list of acts."""

from urllib.parse import quote

from tests.support.acts import bring_in
from tests.support.kites import law
from tests.web.reader.browsing import said, words

COUNT = "//*[@id='count']"
CONSTITUTION = (
    "title: The Constitution of the Invented Marshes\n"
    "row: The Marshes\n1. The Marshes are one country, from the hills down to the sea.\n"
)


def test_a_citation_with_a_doubt_is_listed_with_it_and_not_opened(samples, visitor):
    page = visitor.open(f"/search?q={quote('Floating Gardens Act, 1921 s. 99')}")
    assert "has no section '99'" in said(page) and "bdlaw show" not in said(page)
    assert page.xpath("//ol//h2/a/@href") == ["/act/9001"]


def test_candidates_in_a_message_are_links(samples, visitor):
    page = visitor.open(f"/search?q={quote('Floating Gardens Act, 1950')}")
    assert "/act/9001" in page.xpath("//*[@role='note']/a/@href")
    bring_in(samples, {1: law("Kites", 1940), 2: law("Kites", 1950)})
    page = visitor.open("/search?q=tail&act=Kites+Act", 400)
    assert sorted(page.xpath("//*[@role='alert']/a/@href")) == ["/act/1", "/act/2"]


def test_a_phrase_in_quotes_or_a_filter_asks_for_exact_search(samples, visitor):
    chosen = "//a[@aria-current]"
    assert said(visitor.open("/search?q=garden+adrift"), chosen) == "Best matches"
    assert said(visitor.open("/search?q=garden&language=en"), chosen) == "Exact words"
    page = visitor.open('/search?q="garden adrift"')
    assert (said(page, chosen), said(page, COUNT)) == ("Exact words", "2 results")


def test_the_best_matches_are_paged_without_loss(store, visitor):
    bring_in(store, {1: law("Kites", 1940, *["A heron may perch here."] * 45)})
    address, seen = "/search?q=heron", []
    while address:
        page = visitor.open(address)
        seen += page.xpath("//ol//h2/a/@href")
        address = page.xpath("string(//a[@rel='next']/@href)")
    assert len(seen) == len(set(seen)) == 45
    assert said(page, COUNT) == "41 to 45 of 45 best-matching results"
    beyond = visitor.open("/search?q=heron&page=70")
    assert beyond.xpath("//a[@rel='prev']/@href") == ["/search?q=heron&page=2"]
    assert said(visitor.open(f"/search?q=heron&page={'9' * 5000}"), COUNT).startswith("1 to 20")


def test_a_bad_filter_is_named_and_what_was_typed_is_kept(samples, visitor):
    for path in ("/search?q=kite&year=soon", "/acts?title=kite&year=soon"):
        page = visitor.open(path, 400)
        assert "'soon' is not a year" in said(page, "//*[@role='alert']")
        assert {"kite", "soon"} <= set(page.xpath("//input/@value"))


def test_the_constitution_comes_first(samples, visitor):
    bring_in(samples, {1: CONSTITUTION})
    for path in ("/", "/acts"):
        assert "Constitution" in words(visitor.open(path), "//main//li")[0]
