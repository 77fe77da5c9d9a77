"""Which version a delivery goes under, and what it has to send.

The Worker keeps an id's first write for good.
"""

import hashlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bdlaw.delivery.client import Client, DeliveryStoppedError, encoded
from bdlaw.delivery.target import REPLACE_CORPUS, Target
from bdlaw.model.act_lists import named
from bdlaw.model.answers.reading import Reading
from bdlaw.query.library import Library
from bdlaw.render.nodes import ActNodes, Node
from bdlaw.store.folder import Store
from bdlaw.store.records.deliveries import Sent, SourceVersion

_ID_OF_AN_ACT = re.compile(r"/root/act-([0-9]{1,9})$")

_VERSION_NAME = re.compile(r"bdlaw-(?P<edition>[0-9]{4}-[0-9]{5,6})-r(?P<revision>[0-9]{3})")
_LAST_REVISION = 999  # the Worker orders versions as text, so r1000 would sort before r999


@dataclass(frozen=True)
class LiveVersion:
    id: str
    acts: frozenset[int]
    is_ours: bool  # this data folder has made it, and no other has added to it


def ask_what_is_live(store: Store, target: Target, client: Client) -> LiveVersion | None:
    """None if the Worker has no version of bdlaw's."""
    jobs = client.versions_by_job()
    versions = [v for v in (*jobs.values(), *client.versions()) if v.startswith("bdlaw-")]
    if not versions:
        return None
    live = max(versions)  # the reader shows the one whose id is the greatest as text
    found = map(_ID_OF_AN_ACT.search, client.node_ids(live))
    acts = frozenset(int(act[1]) for act in found if act)
    is_ours = (
        bool(store.deliveries.jobs_of(target.base, live))
        and not has_anothers_job(store, target, jobs, live)
        and acts <= store.deliveries.sent(target.base, live).keys()
    )
    return LiveVersion(live, acts, is_ours)


def has_anothers_job(store: Store, target: Target, jobs: dict[str, str], version: str) -> bool:
    """Whether a job that this folder did not declare has that version."""
    ours = store.deliveries.jobs_of(target.base, version)
    return any(job_id not in ours for job_id in jobs if jobs[job_id] == version)


def require_acts_of(live: LiveVersion, store: Store, target: Target) -> None:
    """Before another folder's version is replaced."""
    lacking = live.acts - {act.act_id for act in store.index.entries()}
    if lacking and not target.replaces_corpus:
        raise DeliveryStoppedError(
            f"the Worker shows {live.id} from another data folder, with {named(lacking)} that this"
            f" corpus lacks. Fetch those first; or, to do without them, set {REPLACE_CORPUS}=1"
        )


def edition_of(acts: Iterable[tuple[int, int | None]]) -> str | None:
    """The year and id of the newest of some (id, year) pairs."""
    dated = [(year or 0, act_id) for act_id, year in acts]
    if not dated:
        return None
    year, act_id = max(dated)
    return f"{year:04}-{act_id:05}"


@dataclass
class StoredAct:
    """An act as its own pages give it, and what it was made from."""

    reading: Reading
    source: str | None

    @classmethod
    def of(cls, library: Library, act_id: int) -> "StoredAct | None":
        """None for an act that has no capture."""
        with library.store.db.snapshot():
            reading = library.unresolved(act_id)
            return cls(reading, library.store.index.document(act_id)) if reading else None

    @property
    def act_id(self) -> int:
        return self.reading.act.act_id


@dataclass
class Unit:
    nodes: list[Node]
    sent: Sent

    @classmethod
    def of(cls, library: Library, act_id: int, version: SourceVersion) -> "Unit | None":
        stored = StoredAct.of(library, act_id)
        return cls.rendered(stored, version) if stored else None

    @classmethod
    def rendered(cls, stored: StoredAct, version: SourceVersion) -> "Unit":
        act, captured_at = stored.reading.act, stored.reading.source.captured_at
        nodes = list(ActNodes(act, version.id, version.linkable, captured_at))
        digest = hashlib.sha256()
        for node in nodes:  # without the time, since a later capture of the same text is no change
            digest.update(encoded([node["meta"] | {"accessed_at": None}, node["content"]]))
        return cls(nodes, Sent("sending", stored.source, digest.hexdigest()))


