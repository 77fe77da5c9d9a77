"""Restarts, a Worker that another data folder has filled, and a Worker that cannot be reached."""

import contextlib
import socket
import sys
import threading

import pytest

from bdlaw.delivery import client as client_module
from bdlaw.delivery.client import Client, DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.courier import Courier
from bdlaw.delivery.live import LiveState
from bdlaw.delivery.target import Target
from bdlaw.demo.receiver import Receiver
from bdlaw.demo.site import sample_sources
from bdlaw.model import urls
from bdlaw.model.capture import ListedAct
from bdlaw.model.failures import Fault, Reason
from bdlaw.store.folder import Store
from tests.support.acts import bring_in
from tests.support.days import let_days_pass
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


def other_folder(tmp_path, acts, index=()):
    store = Store(tmp_path / "other" / "data")
    sources = sample_sources() | {9006: sample_sources()[9006].replace("No kite", "No box kite")}
    bring_in(store, {act_id: sources[act_id] for act_id in acts})
    if index:
        store.listing.record(dict.fromkeys(index, ListedAct(None)))
    return store


def test_a_fresh_folder_with_the_whole_site_goes_above_the_live_version(samples, worker, tmp_path):
    deliver(samples, worker, min_revision=7)
    fresh = other_folder(tmp_path, sample_sources(), index=sample_sources())
    assert deliver(fresh, worker).version.id == "bdlaw-2025-09005-r008" == latest_version(worker)
    assert_holds_the_store(worker, fresh)
    assert "shows bdlaw-2025-09005-r008 from another" in deliver(samples, worker).problem


@pytest.mark.parametrize(
    "index", [(), sample_sources(), [9006]], ids=["no index", "index", "an index cut short"]
)
def test_a_part_replaces_the_live_corpus_only_when_told_to(samples, worker, tmp_path, index):
    deliver(samples, worker)
    part = other_folder(tmp_path, [9006], index)  # its own edition, of 1972, would sort lower
    assert "BDLAW_REPLACE_CORPUS=1" in deliver(part, worker, min_revision=5).problem
    assert latest_version(worker) == "bdlaw-2025-09005-r001"
    assert deliver(part, worker, replaces_corpus=True).problem is None
    assert latest_version(worker) == "bdlaw-2025-09005-r002"


def test_an_index_of_last_week_vouches_for_nothing(samples, worker, tmp_path):
    deliver(samples, worker)
    stale = other_folder(tmp_path, sample_sources(), index=sample_sources())
    let_days_pass(stale, 7)
    assert "today's index" in deliver(stale, worker).problem


def test_deliver_is_not_done_while_an_act_is_pending(samples, cli):
    samples.queue.add({7: None})
    with Receiver() as worker:
        cli.deliver_to(worker.url, worker.start_job())
        assert "Still to be crawled: 1 (7)" in cli.run("deliver", status=3)


def test_a_list_that_may_hide_our_versions_is_not_taken_for_an_empty_one(store):
    others = [f"vt-{number}" for number in range(50)]
    with pytest.raises(DeliveryStoppedError, match="BDLAW_MIN_REVISION"):
        LiveState.of(store, Target("http://w", "t"), others)
    assert LiveState.of(store, Target("http://w", "t"), others[1:]) == LiveState()


def test_a_worker_that_has_lost_its_data_gets_everything_again(samples):
    with Receiver() as worker:
        deliver(samples, worker)
        worker.nodes.clear()
        worker.versions.clear()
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
