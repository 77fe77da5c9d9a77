import gzip
import os
import pty
import re
import threading
from itertools import pairwise

import pytest

from bdlaw.demo.loopback import Reply
from bdlaw.demo.markup import whole_page
from bdlaw.demo.site import sample_sources
from bdlaw.model import limits
from tests.support.commands import Commands
from tests.support.servers import TestSite

REASONS = {
    "500": "site_unavailable",
    "503": "site_unavailable",
    "429": "rate_limited",
    "403": "navigation_error",
    "drop": "network_error",
    "hang": "dom_timeout",
    "cut": "content_truncated",
    "shell": "content_selector_mismatch",
    "redirect": "navigation_error",
    "garbled": "content_undecodable",
}
SHORT_TIMEOUT = ("-s", "DOWNLOAD_TIMEOUT=5")


def history(record):
    return [
        (attempt["reason"], attempt["selector_strategy"]) for attempt in record["attempt_history"]
    ]


@pytest.mark.parametrize("fault", REASONS)
def test_a_passing_fault_on_either_page_loses_nothing(cli, site, fault):
    site.fail("9001", fault, times=1)
    cli.crawl(*SHORT_TIMEOUT, acts=9001)
    record = cli.records()[9001]
    assert [reason for reason, _ in history(record)] == [REASONS[fault], REASONS[fault], None]
    assert record["cross_checked"] and record["attachments"]
    assert [(f["status"], f["retry_count"]) for f in cli.json("failures")] == [("recovered", 2)]


@pytest.mark.parametrize("fault", REASONS)
def test_a_lasting_fault_is_exported_and_later_retried_alone(cli, site, fault, tmp_path):
    site.fail("9001", fault)
    job = ("-s", f"JOBDIR={tmp_path / 'job'}")
    said = cli.crawl(*job, *SHORT_TIMEOUT, acts="9001,9002", max_retry_attempts=1, status=3)
    assert "complete" not in said.lower() and "-a retry_failed=1" in said
    record = cli.records()[9001]
    assert (record["extraction_status"], record["failure_reason"]) == ("failed", REASONS[fault])
    assert (record["content_raw"], record["sections"], record["attempts"]) == (None, [], 2)
    assert all(attempt["timestamp"] for attempt in record["attempt_history"])
    site.faults.clear()
    site.log.clear()
    cli.crawl(*job, retry_failed=1)
    assert site.paths("act") == ["/act-details-9001.html", "/act-9001.html"]


def test_retries_come_after_the_queue_and_back_off(cli, site):
    site.clock = cli.clock
    site.fail("(details|print)-9001", "shell")
    cli.crawl(acts="9001-9003", pace=None, extraction_delay_ms=1000, status=3)
    assert [path[-9:-5] for path in site.paths("details")] == [
        "9001",
        "9002",
        "9003",
        "9001",
        "9001",
    ]
    first, second = (after - before for before, after in pairwise(site.times("details-9001")))
    assert first >= 2 and second >= 4


def test_each_rung_of_the_ladder_is_recorded(cli, site):
    path = "/act-details-9001.html"
    site.pages[path] = site.pages[path].replace("boxed-layout", "renamed")
    site.fail("details-9002", "500")
    cli.crawl(acts="9001,9002,7777", status=3)
    missing, renamed, printed = cli.records().values()
    assert history(renamed) == [
        ("content_selector_mismatch", "standard"),
        (None, "broader_selectors"),
    ]
    assert history(printed) == [("site_unavailable", "standard"), (None, "print_page")]
    assert history(missing) == [("act_not_found", "standard")]


def test_only_the_full_text_page_names_the_failure(cli, site):
    del site.pages["/act-print-9001.html"], site.pages["/act-9002.html"]
    site.fail("details-9001|act-9003", "500")
    cli.crawl(acts="9001-9003", max_retry_attempts=1, status=3)
    failed, *taken = cli.records().values()
    assert failed["failure_reason"] == "site_unavailable"
    assert [(r["extraction_status"], r["cross_checked"], r["attempts"]) for r in taken] == [
        ("success", False, 1),
        ("success", False, 2),
    ]


def test_a_page_that_fails_the_check_is_a_failure_that_says_where(cli, site):
    site.pages["/act-details-9006.html"] = site.pages["/act-details-9006.html"].replace(
        "keeper.</div></div>", "keeper.</div></div></section></div>"
    )
    cli.crawl(acts=9006, max_retry_attempts=1, status=3)
    record = cli.records()[9006]
    assert record["failure_reason"] == "text_mismatch"
    assert re.match(
        r"section 2 differs at index \d+: page '.*', parsed '", record["failure_detail"]
    )


def test_a_page_that_swells_past_the_limit_is_refused(cli, site):
    swollen = gzip.compress(b" " * (limits.PAGE_BYTES + 1))
    site.fail("details-9001", Reply(200, swollen, {"Content-Encoding": "gzip"}))
    site.fail("details-9002", Reply(200, b"no gzip", {"Content-Encoding": "gzip"}))
    cli.crawl(acts="9001-9002", max_retry_attempts=1, status=3)
    assert [r["failure_reason"] for r in cli.records().values()] == [
        "content_over_limit",
        "content_undecodable",
    ]


def test_retry_after_holds_every_request(cli, site):
    site.fail("details-9001", Reply(429, headers={"Retry-After": "4"}), times=1)
    cli.crawl(acts="9001-9002", pace=None, extraction_delay_ms=1000)
    assert site.log[2][0] - site.times("details-9001")[0] >= 4


