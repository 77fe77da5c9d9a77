"""The forms that start and stop a crawl, and what the panel keeps of them over a restart."""

import threading
import time
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bdlaw.model.act_lists import as_typed, named
from bdlaw.model.errors import InputError, StoreError
from bdlaw.query.status import Status, read_status
from bdlaw.store.folder import Store
from bdlaw.web.launcher import Launcher
from bdlaw.web.panel.notices import FormNotice

LOG_NAME = "crawl.log"
_SECONDS_TO_START = 20


class Remembered(BaseModel):
    no_pause: bool = False
    launched_at: float = 0  # when the panel last started a crawl


class PanelMemory:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "panel.json"
        self._lock = threading.RLock()

    def read(self) -> Remembered:
        """A file that is missing or damaged gives the defaults, since nothing in it is precious."""
        with self._lock:
            try:
                return Remembered.model_validate_json(self._file.read_bytes())
            except (OSError, ValidationError):
                return Remembered()

    def change(self, **changes: object) -> None:
        with self._lock:
            changed = self.read().model_copy(update=changes)
            try:
                self._file.write_text(changed.model_dump_json(), "utf-8")
            except OSError as error:
                raise StoreError(f"Cannot write {self._file}: {error.strerror}.") from None


def obstacles(status: Status) -> dict[str, str]:
    """By action, why it has nothing to do. The page disables its button, and says so."""
    found = {}
    if not status.has_work_left:
        found["start"] = "No act is pending. Queue some first."
    if not status.failed:
        found["retry"] = "No act has failed."
    elif not status.retryable:
        found["retry"] = (
            "The failed acts are missing on the site or wait for your review."
            " Retry them one by one, under Failures."
        )
    if not status.queued:
        found["sync"] = "There is no corpus to bring up to date yet."
        found["refresh"] = "There is no act to fetch again yet."
    return found


class CrawlForms:
    def __init__(self, store: Store, launcher: Launcher, memory: PanelMemory) -> None:
        self._store, self._launcher, self._memory = store, launcher, memory

    def start(self) -> FormNotice | None:
        if self._launcher.is_running:  # the same form has come twice
            return FormNotice(["The crawl is running already."])
        last = self._status_if_possible("start").batch
        # The store has the rest of what an unfinished run was asked for.
        render = last.arguments.get("render") if last and not last.finished else None
        self._launch({"render": render} if render else {})
        return None

    def crawl_all(self) -> FormNotice:
        """Only a crawl may read the site's index, so queueing `all` starts one."""
        self._launch({"acts": "all"})
        return FormNotice(
            ["Started a crawl, which reads the site's index and queues all its acts."]
        )

    def sync(self) -> None:
        self._status_if_possible("sync")
        self._launch({"sync": "1"})

    def refresh(self, act_ids: list[int] | None) -> None:
        """Without acts, the whole queue."""
        if act_ids is None:
            self._status_if_possible("refresh")
            self._launch({"refresh": "1"})
        elif absent := set(act_ids).difference(self._store.queue.ids()):
            raise InputError(f"Not in the queue: {named(absent)}. Nothing was refreshed.")
        else:
            self._launch({"refresh": "1", "acts": as_typed(act_ids)})

    def retry(self, act_ids: list[int]) -> None:
        """Acts that are named are tried even if they are missing on the site, or under review."""
        arguments = {"retry_failed": "1"}
        if act_ids:
            arguments |= {"acts": as_typed(act_ids), "force": "1"}
        self._launch(arguments)

    def stop(self) -> FormNotice:
        if not self._launcher.wait_until_begun(_SECONDS_TO_START):
            raise InputError("The crawl is still starting, and was not stopped. Press Stop again.")
        batch = self._store.batches.get()
        if not (batch and batch.running):
            return FormNotice(["No crawl was running."])
        self._store.batches.ask_to_stop()
        return FormNotice(["Asked the crawl to stop. Resume goes on with what it has not fetched."])

    def _status_if_possible(self, action: str) -> Status:
        status = read_status(self._store)
        if obstacle := obstacles(status).get(action):
            raise InputError(obstacle)
        return status

    def _launch(self, arguments: dict[str, str]) -> None:
        if self._memory.read().no_pause:
            arguments = arguments | {"pace": "auto"}
        launched_at = time.time()
        self._launcher.start(arguments, log=self._store.folder / LOG_NAME)
        self._memory.change(launched_at=launched_at)
