"""Gathers what the queue's page shows."""

import math
from collections import Counter
from collections.abc import Mapping

from bdlaw.model.errors import InputError
from bdlaw.store.folder import Store

_ACTS_ON_A_PAGE = 50
_STATES = {"": "All", "pending": "Pending", "failed": "Failed", "success": "Succeeded"}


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
