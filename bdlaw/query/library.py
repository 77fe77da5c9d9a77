"""The corpus as readers see it: acts with their references resolved, now or as of a date."""

from collections.abc import Iterator
from functools import cached_property

from bdlaw.model.act import Act, Section
from bdlaw.model.errors import NotFoundError
from bdlaw.model.hints import command
from bdlaw.model.outline import clause_outline
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.network import Effects
from bdlaw.query.in_parts import ActInParts
from bdlaw.query.kept_readings import KeptReadings
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.query.names.known_laws import NAMES_FILE, KnownLaws, own_names
from bdlaw.query.names.references import Resolver
from bdlaw.query.provisions.cited_by import Citer, Citers
from bdlaw.query.provisions.earlier_numbers import lacks_number, numbered_act
from bdlaw.query.reading import Reading, Record, act_record
from bdlaw.store.db.connection import file_state
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.store.folder import Store
from bdlaw.store.records.history import StoredCapture
from bdlaw.store.records.queue import Entry

_SHORTEST_IN_PARTS = 20_000  # characters; a shorter act is as quickly read whole
# Some 35 real acts have so many characters, and some 70 so many bytes of JSON. They are slow to
# read, and hold a large share of all sections.
_LONG_CHARACTERS = 100_000
_LONG_BYTES = 500_000


class Library:
    def __init__(self, store: Store, as_of: str | None = None) -> None:
        """`as_of` is a timestamp: later captures are not seen."""
        self.store = store
        self.as_of = as_of
        self._known_laws: tuple[object, KnownLaws] | None = None

    @cached_property
    def catalogue(self) -> Catalogue:
        acts = self.store.index.entries()
        if self.as_of:
            captured = set(self.store.captures.act_ids(self.as_of))
            acts = [act for act in acts if act.act_id in captured]
        return Catalogue(acts, self.store.index.title_keys())

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.catalogue, self._numbers, self._outlines)

    @cached_property
    def effects(self) -> Effects:
        return Effects(Evidence(self.store, self.resolver, self.as_of))

    @cached_property
    def _citers(self) -> Citers:
        return Citers(self.store.index, self.resolver)

    @cached_property
    def _whole(self) -> KeptReadings[Reading]:
        return KeptReadings(most_long=40)

    @cached_property
    def _in_parts(self) -> KeptReadings[ActInParts]:
        return KeptReadings(most_long=80)

    @property
    def known_laws(self) -> KnownLaws:
        """Made again when the user's names file has changed."""
        state = file_state(self.store.folder / NAMES_FILE)
        if self._known_laws is None or self._known_laws[0] != state:
            find_index, own = FindIndex(self.store.db), own_names(self.store.folder)
            self._known_laws = state, KnownLaws(self.catalogue, self.effects, find_index, own)
        return self._known_laws[1]

    def take_in(self, act_id: int) -> None:
        """Know of an act that was stored after this library first looked."""
        if entry := self.store.index.entry(act_id):
            self.catalogue.add(entry)
            self._known_laws = None
            for made_on_first_use in ("resolver", "effects", "_citers", "_whole", "_in_parts"):
                self.__dict__.pop(made_on_first_use, None)

    def _numbers(self, act_id: int) -> list[tuple[str, str | None]]:
        numbers = self.store.index.numbers(act_id)
        if self.as_of or any(number is None for _, number in numbers):
            history = self.store.captures.history(act_id, self.as_of)
            has_earlier = len(history.versions) > 1
            if history.current and (has_earlier or self._is_not_indexed(history.current)):
                return [(s.key, s.number) for s in self.effects.evidence.act(act_id).sections]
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
            self._complete(reading)
        return reading

    def _complete(self, reading: Reading) -> None:
        """Adds what the rest of the store knows of the act."""
        act, act_id = reading.act, reading.act.act_id
        self.resolver.resolve(act)
        if not self.as_of and (entry := self.store.queue.entry(act_id)) and entry.reason:
            act.warnings.append(
                f"The latest attempt failed ({entry.reason}: {entry.detail})."
                f" This is the capture of {reading.source.captured_at[:10]}."
            )
        if act_id in self.catalogue.acts:
            reading.standing = self.effects.standing(act_id)
            reading.outstanding = list(self.effects.outstanding(act_id))
        files = self.store.captures.files(act_id)
        for attachment in act.attachments:
            if attachment.url in files:
                attachment.sha256, attachment.size, attachment.file = files[attachment.url]

    def require(self, act_id: int) -> Reading:
        """Later calls may be given the same object, so nothing may change it."""
        reading = self._whole.get(act_id)
        if reading is None:
            reading = self.own_copy(act_id)
            characters = sum(len(section.text) for section in reading.act.sections)
            self._whole.keep(act_id, reading, is_long=characters >= _LONG_CHARACTERS)
        return reading

    def around(self, act_id: int, typed: str) -> Reading:
        """As `require`, but a long act may come with only the sections that `typed` may mean."""
        in_parts = self.in_parts(act_id)
        return in_parts.around(typed) if in_parts else self.require(act_id)

    def in_parts(self, act_id: int) -> ActInParts | None:
        """None where it is as quick, or necessary, to have the whole act."""
        if self._whole.get(act_id):
            return None
        return self._in_parts.get(act_id) or self._open_in_parts(act_id)

    def _open_in_parts(self, act_id: int) -> ActInParts | None:
        captures = self.store.captures
        history = captures.history(act_id, self.as_of)
        capture = history.current
        if capture is None or capture.text_length < _SHORTEST_IN_PARTS or history.emptied:
            return None
        if any(file.kind == "authentic_text" for file in self.store.pdf_index.files(act_id)):
            return None  # any note of the act may tell that its English text is out of date
        document = captures.document(capture)
        if len(history.versions) > 1 and any(map(lacks_number, document.heads)):
            return None  # an earlier version may give the numbers
        front = Reading(document.excerpt([]), captures.source(capture))
        self._complete(front)
        in_parts = ActInParts(front, document, self.resolver)
        self._in_parts.keep(act_id, in_parts, is_long=document.size >= _LONG_BYTES)
        return in_parts

    def own_copy(self, act_id: int) -> Reading:
        if reading := self.read(act_id):
            return reading
        raise self._no_capture(act_id)

    def require_capture(self, act_id: int) -> None:
        if self.store.captures.history(act_id, self.as_of).current is None:
            raise self._no_capture(act_id)

    def _no_capture(self, act_id: int) -> NotFoundError:
        """It says since when there is a capture, if there was none by `as_of`."""
        captures = self.store.captures.history(act_id).captures
        if not captures:
            return NotFoundError(f"Act {act_id} has no capture here.")
        return NotFoundError(
            f"Act {act_id} has no capture here before {captures[0].captured_at[:10]}."
            f" `{command('show')} ACT SECTION --on DATE` rebuilds an earlier text."
        )

    def readings(self) -> Iterator[Reading]:
        """Every queued act that has a capture, one at a time, in order of id."""
        for act_id in self.catalogue.acts:
            if reading := self.read(act_id):
                yield reading

    def record(self, entry: Entry) -> Record:
        attempts = [
            attempt
            for attempt in self.store.audit.attempts(entry.act_id)
            if not self.as_of or attempt.timestamp <= self.as_of
        ]
        return act_record(entry, self.read(entry.act_id), attempts, is_current=not self.as_of)

    def cited_by(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act. Under None: what in other acts cites it at all."""
        return self._citers.of_act(act_id)

    def section_cited_by(self, act_id: int, section: Section) -> list[Citer]:
        return self._citers.of_section(act_id, section)
