"""What a Worker's reader shows now, and whether this store may take its place."""

import re
from dataclasses import dataclass

from bdlaw.delivery.client import DeliveryStoppedError
from bdlaw.delivery.target import MIN_REVISION, REPLACE_CORPUS, Target
from bdlaw.model import clock
from bdlaw.model.text import counted
from bdlaw.store.folder import Store

_LISTED_VERSIONS = 50  # the Worker lists no more, of all its sources together
_INDEX_LASTS_DAYS = 1
_FAILED_SHARE = 0.02  # some acts always fail, such as act 96


@dataclass(frozen=True)
class LiveState:
    foreign_version: str | None = None  # the live one, if another data folder has made it
    has_lost_ours: bool = False

    @classmethod
    def of(cls, store: Store, target: Target, listed: list[str] | None) -> "LiveState":
        if listed is None:
            return cls()
        latest = store.deliveries.latest_version(target.base)
        # The reader shows the version whose id is the greatest as text.
        live = max((version for version in listed if version.startswith("bdlaw-")), default=None)
        if live and (latest is None or live > latest.id):
            return cls(foreign_version=live)
        if len(listed) < _LISTED_VERSIONS:
            return cls(has_lost_ours=latest is not None and latest.id not in listed)
        if live is None and latest is None and target.min_revision == 1:
            raise DeliveryStoppedError(
                f"the Worker lists only its {_LISTED_VERSIONS} newest versions, and none is"
                f" bdlaw's. Set {MIN_REVISION} to 2 or more, above any revision that it has had"
            )
        # It may have one of ours all the same.
        return cls(foreign_version=None if latest else "")


def require_whole_corpus(store: Store, target: Target, live_version: str) -> None:
    """The Worker does not say which acts it shows, so only the whole site surely has them all."""
    if target.replaces_corpus:
        return
    if (what := _shortfall(store, live_version)) is None:
        return
    raise DeliveryStoppedError(
        f"the Worker shows {live_version or 'a version'} from another data folder, and this corpus"
        f" {what}. Crawl with acts=all; or, to show only these acts, set {REPLACE_CORPUS}=1"
    )


def _shortfall(store: Store, live_version: str) -> str | None:
    stored = {act.act_id: act.year for act in store.index.summaries()}
    read_at = store.milestones.get("index_read")
    if read_at is None or clock.days_between(read_at, clock.now()) > _INDEX_LASTS_DAYS:
        return f"has {counted(len(stored), 'act')}, not held against today's index of the site"
    index = store.listing.on_the_site()
    lacking = index - stored.keys()
    if len(lacking) > max(1, _FAILED_SHARE * len(index)) or lacking - set(
        store.queue.ids("failed")
    ):
        return f"lacks {len(lacking):,} of the site's {counted(len(index), 'act')}"
    # A version is named after its newest law. An index without that one is old, or cut short.
    newest = re.fullmatch(r"bdlaw-\d+-(\d+)-r\d+", live_version)
    if newest and int(newest[1]) not in index | stored.keys():
        return f"lacks its newest law, act {int(newest[1])}"
    return None
