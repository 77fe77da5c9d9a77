"""The act record of docs/records.md: an act, with how its extraction went."""

from collections.abc import Sequence
from typing import get_origin, get_type_hints

from bdlaw.model.answers.caveats import ActWithCaveats, Caveat
from bdlaw.model.answers.reading import Reading
from bdlaw.model.failures import Attempt
from bdlaw.model.serial import Record, to_data
from bdlaw.model.urls import official_url
from bdlaw.store.records.queue import Entry


def act_record(
    entry: Entry,
    reading: Reading | None,
    attempts: list[Attempt],
    doubts: Sequence[Caveat],
    is_current: bool,
) -> Record:
    """It has the same fields with a capture and without. `is_current` is false for `as_of`."""
    record: Record = {
        "act_id": entry.act_id,
        "url": official_url(entry.act_id),
        "extraction_status": "pending",
        "failure_reason": None,
        "failure_detail": None,
        "latest_failure": None,
        "attempts": len(attempts),
        "attempt_history": [attempt.model_dump(mode="json") for attempt in attempts],
        "source": None,
        "standing": None,
        "successors": [],
        "life": [],
        "outstanding": [],
    }
    if reading is None:
        if entry.state == "failed" and attempts:
            record["extraction_status"] = "failed"
            record["failure_reason"], record["failure_detail"] = entry.reason, entry.detail
        for name, kind in get_type_hints(ActWithCaveats).items():
            record.setdefault(name, [] if get_origin(kind) is list else None)
        return record
    record["extraction_status"] = "success"
    if entry.reason and is_current:
        record["latest_failure"] = {"reason": entry.reason, "detail": entry.detail}
    record["source"] = reading.source.model_dump(mode="json")
    record["standing"] = reading.standing.name
    record["successors"] = [to_data(law) for law in reading.standing.successors]
    record["life"] = [to_data(stage) for stage in reading.standing.life]
    record["outstanding"] = [effect.to_dict() for effect in reading.outstanding]
    return record | to_data(reading.act_with_caveats(doubts))
