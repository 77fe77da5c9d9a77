"""Why an attempt fails. docs/failures.md says what to do about each reason."""

from enum import StrEnum

from pydantic import BaseModel


class Reason(StrEnum):
    CONTENT_SELECTOR_MISMATCH = "content_selector_mismatch"
    CONTENT_EMPTY = "content_empty"
    CONTENT_BELOW_THRESHOLD = "content_below_threshold"
    CONTENT_TRUNCATED = "content_truncated"
    CONTENT_UNDECODABLE = "content_undecodable"
    CONTENT_OVER_LIMIT = "content_over_limit"
    CONTENT_UNCONFIRMED = "content_unconfirmed"
    TEXT_MISMATCH = "text_mismatch"
    WRONG_ACT = "wrong_act"
    ROWS_MISMATCH = "rows_mismatch"
    CAPTURE_REJECTED = "capture_rejected"
    DOM_TIMEOUT = "dom_timeout"
    NETWORK_ERROR = "network_error"
    NAVIGATION_ERROR = "navigation_error"
    SITE_UNAVAILABLE = "site_unavailable"
    RATE_LIMITED = "rate_limited"
    ACT_NOT_FOUND = "act_not_found"
    ATTACHMENT_NOT_FOUND = "attachment_not_found"
    ROBOTS_DISALLOWED = "robots_disallowed"
    INTERNAL_ERROR = "internal_error"

    @property
    def not_on_site(self) -> bool:
        """Not even a batch retry asks again, unless it is forced."""
        return self in (Reason.ACT_NOT_FOUND, Reason.ATTACHMENT_NOT_FOUND)

    @property
    def permanent(self) -> bool:
        """Asking again in the same run would change nothing."""
        return self.not_on_site or self in (
            Reason.ROBOTS_DISALLOWED,
            Reason.CONTENT_OVER_LIMIT,
            Reason.INTERNAL_ERROR,
        )

    @property
    def strains_site(self) -> bool:
        """The server, and not the page, may be at fault."""
        return self in (
            Reason.DOM_TIMEOUT,
            Reason.NETWORK_ERROR,
            Reason.SITE_UNAVAILABLE,
            Reason.RATE_LIMITED,
        )


class Fault(Exception):
    """A page could not be fetched, or is not a whole and readable page of an act."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}"

    @property
    def permanent(self) -> bool:
        """Asking again in the same run would change nothing."""
        return self.reason.permanent


class LastingFault(Fault):
    """The site has sent a sound page, and would send the same one again."""

    @property
    def permanent(self) -> bool:
        return True


class Strategy(StrEnum):
    """The rung of the ladder that an attempt ended on."""

    STANDARD = "standard"
    BROADER = "broader_selectors"
    PRINT_PAGE = "print_page"
    BROWSER = "browser"


class Attempt(BaseModel):
    attempt_number: int
    timestamp: str
    outcome: str
    reason: Reason | None
    selector_strategy: Strategy
    detail: str | None
    batch_id: str | None


class Failure(BaseModel):
    """An entry of `bdlaw failures`."""

    act_id: int
    url: str
    failure_reason: Reason
    detail: str
    retry_count: int
    failed_at: str
    status: str  # retrying, failed, manual_review, accepted or recovered
    recovered: bool
    recovered_at: str | None
