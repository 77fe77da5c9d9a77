import random
import shutil
import time

import pytest

from bdlaw import Corpus
from bdlaw.exports.documents import akn_files
from bdlaw.exports.view import ExportView
from bdlaw.ingest.importing import import_folder
from bdlaw.query.library import Library
from bdlaw.render.chunks import pieces as cut
from bdlaw.store.folder import Store
from benchmarks import accuracy
from tests.support.acts import parse_pages
from tests.support.commands import Commands
from tests.support.forms import every_nth_act, long_form
from tests.support.readback import assert_akn_holds
from tests.support.resuming import corpus, kill_again_and_again
from tests.support.servers import GoBetween
from tests.support.shared import tool
from tests.support.workers import (
    assert_holds_the_store,
    end_restarts_after_one_call,
    latest_version,
    statuses,
)

SAMPLE = [46, 1023, 1517, 1584]


def act_ids(folder):
    return {int(file.stem.rpartition("-")[2]) for file in folder.glob("act-details-*.html")}


def pages_of(acts, archive, folder):
    """A folder with the pages of these acts alone."""
    folder.mkdir()
    for act_id in acts:
        for name in (f"act-{act_id}.html", f"act-details-{act_id}.html"):
            if (archive / name).exists():
                shutil.copy(archive / name, folder)
    return folder


def checked(cli, pages, *options):
    cli.run("export", "acts", "-o", cli.folder / "acts.jsonl", *options)
    return tool("check_export").check(pages, cli.folder / "acts.jsonl")


def replayed(pages, *faults):
    return tool("replay_site").ReplaySite(pages, faults)


@every_nth_act(20)
def test_the_older_archive_passes_the_checker(real, tmp_path, step):
    cli = Commands(tmp_path)
    cli.env["BDLAW_DATA_DIR"] = str(real / "older")
    assert cli.json("status")["succeeded"] == 1195
    saved = sorted(act_ids(real / "2025-07"))
    assert len(saved) == 1183
    acts = saved[::step]
    pages = pages_of(acts, real / "2025-07", tmp_path / "pages")
    assert checked(cli, pages, *(f"--act={act_id}" for act_id in acts)) == (len(acts), len(acts))


@every_nth_act(12)
def test_print_pages_give_the_same_keys_unless_their_source_differs(real, step):
    library, differing = Library(Store(real / "older")), 0
    for file in sorted((real / "2025-07").glob("act-print-*.html"))[::step]:
        act_id = int(file.stem.rpartition("-")[2])
        printed, full = (
            parse_pages(act_id, file.read_text("utf-8-sig")),
            library.unresolved(act_id).act,
        )
        if printed.content_raw.split() == full.content_raw.split():
            assert [s.key for s in printed.sections] == [s.key for s in full.sections]
        else:
            differing += 1
    assert differing <= 14


@every_nth_act(12)
def test_a_crawl_of_the_newer_archive_passes_the_checker_and_the_audit(
    real, tmp_path, step, monkeypatch
):
    acts = sorted(act_ids(real / "2026-02"), reverse=True)[::step]
    pages = pages_of(acts, real / "2026-02", tmp_path / "pages")
    with replayed(pages) as site, tool("strict_worker").StrictWorker() as worker:
        end_restarts_after_one_call(worker, monkeypatch)
        units = [f"act-{act_id}" for act_id in acts]
        worker.restart_after, worker.forget_after = set(units[5::40]), set(units[::3])
        cli = Commands(tmp_path, site.url)
        cli.deliver_to(worker.url, worker.start_job())
        cli.crawl(acts="all")
    assert not (worker.restart_after or worker.forget_after)
    assert checked(cli, pages) == (len(acts), len(acts))
    assert len(site.requests) == 2 * len(acts) + 4  # with robots.txt, the index and two volumes
    assert (statuses(worker), latest_version(worker)) == (["completed"], "bdlaw-2026-01629-r001")
    assert_holds_the_store(worker, Store(cli.data))


@long_form
def test_the_older_archive_is_delivered_and_then_refreshed(real, tmp_path):
    shutil.copytree(real / "older", tmp_path / "data")
    with replayed(real / "2026-02") as site, tool("strict_worker").StrictWorker() as worker:
        cli = Commands(tmp_path, site.url)
        for run in (lambda: cli.run("deliver"), lambda: cli.crawl(acts="all", refresh=1)):
            cli.deliver_to(worker.url, worker.start_job())
            run()
            assert_holds_the_store(worker, Store(cli.data))
    assert statuses(worker) == ["completed"] * 2


@long_form
@pytest.mark.parametrize("name", ["insertNodeBatch", "progress"])
def test_a_stall_of_fifteen_seconds_loses_no_text(real, tmp_path, name):
    cli = Commands(tmp_path)
    cli.run("import", real / "2026-02")
    with tool("strict_worker").StrictWorker() as worker, GoBetween(worker.url) as between:
        between.once(name, lambda pass_on: time.sleep(15) or pass_on(), nth=4)  # inside act 75
        cli.deliver_to(between.url, worker.start_job())
        cli.run("deliver")
    assert_holds_the_store(worker, Store(cli.data))


