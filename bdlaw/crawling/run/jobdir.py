"""JOBDIR holds a job's own state. What is left to do is in the store."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from bdlaw.model.batch_retry import BatchRetry
from bdlaw.model.errors import InputError

_FILE = "bdlaw.json"
DELIVERED = "bdlaw/acts_delivered"  # a stat, and one of the counters


class JobState(BaseModel):
    model_config = ConfigDict(frozen=True)

    arguments: dict[str, str]
    batch_id: str | None = None  # the store has the batch's acts and attempts
    retry: BatchRetry | None = None
    counters: dict[str, int] = {}  # Scrapy's stats, summed over the job's runs
    exported: list[int] = []  # the acts that are surely in the job's feeds


def recall(jobdir: Path) -> JobState | None:
    """None if the folder is new, or its file is damaged."""
    try:
        state = JobState.model_validate_json((jobdir / _FILE).read_bytes())
    except (OSError, ValidationError):
        return None
    return state if state.batch_id else None


def remember(jobdir: Path, state: JobState) -> None:
    try:
        jobdir.mkdir(parents=True, exist_ok=True)
        partial = jobdir / f"{_FILE}.part"
        partial.write_text(state.model_dump_json(), "utf-8")
        partial.replace(jobdir / _FILE)
    except OSError as error:
        raise InputError(f"Cannot use {jobdir} as JOBDIR: {error.strerror}.") from None
