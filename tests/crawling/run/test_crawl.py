import json
import subprocess
import sys
from itertools import pairwise

import pytest

from bdlaw.demo.loopback import Reply
from bdlaw.demo.site import sample_sources
from tests.support.acts import ROOT
from tests.support.commands import wait_until
from tests.support.servers import TestSite

ALL = list(sample_sources())


def test_a_crawl_stores_only_the_queued_acts_and_yields_their_records(cli, site, tmp_path):
    url = "https://www.bdlaws.minlaw.gov.bd/act-9003/section-5.html?lang=en"
    said = cli.crawl("-O", tmp_path / "feed.jsonl", acts=f"9001,{url}")
    assert "Complete: 2 of 2" in said and str(cli.data) in said and len(said.splitlines()) < 8
    assert sorted(site.paths("act")) == [
        f"/act-{k}{n}.html" for k in ("", "details-") for n in (9001, 9003)
    ]
    assert all(agent.startswith("bdlaw/") for agent in site.agents)
    records = cli.records()
    feed = [json.loads(line) for line in (tmp_path / "feed.jsonl").read_text("utf-8").splitlines()]
    assert {item["act_id"]: item.keys() for item in feed} == {
        i: r.keys() for i, r in records.items()
    }
    record = records[9001]
    assert record["url"] == "http://bdlaws.minlaw.gov.bd/act-details-9001.html"
    assert record["source"]["pages"][0]["url"] == f"{site.url}/act-details-9001.html"
    assert record["attempt_history"][0]["selector_strategy"] == "standard"


def test_a_captured_act_costs_no_request_until_it_is_refreshed(cli, site, store, tmp_path):
    cli.crawl(acts="9001-9002")
    site.log.clear()
    cli.crawl("-O", tmp_path / "feed.jsonl", acts=9001)
    assert site.log == []
    assert json.loads((tmp_path / "feed.jsonl").read_text("utf-8")) == cli.records()[9001]
    site.add(9001, sample_sources()[9001].replace("five hundred", "six"))
    assert "Changed on the site: 1 act (9001)" in cli.crawl(refresh=1)
    first, second = store.captures.history(9001).captures
    assert "five hundred" in store.captures.pages(first)[0].body.decode("utf-16")
    assert store.captures.pages(second)[0].headers["Content-Type"] == "text/html; charset=UTF-16"


def test_with_nothing_queued_it_says_how_to_queue(cli, site):
    assert "bdlaw queue add" in cli.crawl(status=2)
    assert site.log == [] and not cli.data.exists()


def test_a_bare_crawl_works_off_the_stored_queue(cli, site, tmp_path):
    (tmp_path / "list.csv").write_text("act_id\n9004\n9005\n")
    cli.run("queue", "add", "9001-9002", "--file", tmp_path / "list.csv")
    cli.run("queue", "remove", "9002", "9005")
    assert [r["extraction_status"] for r in cli.records().values()] == ["pending", "pending"]
    cli.run("crawl", "pace=auto")
    assert [(e["act_id"], e["state"]) for e in cli.json("queue", "list")] == [
        (9001, "success"),
        (9004, "success"),
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"), [({"acts": "all"}, ALL), ({"volume": 1}, ALL[:2])]
)
def test_the_sites_lists_fill_the_queue(cli, arguments, expected):
    cli.crawl(**arguments)
    assert list(cli.records()) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"acts": "9001,nine"}, "'nine' is not an act"),
        ({"act": 9001}, "There is no argument 'act'"),
        ({"acts": 9001, "pace": "fast"}, "pace must be"),
        ({"acts": 9001, "refresh": "maybe"}, "refresh must be 1 or 0; got 'maybe'"),
        ({"acts": 9001, "force": 1}, "go with retry_failed=1"),
        ({"acts": 9001, "max_retry_attempts": 9}, "from 1 to 5"),
        ({"acts": 9001, "volume": 77}, "no volume 77"),
        ({"queue": "missing.txt"}, "Cannot read missing.txt"),
    ],
)
def test_wrong_usage_is_named_and_queues_nothing(cli, arguments, message):
    assert message in cli.crawl(status=2, **arguments)
    assert cli.json("queue", "list") == []


def test_the_pause_comes_between_acts_and_follows_the_stored_setting(cli, site):
    site.clock = cli.clock
    cli.run("settings", "extraction_delay_ms=1000")
    site.fail("act-9002", lambda call: cli.run("settings", "extraction_delay_ms", "2500") and None)
    cli.crawl(acts="9001-9003", pace=None)
    first, second = (after - before for before, after in pairwise(site.times("details")))
    assert first >= 1 and site.times("details-9003")[0] - site.times("act-9002")[0] >= 2.5 <= second


def test_settings_are_shown_stored_and_kept_in_range(cli):
    defaults = {
        "extraction_delay_ms": 3000,
        "max_retry_attempts": 3,
        "retry_base_delay_ms": 5000,
        "minimum_content_threshold": 100,
    }
    assert cli.json("settings") == defaults
    assert "from 50 to 1000" in cli.run(
        "settings", "max_retry_attempts=1", "minimum_content_threshold=5", status=2
    )
    assert cli.json("settings", "--retry-base-delay-ms", "2000") == defaults | {
        "retry_base_delay_ms": 2000
    }
    assert cli.json("settings", "--reset") == defaults


