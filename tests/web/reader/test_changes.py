import datetime

import pytest
from lxml import etree
from starlette.testclient import TestClient

from bdlaw import Corpus
from bdlaw.demo.site import sample_sources
from bdlaw.web.app import make_app
from bdlaw.web.hosting.settings import Hosting
from tests.support.acts import HEAD, bring_in
from tests.support.panel import TOKEN

ATOM = {"a": "http://www.w3.org/2005/Atom"}


@pytest.fixture
def changed(samples):
    kites = sample_sources()[9006]
    bring_in(samples, {9006: kites.replace("No kite", "No box kite")}, "2025-02-01")
    odd = (
        HEAD.replace("Test", "&lt;b&gt; &amp; \x02 Test").replace("1950", "2025")
        + "row: A\n1. Every tide comes in at noon, or else at night.\n"
    )
    bring_in(samples, {1: odd, 9006: kites + "\nrepealed: It was repealed.\n"}, "2025-03-01")
    return samples


def test_changes_are_listed_from_a_day_on_with_their_sections(changed):
    changes = Corpus(changed).changes(datetime.date(2025, 2, 1), of="page")
    assert [(c.act_id, c.kind, c.seen_at[:10]) for c in changes] == [
        (9006, "repealed", "2025-03-01"),
        (9006, "edited", "2025-02-01"),
        (1, "new", "2025-03-01"),
    ]
    assert [(section.key, section.change) for section in changes[1].sections] == [("2", "changed")]
    assert Corpus(changed).changes("2025-03-02", of="page") == []
    bring_in(changed, {1: HEAD + "row: A\n7. Every tide goes out at dusk, or else at dawn.\n"})
    first = next(
        c for c in Corpus(changed).changes("2025-03-01") if (c.act_id, c.version) == (1, 1)
    )
    assert [section.number for section in first.sections] == ["1"]


def test_the_page_and_the_feed_show_them_and_keep_text_as_text(changed):
    client = TestClient(
        make_app(changed, "http://127.0.0.1:9", TOKEN, Hosting()), "http://127.0.0.1"
    )
    page = client.get("/changes?since=2025-02-01").text
    assert 'href="/act/9006/section/2"' in page and "The &lt;b&gt; &amp;" in page
    assert client.get("/act/9006/changes?old=1&new=2").status_code == 200
    assert client.get("/changes?since=soon").status_code == 400
    answer = client.get("/changes.atom")
    feed = etree.fromstring(answer.content)
    assert answer.headers["content-type"] == "application/atom+xml"
    ids = feed.xpath("a:entry/a:id/text()", namespaces=ATOM)
    assert len(set(ids)) == len(ids) > 2
    titles = feed.xpath("a:entry/a:title/text()", namespaces=ATOM)
    assert "New: The <b> & \ufffd Test Act, 2025" in titles
