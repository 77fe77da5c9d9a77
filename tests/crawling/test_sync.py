import datetime
import re
import subprocess
import sys
from pathlib import Path

from bdlaw.demo.loopback import Reply
from bdlaw.demo.site import sample_sources
from tests.support.acts import HEAD, ROOT, bring_in
from tests.support.days import let_days_pass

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
    assert site.paths() == ["/robots.txt", INDEX] and store.batches.get() is None

    said = sync(cli, "-O", "feed.jsonl")
    assert fetched(site) == [7, 9001, 9003, 9005]
    assert store.queue.ids("success") == store.queue.ids() == [9001, 9003, 9005]
    assert re.search(r"Changes:\n.* Amended: act 9003, .* Added ৯\.\n.* New: act 9005", said)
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
    assert changes == {7: "new", 9004: "unlisted", 9006: "repealed"}
    assert f"Last checked against the site on {today[:10]}" in cli.run("show", "9006")
    assert "Floating Gardens (Amendment)" in cli.run("show", "9004")


def test_an_index_that_has_lost_many_acts_is_asked_for_again(cli, site, samples):
    sync(cli)
    half = re.sub(r'<tr><td><a href="/act-9003.*</tr>', "", site.pages[INDEX])
    site.fail("index", Reply(200, half.encode()), times=2)
    assert "Gone from" not in sync(cli) and len(site.paths("index")) == 3


def test_a_page_with_a_validator_is_only_asked_whether_it_has_changed(cli, site, store):
    validators = {"ETag": '"one"', "Last-Modified": "Thu, 01 Jan 2026 00:00:00 GMT"}
    asked = []

    def answer(call):
        asked.append((call.headers.get("if-none-match"), call.headers.get("if-modified-since")))
        is_known = call.headers.get("if-none-match") == validators["ETag"]
        return Reply(304) if is_known else Reply(200, site.pages[call.path].encode(), validators)

    site.fail("act-(details-)?9006", answer)
    cli.crawl(acts=9006)
    sync(cli, "9006")
    assert asked == [(None, None)] * 2 + [tuple(validators.values())] * 2
    first, second = store.captures.history(9006).captures
    assert second.document == first.document and second.captured_at > first.captured_at
    validators["ETag"] = '"two"'
    site.add(9006, sample_sources()[9006].replace("No kite", "No box kite"))
    assert "Edited with no note: act 9006" in sync(cli, "9006")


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
