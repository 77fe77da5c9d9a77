"""The failures that the panel lists, grouped by their reason."""

from collections import defaultdict
from dataclasses import dataclass

from bdlaw.internal import InternalView
from bdlaw.model.failures import Attempt, Reason
from bdlaw.store.queue import Entry
from bdlaw.web.panel.advice import ADVICE

_MOST_IN_A_GROUP = 25  # the queue's page lists every failed act


@dataclass(frozen=True)
class FailedAct:
    entry: Entry
    status: str  # as in `bdlaw failures`
    attempts: list[Attempt]


@dataclass(frozen=True)
class FailureGroup:
    reason: Reason | None  # None for the acts that need nothing more
    advice: str
    shown: list[FailedAct]
    act_ids: list[int]


@dataclass(frozen=True)
class Failures:
    groups: list[FailureGroup]
    can_be_cleared: bool


def read_failures(view: InternalView, entries: list[Entry]) -> Failures:
    """An act that was cleared from the list, and is still failed, is shown all the same."""
    listed = {failure.act_id: failure for failure in view.failures()}
    by_reason: dict[Reason | None, list[tuple[Entry, str]]] = defaultdict(list)
    for entry in entries:
        if failure := listed.get(entry.act_id):
            is_settled = failure.status in ("recovered", "accepted")
            reason = None if is_settled else failure.failure_reason
            by_reason[reason].append((entry, failure.status))
        elif entry.state == "failed":
            status = "manual_review" if entry.manual_review else "failed"
            by_reason[entry.reason].append((entry, status))
    reasons = [reason for reason in (*Reason, None) if reason in by_reason]
    return Failures(
        groups=[_group(view, reason, by_reason[reason]) for reason in reasons],
        can_be_cleared=bool(listed),
    )


def _group(
    view: InternalView, reason: Reason | None, acts: list[tuple[Entry, str]]
) -> FailureGroup:
    return FailureGroup(
        reason=reason,
        advice=ADVICE[reason] if reason else "These failed at first, and need nothing more.",
        shown=[
            FailedAct(entry, status, view.attempts(entry.act_id))
            for entry, status in acts[:_MOST_IN_A_GROUP]
        ],
        act_ids=[entry.act_id for entry, _ in acts],
    )
