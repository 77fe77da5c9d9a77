"""Syncs of real archives. tests/crawling/sync/ has the quick forms, on invented acts."""

import random
import re
import shutil

from bdlaw.query.library import Library
from bdlaw.store.folder import Store
from tests.real.test_whole_archives import act_ids, pages_of, replayed
from tests.support.commands import Commands
from tests.support.days import let_days_pass
from tests.support.forms import long_form
from tests.support.shared import tool
from tests.support.workers import assert_holds_the_store, end_restarts_after_one_call


@long_form
def test_one_sync_gets_the_new_laws_and_what_they_change_for_few_requests(real, tmp_path):
    (pages := tmp_path / "pages").mkdir()
    files = {f.name: f for name in ("2025-07", "2026-02") for f in (real / name).glob("act-*")}
    for name, file in files.items():
        (pages / name).symlink_to(file)
    shutil.copytree(real / "older", tmp_path / "data")
    new = act_ids(real / "2026-02") - set(Store(tmp_path / "data").queue.ids())
    crediting = {
        reading.act.act_id
        for reading in map(Library(Store(real / "both")).read, act_ids(real / "2026-02") - new)
        for notice in reading.act.notices()
        if any(amendment.act_id in new for amendment in notice.amendments)
    }
    full_refresh = 2 * len(act_ids(pages))
    with replayed(pages) as site:
        cli = Commands(tmp_path, site.url)
        cli.run("sync", "pace=auto")
        first, site.requests = [path for _, path in site.requests], []
        cli.run("sync", "pace=auto")
    fetched = {int(found[1]) for path in first if (found := re.search(r"details-(\d+)", path))}
    print(f"{len(first)} and then {len(site.requests)} requests, against {full_refresh}")
    assert len(crediting) > 20 and (new | crediting) - fetched == set()
    assert len(first) <= full_refresh / 5 and len(site.requests) <= full_refresh * 0.04


@long_form
def test_thirty_days_of_syncs_find_a_silent_edit_to_every_act(real, tmp_path, monkeypatch):
    rng = random.Random(30)
    acts = rng.sample(sorted(act_ids(real / "2026-02")), 60)
    pages = pages_of(acts, real / "2026-02", tmp_path / "pages")
    faults = ["500", "429", "drop", "cut", "shell", "redirect", "swap", "crash"]
    with replayed(pages) as site, tool("strict_worker").StrictWorker() as worker:
        end_restarts_after_one_call(worker, monkeypatch)
        cli = Commands(tmp_path, site.url)
        cli.deliver_to(worker.url, worker.start_job())
        cli.run("sync", "--all", "pace=auto")
        store = Store(cli.data)
        for file in pages.glob("act-details-*"):
            edited = re.sub(
                r'(txt-details"[^>]*>.*?)(</div>)',
                r"\1 Edited.\2",
                file.read_text("utf-8"),
                count=1,
                flags=re.S,
            )
            file.write_text(edited, "utf-8")
        for day in range(30):
            let_days_pass(store, 1)
            site.faults = [site._parse_fault(f"^/act-details={faults[day % len(faults)]}:1")]
            site._hits.clear()
            worker.restart_after = {f"act-{act_id}" for act_id in rng.sample(acts, 2)}
            cli.deliver_to(worker.url, worker.start_job())
            cli.run("sync", "pace=auto", "retry_base_delay_ms=2000")
    assert all("Edited." in reading.act.content_raw for reading in Library(store).readings())
    edits = [
        c["act_id"] for c in cli.json("changes", "--since", "2000-01-01") if c["kind"] == "edited"
    ]
    assert sorted(edits) == sorted(acts)
    assert_holds_the_store(worker, store)
