import datetime
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bdlaw.demo.loopback import Reply
from bdlaw.demo.site import sample_sources
from tests.support.acts import HEAD, ROOT, bring_in
from tests.support.days import let_days_pass
from tests.support.kites import BLUE_TAIL, KITES, LAPSE_LINE, PRINCIPAL, law, notes, ordinance

INDEX = "/laws-of-bangladesh-chronological-index.html"
UNRELATED = HEAD.replace("1950", "2025") + "row: A\n1. Every tide shall come in as it sees fit.\n"


def sync(cli, *words, status=0):
    return cli.run("sync", "pace=auto", "retry_base_delay_ms=2000", *words, status=status)


def fetched(site):
    acts = sorted(int(re.search(r"\d+", path)[0]) for path in site.paths("details"))
    site.log.clear()
    return acts


def list_act(site, act_id, title, year):
    row = f'<tr><td><a href="/act-{act_id}.html">{title}</a></td><td>{year}</td></tr>'
    site.pages[INDEX] = site.pages[INDEX].replace("</table>", f"{row}</table>")


ARRIVED = "(New|Added to the corpus)"


def test_a_chosen_corpus_gains_only_the_law_that_changes_it(cli, site, store, tmp_path):
    sources = sample_sources()
    bring_in(store, {9001: sources[9001]}, "2025-01-01")
    bring_in(store, {9003: sources[9003]}, "2025-01-02")
    site.add(7, UNRELATED)
    list_act(site, 7, "The Test Act, 2025", 2025)
    inserted = "\nrow: নূতন\n৯। {3}[ইহা নূতন ধারা।]\nnote: ২০২৫ সনের ৯০ নং অধ্যাদেশ দ্বারা সন্নিবেশিত।\n"
    site.add(9003, sources[9003] + inserted)

    plan = sync(cli, "--dry-run")
    assert "of the corpus): 7, 9005." in plan and "(longest unchecked): 9001." in plan
    assert site.paths("act") == [] and store.batches.get() is None

    said = sync(cli, "-O", "feed.jsonl")
    assert fetched(site) == [7, 9001, 9003, 9005]
    assert store.queue.ids("success") == store.queue.ids() == [9001, 9003, 9005]
    assert re.search(r"(?s)Changes:\n.* Amended: act 9003, [^\n]* Added ৯\..*: act 9005", said)
    assert len((tmp_path / "feed.jsonl").read_text("utf-8").splitlines()) == 3

    assert "No act that was fetched has changed" in sync(cli)
    assert len(fetched(site)) == 1


def test_an_act_is_looked_at_again_while_an_effect_on_it_is_outstanding(cli, site, samples):
    day = datetime.date.today() - datetime.timedelta(days=2)
    amending = (
        f"title: The Kite Flying (Amendment) Act, {day.year}\n"
        f"number: ACT NO. I OF {day.year}\ndate: {day:%d %B, %Y}\n"
        "row: Short title\n1. This Act shall come into force at once.\n"
        "row: Amendment of article 2\n2. In the [[9006|Kite Flying Order, 1972]], in article 2,"
        " for the word “kite” the word “balloon” shall be substituted.\n"
    )
    bring_in(samples, {7: amending})
    list_act(site, 7, "The Kite Flying (Amendment) Act", day.year)
    assert "since it was captured): 9006." in sync(cli, "--dry-run")
    site.add(7, amending)
    sync(cli)
    let_days_pass(samples, 1)
    assert "did not show that yet): 9006." in sync(cli, "--dry-run")


def test_a_law_that_was_passed_over_joins_when_the_act_that_it_changes_does(cli, site, store):
    bring_in(store, {9001: sample_sources()[9001]}, "2025-01-01")
    sync(cli)
    assert store.queue.ids() == [9001] and 9005 in fetched(site)
    sync(cli, "9003")
    assert store.queue.ids("success") == [9001, 9003, 9005] and 9005 not in fetched(site)


def test_a_candidate_that_the_user_asks_for_stays(cli, site, store):
    bring_in(store, {9001: sample_sources()[9001]}, "2025-01-01")
    site.fail("9005", "403")
    sync(cli, "max_retry_attempts=1", status=3)
    site.faults.clear()
    assert "Complete: 2 of 2" in cli.crawl(acts=9005, refresh=1)