def test_a_real_robots_txt_is_obeyed(cli, site):
    site.pages["/robots.txt"] = b"User-agent: *\nDisallow: /act-details-9002\n"
    cli.crawl(acts="9001-9002", status=3)
    assert cli.records()[9002]["failure_reason"] == "robots_disallowed"
    assert site.paths("9002") == []


def test_a_redirect_is_followed_only_to_the_same_page(cli, site):
    with TestSite() as elsewhere:
        targets = {
            9001: "?lang=en",
            9002: f"{elsewhere.url}/act-details-9002.html",
            9003: "/act-details-9004.html",
        }
        for act_id, target in targets.items():
            site.fail(rf"(details|print)-{act_id}\.html$", Reply(302, headers={"Location": target}))
        cli.crawl(acts="9001-9003", max_retry_attempts=1, status=3)
    assert [r["failure_reason"] for r in cli.records().values()] == [
        None,
        *["navigation_error"] * 2,
    ]
    assert elsewhere.log == [] and site.paths("9004") == []


def test_a_whole_crawl_replays_from_the_cassette(cli, site):
    cli.crawl(
        "-s", 'DOWNLOAD_HANDLERS={"http": "tests.support.cassette.CassetteHandler"}', acts="all"
    )
    assert [len(record["sections"]) for record in cli.records().values()] == [9, 4, 6, 4, 3, 3]
    assert site.log == []


def test_a_second_crawl_is_refused_while_reading_and_queueing_go_on(cli, site, store):
    site.fail("details-9001", "hang", times=1)
    first = cli.start_crawl(acts=9001)
    wait_until(lambda: site.paths("details"))
    assert "holds its lock" in cli.crawl(acts=9002, status=2)
    cli.run("queue", "add", "9003")
    wait_until(lambda: cli.json("status")["headline"] == "Running")
    site.released.set()
    assert "Complete: 2 of 2" in cli.finish(first)


def test_attachments_are_downloaded_only_on_request(cli, site):
    cli.crawl(acts="9001,9003")
    assert (
        site.paths("upload") == [] and cli.records()[9001]["attachments"][0]["kind"] == "schedule"
    )
    site.log.clear()
    site.fail("9001-Schedule", "503", times=1)
    cli.crawl(attachments=1)
    assert site.paths("html") == []
    files = [record["attachments"][0] for record in cli.records().values()]
    assert [file["file"][29:] for file in files] == ["-9001-Schedule.pdf", "-9003.pdf"]
    (cli.data / files[0]["file"]).write_bytes(b"changed")
    assert "Act 9001: the attachment" in cli.run("verify", status=3)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Reply(404), "attachment_not_found"),
        (Reply(200, b"%PDF-1.4 and no end"), "content_truncated"),
        (Reply(200, headers={"Content-Length": str(10**9)}), "content_over_limit"),
        ("shell", "content_undecodable"),
    ],
)
def test_a_bad_attachment_is_a_failure_that_keeps_the_text(cli, site, answer, reason):
    site.fail("upload", answer)
    cli.crawl(acts=9001, attachments=1, max_retry_attempts=1, status=3)
    record = cli.records()[9001]
    assert (record["extraction_status"], record["latest_failure"]["reason"]) == ("success", reason)
    assert not (cli.data / "attachments").exists()


@pytest.mark.parametrize("command", ["--help", "status"])
def test_light_commands_load_neither_scrapy_nor_an_extra(cli, command):
    arguments = [sys.executable, "-X", "importtime", "-m", "bdlaw", command]
    loaded = subprocess.run(
        arguments, env=cli.env, capture_output=True, text=True, check=True
    ).stderr
    assert "bdlaw.cli" in loaded
    assert not any(
        name in loaded for name in ("scrapy", "twisted", "pyarrow", "playwright", "starlette")
    )


def test_scrapy_opens_no_port(cli):
    for name in ("TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED"):
        assert (
            cli.finish(cli.start("settings", "--getbool", name, module="scrapy", cwd=ROOT)).strip()
            == "False"
        )


def test_the_demo_crawls_delivers_and_can_be_run_again(cli, site):
    for nodes in (47, 70):  # a second run starts from the second edition
        said = cli.run("demo")
        assert f"The Worker received {nodes} nodes" in said
        assert said.count("Amended: act 9001") == 1 and "Words in section 6 substituted" in said
        assert "Ordinance, 2025: Lapsed under" in said and "That law re-enacts it." in said
    assert "Licence to moor" in cli.run("--data-dir", "demo-data", "show", "9001", "4")
    assert site.log == [] and not cli.data.exists()


def test_a_feed_that_cannot_be_written_is_refused_before_any_request(cli, site, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in cli.crawl("-O", tmp_path / "file" / "x.jsonl", acts=9001, status=2)
    assert site.log == []


def test_a_suggested_command_works_where_it_is_printed(cli):
    said = cli.run("queue", "add", "9001", "--data-dir", "other")
    program, *words = said.partition("Next: ")[2].split()
    assert program == "bdlaw" and "Complete: 1 of 1" in cli.run(*words)


def test_the_sites_old_addresses_queue_an_act(cli):
    site = "http://bdlaws.minlaw.gov.bd"
    old = [f"{site}/print_sections_all.php?id=11", f"{site}/pdf_part.php?act_name=&vol=II&id=26"]
    assert cli.json("queue", "add", *old)["acts"] == [11, 26]
