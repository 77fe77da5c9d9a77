"""Brings the acts that a run was asked for into the queue."""

import logging
from collections.abc import Iterable, Mapping

from bdlaw.ingest.attachments import files_to_fetch
from bdlaw.model.act_lists import listed_ids
from bdlaw.model.capture import ListedAct
from bdlaw.store.folder import Store
from bdlaw.store.records.batches import Intake

log = logging.getLogger("bdlaw")


def queue_intake(
    store: Store,
    batch_id: str,
    intake: Intake,
    origin: str,
    of_volumes: Iterable[Mapping[int, ListedAct]] = (),
    index: Mapping[int, ListedAct] | None = None,
) -> None:
    """Queue all of its acts or none."""
    chosen: dict[int, int | None] = dict.fromkeys(intake.acts)
    chosen |= {act_id: act.year for volume in of_volumes for act_id, act in volume.items()}
    of_site = {act_id: act.year for act_id, act in (index or {}).items() if intake.all_acts}
    named = chosen | of_site
    act_ids = list(named) or store.queue.members()
    # Reading every act takes a while, so it is done before the store is locked for writing.
    lacking = []
    if intake.attachments:
        lacking = [
            act_id
            for act_id in act_ids
            if intake.refresh or _may_lack_files(store, act_id, origin, intake)
        ]
    with store.db.transaction():
        store.queue.add(chosen)
        if intake.all_acts:
            store.scope.set("whole_site", is_stated=True)
            store.queue.add_unchosen(of_site, "site")
        if intake.refresh:
            store.queue.refresh(act_ids)
        store.queue.want_files(lacking)
        store.files.want(lacking, intake.file_kinds, again=intake.refresh)
        store.batches.add_acts(batch_id, act_ids if intake.refresh else named)
        if not intake.sync:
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
        log.info("Failed in an earlier run, and left for retry_failed=1: %s", listed_ids(failed))
    return settled
