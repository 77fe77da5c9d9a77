"""Restarts, a Worker that another data folder has filled, and a Worker that cannot be reached."""

import base64
import contextlib
import socket
import sys
import threading

import pytest

from bdlaw.delivery import client as client_module
from bdlaw.delivery.client import Client, WorkerCallError
from bdlaw.delivery.courier import Courier
from bdlaw.delivery.target import Target
from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import sample_sources
from bdlaw.model import urls
from bdlaw.model.capture import ListedAct
from bdlaw.model.failures import Fault, Reason
from bdlaw.store.folder import Store
from tests.support.acts import bring_in
from tests.support.shared import tool
from tests.support.workers import (
    assert_holds_the_store,
    end_restarts_after_one_call,
    latest_version,
    statuses,
)


def deliver(store, worker, **options):
    courier = Courier(store, Target(worker.url, worker.start_job(), **options))
    courier.deliver()
    return courier


@pytest.mark.parametrize("has_failure", [False, True])
@pytest.mark.parametrize("units", [["act-9002"], ["act-9006"], ["act-9001", "act-9006"]])
def test_a_restart_just_after_progress_loses_no_text(samples, monkeypatch, units, has_failure):
    strict = tool("strict_worker")
    if has_failure:
        samples.queue.add({1: None})
        samples.queue.fail(1, Fault(Reason.ACT_NOT_FOUND, "404"), None)
    with strict.StrictWorker() as worker:
        end_restarts_after_one_call(worker, monkeypatch)
        worker.restart_after = set(units)
        courier = deliver(samples, worker)
    assert (courier.problem, courier.delivered, worker.restart_after) == (None, 6, set())
    assert statuses(worker) == ["completed_with_errors" if has_failure else "completed"]
    assert_holds_the_store(worker, samples)


@pytest.mark.parametrize("failures", [[], [1], [1, 2]])
@pytest.mark.parametrize("restarts", [set(), {"act-9002"}], ids=["", "after a restart"])
def test_text_that_is_lost_with_no_sign_is_sent_again(samples, monkeypatch, failures, restarts):
    for act_id in failures:
        samples.queue.add({act_id: None})
        samples.queue.fail(act_id, Fault(Reason.ACT_NOT_FOUND, "404"), None)
    with tool("strict_worker").StrictWorker() as worker:
        end_restarts_after_one_call(worker, monkeypatch)
        worker.forget_after = {f"act-{act_id}" for act_id in sample_sources()}
        worker.restart_after = set(restarts)
        courier = deliver(samples, worker)
    assert (courier.problem, courier.delivered, courier.reported) == (None, 6, len(failures))
    assert_holds_the_store(worker, samples)


def test_a_second_pass_that_breaks_after_the_jobs_last_report_is_left_to_a_new_job(
    samples, monkeypatch
):
    samples.queue.add({1: None})
    samples.queue.fail(1, Fault(Reason.ACT_NOT_FOUND, "404"), None)
    with tool("strict_worker").StrictWorker() as worker:
        end_restarts_after_one_call(worker, monkeypatch)
        worker.forget_after, worker.restart_after = {"act-9003"}, {"act-1"}
        assert "no second pass of 6 acts" in deliver(samples, worker).problem
        assert len(samples.deliveries.undelivered(worker.url)) == 6
        assert deliver(samples, worker).delivered == 6
    assert_holds_the_store(worker, samples)


def test_a_connection_that_was_replaced_in_silence_counts_as_a_break(monkeypatch):
    connections = []
    with Receiver() as worker:
        accept = worker.get_request
        monkeypatch.setattr(
            worker, "get_request", lambda: connections.append(accept()) or connections[-1]
        )
        client = Client(Target(worker.url, worker.start_job()))
        client.ping()
        client.ping()
        assert client.breaks == 0
        connections[0][0].shutdown(socket.SHUT_RDWR)
        try:
            client.ping()
        except WorkerCallError:  # if the end of the connection had not reached the client yet
            client.ping()
        client.close()
    assert client.breaks == 1


def other_folder(tmp_path, acts):
    store = Store(tmp_path / "other" / "data")
    sources = sample_sources() | {9006: sample_sources()[9006].replace("No kite", "No box kite")}
    bring_in(store, {act_id: sources[act_id] for act_id in acts})
    return store


