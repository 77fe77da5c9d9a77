"""Which acts a sync fetches, and why. Nothing here reads the store, the site or a clock."""

import math
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from enum import StrEnum

from bdlaw.model.capture import ListedAct
from bdlaw.model.clock import days_between
from bdlaw.store.records.choices import ScopeName
from bdlaw.store.records.listing import KnownAct

# A corpus of this much of the site was hardly chosen act by act.
_WHOLE_SHARE = 0.75
_WHOLE_ACTS = 100
_HALF_A_DAY = 0.5
_WAIT_SHARE = 0.25  # of the time that a page has been awaited, between two looks for it


class Why(StrEnum):
    NEW = "new in the index"
    CANDIDATE = "a recent law, kept only if it changes an act of the corpus"
    NAMED = "named in this run"
    REPEAL_MARK = "its repeal mark in the index has changed"
    OLDER_CAPTURE = "another law has changed it since it was captured"
    OUTSTANDING = "another law changes it, and its page did not show that yet"
    PARLIAMENT = (
        "an ordinance that may have lapsed since Parliament met, or an act that one changes"
    )
    MISSING = "the index lists it, and its page was missing"
    FAILED = "its last attempt failed"
    UNCHECKED = "longest unchecked"


@dataclass(frozen=True)
class QueuedAct:
    checked_at: str | None  # when its page was last fetched whole; None without a capture
    tried_at: str | None = None
    is_on_trial: bool = False
    is_repealed: bool = False
    has_failed: bool = False  # its last attempt has
    is_stuck: bool = False  # missing on the site, or under manual review
    missing_since: str | None = None
    outstanding_since: str | None = None  # the date of the newest law that its page does not show
    has_older_capture: bool = False  # than some law that changes it
    parliament_met: str | None = None  # by when, if its page should change for that


@dataclass(frozen=True)
class SyncFacts:
    now: str
    period_days: int
    index: Mapping[int, ListedAct]
    known: Mapping[int, KnownAct]
    queue: Mapping[int, QueuedAct]
    named: Collection[int] = ()
    scope: ScopeName | None = None
    left_out: Set[int] = frozenset()
    first_sync: str | None = None
    last_sync: str | None = None

    def days_since(self, timestamp: str | None) -> float:
        """A time in the future was set by a wrong clock, and says no more than none."""
        if timestamp is None or timestamp > self.now:
            return math.inf
        return days_between(timestamp, self.now)

    @property
    def interval(self) -> float:
        """The days since the last sync. The next one is taken to come after as many."""
        return max(1, days_between(self.last_sync or self.now, self.now))


@dataclass(frozen=True)
class SyncPlan:
    scope: ScopeName
    due: dict[int, Why]
    conditional: list[int]  # of those, the acts for which the site's "not modified" will do
    unlisted: list[int]

    def acts(self, *reasons: Why) -> list[int]:
        return sorted(act_id for act_id, why in self.due.items() if why in reasons)


def plan_sync(facts: SyncFacts) -> SyncPlan:
    listed = {act_id: act for act_id, act in facts.queue.items() if act_id in facts.index}
    scope = facts.scope or _scope_of_what_it_holds(facts, listed)
    due = _new_laws(facts, scope) | dict.fromkeys(facts.named, Why.NAMED)
    not_listed = facts.queue.keys() - listed.keys() - due.keys()
    unlisted = [act_id for act_id in not_listed if facts.queue[act_id].checked_at]
    for act_id, act in listed.items():
        why = _reason_of_its_own(facts, act_id, act)
        if why and not (why is Why.OUTSTANDING and act_id in facts.named):
            due[act_id] = why
    conditional = [
        act_id
        for act_id, why in due.items()
        if why in (Why.NAMED, Why.OUTSTANDING) and _can_wait(facts, facts.queue[act_id])
    ]
    due |= _in_turn(facts, listed, already_due=due.keys())
    return SyncPlan(scope, due, conditional, sorted(unlisted))


def _scope_of_what_it_holds(facts: SyncFacts, listed: Mapping[int, QueuedAct]) -> ScopeName:
    """For a first sync, if the user has not said."""
    held = sum(not act.is_on_trial for act in listed.values())
    return "whole_site" if held >= max(_WHOLE_ACTS, _WHOLE_SHARE * len(facts.index)) else "chosen"


