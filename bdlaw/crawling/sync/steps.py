"""A sync's work in the store: its plan, and then the acts that the new laws change."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bdlaw.crawling.run.arguments import Arguments
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.sync.plan import QueuedAct, SyncFacts, SyncPlan, Why, plan_sync
from bdlaw.model import clock
from bdlaw.model.capture import ListedAct
from bdlaw.model.hints import command
from bdlaw.model.passage import Passage
from bdlaw.query.library import Library
from bdlaw.store.folder import Store
from bdlaw.store.records.batches import Intake
from bdlaw.text.display import counted

_CHANGES_A_LAW = re.compile("amend|repeal|সংশোধন|রহিত", re.I)

_SAME_SYNC_DAYS = 0.5


class ChangedActs(NamedTuple):
    surely: set[int]
    # With all that its amending sections cite: a needless look costs two requests, a miss a month.
    possibly: set[int]


def acts_changed_by(library: Library, act_id: int) -> ChangedActs:
    """The law must have a capture, and need not be queued."""
    act = library.require(act_id).act

    def cited_in(passages: Sequence[Passage | None]) -> set[int]:
        references = (r for passage in passages if passage for r in passage.references)
        return {r.act_id for r in references if r.act_id and r.act_id != act_id}

    orders = library.effects.evidence.orders_by(act_id)
    surely = {order.act_id for order in orders if order.act_id and order.act_id != act_id}
    if act.amending:
        surely |= cited_in([act.long_title, act.preamble])
    amending = [s for s in act.sections if act.amending or _CHANGES_A_LAW.search(s.heading or "")]
    return ChangedActs(surely, surely | cited_in(amending))


def read_plan(
    store: Store, config: RunConfig, index: Mapping[int, ListedAct], named: Collection[int]
) -> SyncPlan:
    """Changes nothing."""
    # A dry run has not queued what it was given.
    is_for_all = config.arguments.dry_run and config.arguments.all_acts
    with store.db.snapshot():
        facts = SyncFacts(
            now=clock.now(),
            period_days=config.sync_days,
            index=index,
            known=store.listing.known(),
            queue=dict.fromkeys(named, QueuedAct(checked_at=None)) | _queued_acts(store),
            named=named,
            scope="whole_site" if is_for_all else store.scope.get(),
            left_out=set() if is_for_all else set(store.scope.left_out()),
            first_sync=store.milestones.get("first_sync"),
            last_sync=store.milestones.get("last_sync"),
        )
    return plan_sync(facts)


def _queued_acts(store: Store) -> dict[int, QueuedAct]:
    library = Library(store)
    last_attempts = store.audit.last_attempts()
    outstanding = {act_id: clock.start_of(day) for act_id, day in library.effects.awaited().items()}
    overtaken = library.effects.with_older_capture()
    met = {i: clock.start_of(day) for i, day in library.effects.awaiting_parliament().items()}
    acts = {}
    for entry in store.queue.entries():
        act_id = entry.act_id
        captures = store.captures.history(act_id).captures
        summary = library.catalogue.acts.get(act_id)
        acts[act_id] = QueuedAct(
            checked_at=captures[-1].captured_at if captures else None,
            tried_at=last_attempts.get(act_id),
            is_on_trial=entry.is_on_trial,
            is_repealed=bool(summary and summary.repealed),
            has_failed=entry.reason is not None,
            is_stuck=entry.not_on_site or entry.manual_review or entry.state == "success",
            missing_since=store.audit.failing_since(act_id) if entry.not_on_site else None,
            outstanding_since=outstanding.get(act_id),
            has_older_capture=act_id in overtaken,
            parliament_met=met.get(act_id),
        )
    return acts


def is_planned(store: Store, batch_id: str) -> bool:
    """Whether that batch's sync made its plan a short while ago, so that a run only goes on."""
    planned = store.change_log.place_of("milestone", "last_sync")
    last = store.milestones.get("last_sync")
    if last is None or planned.number <= store.change_log.place_of("batch", batch_id).number:
        return False
    return 0 <= clock.days_between(last, clock.now()) < _SAME_SYNC_DAYS