def test_a_sync_lists_what_an_unfinished_one_has_found(cli, site, samples):
    site.add(9006, sample_sources()[9006].replace("No kite", "No box kite"))
    sync(cli, "9006")
    samples.db.run("UPDATE batches SET outcome = NULL")  # as a kill leaves it
    assert "Edited with no note: act 9006" in sync(cli)
    assert "No act that was fetched has changed" in sync(cli)


def test_a_new_text_without_its_contents_page_is_taken_and_asked_for_again(cli, site, samples):
    site.add(9001, sample_sources()[9001].replace("five hundred", "six"))
    site.fail("act-9001", "403")
    sync(cli, "9001", "max_retry_attempts=1", status=3)
    record = cli.records()[9001]
    assert "five hundred" not in record["content_raw"] and "contents page" in record["warnings"][-1]
    site.faults.clear()
    sync(cli)
    assert cli.records()[9001]["attachments"]


def test_a_whole_corpus_follows_the_index(cli, site, store):
    sync(cli, "--all")
    assert fetched(site) == list(sample_sources())
    let_days_pass(store, 1)
    site.add(7, UNRELATED)
    list_act(site, 7, "The Test Act, 2025", 2025)
    site.add(9006, sample_sources()[9006] + "\nrepealed: It was repealed.\n")
    index = site.pages[INDEX].replace('9006.html">', '9006.html" class="text-style-repealed">')
    site.pages[INDEX] = re.sub(r'<tr><td><a href="/act-9004.*?</tr>', "", index)
    sync(cli)
    assert len(acts := fetched(site)) == 3 and {7, 9006} < set(acts)
    today = store.milestones.get("last_sync")
    changes = {
        change["act_id"]: change["kind"] for change in cli.json("changes", "--since", today[:10])
    }
    assert changes.pop(7) in ("new", "added")  # as the year of the run has it
    assert changes == {9004: "unlisted", 9006: "repealed"}
    assert f"Last checked against the site on {today[:10]}" in cli.run("show", "9006")
    assert "Floating Gardens (Amendment)" in cli.run("show", "9004")


def test_an_index_that_has_lost_many_acts_is_asked_for_again(cli, site, samples):
    sync(cli)
    half = re.sub(r'<tr><td><a href="/act-9003.*</tr>', "", site.pages[INDEX])
    site.fail("index", Reply(200, half.encode()), times=2)
    assert "Gone from" not in sync(cli) and len(site.paths("index")) == 3


def test_an_index_that_stays_short_fails_the_sync_and_is_not_kept(cli, site, samples):
    site.pages[INDEX] = re.sub(r'<tr><td><a href="/act-9003.*</tr>', "", site.pages[INDEX])
    assert "it lacks 4 acts (9003-9006)" in sync(cli, "--dry-run", status=3)
    said = sync(cli, status=3)
    assert "it lacks 4 acts (9003-9006)" in said and "Unfinished" in said
    assert "has looked for no change" in said and samples.listing.known() == {}
    assert "it lacks 4 acts" in cli.crawl(acts="all", status=3)
    site.fail("900[3-6]", Reply(404))
    assert "it lacks 4 acts" in sync(cli, status=3)
    assert "Complete: 6 of 6" in cli.crawl(acts="all") and "Complete" in sync(cli)


@pytest.mark.parametrize("has_their_pages", [True, False])
def test_a_first_index_is_held_against_the_volumes(cli, site, store, has_their_pages):
    site.pages["/volume-1.html"], site.pages[INDEX] = (
        site.pages[INDEX],
        site.pages["/volume-1.html"],
    )
    if has_their_pages:
        said = cli.crawl(acts="all", status=3)
        assert "it lacks 4 acts (9003-9006) that the volumes list" in said
        assert store.queue.is_empty() and len(site.paths("volume-1")) == 1
    else:
        site.fail("900[3-6]", Reply(404))
        assert "Complete: 2 of 2" in cli.crawl(acts="all")


@pytest.mark.parametrize("volumes_agree", [True, False])
def test_many_acts_leave_the_index_only_if_they_leave_the_volumes(cli, site, store, volumes_agree):
    bring_in(store, {9006: sample_sources()[9006]})
    for act_id in range(1, 21):
        list_act(site, act_id, "An Old Act", 1900)
    store.scope.leave_out([9005])
    site.pages["/volume-1.html"] = site.pages[INDEX]
    sync(cli)
    site.pages[INDEX] = re.sub(r'<tr><td><a href="/act-[1-5]\..*?</tr>', "", site.pages[INDEX])
    if volumes_agree:
        site.pages["/volume-1.html"] = site.pages[INDEX]
    sync(cli, status=0 if volumes_agree else 3)
    assert (1 in store.listing.on_the_site()) is not volumes_agree


