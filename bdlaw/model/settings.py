"""The four stored settings, with their defaults and ranges."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError, field_validator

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


def _setting(name: str, default: int) -> Any:
    low, high, meaning = RANGES[name]
    return Field(default=default, ge=low, le=high, description=meaning)


class CrawlSettings(BaseModel):
    extraction_delay_ms: int = _setting("extraction_delay_ms", default=3000)
    max_retry_attempts: int = _setting("max_retry_attempts", default=3)
    retry_base_delay_ms: int = _setting("retry_base_delay_ms", default=5000)
    minimum_content_threshold: int = _setting("minimum_content_threshold", default=100)

    @field_validator("*", mode="before")
    @classmethod
    def _whole_number(cls, value: object) -> int:
        """Digits of either script. Left to itself, pydantic would also take True and "3.0"."""
        if not (digits := str(value).strip()).isdecimal():
            raise ValueError("not a whole number")
        return int(digits)


def checked_settings(typed: Mapping[str, object]) -> dict[str, int]:
    """Settings as someone typed them, or an error that gives the range of each wrong one."""
    checked: dict[str, int] = {}
    problems = []
    for typed_name, value in typed.items():
        name = typed_name.strip().replace("-", "_").lower()
        if name not in RANGES:
            raise InputError(f"There is no setting {typed_name!r}. Use: {', '.join(RANGES)}")
        try:
            checked[name] = getattr(CrawlSettings.model_validate({name: value}), name)
        except ValidationError:
            low, high, _ = RANGES[name]
            problems.append(f"{name} must be a whole number from {low} to {high}; got {value!r}")
    if problems:
        raise InputError("\n".join(problems))
    return checked
