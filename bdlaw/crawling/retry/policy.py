"""What follows a fault: another page at once, a retry later, or nothing.

Every decision about retries is made here. Nothing here waits, fetches or reads a clock.
"""

from dataclasses import dataclass, replace
from datetime import UTC
from email.utils import parsedate_to_datetime

from bdlaw.crawling.targets import FetchTarget, Tries
from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.model.settings import RANGES, CrawlSettings
from bdlaw.model.urls import PageKind

FREE_OUTAGES = 2  # then the act is taken for their cause
LONGEST_BACKOFF_SECONDS = (
    RANGES["retry_base_delay_ms"].high / 1000 * 2 ** RANGES["max_retry_attempts"].high
)
_UNSTATED_PAUSE_SECONDS = 5
# A browser would close the tags of a cut page, and so pass it off as whole.
_SCRIPT_MAY_HELP = (
    Reason.CONTENT_SELECTOR_MISMATCH,
    Reason.CONTENT_EMPTY,
    Reason.CONTENT_BELOW_THRESHOLD,
)


@dataclass(frozen=True)
class Setback:
    """A failed attempt, and what comes of it."""

    fault: Fault
    retry_at: float | None  # None: the act has failed
    is_free: bool = False  # the whole site was down, so it costs no retry
    lacks_only_contents: bool = False  # the text has come, and waiting will not bring that page

    def or_worse(self, earlier: "Setback | None") -> "Setback":
        """Of two files that failed, the one that is worth a retry speaks for the act."""
        if earlier is None or (self.retry_at and not earlier.retry_at):
            return self
        return earlier


@dataclass(frozen=True)
class RetryPolicy:
    settings: CrawlSettings
    has_browser: bool = False

    def first_rung(self, act_id: int, tries: Tries) -> FetchTarget:
        """What an attempt asks for first. Its rungs, or fallbacks, are tried one after another."""
        is_broader = tries.is_retry and tries.last_reason is not None
        return FetchTarget(
            PageKind.FULL_TEXT,
            act_id,
            tries=tries,
            strategy=Strategy.BROADER if is_broader else Strategy.STANDARD,
            threshold=self.settings.minimum_content_threshold,
        )

    def next_rung(
        self, target: FetchTarget, fault: Fault, body: bytes | None = None
    ) -> FetchTarget | None:
        """What the same attempt asks for next: the print page, then a browser."""
        first_fault = target.first_fault or fault
        if target.tries is None or first_fault.permanent:
            return None
        again = replace(target, redirects=0, first_fault=first_fault)
        if target.kind is PageKind.CONTENTS:
            # The act is about to be taken without this page, which is worth one more request.
            if self.is_last(target.tries) and not target.is_repeat:
                return replace(again, is_repeat=True)
            return None
        if target.strategy is Strategy.BROADER:
            unrendered = body if self.has_browser and fault.reason in _SCRIPT_MAY_HELP else None
            return replace(
                again, kind=PageKind.PRINT, strategy=Strategy.PRINT_PAGE, unrendered=unrendered
            )
        if target.strategy is Strategy.PRINT_PAGE and target.unrendered:
            return replace(again, kind=PageKind.FULL_TEXT, strategy=Strategy.BROWSER)
        return None

    def after_download(
        self, target: FetchTarget, fault: Fault, now: float, site_is_down: bool = False
    ) -> Setback:
        """When the ladder has no further rung."""
        fault = _in_terms_of_the_act(target, fault)
        setback = self.setback(target.tries or Tries(), fault, now, site_is_down)
        # Another witness may stand in for a missing contents page, but not for a wrong one.
        lacks_only_contents = (
            target.kind is PageKind.CONTENTS
            and setback.retry_at is None
            and not site_is_down
            and fault.reason is not Reason.WRONG_ACT
        )
        return replace(setback, lacks_only_contents=lacks_only_contents)

    def setback(
        self, tries: Tries, fault: Fault, now: float, site_is_down: bool = False
    ) -> Setback:
        if site_is_down and tries.outages < FREE_OUTAGES:
            return Setback(fault, retry_at=now, is_free=True)
        if fault.permanent or self.is_last(tries):
            return Setback(fault, retry_at=None)
        return Setback(fault, retry_at=now + self.backoff(tries.retries))

    def backoff(self, retries_done: int) -> float:
        """Seconds until the next retry: the base delay times 1, 2, 4 and so on."""
        return self.settings.retry_base_delay_ms / 1000 * 2.0**retries_done

    def is_last(self, tries: Tries) -> bool:
        return tries.retries >= self.settings.max_retry_attempts

    def goes_alone(self, tries: Tries) -> bool:
        """Whether no other act may be under way, so that none is blamed for another's crash.

        That holds after an outage, and for the last retry after a quick error of the server's.
        """
        if tries.outages:
            return True
        reason = tries.last_reason
        if reason is None or reason is Reason.DOM_TIMEOUT:
            return False
        return reason.strains_site and self.is_last(tries)


def _in_terms_of_the_act(target: FetchTarget, last_fault: Fault) -> Fault:
    """Only the full-text page names a failure: a missing print page is no missing act."""
    fault = target.first_fault or last_fault
    if target.kind is PageKind.CONTENTS:
        return Fault(last_fault.reason, f"contents page: {last_fault.detail}")
    if target.kind is PageKind.ATTACHMENT:
        is_gone = fault.reason is Reason.ACT_NOT_FOUND
        reason = Reason.ATTACHMENT_NOT_FOUND if is_gone else fault.reason
        return Fault(reason, f"attachment {target.files[0]}: {fault.detail}")
    return fault


def pause_asked_for(fault: Fault, retry_after: str, now: float) -> float:
    """Seconds for which nothing may be sent. Retry-After holds a number, or a date in GMT."""
    value = retry_after.strip()
    try:
        if value.isdecimal():
            return int(value)
        date = parsedate_to_datetime(value)
        return max(0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now)
    except (ValueError, OverflowError):
        return _UNSTATED_PAUSE_SECONDS if fault.reason is Reason.RATE_LIMITED else 0
