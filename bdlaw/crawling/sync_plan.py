"""Which acts a sync fetches, and why. Nothing here reads the store, the site or a clock."""

import math
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field
from enum import StrEnum

from bdlaw.model.capture import ListedAct
from bdlaw.model.clock import days_between
from bdlaw.store.listing import KnownAct

# A corpus of this much of the site was hardly chosen act by act.
_WHOLE_SHARE = 0.75
_WHOLE_ACTS = 100
_HALF_A_DAY = 0.5
_WAIT_SHARE = 0.25  # of an outstanding law's age, between two looks at the act that it changes


class Why(StrEnum):
    NEW = "new in the index"
    CANDIDATE = "a recent law, kept only if it changes an act of the corpus"
    NAMED = "named in this run"
    REPEAL_MARK = "its repeal mark in the index has changed"
    OUTSTANDING = "another law changes it, and its page did not show that yet"
    FAILED = "its last attempt failed"
    UNCHECKED = "longest unchecked"


@dataclass(frozen=True)
class QueuedAct:
    checked_at: str | None  # None without a capture
    is_repealed: bool = False
    failed_at: str | None = None
    is_stuck: bool = False  # missing on the site, or under manual review
    outstanding_since: str | None = None  # the date of the newest law that its page does not show


@dataclass(frozen=True)
class SyncFacts:
    now: str
    period_days: int
    index: Mapping[int, ListedAct]
    known: Mapping[int, KnownAct]
    queue: Mapping[int, QueuedAct]
    named: Collection[int] = ()
    once_queued: Collection[int] = ()
    asked_for_all: bool = False
    first_sync: str | None = None
    last_sync: str | None = None


@dataclass(frozen=True)
class SyncPlan:
    is_whole: bool  # or else a corpus of chosen acts
    due: dict[int, Why] = field(default_factory=dict)
    unlisted: list[int] = field(default_factory=list)

    def acts(self, *reasons: Why) -> list[int]:
        return sorted(act_id for act_id, why in self.due.items() if why in reasons)


def plan_sync(facts: SyncFacts) -> SyncPlan:
    listed = {act_id: act for act_id, act in facts.queue.items() if act_id in facts.index}
    is_whole = facts.asked_for_all or (
        len(listed) >= max(_WHOLE_ACTS, _WHOLE_SHARE * len(facts.index))
    )
    due = _new_laws(facts, is_whole) | dict.fromkeys(facts.named, Why.NAMED)
    left_out = facts.queue.keys() - listed.keys() - due.keys()
    unlisted = [act_id for act_id in left_out if facts.queue[act_id].checked_at]
    for act_id, act in listed.items():
        if why := _reason_of_its_own(facts, act_id, act):
            due[act_id] = why
    due |= _in_turn(facts, listed, already_due=due.keys())
    return SyncPlan(is_whole, due, sorted(unlisted))


def _in_turn(
    facts: SyncFacts, listed: Mapping[int, QueuedAct], already_due: Set[int]
) -> dict[int, Why]:
    """This sync's share of the other acts, so that each is looked at once in the period."""
    days = max(1, days_between(facts.last_sync or facts.now, facts.now))
    share = math.ceil(len(listed) * min(1, days / facts.period_days))
    last_seen = {act_id: _last_seen(facts, act) for act_id, act in listed.items()}
    rest = sorted(listed.keys() - already_due, key=lambda act_id: (last_seen[act_id], act_id))
    failed = [act_id for act_id in rest if listed[act_id].failed_at and not listed[act_id].is_stuck]
    # No more than a share of them, or a fault that fails every act would grow day by day.
    due = dict.fromkeys(failed[:share], Why.FAILED)
    others = [act_id for act_id in rest if act_id not in failed]
    for position, act_id in enumerate(others):
        waited = days_between(max(last_seen[act_id], facts.first_sync or facts.now), facts.now)
        # The next sync is taken to come after as many days as this one did.
        cannot_wait = waited != 0 and waited + days > facts.period_days + _HALF_A_DAY
        if position < share or cannot_wait:
            due[act_id] = Why.UNCHECKED
    return due


def _last_seen(facts: SyncFacts, act: QueuedAct) -> str:
    """A time in the future was set by a wrong clock, and says nothing."""
    times = [at for at in (act.checked_at, act.failed_at) if at and at <= facts.now]
    return max(times, default="")


def _new_laws(facts: SyncFacts, is_whole: bool) -> dict[int, Why]:
    # An act that the user has removed stays out.
    absent = facts.index.keys() - facts.queue.keys() - set(facts.once_queued)
    if is_whole:
        return dict.fromkeys(absent, Why.NEW)
    unseen = [
        act_id
        for act_id in absent
        if act_id not in facts.known or facts.known[act_id].synced_mark is None
    ]
    if facts.first_sync is None:
        # The ministry may take a year to bring a page up to date, so older laws are in the text.
        years = [int(act.checked_at[:4]) for act in facts.queue.values() if act.checked_at]
        newest = max((act.year or 0 for act in facts.index.values()), default=0)
        first_year = min([*years, newest]) - 1
        unseen = [act_id for act_id in unseen if (facts.index[act_id].year or newest) >= first_year]
    return dict.fromkeys(unseen, Why.CANDIDATE)


def _reason_of_its_own(facts: SyncFacts, act_id: int, act: QueuedAct) -> Why | None:
    if act.checked_at is None and act.failed_at is None:
        return Why.NEW
    if act.checked_at is None or act_id in facts.named:
        return None
    is_marked = facts.index[act_id].is_marked_repealed
    was_marked = facts.known[act_id].synced_mark if act_id in facts.known else None
    # An index may have no marks at all, so a missing one counts only if it was there before.
    if is_marked != act.is_repealed and is_marked != bool(was_marked):
        return Why.REPEAL_MARK
    if act.outstanding_since:
        wait = _WAIT_SHARE * days_between(act.outstanding_since, facts.now)
        # Half a day at least, so that a daily sync looks each day at first.
        has_waited = days_between(act.checked_at, facts.now) >= max(_HALF_A_DAY, wait)
        if has_waited and wait < facts.period_days:
            return Why.OUTSTANDING
    return None
