"""The corpus as readers see it: acts with their references resolved, now or as of a date."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from bdlaw.corpus.catalogue import Catalogue
from bdlaw.corpus.resolve import Resolver
from bdlaw.model.act import Act, Section
from bdlaw.model.capture import Source
from bdlaw.model.errors import InputError
from bdlaw.model.serial import to_data
from bdlaw.model.urls import official_url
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
)


@dataclass
class Reading:
    act: Act
    source: Source

    def context(self, section: Section) -> Record:
        """What a row about one section says of its act."""
        act = self.act
        return {
            "act_id": act.act_id,
            "key": section.key,
            "citation": act.cite(section),
            **{field: getattr(act, field) for field in _OF_THE_ACT},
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


class Citer(NamedTuple):
    act_id: int
    key: str
    number: str | None
    title: str


class Library:
    def __init__(self, store: Store, as_of: str | None = None) -> None:
        """`as_of` is a timestamp: later captures are not seen."""
        self.store = store
        self.as_of = as_of

    @cached_property
    def catalogue(self) -> Catalogue:
        acts = self.store.index.summaries()
        if self.as_of:
            captured = set(self.store.captures.act_ids(self.as_of))
            acts = [act for act in acts if act.act_id in captured]
        return Catalogue(acts)

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.catalogue, self._numbers)

    def take_in(self, act_id: int) -> None:
        """Know of an act that was stored after this library first looked."""
        if summary := self.store.index.summary(act_id):
            self.catalogue.add(summary)
            self.__dict__.pop("resolver", None)

    def _numbers(self, act_id: int) -> list[tuple[str, str | None]]:
        then = self.store.captures.history(act_id, self.as_of).current if self.as_of else None
        if then and then.document != self.store.index.document(act_id):
            return [(s.key, s.number) for s in self.store.captures.act(then).sections]
        return self.store.index.numbers(act_id)

    def unresolved(self, act_id: int) -> Reading | None:
        """The act as its own pages give it, with nothing taken from other acts."""
        captures = self.store.captures
        history = captures.history(act_id, self.as_of)
        if history.current is None:
            return None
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
        if reading := self.unresolved(act_id):
            self.resolver.resolve(reading.act)
            if not self.as_of and (entry := self.store.queue.entry(act_id)) and entry.reason:
                reading.act.warnings.append(
                    f"The latest attempt failed ({entry.reason}: {entry.detail})."
                    f" This is the capture of {reading.source.captured_at[:10]}."
                )
            files = self.store.captures.files(act_id)
            for attachment in reading.act.attachments:
                if attachment.url in files:
                    attachment.sha256, attachment.size, attachment.file = files[attachment.url]
        return reading

    def require(self, act_id: int) -> Reading:
        if reading := self.read(act_id):
            return reading
        captures = self.store.captures.history(act_id).captures
        since = f" before {captures[0].captured_at[:10]}" if captures else ""
        raise InputError(f"Act {act_id} has no capture here{since}.")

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
        }
        if reading is None:
            blank: Record = {field: [] if field in _LISTS else None for field in Act.__slots__}
            return record | blank | {"act_id": entry.act_id}
        return record | to_data(reading.act)

    def cited_by(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act. Under None: what in other acts cites it at all."""
        acts = self.catalogue.acts
        years = {0, acts[act_id].year or 0, self.catalogue.title_year[act_id] or 0}
        numbers = cache(lambda citing: dict(self.store.index.numbers(citing)))
        citers: dict[str | None, dict[Citer, None]] = {}
        for row in self.store.index.citations(act_id, sorted(years)):
            target = self.resolver.target(row.target, row.target_key, row.cited)
            if target.act_id != act_id or row.act_id not in acts:
                continue
            citer = Citer(
                row.act_id, row.key, numbers(row.act_id).get(row.key), acts[row.act_id].title
            )
            keys: list[str | None] = [key for key in (target.section, *target.inside_range) if key]
            for key in [*keys, None] if row.act_id != act_id else keys:
                if (row.act_id, row.key) != (act_id, key):
                    citers.setdefault(key, {})[citer] = None
        return {key: list(found) for key, found in citers.items()}
