"""The act record of docs/records.md: an act, with how its extraction went."""

from bdlaw.model.act import Act
from bdlaw.model.failures import Attempt
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
from bdlaw.query.reading import Reading, Record
from bdlaw.store.queue import Entry

_LISTS = (
    "title_anchors",
    "divisions",
    "sections",
    "notes",
    "other_text",
    "attachments",
    "warnings",
    "commencement",
    "instructions",
)


def act_record(
    entry: Entry, reading: Reading | None, attempts: list[Attempt], is_current: bool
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
        "outstanding": [],
    }
    if reading is None:
        if entry.state == "failed" and attempts:
            record["extraction_status"] = "failed"
            record["failure_reason"], record["failure_detail"] = entry.reason, entry.detail
        for name in Act.__slots__:
            record.setdefault(name, [] if name in _LISTS else None)
        return record
    record["extraction_status"] = "success"
    if entry.reason and is_current:
        record["latest_failure"] = {"reason": entry.reason, "detail": entry.detail}
    record["source"] = reading.source.model_dump(mode="json")
    record["standing"] = reading.standing.name
    record["successors"] = [to_data(law) for law in reading.standing.successors]
    record["outstanding"] = [effect.to_dict() for effect in reading.outstanding]
    return record | to_data(reading.act)
