"""What the corpus is meant to hold, and what one run takes up of another's work."""

import signal

import pytest

from bdlaw.demo.site import sample_sources
from tests.crawling.sync.test_sync import UNRELATED, fetched, list_act, sync
from tests.support import stores
from tests.support.acts import bring_in
from tests.support.commands import wait_until
from tests.support.days import let_days_pass


@pytest.fixture
def chosen(site, store):
    """One act, with a site that has two recent laws which do not change it."""
    bring_in(store, {9001: sample_sources()[9001]}, "2025-01-01")
    site.add(7, UNRELATED)
    list_act(site, 7, "The Test Act, 2025", 2025)
    return store


@pytest.mark.parametrize(("days", "resume"), [(0, "crawl"), (0, "sync"), (1, "sync")])
def test_a_law_on_trial_is_never_in_the_corpus_however_a_sync_goes_on(
    cli, site, chosen, days, resume
):
    site.fail("details-9005", "hang", times=1)
    first = cli.start("sync", "pace=auto")
    wait_until(lambda: site.paths("details-9005") and 7 in chosen.queue.ids("success"))
    first.send_signal(signal.SIGINT)
    cli.finish(first, status=130)
    assert list(cli.records()) == [9001] and "On trial" in cli.run("status")
    assert cli.json("export", "acts", "-o", "acts")["complete"] is False
    let_days_pass(chosen, days)
    assert "Complete: 1 of 1" in cli.run(resume)
    scope = cli.json("scope")
    assert (scope["scope"], scope["passed_over"], scope["on_trial"]) == ("chosen", [7, 9005], 0)


@pytest.mark.parametrize("words", ["scope whole", "sync --all pace=auto"])
def test_laws_that_were_passed_over_join_the_whole_site(cli, site, chosen, words):
    sync(cli)
    cli.run(*words.split())
    assert cli.json("status")["is_complete"] is ("sync" in words)
    assert "Complete: 7 of 7" in sync(cli)
    assert "Scope: the whole site" in cli.run("status") and not cli.json("scope")["passed_over"]


@pytest.mark.parametrize("undo", ["queue remove 7 9002-9006", "scope chosen"])
def test_a_mistaken_all_stays_undone(cli, site, chosen, undo):
    site.fail("details", "hang", times=1)
    crawl = cli.start("crawl", "all")
    wait_until(lambda: site.paths("details"))
    crawl.kill()
    crawl.communicate()
    site.faults.clear()
    assert "chosen acts" in cli.run(*undo.split())
    site.log.clear()
    assert "Complete: 1 of 1" in sync(cli)
    assert fetched(site) == [7, 9001, 9005]  # the recent laws are still tried


def test_an_act_that_is_removed_from_the_whole_site_stays_out_and_is_named(cli, site, store):
    sync(cli, "--all")
    cli.run("queue", "remove", "9002")
    site.add(7, UNRELATED)
    list_act(site, 7, "The Test Act, 2025", 2025)
    sync(cli)
    assert store.queue.ids() == [7, 9001, 9003, 9004, 9005, 9006]
    assert "left out by syncs: 1 act (9002)" in cli.run("status")


def test_a_refresh_of_one_act_leaves_what_earlier_runs_have_left(cli, site, chosen):
    site.fail("index", "500")
    cli.crawl(acts="all", max_retry_attempts=1, status=3)
    site.faults.clear()
    site.log.clear()
    chosen.queue.add({9002: None})
    cli.crawl(acts=9001, refresh=1, status=3)
    assert site.paths() == ["/robots.txt", "/act-details-9001.html", "/act-9001.html"]
    assert "Complete: 7 of 7" in cli.crawl()


def test_a_sync_that_never_reached_the_site_is_left_to_do(cli, site, samples):
    site.fail("", "503")
    said = sync(cli, "-s", "BDLAW_OUTAGE_SECONDS=0", status=3)
    assert "No act that was fetched" not in said and cli.json("status")["headline"] == "Unfinished"
    site.faults.clear()
    assert "No act that was fetched has changed" in cli.crawl() and len(fetched(site)) == 1


def test_a_scope_that_is_none_is_refused(cli):
    assert "whole or chosen" in cli.run("scope", "some", status=2) and not cli.data.exists()


@pytest.mark.parametrize(
    ("removed", "scope", "left_out"),
    [([9002], "whole_site", [9002]), ([9002, 9003, 9004, 9005, 9006], None, None)],
)
def test_an_upgrade_works_out_the_scope_from_what_was_asked(cli, removed, scope, left_out):
    stores.unpack(stores.STORES / "schema-5.tar.xz", cli.folder)
    for statement in (
        """UPDATE batches SET arguments = '{"acts": "all"}' WHERE arguments LIKE '%9001%'""",
        f"DELETE FROM queue WHERE act_id IN (SELECT value FROM json_each('{removed}'))",
        "INSERT INTO events (timestamp, event, details)"
        f""" VALUES ('2026-01-01', 'ActsRemoved', '{{"acts": {removed}}}')""",
        "INSERT INTO listing (act_id, repeal_mark, news) VALUES (1, 0, 'candidate')",
    ):
        stores.sql(cli.data, statement)
    cli.run("upgrade")
    found = cli.json("scope")
    assert (found["scope"], found["left_out"], found["on_trial"]) == (scope, left_out or removed, 1)


def test_all_can_be_asked_for_again_after_it_was_undone(cli, site, chosen):
    site.fail("index", "500")
    sync(cli, "--all", status=3)
    cli.run("scope", "chosen")
    site.faults.clear()
    assert "Complete: 7 of 7" in sync(cli, "--all")


def test_undoing_all_passes_laws_over_again_and_names_the_acts_that_stay(cli, site, chosen):
    sync(cli)
    cli.crawl(acts="all")
    scope = cli.json("scope", "chosen")
    assert scope["given_up"] == scope["passed_over"] == [7, 9005]
    assert scope["unchosen"] == [9002, 9003, 9004, 9006]
