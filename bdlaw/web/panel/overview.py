"""Gathers what the crawl's page shows, and shows anew every second."""

import os
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bdlaw import ActChange, Corpus
from bdlaw.model import clock
from bdlaw.query.changes.on_the_site import start_of_batch
from bdlaw.query.status import Status
from bdlaw.store.folder import Store
from bdlaw.store.records.queue import Entry
from bdlaw.web.launcher import Launcher
from bdlaw.web.panel.crawl_forms import LOG_NAME, PanelMemory, obstacles
from bdlaw.web.panel.failures import read_failures

_MOST_CHANGES = 20  # each costs a comparison of two versions; the changes page has the rest

_LOG_BYTES = 4000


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


@dataclass(frozen=True)
class CrawlError:
    heading: str
    text: str


def log_of_last_crawl(folder: Path) -> str:
    """The last lines of the last crawl that the panel started."""
    try:
        with (folder / LOG_NAME).open("rb") as log:
            start = max(0, log.seek(0, os.SEEK_END) - _LOG_BYTES)
            log.seek(start)
            text = log.read().decode(errors="replace")
    except OSError:
        return ""
    if start:
        text = "…\n" + text.split("\n", 1)[-1]  # the first line has lost its beginning
    return text.strip()


def error_of_last_crawl(store: Store, launched_at: float) -> CrawlError | None:
    """Ask only while no crawl runs. The next crawl to open a batch puts an error in the past."""
    heartbeat = store.batches.last_heartbeat()
    if launched_at > heartbeat and (log := log_of_last_crawl(store.folder)):
        # It ended before it had opened a batch, so its log has nothing but the cause.
        return CrawlError("The last crawl could not start.", log)
    batch = store.batches.get()
    if batch is None:
        return None
    for at, details in store.audit.events("CrawlError", batch.batch_id):
        if clock.of_seconds(heartbeat) <= at <= clock.now():  # or it is of the batch's earlier run
            return CrawlError("The last crawl ended with an error.", details["error"])
    if batch.outcome == "stopped":
        return CrawlError("The last crawl ended with an error.", "Its own output names the cause.")
    if batch.outcome is None:
        return CrawlError(
            "The last crawl broke off.",
            "It was killed, or could not write to the store. What it had stored is kept.",
        )
    return None


class Overview:
    def __init__(self, store: Store, launcher: Launcher, memory: PanelMemory) -> None:
        self._store, self._launcher, self._memory = store, launcher, memory
        self._corpus = Corpus(store)
        self._changed_acts = LatestChanges(store, self._corpus)

    def is_running(self) -> bool:
        """Whether any crawl is, also one that has no heartbeat yet or was started elsewhere."""
        if self._launcher.is_running:
            return True
        batch = self._store.batches.get()
        return batch is not None and batch.running

    def values(self) -> dict[str, object]:
        # In this order, so that a crawl that has just ended or begun is never half seen.
        remembered = self._memory.read()
        has_own_crawl = self._launcher.is_running
        with self._corpus.snapshot():
            status = self._corpus.status(count_effects=False)
            activity = status.batch.activity if status.batch else None
            running = has_own_crawl or activity is not None
            entries = self._store.queue.entries()
            values: dict[str, object] = {
                "status": status,
                "running": running,
                "doing": activity.describe(time.time()) if activity else None,
                "obstacles": obstacles(status),
                "no_pause": remembered.no_pause,
                "coverage": _coverage(entries),
                "failures": read_failures(self._store.audit, entries),
                "error": None,
                "log": "",
                "update": None,
            }
            if not running:
                values["error"] = error_of_last_crawl(self._store, remembered.launched_at)
                values["log"] = log_of_last_crawl(self._store.folder)
                values["update"] = self._changed_acts.last_update(status)
        return values


def _coverage(entries: list[Entry]) -> list[tuple[int | None, Counter[str]]]:
    """For each year, how many acts are in each state. Those of no known year come last."""
    by_year: dict[int | None, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        by_year[entry.year][entry.state] += 1
    return sorted(by_year.items(), key=lambda item: (item[0] is None, item[0]))
