"""Which version a delivery goes under. The Worker keeps an id's first write for good."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import resources

from bdlaw.corpus.library import Library
from bdlaw.delivery.client import Refusal, encoded
from bdlaw.delivery.target import LAST_REVISION
from bdlaw.render.nodes import ActNodes, Node
from bdlaw.store.deliveries import Sent, Version
from bdlaw.store.folder import Store


def edition_of(acts: Iterable[tuple[int, int | None]]) -> str | None:
    """The year and id of the newest of some (id, year) pairs."""
    newest = max(((year or 0, act_id) for act_id, year in acts), default=None)
    return f"{newest[0]:04}-{newest[1]:05}" if newest else None


@cache
def _renderer() -> str:
    """Changes whenever the code that makes nodes does, with no number for anyone to forget."""
    package = resources.files("bdlaw")
    files = [package / "model" / "act.py", package / "corpus" / "library.py"]
    files += [file for file in (package / "render").iterdir() if file.name.endswith(".py")]
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in files))).hexdigest()[:16]


def _source(store: Store, act_id: int) -> str:
    emptied = store.captures.history(act_id).emptied
    return f"{store.index.document(act_id)}:{_renderer()}:{emptied.document if emptied else ''}"


@dataclass
class Unit:
    nodes: list[Node]
    sent: Sent

    @classmethod
    def of(cls, library: Library, act_id: int, version: Version) -> "Unit | None":
        """None for an act that has no capture."""
        with library.store.db.snapshot():
            if (reading := library.unresolved(act_id)) is None:
                return None
            source = _source(library.store, act_id)
        nodes = list(
            ActNodes(reading.act, version.id, version.linkable, reading.source.captured_at)
        )
        digest = hashlib.sha256()
        for node in nodes:
            digest.update(encoded([node["meta"] | {"accessed_at": None}, node["content"]]))
        return cls(nodes, Sent("sending", source, digest.hexdigest()))


def choose_version(
    store: Store,
    worker: str | None,
    edition: str | None = None,
    min_revision: int = 1,
    expected: Collection[int] = (),
) -> tuple[Version | None, dict[int, Sent]]:
    """The Worker's latest version if all that it was sent still holds, and else the next one.

    Also returns what was sent under it. `expected` are the acts that a crawl is about to try.
    """
    latest = store.deliveries.latest_version(worker) if worker else None
    stored = {act.act_id: act.year for act in store.index.summaries()}
    editions = [edition, edition_of(stored.items()), latest.edition if latest else None]
    if (edition := max(filter(None, editions), default=None)) is None:
        return None, {}
    revision = min_revision
    if worker and latest and latest.edition == edition:
        sent = store.deliveries.sent(worker, latest.id)
        if latest.revision >= min_revision and _still_holds(store, latest, sent, stored):
            return latest, sent
        revision = max(revision, latest.revision + 1)
    if revision > LAST_REVISION:
        raise Refusal(f"edition {edition} has used all {LAST_REVISION} revisions")
    # An act that has failed already would be a link to nowhere.
    linkable = {*stored, *store.queue.ids("pending"), *expected}
    return Version(edition, revision, frozenset(linkable)), {}


def _still_holds(
    store: Store, version: Version, sent: dict[int, Sent], stored: Collection[int]
) -> bool:
    """Notes in `sent` each act whose new capture gives the same nodes."""
    for act_id, before in sent.items():
        if before.state == "reported":
            continue
        if act_id not in stored:
            return False
        if before.source != _source(store, act_id):
            unit = Unit.of(Library(store), act_id, version)
            if unit is None or unit.sent.digest != before.digest:
                return False
            sent[act_id] = before._replace(source=unit.sent.source)
    return True
