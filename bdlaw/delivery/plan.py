"""What a delivery has to send, and under which version."""

from collections.abc import Collection
from dataclasses import dataclass

from bdlaw.delivery.client import DeliveryStoppedError
from bdlaw.delivery.target import Target
from bdlaw.delivery.versions import LiveVersion, choose_version
from bdlaw.store.folder import Store
from bdlaw.store.records.deliveries import Sent, SourceVersion


@dataclass(frozen=True)
class Plan:
    version: SourceVersion
    sent: dict[int, Sent]  # what the Worker was sent under this version before
    due: set[int]  # acts to send, or to report as failed


def plan_delivery(
    store: Store,
    target: Target,
    live: LiveVersion | None,
    *,
    edition: str | None,
    expected: Collection[int],
    everything: bool,
) -> Plan:
    """`expected` are the acts that a crawl is about to try."""
    version, sent = choose_version(store, target.base, live, edition, expected)
    if version is None:
        raise DeliveryStoppedError("no act is stored, so there is nothing to name a version after")
    stored = {act.act_id for act in store.index.entries()}
    failed = set(store.queue.members("failed")) - stored
    if everything:  # until it is through, what is sent again counts as left, should this run stop
        sent = {i: sent[i]._replace(state="sending") for i in sent if sent[i].state != "reported"}
    delivered = {act_id for act_id in sent if sent[act_id].state == "delivered"}
    return Plan(version, sent, due=(stored - delivered) | (failed - sent.keys()) | set(expected))


def record_plan(store: Store, target: Target, plan: Plan, units: list[int]) -> None:
    """`units` are the acts that the job is declared with."""
    worker, version = target.base, plan.version
    with store.db.transaction():
        store.deliveries.open_version(worker, version)
        store.deliveries.open_job(worker, target.job_id or "", version.id, units)
        for act_id, sent in plan.sent.items():
            store.deliveries.record(worker, version.id, act_id, sent)