def _can_wait(facts: SyncFacts, act: QueuedAct) -> bool:
    """For the next sync to fetch it whole. A site may call an edited page "not modified"."""
    is_recent = facts.days_since(act.checked_at) + facts.interval <= facts.period_days
    return is_recent and not act.has_failed


def _in_turn(
    facts: SyncFacts, listed: Mapping[int, QueuedAct], already_due: Set[int]
) -> dict[int, Why]:
    """This sync's share of the other acts, so that each is looked at once in the period."""
    members = sum(not act.is_on_trial for act in listed.values())
    share = math.ceil(members * min(1, facts.interval / facts.period_days))
    unseen_for = {
        act_id: facts.days_since(act.tried_at if act.has_failed else act.checked_at)
        for act_id, act in listed.items()
    }
    rest = sorted(listed.keys() - already_due, key=lambda act_id: (-unseen_for[act_id], act_id))
    failed = [i for i in rest if listed[i].has_failed and not listed[i].is_stuck]
    # No more than a share of them, or a fault that fails every act would grow day by day.
    due = dict.fromkeys(failed[: max(1, share)], Why.FAILED)
    others = [act_id for act_id in rest if act_id not in failed]
    for position, act_id in enumerate(others):
        waited = min(unseen_for[act_id], facts.days_since(facts.first_sync or facts.now))
        cannot_wait = waited != 0 and waited + facts.interval > facts.period_days + _HALF_A_DAY
        if position < share or cannot_wait:
            due[act_id] = Why.UNCHECKED
    return due


def _new_laws(facts: SyncFacts, scope: ScopeName) -> dict[int, Why]:
    absent = facts.index.keys() - facts.queue.keys() - facts.left_out
    if scope == "whole_site":
        return dict.fromkeys(absent, Why.NEW)
    # The ministry may take a year to bring a page up to date, so older laws are in the text.
    years = [int(act.checked_at[:4]) for act in facts.queue.values() if act.checked_at]
    newest = max((act.year or 0 for act in facts.index.values()), default=0)
    first_year = min([*years, newest]) - 1

    def is_worth_trying(act_id: int) -> bool:
        known = facts.known.get(act_id)
        if known and known.news == "passed_over":
            return False
        is_new_here = facts.first_sync is not None and (not known or known.synced_mark is None)
        return is_new_here or (facts.index[act_id].year or newest) >= first_year

    return dict.fromkeys(filter(is_worth_trying, absent), Why.CANDIDATE)


def _reason_of_its_own(facts: SyncFacts, act_id: int, act: QueuedAct) -> Why | None:
    if act.checked_at is None and not act.has_failed:
        return Why.CANDIDATE if act.is_on_trial else Why.NEW
    if act.missing_since and _is_time_to_look(facts, act, act.missing_since):
        return Why.MISSING
    if act.checked_at is None or act.is_on_trial:
        return None
    is_marked = facts.index[act_id].is_marked_repealed
    was_marked = facts.known[act_id].synced_mark if act_id in facts.known else None
    # An index may have no marks at all, so a missing one counts only if it was there before.
    if is_marked != act.is_repealed and is_marked != bool(was_marked):
        return Why.REPEAL_MARK
    if act.has_older_capture and not act.has_failed:
        return Why.OLDER_CAPTURE
    if act.outstanding_since and _is_time_to_look(facts, act, act.outstanding_since):
        return Why.OUTSTANDING
    if met := act.parliament_met:
        is_stale = act.checked_at < met and not act.has_failed
        return Why.PARLIAMENT if is_stale or _is_time_to_look(facts, act, met) else None
    return None


def _is_time_to_look(facts: SyncFacts, act: QueuedAct, awaited_since: str) -> bool:
    """Daily at first, and then less and less often, until the act's turn comes sooner."""
    wait = _WAIT_SHARE * days_between(awaited_since, facts.now)
    looked_at = act.tried_at or act.checked_at
    return wait < facts.period_days and facts.days_since(looked_at) >= max(_HALF_A_DAY, wait)
