"""Changes to the queue that a person asks for. They need no lock, and so work beside a crawl."""

from collections.abc import Sequence

from bdlaw.store.folder import Store


def add_acts(store: Store, act_ids: Sequence[int]) -> list[int]:
    """Returns those that were not in the queue before."""
    with store.db.transaction():
        queued = set(store.queue.ids())
        store.queue.add(dict.fromkeys(act_ids))
        store.listing.adopt(act_ids)
    return [act_id for act_id in act_ids if act_id not in queued]


def remove_acts(store: Store, act_ids: Sequence[int]) -> list[int]:
    """Returns those that were in the queue."""
    with store.db.transaction():
        queued = set(store.queue.ids())
        removed = [act_id for act_id in act_ids if act_id in queued]
        if removed:
            store.queue.remove(removed)
            store.audit.event("ActsRemoved", None, {"acts": removed})
    return removed


def give_up_lists(store: Store) -> list[str]:
    """Forget each request for `all` or a volume whose list was never read. Returns their names."""
    with store.db.transaction():
        names = store.batches.unread_lists()
        if names:
            for batch_id in store.batches.open_intakes():
                store.batches.set_intake(batch_id, None)
            store.audit.event("ListsGivenUp", None, {"lists": names})
    return names
