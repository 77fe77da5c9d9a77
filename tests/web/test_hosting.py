import re
import shutil
import socket
import subprocess

import httpx
import lxml.html
import pytest
from lxml import etree
from protego import Protego

from bdlaw.model.errors import StoreError
from tests.support.acts import ROOT, bring_in
from tests.support.commands import wait_until
from tests.support.kites import PRINCIPAL
from tests.support.pdfs import needs
from tests.web.reader.browsing import Visitor, said

PUBLIC = "https://laws.example.org"


@pytest.fixture
def visitor(samples):
    return Visitor(samples, public_url=PUBLIC, costly_a_minute=2)


def addresses(answer):
    return etree.fromstring(answer.content).xpath("//*[local-name() = 'loc']/text()")


def test_every_address_of_the_sitemap_is_allowed_opens_and_is_its_own_canonical(samples):
    client = Visitor(samples, public_url=PUBLIC).client
    robots = Protego.parse(client.get("/robots.txt").text)
    (index,) = robots.sitemaps
    sitemaps = addresses(client.get(index.removeprefix(PUBLIC)))
    listed = [url for each in sitemaps for url in addresses(client.get(each.removeprefix(PUBLIC)))]
    assert {f"{PUBLIC}/act/9003/section/3ka", f"{PUBLIC}/bn/act/9001", f"{PUBLIC}/"} <= set(listed)
    titles = set()
    for url in listed:
        page = lxml.html.fromstring(client.get(url.removeprefix(PUBLIC)).raise_for_status().text)
        assert robots.can_fetch(url, "bot") and page.xpath("//link[@rel='canonical']/@href") == [
            url
        ]
        titles.add((page.get("lang"), page.findtext(".//title")))
    assert len(titles) == len(listed)
    for path in ("/search?q=a", "/bn/search", "/crawl", "/act/9001/text?on=2020-01-01"):
        assert not robots.can_fetch(PUBLIC + path, "bot")
    assert client.get("/sitemap-7.xml").status_code == 404


def test_a_section_has_one_canonical_address_however_it_is_typed(visitor):
    page = visitor.open("/en/act/9001/section/6a?from=mail")
    assert page.xpath("//link[@rel='canonical']/@href") == [f"{PUBLIC}/act/9001/section/6A"]
    assert page.xpath("//link[@hreflang='bn']/@href") == [f"{PUBLIC}/bn/act/9001/section/6A"]
    assert "/crawl" not in page.xpath("//@href")


@pytest.mark.parametrize("path", ["/acts", "/api/v1/acts"])
def test_an_answer_may_be_cached_and_is_sent_again_only_when_it_has_changed(samples, visitor, path):
    first = visitor.client.get(path)
    assert first.headers["cache-control"] == "public, max-age=300"
    known = {"If-None-Match": f"W/{first.headers['etag']}"}
    again = visitor.client.get(path, headers=known)
    assert (again.status_code, again.content) == (304, b"")
    bring_in(samples, {1: PRINCIPAL})
    assert visitor.client.get(path, headers=known).status_code == 200


def test_a_checked_text_and_the_panel_are_never_cached(visitor):
    for answer in (
        visitor.client.post("/bn/check", data={"text": "a"}),
        visitor.client.get("/crawl"),
    ):
        assert answer.headers["cache-control"] == "no-store"


def test_costly_queries_are_limited_and_reading_is_not(visitor):
    client = visitor.client
    assert [client.get("/search?q=garden").status_code for _ in range(3)] == [200, 200, 429]
    assert client.get("/api/v1/find?q=garden").json()["error"]["code"] == "too_many_requests"
    for path in ("/act/9001/section/4/history?on=2020-01-01", "/bn/act/9001/compare?by=9005"):
        assert 0 < int(client.get(path).headers["retry-after"]) <= 60
    assert client.post("/check", data={"text": "a"}).status_code == 429
    assert client.get("/act/9001/section/4").status_code == 200


def test_the_public_is_told_of_no_file_and_no_command(samples, visitor, monkeypatch, caplog):
    assert "`" not in visitor.client.get("/api/v1/acts/9001/sections/99").text

    def fail(*_, **__):
        raise StoreError(f"{samples.folder} is damaged.")

    monkeypatch.setattr("bdlaw.Corpus.reading", fail)
    for path, status in (("/act/9001", 500), ("/api/v1/acts/9001", 503)):
        answer = visitor.client.get(path)
        assert answer.status_code == status and str(samples.folder) not in answer.text
    assert f"{samples.folder} is damaged." in caplog.text


def test_the_api_s_page_has_every_route_and_type_and_needs_no_other_host(visitor):
    page = visitor.open("/api/v1/docs")
    description = visitor.client.get("/api/v1/openapi.json").json()
    assert page.xpath("//h2/code/text()") == list(description["paths"])
    assert "The day on which the text stood." in said(page)
    targets = {f"#{name}" for name in page.xpath("//@id")}
    for address in page.xpath("//body//@href | //@src | //link[@rel='stylesheet']/@href"):
        assert address in targets or re.match("/(?!/)", address)


@pytest.mark.parametrize("typed", ["laws.example.org", f"{PUBLIC}/laws", f"{PUBLIC}?a"])
def test_a_public_address_that_is_no_origin_is_refused(cli, typed):
    assert "a scheme, a host" in cli.run("serve", "--port", "0", "--public-url", typed, status=2)


@pytest.fixture
def proxied(cli, samples, tmp_path):
    """The manual's recipe, with loopback ports for its own."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    needs(nginx, "nginx-light")
    server = cli.start("serve", "--port", "0", "--public-url", PUBLIC, "--rate-limit", "2")
    upstream = re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
    token = server.stdout.readline().partition("token=")[2].strip()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[
        1
    ]
    recipe = recipe.replace("listen 80", f"listen 127.0.0.1:{port}").replace(
        "127.0.0.1:8000", upstream
    )
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(
        f"{settings} http {{ access_log off; {folders} {recipe} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until((tmp_path / "nginx.pid").exists)
            yield f"http://127.0.0.1:{port}", token
        finally:
            proxy.terminate()


def test_the_manual_s_recipe_serves_the_public_through_nginx(proxied):
    url, token = proxied

    def reader(address):
        return httpx.Client(
            base_url=url,
            headers={"Host": "laws.example.org"},
            transport=httpx.HTTPTransport(local_address=address),
            trust_env=False,
            timeout=60,
        )

    with reader("127.0.0.2") as one, reader("127.0.0.3") as other:
        section = one.get("/bn/act/9001/section/4")
        assert f'"canonical" href="{PUBLIC}/bn/act/9001/section/4"' in section.text
        known = {"If-None-Match": section.headers["etag"]}
        assert one.get("/bn/act/9001/section/4", headers=known).status_code == 304
        feed = one.get("/changes.atom?act=9001").text
        assert f"{PUBLIC}/act/9001/compare" in feed and "127.0.0.1" not in feed
        assert "found" in one.post("/check", data={"text": "s. 4 Floating Gardens Act"}).text
        assert (
            one.get("/search?q=garden", headers={"X-Forwarded-For": "127.0.0.9"}).status_code == 429
        )
        assert other.get("/search?q=garden").status_code == 200
        assert other.get(f"/crawl?token={token}").status_code == 403
