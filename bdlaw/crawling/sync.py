"""A sync's work in the store: its plan, and then the acts that the new laws change."""

from collections.abc import Mapping, Set

from bdlaw.crawling.arguments import ALL, Arguments
from bdlaw.crawling.config import RunConfig
from bdlaw.crawling.sync_plan import QueuedAct, SyncFacts, SyncPlan, Why, plan_sync
from bdlaw.model import clock
from bdlaw.model.capture import ListedAct
from bdlaw.model.text import counted
from bdlaw.query.library import Library
from bdlaw.query.targets import acts_changed_by
from bdlaw.store.folder import Store

_SAME_SYNC_DAYS = 0.5


def read_plan(store: Store, config: RunConfig, index: Mapping[int, ListedAct]) -> SyncPlan:
    """Changes nothing."""
    arguments = config.arguments
    with store.db.snapshot():
        queue = _queued_acts(store)
        # A dry run has not queued what it was given.
        asked = index.keys() if arguments.all_acts else arguments.acts
        facts = SyncFacts(
            now=clock.now(),
            period_days=config.sync_days,
            index=index,
            known=store.listing.known(),
            queue=dict.fromkeys(asked, QueuedAct(checked_at=None)) | queue,
            named=arguments.acts,
            once_queued=store.audit.tried_since("").keys(),
            asked_for_all=arguments.all_acts or _has_asked_for_all(store),
            first_sync=store.milestones.get("first_sync"),
            last_sync=store.milestones.get("last_sync"),
        )
    return plan_sync(facts)


def _has_asked_for_all(store: Store) -> bool:
    """Whether some run has queued the whole index, and was not given up before it could."""
    return any(
        ALL.search(batch.arguments.get("acts", "")) and store.batches.acts(batch.batch_id)
        for batch in store.batches.latest_first()
    )


def _queued_acts(store: Store) -> dict[int, QueuedAct]:
    library = Library(store)
    last_attempts = store.audit.last_attempts()
    outstanding = {act_id: clock.start_of(day) for act_id, day in library.effects.awaited().items()}
    acts = {}
    for entry in store.queue.entries():
        captures = store.captures.history(entry.act_id).captures
        summary = library.catalogue.acts.get(entry.act_id)
        acts[entry.act_id] = QueuedAct(
            checked_at=captures[-1].captured_at if captures else None,
            is_repealed=bool(summary and summary.repealed),
            failed_at=last_attempts.get(entry.act_id) if entry.reason else None,
            is_stuck=entry.not_on_site or entry.manual_review or entry.state == "success",
            outstanding_since=outstanding.get(entry.act_id),
        )
    return acts


def is_planned(store: Store, config: RunConfig) -> bool:
    """Whether this run only goes on with a sync that was stopped a short while ago."""
    batch = store.batches.get(config.state.batch_id) if config.state.batch_id else None
    last = store.milestones.get("last_sync")
    if batch is None or last is None or last < batch.started_at:
        return False
    return 0 <= clock.days_between(last, clock.now()) < _SAME_SYNC_DAYS


def queue_plan(store: Store, plan: SyncPlan, arguments: Arguments) -> None:
    with store.db.transaction():
        # In a first crawl, every act is fetched after the laws that change it were published.
        if store.index.entries():
            store.listing.set_news(plan.acts(Why.NEW), "added")
        store.listing.set_news(plan.acts(Why.CANDIDATE), "candidate")
        store.queue.add(dict.fromkeys(plan.due))
        _fetch_again(store, [*plan.due], arguments)
        store.listing.mark_synced()
        if store.milestones.get("first_sync") is None:
            store.milestones.reach("first_sync")
        store.milestones.reach("last_sync")


def _fetch_again(store: Store, act_ids: list[int], arguments: Arguments) -> None:
    store.queue.refresh(act_ids)
    if arguments.attachments:
        store.queue.want_files(act_ids)
        store.files.want(act_ids, arguments.file_kinds, again=True)


def has_news(store: Store) -> bool:
    return any(act.news in ("added", "candidate") for act in store.listing.known().values())


def follow_news(store: Store, arguments: Arguments) -> tuple[list[int], list[int]]:
    """Queue what the new laws change, and drop the candidates that change nothing here.

    Returns the acts to fetch, and the candidates that have joined the corpus.
    """
    library = Library(store)
    queued = set(store.queue.ids())
    known = store.listing.known().values()
    news = {act.act_id: act.news for act in known if act.news}
    captured = set(store.captures.act_ids()).difference(store.queue.ids("pending"))
    changes = {act_id: acts_changed_by(library, act_id) for act_id in news.keys() & captured}

    on_trial = {act_id for act_id in changes if news[act_id] == "candidate"}
    # One that was passed over may change an act that has been queued since.
    on_trial |= {act_id for act_id in changes.keys() - queued if news[act_id] == "passed_over"}
    corpus = queued - {act_id for act_id in news if news[act_id] == "candidate"}
    joined = _joining({act_id: changes[act_id].surely for act_id in on_trial}, corpus)
    corpus |= joined

    followed = changes.keys() & corpus
    fetched = store.audit.tried_since(store.milestones.get("last_sync") or "").keys()
    changed = {act_id for law in followed for act_id in changes[law].possibly & corpus}
    targets = sorted(changed - fetched)

    with store.db.transaction():
        store.listing.set_news((changes.keys() - on_trial) | joined, None)
        store.listing.set_news(on_trial - joined, "passed_over")
        store.queue.add(dict.fromkeys(joined))
        if dropped := sorted((on_trial - joined) & queued):
            store.queue.remove(dropped)
            store.audit.event("ActsRemoved", None, {"acts": dropped, "by": "sync"})
        _fetch_again(store, targets, arguments)
    return targets, sorted(joined)


def _joining(changed_by_candidate: Mapping[int, Set[int]], corpus: Set[int]) -> set[int]:
    """The candidates that change an act of the corpus, or change a candidate that joins it."""
    joined: set[int] = set()
    while True:
        members = joined.union(corpus)
        relevant = {law for law, changed in changed_by_candidate.items() if changed & members}
        if relevant == joined:
            return joined
        joined = relevant


def describe(plan: SyncPlan, with_acts: bool) -> list[str]:
    if plan.is_whole:
        lines = ["The corpus is the whole site, so every new act is added."]
    else:
        lines = [
            "The corpus is of chosen acts, so only the laws that change them are added;"
            " `bdlaw sync --all` adds every act."
        ]
    for why in Why:
        if acts := plan.acts(why):
            listed = f": {', '.join(map(str, acts))}" if with_acts else ""
            lines.append(f"Fetch {counted(len(acts), 'act')} ({why}){listed}.")
    if plan.acts(Why.NEW, Why.CANDIDATE):
        lines.append("Then fetch the acts that the new laws amend or repeal.")
    if plan.unlisted:
        listed = ", ".join(map(str, plan.unlisted))
        lines.append(f"Kept, though not in the site's index, and not fetched: {listed}.")
    return lines
