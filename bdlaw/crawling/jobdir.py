"""JOBDIR holds a run's arguments and batch id. What is left to do is in the store."""

import json
from pathlib import Path

from bdlaw.model.errors import InputError

_FILE = "bdlaw.json"


def recall(jobdir: Path) -> tuple[str, dict[str, str]] | None:
    """The batch id and the arguments; None if the folder is new, or its file is damaged."""
    try:
        saved = json.loads((jobdir / _FILE).read_bytes())
        return str(saved["batch_id"]), {str(k): str(v) for k, v in saved["arguments"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def remember(jobdir: Path, batch_id: str, arguments: dict[str, str]) -> None:
    try:
        jobdir.mkdir(parents=True, exist_ok=True)
        partial = jobdir / f"{_FILE}.part"
        partial.write_text(json.dumps({"batch_id": batch_id, "arguments": arguments}))
        partial.replace(jobdir / _FILE)
    except OSError as error:
        raise InputError(f"Cannot use {jobdir} as JOBDIR: {error.strerror}.") from None