def queue_plan(store: Store, plan: SyncPlan, intakes: Mapping[str, Intake]) -> None:
    """`intakes` are the requests for a sync that this plan meets, by their batches."""
    with store.db.transaction():
        if store.scope.get() is None:
            store.scope.set(plan.scope, is_stated=False)
        # In a first crawl, every act is fetched after the laws that change it were published.
        if store.index.entries():
            store.listing.set_news(plan.acts(Why.NEW), "added")
        store.listing.set_news(plan.acts(Why.CANDIDATE), "added")
        if store.scope.get() == "whole_site":  # the user may have changed it meanwhile
            store.queue.add_unchosen(dict.fromkeys(plan.acts(Why.NEW, Why.CANDIDATE)), "site")
        else:
            store.queue.add_unchosen(dict.fromkeys(plan.acts(Why.CANDIDATE)), "trial")
        store.queue.refresh(plan.due)
        store.queue.make_conditional(plan.conditional)
        for batch_id, intake in intakes.items():
            _want_files(store, [*plan.due], intake)
            store.batches.set_intake(batch_id, None)
        store.listing.mark_synced()
        if store.milestones.get("first_sync") is None:
            store.milestones.reach("first_sync")
        store.milestones.reach("last_sync")


def _want_files(store: Store, act_ids: list[int], asked: Intake | Arguments) -> None:
    if asked.attachments:
        store.queue.want_files(act_ids)
        store.files.want(act_ids, asked.file_kinds, again=True)


def has_news(store: Store, among: Collection[int] | None) -> bool:
    """Whether one of these acts, or of the queue, is a new law whose effects are yet to follow."""
    news = store.listing.with_news("added")
    return not news.isdisjoint(store.queue.ids() if among is None else among)


def follow_news(store: Store, arguments: Arguments) -> tuple[list[int], list[int]]:
    """Queue what the new laws change, and drop the laws on trial that change nothing here.

    Returns the acts to fetch, and the laws that have joined the corpus.
    """
    joined: list[int] = []
    while laws := _laws_that_change_the_corpus(store):  # and then those that change these
        with store.db.transaction():
            store.queue.add(dict.fromkeys(laws))
            store.listing.set_news(laws, "added")
        joined += laws

    library = Library(store)
    new_laws = set(store.listing.unfollowed())
    changed = {
        act_id
        for law in new_laws & library.catalogue.acts.keys()
        for act_id in acts_changed_by(library, law).possibly
    }
    # A new Act may be the first sign that Parliament has met, and that ordinances have lapsed.
    for act_id, met in library.effects.awaiting_parliament().items():
        if library.effects.evidence.last_seen(act_id) <= met:
            changed.add(act_id)
    with store.db.transaction():
        members = set(store.queue.members())
        targets = sorted((changed & members) - _fetched_in_this_sync(store))
        store.listing.set_news(new_laws & members, None)
        if passed_over := sorted(new_laws - members):
            store.listing.set_news(passed_over, "passed_over")
            store.queue.remove(passed_over)
            store.audit.event("LawsPassedOver", None, {"acts": passed_over})
        store.queue.refresh(targets)
        _want_files(store, targets, arguments)
    return targets, sorted(joined)


def _laws_that_change_the_corpus(store: Store) -> list[int]:
    """Of those on trial, and of those passed over, which may change an act that was added since."""
    library = Library(store)
    members = set(store.queue.members())
    passed_over = store.listing.with_news("passed_over")
    tried = passed_over.intersection(store.captures.act_ids()).union(store.listing.unfollowed())
    outside = tried.difference(members, store.scope.left_out())
    return sorted(law for law in outside if acts_changed_by(library, law).surely & members)


def _fetched_in_this_sync(store: Store) -> set[int]:
    """Or tried in vain. The site's word that a page is unchanged does not count."""
    since_the_plan = store.change_log.after(store.change_log.place_of("milestone", "last_sync"))
    failed = since_the_plan.acts("attempt").intersection(store.queue.ids("failed"))
    return since_the_plan.acts("capture") | failed


def describe(plan: SyncPlan, with_acts: bool) -> list[str]:
    if plan.scope == "whole_site":
        lines = ["The corpus is the whole site, so every new act is added."]
    else:
        lines = [
            "The corpus is of chosen acts, so only the laws that change them are added;"
            f" `{command('sync --all')}` adds every act."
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