def test_a_folder_with_all_that_is_shown_goes_above_the_live_version(samples, worker, tmp_path):
    deliver(samples, worker)
    fresh = other_folder(tmp_path, sample_sources())
    for store, revision in ((fresh, "r002"), (samples, "r003"), (samples, "r003")):
        assert deliver(store, worker).version.id == f"bdlaw-2025-09005-{revision}"
        assert_holds_the_store(worker, store)


def test_a_part_replaces_the_live_corpus_only_when_told_to(samples, worker, tmp_path):
    deliver(samples, worker)
    part = other_folder(tmp_path, [9005, 9006])
    part.listing.record({9005: ListedAct(2025), 9006: ListedAct(1972)})  # an index cut short
    problem = deliver(part, worker).problem
    assert "4 acts (9001-9004) that this corpus lacks" in problem and "REPLACE_CORPUS=1" in problem
    assert latest_version(worker) == "bdlaw-2025-09005-r001"
    report = deliver(part, worker, replaces_corpus=True).report()
    assert report[-1] == "That takes the place of bdlaw-2025-09005-r001, from another folder."
    assert latest_version(worker) == "bdlaw-2025-09005-r002"


@pytest.mark.parametrize("is_same_job", [False, True])
def test_a_name_that_a_failed_delivery_chose_is_not_used_after_another_has_taken_it(
    samples, worker, tmp_path, is_same_job
):
    amended, token = other_folder(tmp_path, sample_sources()), worker.start_job()
    spoilt = base64.b64encode(base64.b64decode(token) + b" ").decode()
    courier = Courier(amended, Target(worker.url, spoilt))
    courier.deliver()
    assert "wrong or expired token" in courier.problem
    Courier(samples, Target(worker.url, token if is_same_job else worker.start_job())).deliver()
    assert deliver(amended, worker).version.id == "bdlaw-2025-09005-r002"
    assert_holds_the_store(worker, amended)


def test_two_folders_never_fill_one_version_at_once(samples, worker, between, tmp_path):
    other = other_folder(tmp_path, sample_sources())
    between.once("ensureSourceVersion", lambda pass_on: deliver(other, worker) and pass_on())
    courier = Courier(samples, Target(between.url, worker.start_job()))
    courier.deliver()
    assert "another data folder has just declared" in courier.problem
    assert_holds_the_store(worker, other)


def test_deliver_is_not_done_while_an_act_is_pending(samples, cli):
    samples.queue.add({7: None})
    with Receiver() as worker:
        cli.deliver_to(worker.url, worker.start_job())
        assert "Still to be crawled: 1 (7)" in cli.run("deliver", status=3)


def test_a_version_that_has_dropped_off_the_workers_list_is_known_from_its_job(samples, tmp_path):
    with tool("strict_worker").StrictWorker() as worker:
        deliver(samples, worker)
        worker.versions |= {f"vt-{number}" for number in range(50)}
        assert deliver(other_folder(tmp_path, sample_sources()), worker).version.revision == 2


@pytest.mark.parametrize("has_its_jobs", [True, False])
def test_a_worker_that_has_lost_its_data_gets_everything_again(samples, has_its_jobs):
    with Receiver() as worker:
        deliver(samples, worker)
        worker.nodes.clear()
        worker.versions.clear()
        if not has_its_jobs:
            worker.jobs.clear()
        assert deliver(samples, worker).delivered == 6
    assert_holds_the_store(worker, samples)


def test_the_revision_follows_the_nodes_whatever_changes_them(samples, worker, monkeypatch):
    deliver(samples, worker)
    monkeypatch.setattr(urls, "OFFICIAL_ORIGIN", "https://bdlaws.minlaw.gov.bd")
    assert deliver(samples, worker).version.revision == 2


def test_an_answer_that_trickles_in_is_given_up(monkeypatch):
    monkeypatch.setattr(client_module, "TIMEOUT_SECONDS", 0.3)
    done = threading.Event()

    def trickle(server):
        with contextlib.suppress(OSError), server.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not done.wait(0.05):
                connection.sendall(b"a")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=trickle, args=[server], daemon=True).start()
        client = Client(Target(f"http://127.0.0.1:{server.getsockname()[1]}", "token"))
        with pytest.raises(WorkerCallError, match=r"over 0\.3 s"):
            client.callback("unitStart", {})
        done.set()
        client.close()


def test_a_socks_proxy_is_passed_by_or_named(samples, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1:9")
    monkeypatch.setitem(sys.modules, "socksio", None)
    with Receiver() as worker:
        assert "Add 127.0.0.1 to NO_PROXY" in deliver(samples, worker).problem
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert deliver(samples, worker).delivered == 6
