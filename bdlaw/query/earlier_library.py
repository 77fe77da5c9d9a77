"""The corpus as readers saw it at an earlier place in the log of changes."""

import copy
from functools import cached_property

from bdlaw.model.capture import CatalogueEntry
from bdlaw.query.catalogue import Catalogue
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.effects.network import Effects
from bdlaw.query.library import Library
from bdlaw.store.captures import Captures
from bdlaw.store.change_log import Changes
from bdlaw.store.folder import Store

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
