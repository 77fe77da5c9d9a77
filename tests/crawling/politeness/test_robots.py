import pytest

from bdlaw.crawling.politeness.health import RobotsRules
from bdlaw.demo.loopback import Reply
from bdlaw.demo.markup import whole_page
from bdlaw.settings import USER_AGENT
from tests.support.servers import TestSite

FORBIDS = b"Disallow: /act-details-1\n"


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        (b"User-agent: *\n" + FORBIDS, False),
        (b"User-agent: bdlaw\n" + FORBIDS + b"\nUser-agent: scrapy\nAllow: /\n", False),
        (b"User-agent: scrapy\nAllow: /\n\nUser-agent: *\n" + FORBIDS, False),
        (b"User-agent: *\nDisallow: /\n\nUser-agent: BDLaw/2.0\nDisallow:\n", True),
        (b"User-agent: bd\nAllow: /\nUser-agent: *\n" + FORBIDS, False),
        (b"User-agent: bdlaw-mirror\n" + FORBIDS, True),
        (b"User-agent: bdlaw\nDisallow: /x\n\nUser-agent: bdlaw\n" + FORBIDS, False),
        (b"User-agent: other\nUser-agent: bdlaw\n" + FORBIDS, False),
        (b"# Caf\xe9\nUser-agent: * # tout le monde \x85\n" + FORBIDS, False),
        (b"\xef\xbb\xbfUser-agent: *\r" + FORBIDS, False),
        ("User-agent: *\r\nDisallow: /act-".encode("utf-16"), False),
        (b"User-agent: *\nDisallow: /\nAllow: /act-details-*.html$\n", True),
        (b"User-agent: bdlaw\nCrawl-delay: 1\nUser-agent: other\n" + FORBIDS, False),
        (b"User-agent: *\nSitemap: http://x/map\n\nUser-agent: other\n" + FORBIDS, False),
        (b"User-agent: *\nDisallow: /x\nCrawl-delay: 1\nUser-agent: other\n" + FORBIDS, True),
        (b"", True),
    ],
)
def test_the_group_for_bdlaw_decides_and_else_the_one_for_all(text, allowed):
    assert RobotsRules.read(text, USER_AGENT).allows("http://x/act-details-1.html") is allowed


def test_a_web_page_is_no_robots_txt():
    assert RobotsRules.read(whole_page("404", "Disallow: /").encode("utf-16"), USER_AGENT) is None


def test_a_redirected_robots_txt_is_obeyed_with_its_crawl_delay(cli, site):
    site.fail("^/robots.txt", Reply(301, headers={"Location": "/static/rules.txt"}))
    site.pages["/static/rules.txt"] = b"User-agent: *\nCrawl-delay: 1\nDisallow: /act-details-9002"
    # One request at a time, so that each leaves after the one before it was logged.
    cli.crawl("-s", "CONCURRENT_REQUESTS=1", acts="9001-9003", status=3)
    assert cli.records()[9002]["failure_reason"] == "robots_disallowed"
    assert site.paths("9002") == []
    times = site.times("rules|act")
    assert len(times) == 5 and all(at - times[0] >= n for n, at in enumerate(times))


def test_a_crawl_delay_is_for_the_agents_above_it():
    text = b"User-agent: other\nCrawl-delay: 900\nUser-agent: *\nCrawl-delay: 2\n" + FORBIDS
    assert RobotsRules.read(text, USER_AGENT).crawl_delay == 2


def test_robots_txt_alone_is_followed_to_another_origin(cli, site):
    with TestSite() as other:
        other.pages["/robots.txt"] = b"User-agent: *\nDisallow: /act-details-9002"
        site.fail(
            "robots|9003", lambda call: Reply(301, headers={"Location": other.url + call.path})
        )
        cli.crawl(acts="9001-9003", max_retry_attempts=1, status=3)
    reasons = [record["failure_reason"] for record in cli.records().values()]
    assert reasons == [None, "robots_disallowed", "navigation_error"]
    assert set(other.paths()) == {"/robots.txt"}
