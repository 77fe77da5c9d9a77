"""What a Worker, the bundled one or the strict model, must hold after a delivery."""

from bdlaw.query.library import Library
from tests.support.readback import assert_nodes_hold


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
