"""What holds for every page of `bdlaw serve`, the reader's and the panel's alike."""

from starlette.testclient import TestClient

from bdlaw.web.app import make_app
from bdlaw.web.hosting.settings import Hosting
from bdlaw.web.server import Server
from tests.support.panel import AS_OPERATOR, TOKEN


def test_an_empty_panel_says_what_to_do_and_keeps_typed_text_as_text(web):
    assert "Nothing is queued yet" in web.get("/crawl").text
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
    client = TestClient(
        make_app(samples, "http://127.0.0.1:9", TOKEN, Hosting(is_loopback=False)),
        headers=AS_OPERATOR,
    )
    assert "read-only" in client.get("/crawl").text
    assert client.post("/crawl/clear").status_code == 403


def test_a_setting_out_of_range_is_refused_with_the_range(web, store):
    response = web.post("/crawl/settings", data={"max_retry_attempts": "6"})
    assert (response.status_code, store.settings.read().max_retry_attempts) == (400, 3)
    assert "from 1 to 5" in response.text


def test_every_setting_that_is_out_of_range_is_named(web):
    data = {"max_retry_attempts": "6", "extraction_delay_ms": "1"}
    text = web.post("/crawl/settings", data=data).text
    assert "from 1 to 5" in text and "from 1000 to 30000" in text
