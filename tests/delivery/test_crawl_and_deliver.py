import re
import threading

import httpx
import pytest

from bdlaw.demo.loopback import Reply
from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import sample_sources
from bdlaw.store.folder import Store
from tests.support.commands import Commands, wait_until
from tests.support.forms import long_form
from tests.support.workers import assert_holds_the_store, latest_version, statuses


def test_acts_are_delivered_while_the_crawl_goes_on(cli, site, store, worker):
    site.fail("details-9006", "hang", times=1)
    cli.deliver_to(worker.url, token := worker.start_job())
    crawl = cli.start_crawl("-L", "DEBUG", "--logfile", cli.folder / "log", acts="9001-9006")
    wait_until(lambda: len(worker.batch_sizes) == 5)
    site.released.set()
    said = cli.finish(crawl) + (cli.folder / "log").read_text("utf-8")
    assert token not in said and "Whoever casts off" not in said
    assert statuses(worker) == ["completed"] and len(site.paths("index")) == 1
    assert_holds_the_store(worker, store)


def test_the_order_of_a_crawl_does_not_show_in_the_nodes(site, tmp_path):
    runs = []
    for slow in (9001, 9004):
        site.fail(f"details-{slow}", "shell", times=len(runs) + 1)
        with Receiver() as worker:
            cli = Commands(tmp_path / str(slow), site.url, fresh=True)
            cli.deliver_to(worker.url, worker.start_job())
            cli.crawl(acts="all")
        runs.append(
            {i: (n["meta"] | {"accessed_at": None}, n["content"]) for i, n in worker.nodes.items()}
        )
    assert runs[0] == runs[1]


def test_a_failed_act_is_reported_once_after_its_last_retry(cli, site):
    site.fail("9006", "shell")
    with Receiver() as worker:
        cli.deliver_to(worker.url, worker.start_job())
        cli.crawl(acts="9003,9006", max_retry_attempts=1, status=3)
        cli.deliver_to(worker.url, worker.start_job())
        cli.run("deliver", status=3)
    first, second = worker.jobs.values()
    assert [(e["unitId"], e.get("error", "")[:25]) for e in first.endings] == [
        ("act-9003", ""),
        ("act-9006", "content_selector_mismatch"),
    ]
    assert (first.status, second.endings) == ("completed_with_errors", [])


def test_a_refresh_is_delivered_when_its_crawl_ends_under_a_new_revision(cli, site, store, worker):
    for revision in ("r001", "r002"):
        cli.deliver_to(worker.url, worker.start_job())
        cli.crawl(acts="all", refresh=1)
        assert latest_version(worker) == f"bdlaw-2025-09005-{revision}"
        assert_holds_the_store(worker, store)
        site.add(9006, sample_sources()[9006].replace("No kite", "No box kite"))


def test_a_worker_that_is_down_never_stops_the_crawl(cli, site, store, worker, between):
    between.meddle = lambda name, pass_on: Reply(503)
    cli.deliver_to(between.url, worker.start_job())
    said = cli.crawl(acts="all", status=3)
    assert "6 of 6 acts succeeded" in said and "Complete" not in said
    assert f"Undelivered to {between.url}: 6 acts" in said and "bdlaw deliver" in said
    between.meddle = lambda name, pass_on: pass_on()
    site.log.clear()
    assert cli.json("deliver")["delivered"] == 6 and site.log == []
    assert_holds_the_store(worker, store)


@pytest.mark.parametrize("name", ["insertNodeBatch", "progress"])
def test_a_kill_in_the_middle_of_a_unit_is_mended_by_the_next_run(
    cli, samples, worker, between, name
):
    cli.deliver_to(between.url, worker.start_job())
    reached, killed = threading.Event(), threading.Event()

    def never_answer(pass_on):
        pass_on()
        reached.set()
        killed.wait(60)

    between.once(name, never_answer, nth=3)
    first = cli.start("deliver")
    wait_until(reached.is_set)
    first.kill()
    first.communicate()
    killed.set()
    assert cli.json("deliver")["delivered"] == 6
    assert statuses(worker) == ["completed"]
    assert_holds_the_store(worker, samples)


def test_a_token_that_the_crawl_will_outlast_is_warned_of(cli, site):
    with Receiver() as worker:
        cli.deliver_to(worker.url, worker.start_job(lifetime=600))
        crawl = cli.start_crawl(acts="9001-9400", pace=None)
        assert any("The token expires in" in line for line in crawl.stderr)


