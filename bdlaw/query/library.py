"""The corpus as readers see it: acts with their references resolved, now or as of a date."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bdlaw.model.act import Act, Section
from bdlaw.model.capture import Source
from bdlaw.model.effect import Effect, Standing
from bdlaw.model.errors import NotFoundError
from bdlaw.model.hints import command
from bdlaw.model.outline import clause_outline
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
from bdlaw.query.catalogue import Catalogue
from bdlaw.query.citers import Citer, Citers
from bdlaw.query.earlier_numbers import numbered_act
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.network import Effects
from bdlaw.query.kept_readings import KeptReadings
from bdlaw.query.known_laws import NAMES_FILE, KnownLaws, own_names
from bdlaw.query.resolve import Resolver
from bdlaw.store.connection import file_state
from bdlaw.store.finding import Finding
from bdlaw.store.folder import Store
from bdlaw.store.history import StoredCapture
from bdlaw.store.queue import Entry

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


class Library:
    def __init__(self, store: Store, as_of: str | None = None) -> None:
        """`as_of` is a timestamp: later captures are not seen."""
        self.store = store
        self.as_of = as_of
        self._known_laws: tuple[object, KnownLaws] | None = None
        self._kept: KeptReadings[Reading] = KeptReadings()

    @cached_property
    def catalogue(self) -> Catalogue:
        acts = self.store.index.summaries()
        if self.as_of:
            captured = set(self.store.captures.act_ids(self.as_of))
            acts = [act for act in acts if act.act_id in captured]
        return Catalogue(acts)

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.catalogue, self._numbers, self._outlines)

    @cached_property
    def effects(self) -> Effects:
        return Effects(Evidence(self.store, self.resolver, self.as_of))

    @cached_property
    def _citers(self) -> Citers:
        return Citers(self.store.index, self.resolver)

    @property
    def known_laws(self) -> KnownLaws:
        """Made again when the user's names file has changed."""
        state = file_state(self.store.folder / NAMES_FILE)
        if self._known_laws is None or self._known_laws[0] != state:
            finding, own = Finding(self.store.db), own_names(self.store.folder)
            self._known_laws = state, KnownLaws(self.catalogue, self.effects, finding, own)
        return self._known_laws[1]

    def take_in(self, act_id: int) -> None:
        """Know of an act that was stored after this library first looked."""
        if summary := self.store.index.summary(act_id):
            self.catalogue.add(summary)
            self._known_laws = None
            self._kept = KeptReadings()
            for made_on_first_use in ("resolver", "effects", "_citers"):
                self.__dict__.pop(made_on_first_use, None)

    def _numbers(self, act_id: int) -> list[tuple[str, str | None]]:
        numbers = self.store.index.numbers(act_id)
        if self.as_of or any(number is None for _, number in numbers):
            history = self.store.captures.history(act_id, self.as_of)
            if history.current and (history.versions[1:] or self._is_not_indexed(history.current)):
                act = numbered_act(self.store.captures, history, history.current)
                return [(section.key, section.number) for section in act.sections]
        return numbers

    def _outlines(self, act_id: int) -> dict[str, str]:
        then = self.store.captures.history(act_id, self.as_of).current if self.as_of else None
        if then and self._is_not_indexed(then):
            return {s.key: clause_outline(s) for s in self.store.captures.act(then).sections}
        return self.store.index.outlines(act_id)

    def _is_not_indexed(self, capture: StoredCapture) -> bool:
        return capture.document != self.store.index.document(capture.act_id)

    def unresolved(self, act_id: int) -> Reading | None:
        """The act as its own pages give it, with nothing taken from other acts or captures."""
        return self._reading(act_id, with_earlier_numbers=False)

    def _reading(self, act_id: int, with_earlier_numbers: bool) -> Reading | None:
        captures = self.store.captures
        history = captures.history(act_id, self.as_of)
        if history.current is None:
            return None
        if with_earlier_numbers:
            act = numbered_act(captures, history, history.current)
        else:
            act = captures.act(history.current)
        if history.emptied:
            self._tell_of_emptied_page(act, history.emptied)
        return Reading(act, captures.source(history.current))

    def _tell_of_emptied_page(self, act: Act, emptied: StoredCapture) -> None:
        warning = f"On {emptied.captured_at[:10]} the site's page had lost this text."
        later = self.store.captures.act(emptied)
        if later.repealed and not act.repealed:
            act.repealed, act.repeal_notice = True, later.repeal_notice
            warning += " The repeal notice is from that page."
        act.warnings.append(warning)

    def read(self, act_id: int) -> Reading | None:
        if reading := self._reading(act_id, with_earlier_numbers=True):
            self.resolver.resolve(reading.act)
            if not self.as_of and (entry := self.store.queue.entry(act_id)) and entry.reason:
                reading.act.warnings.append(
                    f"The latest attempt failed ({entry.reason}: {entry.detail})."
                    f" This is the capture of {reading.source.captured_at[:10]}."
                )
            if act_id in self.catalogue.acts:
                reading.standing = self.effects.standing(act_id)
                reading.outstanding = list(self.effects.outstanding(act_id))
            files = self.store.captures.files(act_id)
            for attachment in reading.act.attachments:
                if attachment.url in files:
                    attachment.sha256, attachment.size, attachment.file = files[attachment.url]
        return reading

    def require(self, act_id: int) -> Reading:
        """Later calls may be given the same object, so nothing may change it."""
        reading = self._kept.get(act_id)
        if reading is None:
            reading = self.own_copy(act_id)
            self._kept.keep(reading.act, reading)
        return reading

    def own_copy(self, act_id: int) -> Reading:
        if reading := self.read(act_id):
            return reading
        captures = self.store.captures.history(act_id).captures
        since = f" before {captures[0].captured_at[:10]}" if captures else ""
        hint = (
            f" `{command('show')} ACT SECTION --on DATE` rebuilds an earlier text." if since else ""
        )
        raise NotFoundError(f"Act {act_id} has no capture here{since}.{hint}")

    def readings(self) -> Iterator[Reading]:
        """Every queued act that has a capture, one at a time, in order of id."""
        for act_id in self.catalogue.acts:
            if reading := self.read(act_id):
                yield reading

    def record(self, entry: Entry) -> Record:
        """The act record of docs/records.md."""
        reading = self.read(entry.act_id)
        attempts = [
            attempt.model_dump(mode="json")
            for attempt in self.store.audit.attempts(entry.act_id)
            if not self.as_of or attempt.timestamp <= self.as_of
        ]
        failed = entry.state == "failed" and bool(attempts)
        failure = {"reason": entry.reason, "detail": entry.detail} if entry.reason else None
        record: Record = {
            "act_id": entry.act_id,
            "url": official_url(entry.act_id),
            "extraction_status": "success" if reading else "failed" if failed else "pending",
            "failure_reason": entry.reason if failed and not reading else None,
            "failure_detail": entry.detail if failed and not reading else None,
            "latest_failure": failure if reading and not self.as_of else None,
            "attempts": len(attempts),
            "attempt_history": attempts,
            "source": reading.source.model_dump(mode="json") if reading else None,
            "standing": reading.standing.name if reading else None,
            "successors": [to_data(law) for law in reading.standing.successors] if reading else [],
            "outstanding": [effect.to_dict() for effect in reading.outstanding] if reading else [],
        }
        if reading is None:
            blank: Record = {name: [] if name in _LISTS else None for name in Act.__slots__}
            return record | blank | {"act_id": entry.act_id}
        return record | to_data(reading.act)

    def cited_by(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act. Under None: what in other acts cites it at all."""
        return self._citers.of_act(act_id)

    def section_cited_by(self, act_id: int, key: str) -> list[Citer]:
        return self._citers.of_section(act_id, key)