def choose_version(
    store: Store,
    worker: str | None,
    live: LiveVersion | None,
    edition: str | None = None,
    expected: Collection[int] = (),
) -> tuple[SourceVersion | None, dict[int, Sent]]:
    """The `live` version if it is ours and all that it was sent still holds; else one above it.

    Also returns what the Worker has under it. `expected` are the acts that a crawl is about to try.
    """
    stored = {act.act_id: act.year for act in store.index.entries()}
    own = store.deliveries.latest_version(worker) if worker else None
    is_undeclared = own is not None and (live is None or live.id < own.id)
    latest = own if is_undeclared or live is None else _version_named(live.id)
    editions = [edition, edition_of(stored.items()), latest.edition if latest else None]
    edition = max(filter(None, editions), default=None)  # so that it never goes down
    if edition is None:
        return None, {}
    revision = 1
    if latest and latest.edition == edition:
        # A name that the Worker never got, or has lost, is still free.
        revision = latest.revision if is_undeclared else latest.revision + 1
        if worker and own and live and live.is_ours and live.id == own.id:
            sent = store.deliveries.sent(worker, own.id)
            if _still_holds(store, own, sent, stored):
                return own, _as_far_as_shown(sent, live)
    if revision > _LAST_REVISION:
        raise DeliveryStoppedError(f"edition {edition} has used all {_LAST_REVISION} revisions")
    # An act that has failed already would be a link to nowhere.
    linkable = {*stored, *store.queue.members("pending"), *expected}
    return SourceVersion(edition, revision, frozenset(linkable)), {}


def last_delivered(store: Store, worker: str) -> LiveVersion | None:
    """What is live as far as the store knows, for when the Worker is not asked."""
    if (own := store.deliveries.latest_version(worker)) is None:
        return None
    return LiveVersion(own.id, frozenset(store.deliveries.sent(worker, own.id)), is_ours=True)


def _as_far_as_shown(sent: dict[int, Sent], live: LiveVersion) -> dict[int, Sent]:
    """An act that the Worker does not show is to be sent anew."""
    return {
        act_id: before
        if act_id in live.acts or before.state == "reported"
        else before._replace(state="sending")
        for act_id, before in sent.items()
    }


def _version_named(version_id: str) -> SourceVersion:
    name = _VERSION_NAME.fullmatch(version_id)
    if name is None:
        raise DeliveryStoppedError(
            f"the Worker shows version {version_id[:60]!r}, which bdlaw has not named, and which"
            " may sort above any that it can name"
        )
    return SourceVersion(name["edition"], int(name["revision"]), frozenset())


def _still_holds(
    store: Store, version: SourceVersion, sent: dict[int, Sent], stored: Collection[int]
) -> bool:
    """Whether each act would give the very nodes that it was sent as.

    It updates each act's source in `sent`, which changes with the parser even if the nodes do not.
    """
    for act_id, before in sent.items():
        if before.state == "reported":
            continue
        if act_id not in stored:
            return False
        unit = Unit.of(Library(store), act_id, version)
        if unit is None or unit.sent.digest != before.digest:
            return False
        sent[act_id] = before._replace(source=unit.sent.source)
    return True


@dataclass(frozen=True)
class Plan:
    version: SourceVersion
    sent: dict[int, Sent]  # what the Worker was sent under this version before
    due: set[int]  # acts to send, or to report as failed


def plan_delivery(
    store: Store,
    target: Target,
    live: LiveVersion | None,
    *,
    edition: str | None,
    expected: Collection[int],
    everything: bool,
) -> Plan:
    """`expected` are the acts that a crawl is about to try."""
    version, sent = choose_version(store, target.base, live, edition, expected)
    if version is None:
        raise DeliveryStoppedError("no act is stored, so there is nothing to name a version after")
    stored = {act.act_id for act in store.index.entries()}
    failed = set(store.queue.members("failed")) - stored
    if everything:  # until it is through, what is sent again counts as left, should this run stop
        sent = {i: sent[i]._replace(state="sending") for i in sent if sent[i].state != "reported"}
    delivered = {act_id for act_id in sent if sent[act_id].state == "delivered"}
    return Plan(version, sent, due=(stored - delivered) | (failed - sent.keys()) | set(expected))


def record_plan(store: Store, target: Target, plan: Plan, units: list[int]) -> None:
    """`units` are the acts that the job is declared with."""
    worker, version = target.base, plan.version
    with store.db.transaction():
        store.deliveries.open_version(worker, version)
        store.deliveries.open_job(worker, target.job_id or "", version.id, units)
        for act_id, sent in plan.sent.items():
            store.deliveries.record(worker, version.id, act_id, sent)
