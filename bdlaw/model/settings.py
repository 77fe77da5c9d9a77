"""The four stored settings, with their defaults and ranges."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel

from bdlaw.model.errors import InputError


class Range(NamedTuple):
    low: int
    high: int
    meaning: str


RANGES = {
    "extraction_delay_ms": Range(1000, 30000, "Pause after an act is ready, before the next"),
    "max_retry_attempts": Range(1, 5, "Retries after the first try"),
    "retry_base_delay_ms": Range(2000, 30000, "Wait before Retry #1; it doubles for each retry"),
    "minimum_content_threshold": Range(50, 1000, "Fewest characters that count as an act"),
}


class CrawlSettings(BaseModel):
    extraction_delay_ms: int = 3000
    max_retry_attempts: int = 3
    retry_base_delay_ms: int = 5000
    minimum_content_threshold: int = 100

    def backoff(self, retries_done: int) -> float:
        """Seconds until the next retry: the base delay times 1, 2, 4 and so on."""
        return self.retry_base_delay_ms / 1000 * (1 << retries_done)


def checked_settings(typed: Mapping[str, object]) -> dict[str, int]:
    """Settings as someone typed them, or an error that gives the range."""
    checked = {}
    for typed_name, value in typed.items():
        name = typed_name.strip().replace("-", "_").lower()
        if name not in RANGES:
            raise InputError(f"There is no setting {typed_name!r}. Use: {', '.join(RANGES)}")
        low, high, _ = RANGES[name]
        digits = str(value).strip()
        if not (digits.isdecimal() and len(digits) < 10 and low <= int(digits) <= high):
            raise InputError(f"{name} must be a whole number from {low} to {high}; got {value!r}")
        checked[name] = int(digits)
    return checked
