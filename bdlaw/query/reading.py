"""An act as readers see it, with its source and what other laws have done to it; and its record."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bdlaw.model.act import Act, Section
from bdlaw.model.capture import Source
from bdlaw.model.effect import Effect, Standing
from bdlaw.model.failures import Attempt
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
from bdlaw.store.records.queue import Entry

Record = dict[str, Any]
_OF_THE_ACT = ("title", "kind", "year", "language", "repealed", "amending")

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


@dataclass
class Reading:
    act: Act
    source: Source
    standing: Standing = field(default_factory=Standing)
    outstanding: list[Effect] = field(default_factory=list)  # on any part of the act

    def outstanding_on(self, section: Section) -> list[Effect]:
        """What other laws have done to a section, and its captured text does not show."""
        keys = (section.key, section.belongs_to, *section.former_keys)
        return [e for e in self.outstanding if e.is_repeal or (e.section and e.section in keys)]

    def context(self, section: Section) -> Record:
        """What a row about one section says of its act."""
        act = self.act
        return {
            "act_id": act.act_id,
            "key": section.key,
            "citation": act.cite(section),
            **{name: getattr(act, name) for name in _OF_THE_ACT},
            "standing": self.standing.name,
            "outstanding": [effect.to_dict() for effect in self.outstanding_on(section)],
            "url": official_url(act.act_id),
            "captured_at": self.source.captured_at,
            "origin": self.source.origin,
            "page_sha256": self.source.pages[0].sha256,
        }

    def section_records(self, sections: list[Section]) -> Iterator[Record]:
        notes = self.act.notes_by_number()
        for section in sections:
            own = [to_data(notes[n]) for n in section.note_numbers() if n in notes]
            yield self.context(section) | to_data(section) | {"notes": own}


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
