"""What a Worker, the bundled one or the strict model, must hold after a delivery."""

from bdlaw.query.library import Library
from tests.support.readback import assert_nodes_hold
from tests.support.shared import tool


def latest_version(worker):
    return max(node["meta"]["source_version_id"] for node in worker.nodes.values())


def statuses(worker):
    return [job.status for job in worker.jobs.values()]


def assert_holds_the_store(worker, store):
    if hasattr(worker, "audit"):
        assert worker.audit() == []
    else:
        for job in worker.jobs.values():
            assert len({ending["unitId"] for ending in job.endings}) == len(job.endings)
    version = latest_version(worker)
    nodes = [node for node in worker.nodes.values() if node["meta"]["source_version_id"] == version]
    assert_nodes_hold(nodes, (reading.act for reading in Library(store).readings()))
    assert max(worker.batch_sizes) <= 200


def end_restarts_after_one_call(worker, monkeypatch):
    """A restart of the strict model then costs one call, however soon or late that comes."""
    strict = tool("strict_worker")
    monkeypatch.setattr(strict, "RESTART_SECONDS", 3600)
    is_down = strict._Handler._is_down

    def is_down_once(handler):
        down, worker.down_until = is_down(handler), 0
        return down

    monkeypatch.setattr(strict._Handler, "_is_down", is_down_once)
