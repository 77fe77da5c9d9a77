"""Changes to the queue that a person asks for. They need no lock, and so work beside a crawl."""

from collections.abc import Sequence
from typing import NamedTuple

from bdlaw.model.errors import InputError
from bdlaw.store.folder import Store
from bdlaw.store.records.choices import ScopeName

NOW_CHOSEN = "Most of the site is removed, so the corpus is now one of chosen acts."


class Removal(NamedTuple):
    act_ids: list[int]  # those that were in the queue
    ends_whole_site: bool = False


def add_acts(store: Store, act_ids: Sequence[int]) -> list[int]:
    """Returns those that were not in the corpus before."""
    with store.db.transaction():
        members = set(store.queue.members())
        store.queue.add(dict.fromkeys(act_ids))
    return [act_id for act_id in act_ids if act_id not in members]


def remove_acts(store: Store, act_ids: Sequence[int]) -> Removal:
    """No sync brings them back. Removing most of the site undoes the request for all of it."""
    with store.db.transaction():
        entries = {entry.act_id: entry for entry in store.queue.entries()}
        removed = [act_id for act_id in act_ids if act_id in entries]
        _remove(store, removed)
        if not removed:
            return Removal(removed)
        if store.scope.get() != "whole_site":
            # A slip that was never fetched may be a law that a sync has yet to try.
            tried = store.audit.last_attempts()
            store.scope.leave_out(i for i in removed if i in tried or entries[i].is_on_trial)
            return Removal(removed)
        store.scope.leave_out(removed)
        on_the_site = store.listing.on_the_site()
        if 2 * len(on_the_site.intersection(store.scope.left_out())) <= len(on_the_site):
            return Removal(removed)
        store.scope.set("chosen", is_stated=True)
        store.scope.leave_none_out()  # or no recent law among them would ever be tried
        return Removal(removed, ends_whole_site=True)


def _remove(store: Store, act_ids: list[int]) -> None:
    if act_ids:
        store.queue.remove(act_ids)
        store.audit.event("ActsRemoved", None, {"acts": act_ids})


def scope_named(typed: str) -> ScopeName:
    word = typed.strip().lower().replace("-", "_")
    if word in ("whole", "whole_site", "all"):
        return "whole_site"
    if word == "chosen":
        return "chosen"
    raise InputError(f"The scope is whole or chosen; got {typed[:40]!r}.")


def change_scope(store: Store, name: ScopeName) -> list[int]:
    """Returns the acts that were queued only as part of the whole site, and are given up."""
    with store.db.transaction():
        is_new = store.scope.get() != name
        store.scope.set(name, is_stated=True)
        store.audit.event("ScopeChanged", None, {"scope": name})
        if name == "whole_site":
            if is_new:
                store.batches.ask_for_sync()  # which queues the rest of the site
            return []
        for batch_id, intake in store.batches.open_intakes().items():
            rest = intake.model_copy(update={"all_acts": False})
            if intake.all_acts:
                store.batches.set_intake(batch_id, rest if rest.acts or rest.lists else None)
        unwanted = store.queue.unfetched_of_site()
        _remove(store, unwanted)
        return unwanted


def give_up_lists(store: Store) -> list[str]:
    """Forget each request for `all`, a volume or a sync whose list was never read."""
    with store.db.transaction():
        names = store.batches.unread_lists()
        if names:
            for batch_id in store.batches.open_intakes():
                store.batches.set_intake(batch_id, None)
            store.audit.event("ListsGivenUp", None, {"lists": names})
    return names
