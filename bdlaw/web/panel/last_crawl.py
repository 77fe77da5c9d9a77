"""How the last crawl ended. It is read from the data folder, and so outlives the server."""

import os
from dataclasses import dataclass
from pathlib import Path

from bdlaw.model import clock
from bdlaw.store.folder import Store
from bdlaw.web.panel.crawl_forms import LOG_NAME

_LOG_BYTES = 4000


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
