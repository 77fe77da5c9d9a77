"""Brings the acts that a run was asked for into the queue."""

import logging

from bdlaw.ingest.attachments import files_to_fetch
from bdlaw.model.capture import ListedAct
from bdlaw.store.batches import Intake
from bdlaw.store.folder import Store

log = logging.getLogger("bdlaw")

_MOST_LISTED = 20


def queue_intake(
    store: Store, batch_id: str, intake: Intake, listed: dict[int, ListedAct], origin: str
) -> None:
    """Queue all of its acts or none. `listed` are those of its lists."""
    named: dict[int, int | None] = dict.fromkeys(intake.acts)
    named |= {act_id: act.year for act_id, act in listed.items()}
    scope = list(named) or store.queue.ids()
    # Reading every act takes a while, so it is done before the store is locked for writing.
    lacking = []
    if intake.attachments:
        lacking = [
            act_id
            for act_id in scope
            if intake.refresh or _may_lack_files(store, act_id, origin, intake)
        ]
    with store.db.transaction():
        store.queue.add(named)
        store.listing.adopt(named)
        if intake.refresh:
            store.queue.refresh(scope)
        store.queue.want_files(lacking)
        store.files.want(lacking, intake.file_kinds, again=intake.refresh)
        store.batches.add_acts(batch_id, scope if intake.refresh else named)
        store.batches.set_intake(batch_id, None)


def _may_lack_files(store: Store, act_id: int, origin: str, intake: Intake) -> bool:
    entry = store.queue.entry(act_id)
    if entry is None or entry.state != "success":
        return True  # its contents page is yet to be read
    return bool(files_to_fetch(store, act_id, origin, intake.file_kinds))


def settled_acts(store: Store, batch_id: str, to_fetch: list[int]) -> list[int]:
    """Make `to_fetch` part of the batch. Returns its other acts, which need no request."""
    store.batches.add_acts(batch_id, to_fetch)
    settled = sorted(set(store.batches.acts(batch_id)).difference(to_fetch))
    failed = sorted(set(store.queue.ids("failed")).intersection(settled))
    if failed:
        listed = ", ".join(map(str, failed[:_MOST_LISTED]))
        if len(failed) > _MOST_LISTED:
            listed += ", ..."
        log.info("Failed in an earlier run, and left for retry_failed=1: %s", listed)
    return settled
