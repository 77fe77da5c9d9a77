"""What a Worker's reader shows now, and whether this store may take its place."""

from dataclasses import dataclass

from bdlaw.delivery.client import DeliveryStoppedError
from bdlaw.delivery.target import MIN_REVISION, REPLACE_CORPUS, Target
from bdlaw.delivery.versions import VERSION_NAME
from bdlaw.model import clock
from bdlaw.model.text import counted
from bdlaw.store.folder import Store

_LISTED_VERSIONS = 50  # the Worker lists no more, of all its sources together
_INDEX_LASTS_DAYS = 1
_FAILED_SHARE = 0.02  # some acts always fail, such as act 96


@dataclass(frozen=True)
class LiveState:
    # The live version, if another data folder has made it; "" if there may be one that is unlisted.
    foreign_version: str | None = None
    has_lost_ours: bool = False  # the Worker lacks the version that this store last sent it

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
        # The list is full, so a version of bdlaw's may have dropped off its end.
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
    """How the store falls short of the whole site, in words that follow "this corpus"."""
    stored = {act.act_id: act.year for act in store.index.entries()}
    read_at = store.milestones.get("index_read")
    if read_at is None or clock.days_between(read_at, clock.now()) > _INDEX_LASTS_DAYS:
        return f"has {counted(len(stored), 'act')}, not held against today's index of the site"
    index = store.listing.on_the_site()
    lacking = index - stored.keys()
    not_failed = lacking.difference(store.queue.ids("failed"))
    if not_failed or len(lacking) > max(1, _FAILED_SHARE * len(index)):
        return f"lacks {len(lacking):,} of the site's {counted(len(index), 'act')}"
    # A version is named after its newest law. An index without that one is old, or cut short.
    name = VERSION_NAME.fullmatch(live_version)
    if name and int(name["newest_act"]) not in index | stored.keys():
        return f"lacks its newest law, act {int(name['newest_act'])}"
    return None
