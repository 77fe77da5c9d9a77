import lxml.html
from starlette.testclient import TestClient

from bdlaw import Corpus
from bdlaw.demo.site import sample_sources
from bdlaw.model.text import squeeze
from bdlaw.query.library import Library
from bdlaw.web.app import make_app
from bdlaw.web.server import Server
from tests.support.acts import bring_in


def page(web, path, status=200):
    response = web.get(path)
    assert response.status_code == status, path
    return lxml.html.fromstring(response.text.replace("\x02", ""))


def test_every_nodes_path_is_an_address_that_shows_its_text(all_fixtures, web):
    for node in Corpus(all_fixtures).internal().nodes():
        assert page(web, node["meta"]["path"]).xpath("//h1")
    for reading in Library(all_fixtures).readings():
        for section in reading.act.sections:
            (article,) = page(web, f"/act/{reading.act.act_id}/section/{section.key}").xpath(
                "//article"
            )
            assert article.get("lang") == reading.act.language
            shown = article.xpath("div//text()[not(ancestor::sup or ancestor::h3)]")
            text = section.text.replace("\x02", "").replace("\uf02d", "\ufffd")
            assert squeeze("".join(shown)) == squeeze(text)


def test_an_acts_page_tells_of_repeal_files_warnings_and_source(all_fixtures, web):
    assert "Repealed." in web.get("/act/9002").text
    text = web.get("/act/9101").text
    for part in (
        "9101___Schedule.pdf",
        "is repeated",
        "Captured 2025-01-01",
        "act-details-9101.html",
    ):
        assert part in text


def test_changes_are_shown_word_by_word(samples, web):
    assert "One version so far" in web.get("/act/9001/changes").text
    bring_in(samples, {9001: sample_sources()[9001].replace("five hundred", "nine hundred")})
    assert "<del>five</del> <ins>nine</ins> hundred" in web.get("/act/9001/changes").text


def test_empty_states_say_what_to_do(web):
    assert "Queue some acts" in web.get("/").text
    assert "Nothing is queued yet" in web.get("/crawl").text
    assert "No section matches" in web.get("/search?q=x").text
    assert "is not in the queue" in page(web, "/act/" + "9" * 6, 404).text_content()


def test_text_from_the_site_or_a_user_stays_text(store, web):
    attack = "&lt;script&gt;alert(1)&lt;/script&gt;"
    source = (
        f"title: {attack}\nrow: {attack}\n1. {attack * 4}{{1}}"
        f" <a href='javascript:alert(1)'>x</a>\n"
        f"note: {attack}\nfile: S | F | javascript:alert(1)"
    )
    bring_in(store, {1: source})
    bring_in(store, {1: source.replace("1. ", f"1. {attack}")})
    for path in ("/", "/act/1", "/act/1/section/1", "/act/1/changes", '/search?q="><script>alert'):
        response = web.get(path)
        assert (
            "&lt;" in response.text
            and "<script>" not in response.text
            and "javascript:" not in response.text
        )
        assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "<script>alert" not in web.post("/crawl/queue", data={"acts": "<script>alert"}).text


def test_another_site_can_neither_read_nor_change_anything(web, url, store):
    assert web.get("/", headers={"Host": "rebound.invalid"}).status_code == 403
    for headers in (
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert web.post("/crawl/queue", data={"acts": "1"}, headers=headers).status_code == 403
    web.get("/crawl/queue?acts=1")
    assert store.queue.is_empty()
    assert web.post("/crawl/queue", data={"acts": "1"}, headers={"Origin": url}).status_code == 303


def test_off_loopback_it_is_read_only(samples):
    assert Server("127.0.0.1", 0).is_loopback
    client = TestClient(make_app(samples, "http://127.0.0.1:9", read_only=True))
    assert "read-only" in client.get("/crawl").text
    assert client.post("/crawl/clear").status_code == 403


def test_a_setting_out_of_range_is_refused_with_the_range(web, store):
    response = web.post("/crawl/settings", data={"max_retry_attempts": "6"})
    assert (response.status_code, store.settings.read().max_retry_attempts) == (400, 3)
    assert "from 1 to 5" in response.text
