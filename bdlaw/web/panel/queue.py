"""The queue's page, and the forms that change the queue and the list of failures."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from bdlaw.ingest.queueing import (
    NOW_CHOSEN,
    add_acts,
    change_scope,
    give_up_lists,
    remove_acts,
    scope_named,
)
from bdlaw.inputs.queue_text import read_typed_acts
from bdlaw.model.act_lists import named
from bdlaw.model.errors import InputError
from bdlaw.store.folder import Store
from bdlaw.text.display import counted
from bdlaw.web.panel.notices import FormNotice, Offer

_ACTS_ON_A_PAGE = 50
_STATES = {"": "All", "pending": "Pending", "failed": "Failed", "success": "Succeeded"}

# By whether an act has just joined the queue, and by its state there.
_OUTCOMES = {
    (True, "pending"): "Queued {acts}.",
    (True, "success"): "Put back, and captured already: {acts}.",
    (False, "pending"): "Already in the queue, and pending: {acts}.",
    (False, "success"): "Already in the queue, and captured: {acts}.",
    (False, "failed"): "Already in the queue, and failed: {acts}. Only a retry fetches them again.",
}


def queue_page_values(store: Store, query: Mapping[str, str]) -> dict[str, object]:
    state, typed_page = query.get("state", ""), query.get("page", "1")
    if state not in _STATES:
        raise InputError("The state is pending, failed or success.")
    if not typed_page.isdecimal() or len(typed_page) > 9:
        raise InputError("The page is a whole number, such as 2.")
    with store.db.snapshot():
        entries, queued_last = store.queue.entries(), store.queue.queued_last()
    captured = {entry.act_id for entry in entries if entry.has_capture}
    if captured.issuperset(queued_last):
        queued_last = []  # hardly a slip, so the page does not offer to undo it
    counts = Counter[str](entry.state for entry in entries)
    counts[""] = len(entries)
    if state:
        entries = [entry for entry in entries if entry.state == state]
    page_count = max(1, math.ceil(len(entries) / _ACTS_ON_A_PAGE))
    # The page that was asked for may be gone, after its acts were removed.
    page = min(max(1, int(typed_page)), page_count)
    start = (page - 1) * _ACTS_ON_A_PAGE
    return {
        "entries": entries[start : start + _ACTS_ON_A_PAGE],
        "states": _STATES,
        "state": state,
        "counts": counts,
        "page": page,
        "page_count": page_count,
        "queued_last": queued_last,
    }


def typed_acts(typed: str, site: str) -> list[int]:
    act_ids = read_typed_acts(typed, site)
    if not act_ids:
        raise InputError("Name some acts, such as 11, 26, 1500-1510.")
    return act_ids


def queue_acts(store: Store, act_ids: list[int]) -> FormNotice:
    with store.db.transaction():
        added = set(add_acts(store, act_ids))
        states = {entry.act_id: entry.state for entry in store.queue.entries()}
    groups: dict[tuple[bool, str], list[int]] = defaultdict(list)
    for act_id in act_ids:
        groups[act_id in added, states[act_id]].append(act_id)

    lines = [] if added else ["Nothing new was queued."]
    for outcome, sentence in _OUTCOMES.items():
        if groups[outcome]:
            lines.append(sentence.format(acts=named(groups[outcome])))
    offers = []
    if added:
        offers.append(Offer("Undo", "remove", added))
    if failed := groups[False, "failed"]:
        offers.append(Offer("Retry the failed acts", "retry", failed))
    return FormNotice(lines, offers)


def remove_from_queue(store: Store, act_ids: list[int]) -> FormNotice:
    removed, ends_whole_site = remove_acts(store, act_ids)
    lines, offers = ["Nothing was removed."], []
    if removed:
        lines = [f"Removed {named(removed)}."]
        offers = [Offer("Put back", "queue", removed)]
    if ends_whole_site:
        lines.append(NOW_CHOSEN)
    if not set(removed).isdisjoint(store.captures.act_ids()):
        lines.append("The captures stay, and an act that is queued again returns with them.")
    if absent := set(act_ids).difference(removed):
        lines.append(f"Not in the queue: {named(absent)}.")
    return FormNotice(lines, offers)


def set_scope(store: Store, typed: str) -> FormNotice:
    name = scope_named(typed)
    given_up = change_scope(store, name)
    if name == "whole_site":
        return FormNotice(["The corpus is now the whole site. The next crawl fetches the rest."])
    lines = ["The corpus is now one of chosen acts."]
    if given_up:
        lines.append(f"Gave up {named(given_up)}, which only the whole site needed.")
    return FormNotice(lines)


def give_up_unread_lists(store: Store) -> FormNotice:
    names = give_up_lists(store)
    return FormNotice(
        [f"Gave up {', '.join(names)}." if names else "No list is waiting to be read."]
    )


def clear_failures(store: Store) -> FormNotice:
    with store.db.transaction():
        failed_before = set(store.queue.ids("failed"))
        cleared = store.audit.clear_failures()
        still_failed = store.queue.ids("failed")
    lines = [f"Cleared {counted(cleared, 'failure')}. The attempts stay in the audit log."]
    if given_up := failed_before.difference(still_failed):
        lines.append(f"Gave up the files that could not be fetched for {named(given_up)}.")
    if still_failed:
        lines.append(
            f"Still failed, and named below until retried or removed: {named(still_failed)}."
        )
    return FormNotice(lines)
