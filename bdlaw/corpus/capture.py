"""Pages to a checked act, and a checked act into the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bdlaw.model.act import Act
from bdlaw.model.capture import Origin, SavedPage
from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.parsing.act import parse_act
from bdlaw.parsing.check import check
from bdlaw.parsing.contents import Contents, read_contents
from bdlaw.parsing.page import CONTAINER, Page
from bdlaw.store.folder import Store
from bdlaw.store.packing import PackedAct, PackedPage


class Change(StrEnum):
    FIRST = "first"
    NONE = "none"
    NEW_VERSION = "new_version"


@dataclass
class Capture:
    act: PackedAct
    pages: list[PackedPage]
    strategy: Strategy


def contents_of(body: bytes) -> Contents:
    page = Page.read(body)
    page.require_no_error()
    page.require_whole()
    return read_contents(page.html)


def read_act(act_id: int, pages: Sequence[SavedPage], threshold: int = 0) -> tuple[Act, bool]:
    """Parse and check an act's text page, and its contents page if that follows.

    Also says whether a broader selector found the container.
    """
    page = Page.read(pages[0].body)
    page.require_act(threshold, broad=True)
    selector, container = page.container(broad=True)
    act = parse_act(act_id, container, contents_of(pages[1].body) if pages[1:] else None)
    check(act, page.html, selector)
    if (own := page.own_act(pages[0].kind)) and own != act_id:
        act.warnings.append(f"The page links itself as act {own}.")
    return act, selector != CONTAINER


def make_capture(
    act_id: int, pages: Sequence[SavedPage], strategy: Strategy, threshold: int = 0
) -> Capture:
    act, broad = read_act(act_id, pages, threshold)
    if strategy is Strategy.STANDARD and pages[0].kind is PageKind.PRINT:
        strategy = Strategy.PRINT_PAGE
    elif strategy is Strategy.STANDARD and broad:
        strategy = Strategy.BROADER
    return Capture(PackedAct.of(act), [PackedPage.of(page) for page in pages], strategy)


def keep(store: Store, capture: Capture, origin: Origin) -> tuple[Change, Fault | None]:
    """Store a capture, inside the caller's transaction. An emptied page is kept, and is a fault."""
    act_id = capture.act.summary.act_id
    before = len(store.captures.history(act_id).versions)
    capture_id = store.captures.add(capture.act, capture.pages, origin, capture.strategy)
    history = store.captures.history(act_id)
    reindex(store, act_id, capture.act)
    change = Change.NONE if len(history.versions) == before else Change.NEW_VERSION
    fault = None
    if history.emptied and history.emptied.id == capture_id:
        detail = "the page has lost the act's text; the earlier capture stays current"
        fault = Fault(Reason.CONTENT_EMPTY, detail)
    return change if before else Change.FIRST, fault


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
    if history.emptied and store.captures.act(history.emptied).repealed:
        store.index.mark_repealed(act_id)
