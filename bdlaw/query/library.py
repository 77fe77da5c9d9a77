"""The corpus as readers see it: acts with their references resolved, now or as of a date."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property

from cachetools import LRUCache, cachedmethod

from bdlaw.model.answers import caveats
from bdlaw.model.answers.caveats import Caveat
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import NotFoundError
from bdlaw.model.hints import command
from bdlaw.model.naming import not_here
from bdlaw.model.outline import clause_outline
from bdlaw.model.serial import Record
from bdlaw.query.act_record import act_record
from bdlaw.query.changes.in_the_law import LawChanges
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.network import Effects
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.query.names.known_laws import NAMES_FILE, KnownLaws, own_names
from bdlaw.query.names.references import Resolver
from bdlaw.query.provisions.cited_by import Citer, Citers
from bdlaw.query.provisions.earlier_numbers import numbered_act
from bdlaw.query.provisions.twins import twin_of
from bdlaw.query.replay.amended import add_amended
from bdlaw.store.db.connection import file_state
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.store.folder import Store
from bdlaw.store.records.history import StoredCapture
from bdlaw.store.records.queue import Entry
from bdlaw.text.message import in_terminal

# A third of the statute book, and some 130 MB of memory.
_CHARACTERS_KEPT = 8_000_000


class Library:
    """Good for one state of the store. Threads may share it."""

    def __init__(self, store: Store, as_of: str | None = None) -> None:
        """`as_of` is a timestamp: later captures are not seen."""
        self.store = store
        self.as_of = as_of
        self._known_laws: tuple[object, KnownLaws] | None = None
        self._kept: LRUCache[object, Reading] = LRUCache(_CHARACTERS_KEPT, _characters)
        self._being_read = threading.Condition()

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
    def law_changes(self) -> LawChanges:
        return LawChanges(self.effects)

    @cached_property
    def _citers(self) -> Citers:
        return Citers(self.store.index, self.resolver)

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
            self._kept.clear()
            for made_on_first_use in ("resolver", "effects", "law_changes", "_citers"):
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
        days = [capture.captured_at[:10] for capture in history.first_seen]
        reading = Reading(act, captures.source(history.current), days)
        if history.emptied:
            self._tell_of_emptied_page(reading, history.emptied)
        return reading

    def _tell_of_emptied_page(self, reading: Reading, emptied: StoredCapture) -> None:
        act, later = reading.act, self.store.captures.act(emptied)
        takes_notice = later.repealed and not act.repealed
        if takes_notice:
            act.repealed, act.repeal_notice = True, later.repeal_notice
        act.editors_notices += [n for n in later.editors_notices if n not in act.editors_notices]
        reading.capture_doubts.append(caveats.emptied_page(emptied.captured_at[:10], takes_notice))

    def read(self, act_id: int) -> Reading | None:
        if reading := self._reading(act_id, with_earlier_numbers=True):
            self._complete(reading)
        return reading

    def _complete(self, reading: Reading) -> None:
        """Adds what the rest of the store knows of the act."""
        act, act_id = reading.act, reading.act.act_id
        self.resolver.resolve(act)
        if not self.as_of and (entry := self.store.queue.entry(act_id)) and entry.reason:
            day = reading.source.captured_at[:10]
            reading.capture_doubts.append(caveats.failed_attempt(entry.reason, entry.detail, day))
        if act_id in self.catalogue.acts:
            reading.standing = self.effects.lives.standing(act_id)
            reading.outstanding = list(self.effects.outstanding(act_id))
            reading.unsettled = list(self.effects.unsettled(act_id))
            add_amended(reading)
        files = self.store.captures.files(act_id)
        for attachment in act.attachments:
            if attachment.url in files:
                attachment.sha256, attachment.size, attachment.file = files[attachment.url]

    @cachedmethod(lambda self: self._kept, condition=lambda self: self._being_read)
    def require(self, act_id: int) -> Reading:
        """Later calls may be given the same object, so nothing may change it."""
        return self.own_copy(act_id)

    def own_copy(self, act_id: int) -> Reading:
        if reading := self.read(act_id):
            return reading
        raise self._no_capture(act_id)

    def twin(self, act_id: int) -> Reading | None:
        """The same law in the other language."""
        twin = twin_of(self.catalogue, act_id)
        return self.require(twin.act_id) if twin else None

    def require_capture(self, act_id: int) -> None:
        if self.store.captures.history(act_id, self.as_of).current is None:
            raise self._no_capture(act_id)

    def _no_capture(self, act_id: int) -> NotFoundError:
        """It says since when there is a capture, if there was none by `as_of`."""
        captures = self.store.captures.history(act_id).captures
        if not captures:
            return NotFoundError(
                in_terminal(f"Act {act_id} has no capture here.", not_here(act_id))
            )
        return NotFoundError(
            f"Act {act_id} has no capture here before {captures[0].captured_at[:10]}."
            f" `{command('show')} ACT SECTION --on DATE` rebuilds an earlier text."
        )

    def readings(self) -> Iterator[Reading]:
        """Every queued act that has a capture, one at a time, in order of id."""
        for act_id in self.catalogue.acts:
            if reading := self.read(act_id):
                yield reading

    def record(self, entry: Entry, doubts: Sequence[Caveat] = ()) -> Record:
        attempts = [
            attempt
            for attempt in self.store.audit.attempts(entry.act_id)
            if not self.as_of or attempt.timestamp <= self.as_of
        ]
        return act_record(entry, self.read(entry.act_id), attempts, doubts, not self.as_of)

    def cited_by(self, act_id: int) -> dict[str | None, list[Citer]]:
        """What cites each section of an act. Under None: what in other acts cites it at all."""
        return self._citers.of_act(act_id)


def _characters(reading: Reading) -> int:
    return sum(len(section.text) for section in reading.act.sections)


class Libraries:
    """One library for all threads, until the store changes; and one for the last `as_of`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._state: object = None
        self._now = self._then = Library(store)

    def get(self, as_of: str | None = None) -> Library:
        """For the state of the store that the calling thread's snapshot sees."""
        # The place has the day in it, since an effect may commence overnight.
        state = self._store.change_log.end(), self._store.db.file_states()
        with self._lock:
            if state != self._state:
                self._state = state
                self._now = self._then = Library(self._store)
            if as_of and as_of != self._then.as_of:
                self._then = Library(self._store, as_of)
            return self._then if as_of else self._now
