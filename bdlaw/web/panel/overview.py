"""Gathers what the crawl's page shows, and shows anew every second."""

import time
from collections import Counter, defaultdict

from bdlaw.api import Corpus
from bdlaw.store.folder import Store
from bdlaw.store.queue import Entry
from bdlaw.web.launcher import Launcher
from bdlaw.web.panel.changed_acts import LatestChanges
from bdlaw.web.panel.crawl_forms import obstacles
from bdlaw.web.panel.failures import read_failures
from bdlaw.web.panel.last_crawl import error_of_last_crawl, log_of_last_crawl
from bdlaw.web.panel.memory import PanelMemory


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
            status, view = self._corpus.status(count_effects=False), self._corpus.internal()
            activity = status.batch.activity if status.batch else None
            running = has_own_crawl or activity is not None
            entries = view.queue()
            values: dict[str, object] = {
                "status": status,
                "running": running,
                "doing": activity.describe(time.time()) if activity else None,
                "obstacles": obstacles(status),
                "no_pause": remembered.no_pause,
                "coverage": _coverage(entries),
                "failures": read_failures(view, entries),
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
