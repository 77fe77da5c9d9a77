"""Which acts an export must write again, for an earlier one to be up to date."""

import copy
from dataclasses import dataclass
from functools import cached_property

from bdlaw.model.capture import CatalogueEntry
from bdlaw.model.place import Since
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.network import Effects
from bdlaw.query.library import Library
from bdlaw.query.names.catalogue import Catalogue
from bdlaw.store.folder import Store
from bdlaw.store.records.captures import Captures
from bdlaw.store.records.change_log import Changes

# With an `as_of`, a library checks which capture the index describes. This one hides none by date.
_ANY_DATE = "9999"


class EarlierLibrary(Library):
    def __init__(self, store: Store, day: str, later: Changes) -> None:
        """Before the `later` changes, which must be such that `can_go_back`."""
        then = copy.copy(store)
        then.captures = Captures(store.db, before=min(later.subjects("capture"), default=None))
        super().__init__(then, as_of=_ANY_DATE)
        self._day = day
        self._later = later

    @staticmethod
    def can_go_back(later: Changes) -> bool:
        """Whether the captures that there were before them are still as they were."""
        is_rebuilt = "rebuilt" in later.subjects("milestone")
        return not is_rebuilt and later.subjects("revised_capture") <= later.subjects("capture")

    @cached_property
    def catalogue(self) -> Catalogue:
        acts = {act.act_id: act for act in self.store.index.entries()}
        members = set(acts)
        for change in reversed(self._later):
            if change.kind == "joined":
                members.discard(change.act_id or 0)
            elif change.kind == "left":
                members.add(change.act_id or 0)
        keys = self.store.index.title_keys()
        for act_id in self._later.acts("capture", "joined", "left"):
            acts.pop(act_id, None)
            keys.pop(act_id, None)
            if act_id in members and (reading := self.unresolved(act_id)):
                fields = (getattr(reading.act, name) for name in CatalogueEntry._fields)
                acts[act_id] = CatalogueEntry(*fields)
        return Catalogue(sorted(acts.values()), keys)

    @cached_property
    def effects(self) -> Effects:
        unindexed = [
            act_id
            for act_id in self._later.acts("capture") & self.catalogue.acts.keys()
            if (current := self.store.captures.history(act_id).current)
            and self._is_not_indexed(current)
        ]
        return Effects(Evidence(self.store, self.resolver, self.as_of, unindexed), self._day)


@dataclass(frozen=True)
class Increment:
    written: set[int]  # in doubt, an act is written again
    removed: set[int]


def increment_since(library: Library, since: Since) -> Increment:
    store = library.store
    members = set(store.queue.members())
    if isinstance(since, str) and since[:10] < (store.audit.first_write() or "")[:10]:
        # No export of this store is that old, so the day can only be one of its imported pages'.
        touched = store.captures.captured_since(since) | (members - library.catalogue.acts.keys())
        dependants = _dependants(Library(store, as_of=since), library, touched)
        return Increment((touched | dependants) & members, removed=set())

    place = store.change_log.place(since)
    later = store.change_log.after(place)
    if place.number == 0:
        return Increment(members, _ever_removed(store) - members)
    removed = later.acts("left") - members
    if not EarlierLibrary.can_go_back(later):
        return Increment(members, removed)
    touched = later.acts()
    if touched or place.day != library.effects.today:
        touched |= _dependants(EarlierLibrary(store, place.day, later), library, touched)
    return Increment(touched & members, removed)


def _ever_removed(store: Store) -> set[int]:
    removals = store.audit.events("ActsRemoved", batch_id=None)
    return {act_id for _, details in removals for act_id in details["acts"]}


def _dependants(then: Library, now: Library, touched: set[int]) -> set[int]:
    """An act's references and effects change with other acts and with the day."""
    # Reading every act is slow, and references change only if some act's text has.
    has_other_texts = any(_text_of(then, i) != _text_of(now, i) for i in touched)
    return {
        act_id
        for act_id in now.catalogue.acts.keys() - touched
        if act_id not in then.catalogue.acts
        or _effects_of(then, act_id) != _effects_of(now, act_id)
        or (has_other_texts and _references_of(then, act_id) != _references_of(now, act_id))
    }


def _text_of(library: Library, act_id: int) -> object:
    if act_id not in library.catalogue.acts:
        return None
    current = library.store.captures.history(act_id, library.as_of).current
    return library.catalogue.acts[act_id], current and current.document


def _effects_of(library: Library, act_id: int) -> object:
    return library.effects.lives.standing(act_id), library.effects.listed_under(act_id)


def _references_of(library: Library, act_id: int) -> object:
    """The act with its references resolved, and what makes the address of each law it links."""
    reading = library.unresolved(act_id)
    assert reading is not None
    library.resolver.resolve(reading.act)
    linked = {r.act_id for passage in reading.act.passages() for r in passage.references}
    catalogue = library.catalogue
    addresses = {
        law.act_id: (law.kind, law.series, law.number, law.year, len(namesakes))
        for law in map(catalogue.acts.get, {act_id, *filter(None, linked)})
        if law and (namesakes := catalogue.numbered(law.kind, law.number, law.year))
    }
    return reading.act, addresses
