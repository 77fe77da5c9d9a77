"""What a Worker's reader shows now, and whether this store may take its place."""

import re
from dataclasses import dataclass

from bdlaw.delivery.client import Client, DeliveryStoppedError
from bdlaw.delivery.target import REPLACE_CORPUS, Target
from bdlaw.model.act_lists import named
from bdlaw.store.folder import Store

_ID_OF_AN_ACT = re.compile(r"/root/act-([0-9]{1,9})$")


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