def go_down_at(site, path, probes):
    """From that request on, nothing is answered until robots.txt has been asked for so often."""
    left = None

    def outage(call):
        nonlocal left
        if left is None and call.path == path:
            left = probes
        if left:
            left -= call.path == "/robots.txt"
            return "503"
        return None

    site.fail("", outage)


def test_an_outage_is_waited_out_and_costs_no_retry(cli, site):
    go_down_at(site, "/act-details-9002.html", probes=3)
    said = cli.crawl(acts="9001-9003", pace=None, extraction_delay_ms=1000, max_retry_attempts=1)
    assert "The site is down" in said and "0 retried" in said
    assert len(site.paths("details-9003")) == 1


def test_a_site_that_stays_down_stops_the_crawl_with_the_acts_still_queued(cli, site):
    go_down_at(site, "/act-details-9002.html", probes=999)
    said = cli.crawl(
        "-s",
        "BDLAW_OUTAGE_SECONDS=2",
        acts="9001-9003",
        pace=None,
        extraction_delay_ms=1000,
        status=3,
    )
    assert "still queued" in said
    assert [r["extraction_status"] for r in cli.records().values()] == [
        "success",
        "pending",
        "pending",
    ]


def test_with_no_network_it_says_so(tmp_path):
    with TestSite() as gone:
        cli = Commands(tmp_path, gone.url)
    assert "Cannot reach" in cli.crawl("-s", "BDLAW_OUTAGE_SECONDS=1", acts=11, status=3)
    assert cli.records()[11]["attempts"] == 0


def test_a_failed_or_emptied_refresh_leaves_the_earlier_capture(cli, site):
    cli.crawl(acts="9001,9006")
    site.fail("9006", "500")
    site.add(
        9001,
        sample_sources()[9001].partition("part:")[0].replace("{1}", "")
        + "repealed: It was repealed.",
    )
    assert "earlier capture stays readable for 2" in cli.crawl(
        refresh=1, max_retry_attempts=1, status=3
    )
    emptied, failed = cli.records().values()
    assert [len(r["sections"]) for r in (emptied, failed)] == [9, 3]
    assert [r["latest_failure"]["reason"] for r in (emptied, failed)] == [
        "content_empty",
        "site_unavailable",
    ]
    assert emptied["repealed"] and "had lost this text" in cli.run("show", "9001", "4")
    assert "The latest attempt failed" in cli.run("show", "9006", "1")
    assert "though the latest attempt failed: 9001, 9006" in cli.run("export", "csv", "-o", "-")


def test_clearing_failures_keeps_their_history_and_their_status(cli, site):
    cli.crawl(acts=7777, status=3)
    assert re.search(
        r"7777 +failed +act_not_found +0 +20\d\d-\S+ +http://bdlaws", cli.run("failures")
    )
    cli.run("failures", "clear")
    assert cli.json("failures") == [] and cli.json("status")["failed"] == 1
    assert [entry["event"] for entry in cli.lines("audit")] == ["attempt", "FailuresCleared"]


def test_a_terminal_shows_the_retry_and_its_countdown(cli, site):
    site.fail("details-9001", "shell", times=1)
    screen, terminal = pty.openpty()
    cli.env |= {"TERM": "xterm", "COLUMNS": "120"}
    crawl = cli.start("crawl", "9001", "9002", "pace=auto", stderr=terminal)
    shown = []

    def watch():
        while b"END" not in b"".join(shown[-2:]):
            shown.append(os.read(screen, 65536))

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    cli.finish(crawl)
    os.write(terminal, b"END")
    watcher.join()
    text = b"".join(shown).decode()
    assert "Retry phase · act 9001, Retry #1 · next request in" in text and "1 pending" in text


def script_filled(site, act_id, script):
    body = re.search(
        r'<div class="boxed-layout">.*</div>', site.pages[f"/act-details-{act_id}.html"], re.S
    )[0]
    page = f"<div id=late></div><textarea hidden>{body}</textarea><script>{script}</script>"
    site.pages[f"/act-details-{act_id}.html"] = whole_page("Loading", page)


def test_a_browser_reads_a_page_that_script_fills_in_and_asks_for_nothing_else(cli, site, chromium):
    cli.env["BDLAW_CHROMIUM"] = chromium
    with TestSite() as elsewhere:
        script = (
            f"fetch('{elsewhere.url}/a'); new WebSocket('{elsewhere.url.replace('http', 'ws')}/b');"
            "new Image().src = '/logo.png'; fetch('/act-details-9002.html');"
            "fetch('/act-9003.html')"
            ".then(() => { late.innerHTML = document.querySelector('textarea').value; })"
        )
        script_filled(site, 9003, script)
        del site.pages["/act-print-9003.html"]
        cli.crawl(acts=9003, max_retry_attempts=1, status=3)
        cli.crawl(retry_failed=1, render=1)
    record = cli.records()[9003]
    assert (history(record)[-1], len(record["sections"])) == ((None, "browser"), 6)
    assert elsewhere.log == [] and set(site.paths()) == {"/robots.txt", *site.paths("9003")}


def test_a_browser_is_never_given_a_cut_page(cli, site, chromium):
    cli.env["BDLAW_CHROMIUM"] = chromium
    site.fail("(details|print)-9001", "cut")
    cli.crawl(acts=9001, render=1, max_retry_attempts=1, status=3)
    assert history(cli.records()[9001])[-1] == ("content_truncated", "print_page")


def test_a_missing_browser_is_named_before_any_request(cli, site):
    assert "BDLAW_CHROMIUM" in cli.crawl(
        "-s", "BDLAW_CHROMIUM=no-such-browser", acts=9001, render=1, status=2
    )
    assert site.log == []
