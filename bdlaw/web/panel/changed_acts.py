"""The acts that have changed since the last sync or refresh began."""

from dataclasses import dataclass
from functools import lru_cache

from bdlaw.api import Corpus
from bdlaw.query.changes import ActChange, start_of_batch
from bdlaw.query.status import Status
from bdlaw.store.folder import Store

_MOST_CHANGES = 20  # each costs a comparison of two versions; the changes page has the rest


@dataclass(frozen=True)
class Update:
    kind: str  # "sync" or "refresh"
    since: str
    changes: list[ActChange]
    has_more: bool
    is_unfinished: bool
    is_partial: bool  # some acts were not fetched, so their changes are not known


class LatestChanges:
    def __init__(self, store: Store, corpus: Corpus) -> None:
        self._store, self._corpus = store, corpus
        # The page asks every second, and the answer holds until the store is written to.
        self._changes = lru_cache(maxsize=1)(self._read_changes)

    def last_update(self, status: Status) -> Update | None:
        runs = self._store.batches.unreported("sync", "refresh")
        if not runs:
            return None
        latest, first = runs[0], runs[-1]
        since = str(start_of_batch(self._store, first))
        changes = self._changes(since, self._store.change_log.end(), status.batch_id)
        is_sync = "sync" in latest.arguments
        return Update(
            kind="sync" if is_sync else "refresh",
            since=first.started_at,
            changes=changes[:_MOST_CHANGES],
            has_more=len(changes) > _MOST_CHANGES,
            is_unfinished=not latest.finished,
            is_partial=status.has_work_left or status.failed > 0 or not latest.finished,
        )

    def _read_changes(self, since: str, *state_of_store: object) -> list[ActChange]:
        return self._corpus.changes(since, limit=_MOST_CHANGES + 1)