def test_the_token_is_taken_from_the_environment_only(cli):
    options = ("-s", "BDLAW_CALLBACK_BASE=http://127.0.0.1:9", "-s", "BDLAW_CALLBACK_TOKEN=secret")
    assert "environment only" in cli.crawl(*options, acts=9001, status=2)


# Each job of `listen` starts a new interpreter, and what is delivered is tried with both above.
one_worker = pytest.mark.parametrize(
    "worker", ["receiver", pytest.param("strict", marks=long_form)], indirect=True
)


class Listener:
    def __init__(self, cli, worker):
        self.process = cli.start("listen", "--port", "0", "--allow-origin", worker.url)
        self._url = re.search(r"http://127\.0\.0\.1:\d+", self.process.stdout.readline())[0]
        self._worker = worker

    def start(self, token=None, headers=None, **changes):
        call = {"source": "bdlaw", "sourceId": "bdlaw", "callbackBase": self._worker.url}
        call |= {"callbackToken": token or self._worker.start_job()} | changes
        url = f"{self._url}/ingest"
        return httpx.post(url, json=call, headers=headers, trust_env=False, timeout=60).status_code

    def run_job(self, **changes):
        """The last crawl may take a moment to exit after its job has ended."""
        wait_until(lambda: self.start(**changes) == 200)
        wait_until(lambda: statuses(self._worker)[-1] not in ("planning", "running"))
        return statuses(self._worker)[-1]


@one_worker
def test_listen_runs_one_job_at_a_time_and_reports_each_refusal(cli, site, store, worker):
    assert "--allow-origin" in cli.run("listen", status=2)
    listener, token = Listener(cli, worker), worker.start_job()
    assert listener.start(token, callbackBase=site.url) == 403
    assert listener.start(token, {"Origin": site.url}) == 403
    assert listener.start(token, callbackToken=None) == 400
    assert listener.start(selectors=["nine"]) == listener.start(selectors=7) == 400
    assert site.log == []
    site.fail("details-9006", "hang", times=1)
    assert listener.start(token, selectors=["act-9003", "9006", "volume-1"]) == 200
    assert listener.start(token) == listener.start() == 409
    site.released.set()
    wait_until(lambda: statuses(worker) == ["completed", "failed", "failed", "failed"])
    assert store.queue.ids("success") == [9001, 9002, 9003, 9006]
    assert listener.run_job(selectors=["volume-77"]) == "failed"


@one_worker
def test_a_job_without_selectors_is_for_the_whole_site_unless_the_user_has_chosen(
    cli, store, worker
):
    listener = Listener(cli, worker)
    assert listener.run_job(selectors=["9001"]) == "completed"
    assert listener.run_job() == "completed" and len(store.queue.ids("success")) == 6
    cli.run("scope", "chosen")
    assert listener.run_job() == "completed" and store.scope.get() == "chosen"


@one_worker
def test_sigterm_to_listen_fails_the_job_that_is_running(cli, site, worker):
    site.fail("details-9006", "hang")
    listener = Listener(cli, worker)
    assert listener.start() == 200
    wait_until(lambda: site.paths("details-9006") and statuses(worker) == ["running"])
    listener.process.terminate()
    listener.process.communicate(timeout=120)
    assert statuses(worker) == ["failed"]


@one_worker
def test_a_started_job_delivers_an_amendment_from_a_kept_folder_or_an_empty_one(
    cli, site, store, worker, tmp_path
):
    def amend(words):
        site.add(9006, sample_sources()[9006].replace("No kite", words))

    listener = Listener(cli, worker)
    assert listener.run_job() == "completed"
    amend("No box kite")
    store.db.run("UPDATE captures SET captured_at = '2020-01-01T01:00:00.000Z' WHERE act_id = 9006")
    assert listener.run_job() == "completed" and latest_version(worker).endswith("r002")
    assert_holds_the_store(worker, store)

    amend("No paper kite")
    (tmp_path / "woken").mkdir()
    woken = Commands(tmp_path / "woken", site.url)
    try:
        assert Listener(woken, worker).run_job() == "completed"
    finally:
        woken.end_all()
    assert latest_version(worker).endswith("r003")
    assert_holds_the_store(worker, Store(woken.data))