def test_a_new_law_whose_page_comes_a_day_late_is_fetched_then(cli, site, store):
    sync(cli, "--all")
    list_act(site, 7, "The Test Act, 2025", 2025)
    sync(cli, status=3)
    site.add(7, UNRELATED)
    let_days_pass(store, 1)
    assert re.search(f"{ARRIVED}: act 7,", sync(cli))


def test_a_site_that_calls_every_page_unmodified_hides_an_edit_for_a_period_at_most(
    cli, site, store
):
    def answer(call):
        if call.headers.get("if-modified-since") == modified and call.headers["if-none-match"]:
            return Reply(304)
        headers = {"ETag": '"one"', "Last-Modified": modified, "Date": str(len(site.log))}
        return Reply(200, site.pages[call.path].encode(), headers)

    modified = "Thu, 01 Jan 2026 00:00:00 GMT"
    site.fail("act-(details-)?9006", answer)
    cli.crawl(acts=9006)
    site.add(9006, sample_sources()[9006].replace("No kite", "No box kite"))
    before = cli.records()[9006]["source"]
    assert "Complete" in sync(cli, "9006") and len(site.paths("9006")) == 3
    record = cli.records()[9006]
    assert record["source"] == before and "not modified" in record["attempt_history"][-1]["detail"]
    cli.run("export", "warc", "-o", "pages.warc")
    assert (cli.folder / "pages.warc").read_bytes().count(b"HTTP/1.1 200") == 2

    let_days_pass(store, 30)
    assert "Edited with no note: act 9006" in sync(cli, "9006")
    site.add(9006, sample_sources()[9006].replace("No kite", "No paper kite"))
    assert "Edited with no note: act 9006" in sync(cli)  # in its turn


def test_times_from_a_clock_that_was_ahead_keep_no_amended_act_from_a_sync(cli, site, store):
    sync(cli, "--all")
    let_days_pass(store, -365)
    site.log.clear()
    site.publish_second_edition()
    said = sync(cli)
    assert {9001, 9007, 9008} <= set(fetched(site)) and re.search(f"{ARRIVED}: act 9007", said)
    assert not re.search(f"{ARRIVED}: act 9002", said)


def test_the_manuals_line_for_cron_works_in_a_bare_environment(cli, site, samples, tmp_path):
    manual = (ROOT / "docs" / "sync.md").read_text("utf-8")
    line = re.search(r"^\d+ \d+ \* \* \* (.*)", manual, re.M)[1]
    program = str(Path(sys.executable).with_name("bdlaw"))
    line = line.replace("/srv/bdlaw/.venv/bin/bdlaw", program).replace("/srv/bdlaw", str(tmp_path))
    bare = {
        name: cli.env[name] for name in ("HOME", "BDLAW_BASE_URL", "PYTHONPATH") if name in cli.env
    }
    subprocess.run(["/bin/sh", "-c", line], env=bare, cwd="/", check=True, timeout=240)
    assert "Complete: 6 of 6" in (tmp_path / "sync.log").read_text("utf-8")
    assert len(site.paths("details")) == 1


def test_any_new_act_sends_a_sync_to_the_ordinances_and_to_what_they_amend(cli, site, store):
    amending = ordinance("Kites (Amendment)", 2024, f"In {KITES}, {BLUE_TAIL}")
    amended = PRINCIPAL.replace("red tail", "{6}[blue tail]") + notes(
        "The words were substituted by section 2 of Ordinance No. XC of 2024."
    )
    others = {act_id: law(f"Reeds {act_id}", 1950, "Reeds grow.") for act_id in range(10, 14)}
    bring_in(store, others, "2024-12-01")
    bring_in(store, {1: amended, 2: amending}, "2025-01-01")
    pages = {
        1: PRINCIPAL,
        2: f"{amending}long title: {LAPSE_LINE}\n",
        7: law("Tides", 2025, "Ebb."),
    }
    for act_id, source in (others | pages).items():
        site.add(act_id, source)
        list_act(site, act_id, "An act", 2025 if act_id == 7 else 1950)
    said = sync(cli, "--days", "365")
    assert {1, 2, 7} <= set(fetched(site)) and 7 not in store.queue.members()
    assert (
        "Lapsed: act 2" in said and "Put back, as an amending ordinance has lapsed: act 1" in said
    )
