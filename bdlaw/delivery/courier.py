"""Takes what the store holds to the Worker, beside a crawl or alone."""

import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar

from bdlaw.delivery.client import Client, DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.job import NEW_JOB, BatchedUnit, Job
from bdlaw.delivery.live import LiveState, require_whole_corpus
from bdlaw.delivery.sender import Sender, require_time
from bdlaw.delivery.target import Target
from bdlaw.delivery.versions import choose_version
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.model import clock
from bdlaw.model.errors import BdlawError
from bdlaw.model.text import counted
from bdlaw.store.deliveries import Version
from bdlaw.store.folder import Store

log = logging.getLogger("bdlaw")

BACKOFF_SECONDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_PATIENCE_SECONDS = 60
_MOST_IN_MEMORY = 8  # units; the acts behind them wait in the store
_PING_SECONDS = 0.5
_MENDING_ROUNDS = 3
Result = TypeVar("Result")


class Courier:
    def __init__(self, store: Store, target: Target, progress: Progress = no_progress) -> None:
        self._store, self._target, self._progress = store, target, progress
        self._client = Client(target)
        self._job = Job(self._client)
        self._thread: threading.Thread | None = None
        self._news = threading.Condition()
        self._awaited: set[int] = set()  # acts that the crawl has yet to settle
        self._ready: deque[int] = deque()
        self._in_memory: dict[int, BatchedUnit] = {}
        self._crawling = self._stopping = False
        self._sender: Sender | None = None
        self.version: Version | None = None
        self.problem: str | None = None

    @property
    def delivered(self) -> int:
        return self._sender.delivered if self._sender else 0

    @property
    def reported(self) -> int:
        return self._sender.reported if self._sender else 0

    def warn_if_outlasted(self, crawl_seconds: float) -> None:
        expiry = self._target.expires_at
        if expiry and 0 < (left := expiry - time.time()) < crawl_seconds:
            log.warning(
                "The token expires in %.0f s, and the crawl needs about %.0f s. Nothing will be"
                " lost: `bdlaw deliver` sends the rest, with a new job's token.",
                left,
                crawl_seconds,
            )

    def start(self, expected: Collection[int], edition: str | None, more_may_follow: bool) -> None:
        """Deliver beside a crawl that is about to try the `expected` acts."""
        self._crawling = True
        captured = {
            e.act_id for e in self._store.queue.entries() if e.title is not None and e.wants_text
        }
        # A job declares its version first, and what may change delivered acts may change that.
        waits = more_may_follow or not edition or not captured.isdisjoint(expected)
        self._awaited = set() if waits else set(expected)
        work = partial(self.deliver, edition, [*self._awaited], after_crawl=waits)
        self._thread = threading.Thread(target=work, name="bdlaw-courier", daemon=True)
        self._thread.start()

    def version_if_wanted_now(self, act_id: int) -> Version | None:
        """The declared version, if the act's nodes would be sent soon."""
        with self._news:
            has_room = len(self._in_memory) < _MOST_IN_MEMORY and self.problem is None
            return self.version if has_room and act_id in self._awaited else None

    def submit(self, act_id: int, unit: BatchedUnit | None) -> None:
        """The crawl has settled this act. Without a unit, it is read from the store in its turn."""
        with self._news:
            if act_id in self._awaited:
                if unit:
                    self._in_memory[act_id] = unit
                self._awaited.remove(act_id)
                self._ready.append(act_id)
                self._news.notify()

    def crawl_ended(self) -> None:
        with self._news:
            self._crawling = False
            self._ready += sorted(self._awaited)
            self._awaited.clear()
            self._news.notify()

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def stop(self) -> None:
        """Gives the unit on its way a moment to finish. The store knows of it either way."""
        with self._news:
            self._stopping = True
            self._news.notify()
        if self._thread:
            self._thread.join(1.5)

    def report(self, delivered_before: int = 0) -> list[str]:
        lines = []
        if self.version:
            sent = counted(delivered_before + self.delivered, "act")
            line = f"Delivered {sent} to {self._target.base} as {self.version.id}"
            if self.reported:
                line += f", and reported {counted(self.reported, 'failure')}"
            lines.append(f"{line}.")
        return [*lines, f"Delivery stopped: {self.problem}."] if self.problem else lines

    def deliver(
        self,
        edition: str | None = None,
        expected: Collection[int] = (),
        after_crawl: bool = False,
        everything: bool = False,
    ) -> None:
        """Never raises for the Worker's sake: `problem` says why it stopped."""
        try:
            if after_crawl:
                self._wait_for_crawl()
            if not self._stopping:
                self._deliver(edition, expected, everything)
        except (DeliveryStoppedError, BdlawError) as error:
            self.problem = str(error).rstrip(".")
            if self._crawling:
                log.warning("Delivery stopped: %s. The crawl goes on.", self.problem)
        except Exception as error:
            log.exception("This is a bug in bdlaw.")
            self.problem = repr(error)
        finally:
            self._client.close()

    def _wait_for_crawl(self) -> None:
        with self._news:
            self._news.wait_for(lambda: not self._crawling or self._stopping)
            self._ready.clear()  # the store has them all by now

    def _deliver(self, edition: str | None, expected: Collection[int], everything: bool) -> None:
        require_time(self._target)
        live = self._ask_what_is_live()
        if live.foreign_version is not None and self._crawling:
            # A version is live from the moment it is declared. This one must be whole by then.
            self._wait_for_crawl()
            live, expected = self._ask_what_is_live(), ()
        if live.foreign_version is not None:
            require_whole_corpus(self._store, self._target, live.foreign_version)
        version, due, units = self._plan(edition, expected, everything, live)
        self._insist(partial(self._job.declare, version.id, units, clock.now()))
        self._sender = sender = Sender(self._store, self._target, self._client, self._job, version)
        self.version = version
        with self._news:
            self._ready.extendleft(sorted(due.difference(expected), reverse=True))
        try:
            self._send_all(sender, set(units), len(due))
            self._finish(sender)
        finally:
            with contextlib.suppress(DeliveryStoppedError):
                self._wait_for_saving(sender)
        if beyond := due.difference(units):
            acts = counted(len(beyond), "act")
            raise DeliveryStoppedError(f"this job was declared without {acts}. {NEW_JOB}")

    def _ask_what_is_live(self) -> LiveState:
        return LiveState.of(self._store, self._target, self._insist(self._client.versions))

    def _plan(
        self, edition: str | None, expected: Collection[int], everything: bool, live: LiveState
    ) -> tuple[Version, set[int], list[int]]:
        """The version, the acts that are due, and the job's units."""
        store, worker, job_id = self._store, self._target.base, self._target.job_id
        version, sent = choose_version(
            store, worker, edition, self._target.min_revision, expected, live.foreign_version
        )
        everything = everything or live.has_lost_ours
        if version is None:
            raise DeliveryStoppedError(
                "no act is stored, so there is nothing to name a version after"
            )
        stored = {act.act_id for act in store.index.summaries()}
        due = {i for i in stored if everything or i not in sent or sent[i].state != "delivered"}
        due |= {
            i
            for i in store.queue.ids("failed")
            if i not in stored and (everything or i not in sent)
        }
        due |= set(expected)
        units = sorted(due)
        earlier = store.deliveries.job(worker, job_id) if job_id else None
        if (earlier or job_id) and self._was_declared(must_know=bool(earlier)):
            if earlier is None or earlier[0] != version.id:
                raise DeliveryStoppedError(
                    f"this token's job was declared for another version or store. {NEW_JOB}"
                )
            units = earlier[1]
            self._job.forget()
        with store.db.transaction():
            store.deliveries.open_version(worker, version)
            store.deliveries.open_job(worker, job_id or "", version.id, units)
            again = due.intersection(units)
            for act_id, state in sent.items():
                # Until it is through, what is sent again counts as left, should this run stop.
                if everything and act_id in again and state.state == "delivered":
                    state = state._replace(state="sending")
                store.deliveries.record(worker, version.id, act_id, state)
        return version, due, units

    def _was_declared(self, must_know: bool) -> bool:
        status = "planning"
        if must_know:
            status = self._insist(self._client.job_status)
        else:
            # Declaring it will meet the same trouble.
            with contextlib.suppress(WorkerCallError, DeliveryStoppedError):
                status = self._client.job_status()
        if status == "aborted":
            raise DeliveryStoppedError("the job was aborted")
        return status != "planning"

    def _send_all(self, sender: Sender, declared: set[int], total: int) -> None:
        done = 0
        while self._next_is_ready(sender):
            if self._ready[0] in declared:
                self._insist(partial(self._send_first, sender))
            else:
                self._in_memory.pop(self._ready.popleft(), None)
            self._progress(done := done + 1, total)

    def _next_is_ready(self, sender: Sender) -> bool:
        while True:
            with self._news:
                if self._news.wait_for(
                    lambda: self._ready or not self._crawling or self._stopping,
                    _PING_SECONDS if sender.awaits_saving else None,
                ):
                    return bool(self._ready) and not self._stopping
            sender.check_on_worker()

    def _send_first(self, sender: Sender) -> None:
        act_id = self._ready.popleft()
        try:
            sender.send(act_id, self._in_memory.pop(act_id, None))
        except WorkerCallError:
            self._ready.append(act_id)  # at the back, so that one bad unit holds up no other
            raise

    def _finish(self, sender: Sender) -> None:
        """Make sure of every unit's text, and then report the acts that have failed."""
        self._wait_for_saving(sender)
        for _ in range(_MENDING_ROUNDS):
            if sender.unsure and not self._stopping:
                self._insist(sender.mend)
                self._wait_for_saving(sender)
        while sender.failures and not self._stopping:
            self._insist(sender.report_failure)
        if sender.unsure and not self._stopping:
            acts = counted(len(sender.unsure), "act")
            raise DeliveryStoppedError(f"the Worker keeps losing the text of {acts}. {NEW_JOB}")

    def _wait_for_saving(self, sender: Sender) -> None:
        while sender.awaits_saving and not self._pause(_PING_SECONDS):
            sender.check_on_worker()

    def _pause(self, seconds: float) -> bool:
        """Returns whether the courier is to stop."""
        with self._news:
            return self._news.wait_for(lambda: self._stopping, seconds)

    def _insist(self, step: Callable[[], Result]) -> Result:
        """Repeat a step with backoff: all through a crawl, and for a short while after it."""
        failures, started = 0, time.monotonic()
        while not self._stopping:
            try:
                return step()
            except WorkerCallError as error:
                spent = (
                    failures >= len(BACKOFF_SECONDS)
                    or time.monotonic() - started > _PATIENCE_SECONDS
                )
                if spent and not self._crawling:
                    raise DeliveryStoppedError(str(error)) from None
                if failures == 1:
                    log.warning("Delivery: %s. Trying again.", error)
            self._pause(BACKOFF_SECONDS[min(failures, len(BACKOFF_SECONDS) - 1)])
            failures += 1
            require_time(self._target)
        raise DeliveryStoppedError("interrupted")
