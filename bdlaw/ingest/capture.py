"""A checked act into the store: as the act's current text, or set aside as suspect."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bdlaw.ingest.attachments import index_files
from bdlaw.model import clock
from bdlaw.model.capture import Origin, SavedPage
from bdlaw.model.failures import Fault, LastingFault, Reason, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.parsing.pages import CUT_SHORT_BELOW, ParsedPages, parse_saved_pages
from bdlaw.store.derived.packing import PackedAct, PackedPage
from bdlaw.store.folder import Store
from bdlaw.store.records.history import History, StoredCapture


class CaptureOutcome(StrEnum):
    FIRST = "first"
    NONE = "none"
    NEW_VERSION = "new_version"


@dataclass
class Capture:
    act: PackedAct
    pages: list[PackedPage]
    strategy: Strategy
    section_keys: list[str]
    doubt: Fault | None

    @property
    def act_id(self) -> int:
        return self.act.summary.act_id


def make_capture(parsed: ParsedPages, pages: Sequence[SavedPage], strategy: Strategy) -> Capture:
    if strategy is Strategy.STANDARD and pages[0].kind is PageKind.PRINT:
        strategy = Strategy.PRINT_PAGE
    elif strategy is Strategy.STANDARD and parsed.in_broader_container:
        strategy = Strategy.BROADER
    return Capture(
        act=PackedAct.of(parsed.act),
        pages=[PackedPage.of(page) for page in pages],
        strategy=strategy,
        section_keys=[section.key for section in parsed.act.sections],
        doubt=parsed.doubt,
    )


def keep(store: Store, capture: Capture, origin: Origin) -> tuple[CaptureOutcome, Fault | None]:
    """Store a capture, inside the caller's transaction. A suspect one is kept, and is a fault."""
    before = store.captures.history(capture.act_id)
    alike = [c for c in before.in_order if c.text_digest == capture.act.text_digest]
    # What the operator has decided about a text holds whenever the site sends it again.
    decided = next((c for c in reversed(alike) if c.verdict), None)
    if decided and decided.verdict == "rejected":
        detail = f"the page has the text of capture {decided.id}, which was rejected"
        return CaptureOutcome.NONE, LastingFault(Reason.CAPTURE_REJECTED, detail)
    if not decided and (doubt := capture.doubt or _doubt_from_history(store, capture, before)):
        return CaptureOutcome.NONE, _set_aside(store, capture, origin, doubt, alike)

    capture_id = store.captures.add(capture.act, capture.pages, origin, capture.strategy)
    if decided:
        store.captures.set_verdict(capture_id, "accepted")
    after = store.captures.history(capture.act_id)
    if after.emptied and after.current and _turns_out_wrong(store, after.current):
        after = store.captures.history(capture.act_id)
    reindex(store, capture.act_id, capture.act)
    fault = None
    if after.emptied and after.emptied.id == capture_id:
        detail = "the page has lost the act's text; the earlier capture stays current"
        fault = LastingFault(Reason.CONTENT_EMPTY, detail)
    if not before.versions:
        return CaptureOutcome.FIRST, fault
    is_new = len(after.versions) > len(before.versions)
    return CaptureOutcome.NEW_VERSION if is_new else CaptureOutcome.NONE, fault


def is_current_text(store: Store, capture: Capture) -> bool:
    current = store.captures.history(capture.act_id).current
    return current is not None and current.text_digest == capture.act.text_digest


def _doubt_from_history(store: Store, capture: Capture, history: History) -> Fault | None:
    """A page that no contents page vouches for is held against the act's earlier captures."""
    if capture.act.contents_digest:
        return None
    for suspect in history.set_aside:
        lacked_rows = (suspect.doubt or "").startswith(Reason.ROWS_MISMATCH)
        if lacked_rows and suspect.text_digest == capture.act.text_digest:
            return Fault(Reason.ROWS_MISMATCH, "the page is the one that lacked rows before")
    current, keys = history.current, capture.section_keys
    saved_at = capture.pages[0].fetched_at
    if current is None or not keys:
        return None
    if clock.is_given_day(saved_at) and saved_at < current.captured_at:
        return None
    earlier = [key for key, _ in store.index.numbers(capture.act_id)]
    # An omitted section's key differs without a contents page, so the last key alone is compared.
    if len(keys) < CUT_SHORT_BELOW * len(earlier) and (
        keys[-1] == earlier[len(keys) - 1] or not keys[-1][0].isdecimal()
    ):
        detail = f"the page stops after {len(keys)} of the {len(earlier)} sections that it had"
        return Fault(Reason.ROWS_MISMATCH, detail)
    return None


def _set_aside(
    store: Store, capture: Capture, origin: Origin, doubt: Fault, alike: list[StoredCapture]
) -> Fault:
    """Each retry may bring the same page, which is stored once."""
    capture_id = next((c.id for c in alike if not c.is_believed), None)
    if capture_id is None:
        capture_id = store.captures.add(capture.act, capture.pages, origin, capture.strategy)
        store.captures.set_doubt(capture_id, str(doubt))
    return Fault(doubt.reason, f"{doubt.detail} (kept as suspect capture {capture_id})")


def _turns_out_wrong(store: Store, capture: StoredCapture) -> bool:
    """Set aside a capture that an earlier bdlaw believed, if it is another act's page."""
    if capture.verdict:
        return False
    try:
        parse_saved_pages(capture.act_id, store.captures.pages(capture))
    except Fault as fault:
        if fault.reason is Reason.WRONG_ACT:
            store.captures.set_doubt(capture.id, str(fault))
            return True
    return False


def reindex(
    store: Store, act_id: int, packed: PackedAct | None = None, force: bool = False
) -> None:
    """Make the index follow the act's current capture, which `packed` may happen to be."""
    history = store.captures.history(act_id)
    if (current := history.current) is None:
        return
    if force or store.index.document(act_id) != current.document:
        if packed is None or packed.document.sha256 != current.document:
            packed = PackedAct.of(store.captures.act(current))
        store.index.replace(packed)
        index_files(store, act_id)
    if history.emptied and store.captures.act(history.emptied).repealed:
        store.index.mark_repealed(act_id)
