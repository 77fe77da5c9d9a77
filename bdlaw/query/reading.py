"""An act as readers see it: with its source, and with what other laws have done to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bdlaw.model.act import Act, Section
from bdlaw.model.capture import Source
from bdlaw.model.effect import Effect, Standing
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url

Record = dict[str, Any]
_OF_THE_ACT = ("title", "kind", "year", "language", "repealed", "amending")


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