REASONS = {
    "500": "site_unavailable",
    "503": "site_unavailable",
    "429": "rate_limited",
    "drop": "network_error",
    "hang": "dom_timeout",
    "cut": "content_truncated",
    "shell": "content_selector_mismatch",
    "redirect": "navigation_error",
    "swap": "wrong_act",
    "rows": "rows_mismatch",
    "crash": "site_unavailable",
}


def faults(*quick):
    return [fault if fault in quick else pytest.param(fault, marks=long_form) for fault in REASONS]


@pytest.fixture
def sample(real, tmp_path):
    return pages_of(SAMPLE, real / "2026-02", tmp_path / "pages")


# tests/crawling/retry/test_faults.py has each of the others, on invented acts.
@pytest.mark.parametrize("fault", faults("cut", "swap", "rows", "crash"))
def test_each_fault_of_the_replayed_site_passes(sample, tmp_path, fault):
    with replayed(sample, f"^/act-={fault}:1") as site:
        (cli := Commands(tmp_path, site.url)).crawl(
            acts=",".join(map(str, SAMPLE)), max_retry_attempts=3
        )
    assert checked(cli, sample) == (4, 4)


@pytest.mark.parametrize("fault", faults("swap", "rows", "crash"))
def test_each_lasting_fault_of_the_replayed_site_fails_its_act_alone(sample, tmp_path, fault):
    with replayed(sample, rf"^/act-details-1023\.html={fault}") as site:
        (cli := Commands(tmp_path, site.url)).crawl(
            acts=",".join(map(str, SAMPLE)), max_retry_attempts=1, status=3
        )
    assert checked(cli, sample) == (3, 4)
    record = cli.records()[1023]
    assert (record["failure_reason"], record["content_raw"]) == (REASONS[fault], None)


@pytest.mark.parametrize(("name", "act_id"), [("txt-head", 90), ("bt-act-repealed", 677)])
def test_a_real_page_with_a_renamed_class_fails(real, store, tmp_path, name, act_id):
    page = next(real.glob(f"202*/act-details-{act_id}.html"))
    (tmp_path / page.name).write_text(page.read_text("utf-8").replace(name, "new"), "utf-8")
    assert "the markup has changed" in import_folder(store, tmp_path / page.name).failed[act_id]


def test_acts_that_look_like_errors_succeed_and_real_errors_differ(real, tmp_path):
    with replayed(real / "2025-07") as site:
        (cli := Commands(tmp_path, site.url)).crawl(
            acts="96,404,500,503,9999", max_retry_attempts=1, status=3
        )
    reasons = [record["failure_reason"] for record in cli.records().values()]
    assert reasons == ["site_unavailable", None, None, None, "act_not_found"]


@long_form
def test_two_hundred_kills_give_the_corpus_of_an_unbroken_run(real, tmp_path):
    (tmp_path / "unbroken").mkdir()
    with replayed(real / "2026-02") as site:
        cli, unbroken = Commands(tmp_path, site.url), Commands(tmp_path / "unbroken", site.url)

        def requests():
            return [path for _, path in site.requests]

        # So few requests a run that the kills are spread over the whole crawl.
        kills = kill_again_and_again(
            cli, Store(cli.data), requests, "all", random.Random(200), kills=200, most_requests=9
        )
        unbroken.crawl(acts="all")
    assert kills == 200
    assert corpus(cli) == corpus(unbroken)


@every_nth_act(20)
@pytest.mark.parametrize("store", [pytest.param("older", marks=long_form), "both"])
def test_every_act_is_valid_akoma_ntoso_and_is_covered_by_its_chunks(real, store, step):
    view = ExportView(Corpus(Store(real / store)).library())
    view = view.narrowed_to(list(view.acts)[::step])
    for (_, xml), reading in zip(akn_files(view), view.readings(), strict=True):
        assert_akn_holds(xml, reading.act)
        for section in reading.act.sections:
            pieces = {piece.name: piece for piece in cut(section, 500)}.values()
            assert "".join(section.text[p.start : p.end] for p in pieces) == section.text


@every_nth_act(8)
def test_the_derived_structure_reaches_its_marks(real, step):
    tally = accuracy.measure(Library(Store(real / "both")), step=step)
    marks = {
        "clause trees sound": 1,
        "labelled paragraphs that are clauses": 0.99,
        "notes with action and instrument, en": 0.95,
        "notes with action and instrument, bn": 0.95,
        "acts whose every link is a reference": 1,
        "links recovered from words alone": 0.98,
        "resolved sections that exist": 1,
    }
    assert {
        name: tally.share(name) for name, mark in marks.items() if tally.share(name) < mark
    } == {}
