"""An operator's verdict on a capture. Neither deletes anything, and each undoes the other."""

from typing import Literal

from pydantic import BaseModel

from bdlaw.ingest.capture import reindex
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason
from bdlaw.parsing.pages import parse_saved_pages
from bdlaw.store.derived.packing import PackedAct
from bdlaw.store.folder import Store
from bdlaw.store.records.history import History, StoredCapture, Verdict

Standing = Literal["current", "superseded", "emptied", "suspect", "rejected"]

# The failures that come with a capture, and so end when that capture becomes current.
_REASONS_OF_CAPTURES = (
    Reason.CONTENT_EMPTY,
    Reason.CONTENT_SELECTOR_MISMATCH,
    Reason.CONTENT_UNCONFIRMED,
    Reason.ROWS_MISMATCH,
    Reason.WRONG_ACT,
    Reason.CAPTURE_REJECTED,
)


class CaptureSummary(BaseModel):
    """A line of `bdlaw captures list`."""

    capture_id: int
    act_id: int
    captured_at: str
    origin: str
    standing: Standing
    verdict: Verdict | None
    doubt: str | None
    title: str
    sections: int


def list_captures(store: Store, act_id: int) -> list[CaptureSummary]:
    history = store.captures.history(act_id)
    if not history.in_order:
        raise InputError(f"Act {act_id} has no capture here.")
    summaries = []
    for capture in history.in_order:
        act = store.captures.act(capture)
        summaries.append(
            CaptureSummary(
                capture_id=capture.id,
                act_id=act_id,
                captured_at=capture.captured_at,
                origin=capture.origin,
                standing=_standing(capture, history),
                verdict=capture.verdict,
                doubt=capture.doubt,
                title=act.title,
                sections=len(act.sections),
            )
        )
    return summaries


def _standing(capture: StoredCapture, history: History) -> Standing:
    if not capture.is_believed:
        return "rejected" if capture.verdict else "suspect"
    if capture is history.current:
        return "current"
    return "emptied" if capture.emptied else "superseded"


def accept(store: Store, act_id: int, capture_id: int | None = None) -> int:
    """Believe a capture, by default the latest. The act then no longer counts as failed."""
    with store.locked(), store.db.transaction():
        history = store.captures.history(act_id)
        capture = _chosen(history, act_id, capture_id, default=history.in_order[-1:])
        try:
            # It took no part in a rebuild while it was set aside.
            parsed = parse_saved_pages(act_id, store.captures.pages(capture))
        except Fault as fault:
            raise InputError(f"Capture {capture.id} cannot be accepted ({fault}).") from None
        store.captures.reparsed(capture, PackedAct.of(parsed.act))
        _record(store, [capture], "accepted")
        if capture is not history.current:
            _end_failure_of_current_capture(store, act_id)
        store.queue.make_do(act_id)
    return capture.id


def reject(store: Store, act_id: int, capture_id: int | None = None) -> int:
    """Disbelieve a capture, by default the current one, and every other with the same text."""
    with store.locked(), store.db.transaction():
        history = store.captures.history(act_id)
        default = [history.current] if history.current else history.in_order[-1:]
        capture = _chosen(history, act_id, capture_id, default)
        alike = [c for c in history.in_order if c.text_digest == capture.text_digest]
        _record(store, alike, "rejected")
        if history.current in alike and not _end_failure_of_current_capture(store, act_id):
            store.queue.refresh([act_id])
    return capture.id


def _chosen(
    history: History, act_id: int, capture_id: int | None, default: list[StoredCapture]
) -> StoredCapture:
    found = default if capture_id is None else [c for c in history.in_order if c.id == capture_id]
    if not found:
        known = ", ".join(str(capture.id) for capture in history.in_order)
        if not known:
            raise InputError(f"Act {act_id} has no capture here.")
        raise InputError(f"Act {act_id} has no capture {capture_id}. It has: {known}")
    return found[0]


def _record(store: Store, captures: list[StoredCapture], verdict: Verdict) -> None:
    act_id = captures[0].act_id
    for capture in captures:
        store.captures.set_verdict(capture.id, verdict)
    store.index.remove(act_id)
    reindex(store, act_id)
    details = {"act_id": act_id, "captures": [capture.id for capture in captures]}
    store.audit.event(f"Capture{verdict.capitalize()}", None, details)


def _end_failure_of_current_capture(store: Store, act_id: int) -> bool:
    """If the act's latest capture has become its current one, the act has succeeded."""
    history, entry = store.captures.history(act_id), store.queue.entry(act_id)
    latest = history.in_order[-1]
    if not latest.is_believed or latest.emptied:
        return False
    if entry and entry.reason in _REASONS_OF_CAPTURES:
        store.queue.succeed(act_id)
        store.audit.mark_recovered(act_id)
    return True
