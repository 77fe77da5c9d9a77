"""A proxy's requests look like the operator's own, so only the token tells them apart."""

import re

import httpx


def links_of_a_server(cli):
    server = cli.start("serve", "--port", "0")
    return [re.search(r"http://\S+", server.stdout.readline())[0] for _ in range(2)]


def test_a_stranger_can_read_the_law_and_only_the_printed_link_opens_the_panel(cli, samples):
    url, link = links_of_a_server(cli)
    _, link_of_another = links_of_a_server(cli)
    wrong = link_of_another.partition("token=")[2]
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as web:
        for path in ("/", "/act/9001", "/api/v1/acts/9001", "/changes.atom"):
            assert web.get(path).status_code == 200
        for path in ("/crawl", "/crawl/", "/crawl/live", "/crawl/queue", "/%63rawl?token=é"):
            assert web.get(path).status_code == 403
        for guess in (
            {},
            {"params": {"token": wrong}},
            {"headers": {"Authorization": f"Bearer {wrong}"}},
        ):
            assert web.post("/crawl/remove", data={"acts": "9001"}, **guess).status_code == 403
        assert len(samples.queue.ids()) == 6

        assert web.get(link, follow_redirects=True).url == f"{url}/crawl"
        assert web.post("/crawl/remove", data={"acts": "9001"}).status_code == 303
        assert len(samples.queue.ids()) == 5


def test_a_token_that_is_easy_to_guess_is_refused(cli):
    cli.env["BDLAW_PANEL_TOKEN"] = "secret"
    assert "must be 16 to 200" in cli.run("serve", "--port", "0", status=2)
