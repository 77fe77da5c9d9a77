"""The BatchRetry entity, and the error response. docs/batch-retry.md describes both."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator
from pydantic.alias_generators import to_camel

from bdlaw.model.errors import BdlawError, BusyError, Exit, InputError, MissingExtraError

_DAY = 86_400


class RetryStrategy(StrEnum):
    FAILED_ITEMS_ONLY = "FAILED_ITEMS_ONLY"
    FULL_BATCH = "FULL_BATCH"
    INCREMENTAL = "INCREMENTAL"


class _Entity(BaseModel):
    # A misspelt option must not pass for one that was obeyed.
    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, extra="forbid", allow_inf_nan=False
    )


class RetryConfiguration(_Entity):
    default_max_retries: int = Field(default=3, ge=1, le=100)
    base_retry_delay_seconds: float = Field(default=60, ge=0, le=_DAY)
    retry_timeout_multiplier: float = Field(default=2, gt=0, le=20)
    exponential_backoff_enabled: bool = True
    retry_success_threshold: float = Field(default=0.5, ge=0, le=1)
    retry_metrics_enabled: bool = True
    strategy_fallback_enabled: bool = True
    # Accepted, and without meaning here.
    resource_allocation_strategy: str = "PROPORTIONAL"
    parallel_retry_enabled: bool = False


class BatchRetry(_Entity):
    batch_id: str | None = None
    retry_attempt: int | None = Field(default=None, ge=0)
    failed_items: list[int] = []
    retry_strategy: RetryStrategy = RetryStrategy.FAILED_ITEMS_ONLY
    retry_reason: str = "manual request"
    retry_delay: float = Field(default=0, ge=0, le=_DAY)
    max_retry_attempts: int | None = Field(default=None, ge=1, le=100)
    retry_configuration: RetryConfiguration = RetryConfiguration()
    priority_override: str | None = None
    force: bool = False

    @field_validator("retry_strategy", mode="before")
    @classmethod
    def _any_case(cls, name: object) -> object:
        return name.strip().upper().replace("-", "_") if isinstance(name, str) else name

    @property
    def limit(self) -> int:
        return self.max_retry_attempts or self.retry_configuration.default_max_retries

    def delay_after(self, rounds: int) -> float:
        """Seconds between a round and the next."""
        config = self.retry_configuration
        factor = 1 << (rounds - 1) if config.exponential_backoff_enabled else 1
        return min(_DAY, config.base_retry_delay_seconds * factor)


class StrategyError(InputError):
    """The strategy cannot be applied to these acts, and falling back was turned off."""


class IneligibleError(InputError):
    """There are failures, and none of them may be retried."""

    status = Exit.INCOMPLETE


class StoppedError(BdlawError):
    """A crawl ended before its work did: the site is down, or someone stopped it."""

    status = Exit.INCOMPLETE


def error_response(error: Exception, request: BatchRetry | None) -> dict[str, Any]:
    categories = (
        (StrategyError, "STRATEGY_ERROR"),
        (InputError, "VALIDATION_ERROR"),
        ((BusyError, MissingExtraError), "RESOURCE_ERROR"),
        (StoppedError, "PROCESSING_ERROR"),
    )
    category = next((name for kind, name in categories if isinstance(error, kind)), "SYSTEM_ERROR")
    return {
        "status": "ERROR",
        "errorCode": "RETRY_FAILED",
        "errorMessage": "Failed to retry batch processing",
        "details": {
            "batchId": request and request.batch_id,
            "retryAttempt": request and request.retry_attempt,
            "errorCategory": category,
            "failureReason": str(error),
            "retryable": isinstance(error, BusyError | StoppedError),
        },
    }
