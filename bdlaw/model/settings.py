"""The four stored settings, with their defaults and ranges."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError, field_validator

from bdlaw.model.errors import InputError


class CrawlSettings(BaseModel):
    extraction_delay_ms: int = Field(
        default=3000, ge=1000, le=30000, description="Pause after an act is ready, before the next"
    )
    max_retry_attempts: int = Field(
        default=3, ge=1, le=5, description="Retries after the first try"
    )
    retry_base_delay_ms: int = Field(
        default=5000,
        ge=2000,
        le=30000,
        description="Wait before Retry #1; it doubles for each retry",
    )
    minimum_content_threshold: int = Field(
        default=100, ge=50, le=1000, description="Fewest characters that count as an act"
    )

    @field_validator("*", mode="before")
    @classmethod
    def _whole_number(cls, value: object) -> int:
        """Digits of either script. Left to itself, pydantic would also take True and "3.0"."""
        if not (digits := str(value).strip()).isdecimal():
            raise ValueError("not a whole number")
        return int(digits)


class Range(NamedTuple):
    low: int
    high: int
    meaning: str


# For tables, forms and messages.
RANGES = {
    name: Range(field["minimum"], field["maximum"], field["description"])
    for name, field in CrawlSettings.model_json_schema()["properties"].items()
}


def checked_settings(typed: Mapping[str, object]) -> dict[str, int]:
    """Settings as someone typed them, or an error that gives the range."""
    checked: dict[str, int] = {}
    for typed_name, value in typed.items():
        name = typed_name.strip().replace("-", "_").lower()
        if name not in RANGES:
            raise InputError(f"There is no setting {typed_name!r}. Use: {', '.join(RANGES)}")
        try:
            checked[name] = getattr(CrawlSettings.model_validate({name: value}), name)
        except ValidationError:
            low, high, _ = RANGES[name]
            raise InputError(
                f"{name} must be a whole number from {low} to {high}; got {value!r}"
            ) from None
    return checked
