"""Runs a delivery on a thread of its own, beside a crawl or alone, and says how it went."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from functools import partial

from bdlaw.delivery.client import Client, DeliveryStoppedError
from bdlaw.delivery.handover import Handover
from bdlaw.delivery.job import BatchedUnit, Job
from bdlaw.delivery.run import DeliveryRun
from bdlaw.delivery.target import Target
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.model.errors import BdlawError
from bdlaw.store.folder import Store
from bdlaw.store.records.deliveries import SourceVersion
from bdlaw.text.display import counted

log = logging.getLogger("bdlaw")

BACKOFF_SECONDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_SECONDS_TO_STOP = 1.5


class Courier:
    def __init__(self, store: Store, target: Target, progress: Progress = no_progress) -> None:
        self._store = store
        self._target = target
        self._handover = Handover()
        client = Client(target)
        self._run = DeliveryRun(
            store=store,
            target=target,
            client=client,
            job=Job(client),
            handover=self._handover,
            pauses=BACKOFF_SECONDS,
            progress=progress,
        )
        self._thread: threading.Thread | None = None
        self.problem: str | None = None

    @property
    def version(self) -> SourceVersion | None:
        """None until it is declared."""
        return self._run.sender.version if self._run.sender else None

    @property
    def delivered(self) -> int:
        return self._run.sender.delivered if self._run.sender else 0

    @property
    def reported(self) -> int:
        return self._run.sender.reported if self._run.sender else 0

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def warn_if_outlasted(self, crawl_seconds: float) -> None:
        if self._target.expires_at is None:
            return
        seconds_left = self._target.expires_at - time.time()
        if 0 < seconds_left < crawl_seconds:
            log.warning(
                "The token expires in %.0f s, and the crawl needs about %.0f s. Nothing will be"
                " lost: `bdlaw deliver` sends the rest, with a new job's token.",
                seconds_left,
                crawl_seconds,
            )

    def start(self, expected: Collection[int], edition: str | None, more_may_follow: bool) -> None:
        """Deliver beside a crawl that is about to try the `expected` acts."""
        to_be_refreshed = {
            entry.act_id
            for entry in self._store.queue.entries()
            if entry.has_capture and entry.wants_text
        }
        # A job begins by declaring its version and its acts. It waits for the end of a crawl
        # that may change either: one that refreshes acts, finds more, or has no index to go by.
        refreshes_acts = bool(to_be_refreshed.intersection(expected))
        waits = refreshes_acts or more_may_follow or not edition
        awaited = [] if waits else list(expected)
        self._handover.begin_crawl(awaited)
        self._start_thread(partial(self.deliver, edition, awaited, after_crawl=waits))

    def start_alone(self, everything: bool) -> None:
        """Deliver from the store, with no crawl."""
        self._start_thread(partial(self.deliver, everything=everything))

    def _start_thread(self, work: Callable[[], None]) -> None:
        self._thread = threading.Thread(target=work, name="bdlaw-courier", daemon=True)
        self._thread.start()

    def version_if_wanted_now(self, act_id: int) -> SourceVersion | None:
        """The declared version, if the act's nodes would be sent soon."""
        if self.problem is None and self._handover.has_room_for(act_id):
            return self.version
        return None

    def submit(self, act_id: int, unit: BatchedUnit | None) -> None:
        """The crawl has settled this act. Without a unit, it is read from the store in its turn."""
        self._handover.submit(act_id, unit)

    def crawl_ended(self) -> None:
        self._handover.end_crawl()

    def stop(self) -> None:
        """Gives the unit on its way a moment to finish. The store knows of it either way."""
        self._handover.stop()
        if self._thread:
            self._thread.join(_SECONDS_TO_STOP)

    def deliver(
        self,
        edition: str | None = None,
        expected: Collection[int] = (),
        after_crawl: bool = False,
        everything: bool = False,
    ) -> None:
        """On the calling thread. It never raises: `problem` says why it stopped."""
        try:
            if after_crawl:
                self._handover.wait_for_crawl()
            if not self._handover.is_stopping:
                self._run.deliver(edition, expected, everything)
        except (DeliveryStoppedError, BdlawError) as error:
            self.problem = str(error).rstrip(".")
            if self._handover.is_crawling:
                log.warning("Delivery stopped: %s. The crawl goes on.", self.problem)
        except Exception as error:
            log.exception("This is a bug in bdlaw.")
            self.problem = repr(error)
        finally:
            self._run.client.close()

    def report(self, delivered_before: int = 0) -> list[str]:
        lines = []
        if self.version:
            sent = counted(delivered_before + self.delivered, "act")
            line = f"Delivered {sent} to {self._target.base} as {self.version.id}"
            if self.reported:
                line += f", and reported {counted(self.reported, 'failure')}"
            lines.append(f"{line}.")
            if self._run.replaced:
                lines.append(f"That takes the place of {self._run.replaced}, from another folder.")
        if self.problem:
            lines.append(f"Delivery stopped: {self.problem}.")
        return lines
