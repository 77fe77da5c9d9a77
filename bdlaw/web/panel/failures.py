"""The failures that the panel lists, grouped by their reason, with what to do about each."""

from collections import defaultdict
from dataclasses import dataclass

from bdlaw.model.failures import Attempt, Reason
from bdlaw.store.records.audit import Audit
from bdlaw.store.records.queue import Entry

ADVICE = {
    Reason.NETWORK_ERROR: "The connection was refused or dropped. Retry later.",
    Reason.DOM_TIMEOUT: "The page did not arrive in time. Retry, which waits twice as long.",
    Reason.SITE_UNAVAILABLE: "The site answered with an error of its own. Retry later.",
    Reason.RATE_LIMITED: (
        "The site asked for fewer requests. Retry with the pause between acts, or a longer one."
    ),
    Reason.NAVIGATION_ERROR: (
        "The site refused the request, or sent it on to another page. The attempts say which."
        " If the site has moved to https, set BDLAW_BASE_URL and start the server again."
    ),
    Reason.CONTENT_TRUNCATED: "The page stopped before its end. Retry.",
    Reason.CONTENT_UNDECODABLE: (
        "The page or file is garbled. Retry, and if it fails again, look at it on the site."
    ),
    Reason.CONTENT_SELECTOR_MISMATCH: (
        "The page arrived with no act in it that could be recognised. Retry. If the attempts say"
        " that the site's markup has changed, report it as a bug in bdlaw."
    ),
    Reason.CONTENT_EMPTY: (
        "The page has none of the act's text. Look at it on the site. If the act was captured"
        " before, that text stays readable."
    ),
    Reason.CONTENT_BELOW_THRESHOLD: (
        "The page has too few characters to count as an act. If it is one, lower"
        " minimum_content_threshold under Settings, and retry."
    ),
    Reason.CONTENT_OVER_LIMIT: (
        "The page or file is past one of bdlaw's limits, which the attempts name, so a retry will"
        " not help. Look at it on the site."
    ),
    Reason.CONTENT_UNCONFIRMED: (
        "The text arrived, but no other page of the act did, so it may be only a part. Retry later."
        " If the page on the site is whole, run “bdlaw captures accept” with the act's id."
    ),
    Reason.WRONG_ACT: "The site sent the page of another act. Retry later.",
    Reason.ROWS_MISMATCH: (
        "The page seems to have too few or too many sections. Retry later. If the page on the site"
        " is right as it is, run “bdlaw captures accept” with the act's id."
    ),
    Reason.CAPTURE_REJECTED: (
        "The site sent a text that you have rejected. Retry later, or take it after all with"
        " “bdlaw captures accept” and the act's id."
    ),
    Reason.TEXT_MISMATCH: (
        "Two readings of the page disagree, so neither was trusted. Report it as a bug in bdlaw,"
        " with the act's id."
    ),
    Reason.ACT_NOT_FOUND: (
        "The site has no act with this id. Its ids have gaps, so check the id, or remove the act."
    ),
    Reason.ATTACHMENT_NOT_FOUND: (
        "The act's text is stored, but the site lacks a file that it links. Clear the list to go"
        " on without that file."
    ),
    Reason.ROBOTS_DISALLOWED: (
        "The site's robots.txt forbids this page. Ask the ministry to allow it, or remove the act."
    ),
    Reason.INTERNAL_ERROR: "This is a bug in bdlaw. Report it, with the crawl's log.",
}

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


def read_failures(audit: Audit, entries: list[Entry]) -> Failures:
    """An act that was cleared from the list, and is still failed, is shown all the same."""
    listed = {failure.act_id: failure for failure in audit.failures()}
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
        groups=[_group(audit, reason, by_reason[reason]) for reason in reasons],
        can_be_cleared=bool(listed),
    )


def _group(audit: Audit, reason: Reason | None, acts: list[tuple[Entry, str]]) -> FailureGroup:
    return FailureGroup(
        reason=reason,
        advice=ADVICE[reason] if reason else "These failed at first, and need nothing more.",
        shown=[
            FailedAct(entry, status, audit.attempts(entry.act_id))
            for entry, status in acts[:_MOST_IN_A_GROUP]
        ],
        act_ids=[entry.act_id for entry, _ in acts],
    )
