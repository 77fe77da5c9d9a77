"""Takes what the store holds to the Worker, beside a crawl or alone."""

import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from functools import partial

from bdlaw.corpus.library import Library
from bdlaw.corpus.parallel import Progress, no_progress
from bdlaw.delivery.client import Client, Hiccup, Refusal
from bdlaw.delivery.job import BATCH_NODES, TOO_SLOW, Job
from bdlaw.delivery.target import Target
from bdlaw.delivery.versions import Unit, choose_version
from bdlaw.model import clock
from bdlaw.model.errors import BdlawError
from bdlaw.model.text import counted
from bdlaw.store.deliveries import Sent, Version
from bdlaw.store.folder import Store

log = logging.getLogger("bdlaw")

BACKOFF_SECONDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_PATIENCE_SECONDS = 60
_NEW_JOB = "Start a new job on the Worker for the rest"


class Courier:
    def __init__(self, store: Store, target: Target, progress: Progress = no_progress) -> None:
        self._store, self._target, self._progress = store, target, progress
        self._client = Client(target)
        self._job = Job(self._client)
        self._thread: threading.Thread | None = None
        self._news = threading.Condition()
        self._awaited: set[int] = set()  # acts that the crawl has yet to settle
        self._ready: deque[int] = deque()
        self._crawling = self._stopping = self._hold_failures = False
        self._seconds_a_call = 0.0
        self._unsure: list[int] = []
        self.version: Version | None = None
        self.delivered = self.reported = 0
        self.problem: str | None = None

    def warn_if_outlasted(self, crawl_seconds: float) -> None:
        expiry = self._target.expires_at
        if expiry and 0 < (left := expiry - time.time()) < crawl_seconds:
            log.warning(
                "The token expires in %.0f s, and the crawl needs about %.0f s. Nothing will be"
                " lost: `bdlaw deliver` sends the rest, with a new job's token.",
                left,
                crawl_seconds,
            )

    def start(
        self, expected: Collection[int], edition: str | None, failures_are_final: bool
    ) -> None:
        """Deliver beside a crawl that is about to try the `expected` acts."""
        self._crawling, self._hold_failures = True, not failures_are_final
        captured = {
            e.act_id for e in self._store.queue.entries() if e.title is not None and e.wants_text
        }
        # A job declares its version first, and what may change delivered acts may change that.
        waits = not edition or not captured.isdisjoint(expected)
        self._awaited = set() if waits else set(expected)
        work = partial(self.deliver, edition, [*self._awaited], after_crawl=waits)
        self._thread = threading.Thread(target=work, name="bdlaw-courier", daemon=True)
        self._thread.start()

    def settled(self, act_id: int) -> None:
        entry = self._store.queue.entry(act_id) if self._hold_failures else None
        with self._news:
            if act_id in self._awaited and not (entry and entry.state == "failed"):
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

    def report(self) -> list[str]:
        lines = []
        if self.version:
            failures = f", and reported {counted(self.reported, 'failure')}" * bool(self.reported)
            sent = counted(self.delivered, "act")
            lines.append(f"Delivered {sent} to {self._target.base} as {self.version.id}{failures}.")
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
            with self._news:
                self._news.wait_for(lambda: not (after_crawl and self._crawling) or self._stopping)
            if not self._stopping:
                self._deliver(edition, expected, everything)
        except (Refusal, BdlawError) as error:
            self.problem = str(error).rstrip(".")
            if self._crawling:
                log.warning("Delivery stopped: %s. The crawl goes on.", self.problem)
        except Exception as error:
            log.exception("This is a bug in bdlaw.")
            self.problem = repr(error)
        finally:
            self._client.close()

    def _deliver(self, edition: str | None, expected: Collection[int], everything: bool) -> None:
        self._require_time(1)
        version, due, units = self._plan(edition, expected, everything)
        self._insist(partial(self._job.declare, version.id, units, clock.now()))
        self.version = version
        with self._news:
            self._ready.extendleft(sorted(due.difference(expected), reverse=True))
        declared, done = set(units), 0
        while self._next_is_ready():
            if self._ready[0] in declared:
                self._insist(partial(self._send_first, version))
            else:
                self._ready.popleft()
            self._progress(done := done + 1, len(due))
        if self._unsure and not self._stopping:
            self._insist(partial(self._mend, version))
        if beyond := due - declared:
            raise Refusal(
                f"this job was declared without {counted(len(beyond), 'act')}. {_NEW_JOB}"
            )

    def _plan(
        self, edition: str | None, expected: Collection[int], everything: bool
    ) -> tuple[Version, set[int], list[int]]:
        """The version, the acts that are due, and the job's units."""
        store, worker, job_id = self._store, self._target.base, self._target.job_id
        version, sent = choose_version(store, worker, edition, self._target.min_revision, expected)
        if version is None:
            raise Refusal("no act is stored, so there is nothing to name a version after")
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
                raise Refusal(
                    f"this token's job was declared for another version or store. {_NEW_JOB}"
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
        status = ["planning"]
        if must_know:
            self._insist(lambda: status.append(self._client.job_status()))
        else:
            with contextlib.suppress(Hiccup, Refusal):  # declaring it will meet the same trouble
                status.append(self._client.job_status())
        if status[-1] == "aborted":
            raise Refusal("the job was aborted")
        return status[-1] != "planning"

    def _next_is_ready(self) -> bool:
        with self._news:
            self._news.wait_for(lambda: self._ready or not self._crawling or self._stopping)
            return bool(self._ready) and not self._stopping

    def _send_first(self, version: Version) -> None:
        act_id = self._ready.popleft()
        try:
            self._send(act_id, version)
        except Hiccup:
            self._ready.append(act_id)  # at the back, so that one bad unit holds up no other
            raise

    def _send(self, act_id: int, version: Version, mending: bool = False) -> None:
        record = partial(self._store.deliveries.record, self._target.base, version.id, act_id)
        if (unit := Unit.of(Library(self._store), act_id, version)) is None:
            if (entry := self._store.queue.entry(act_id)) and entry.state == "failed":
                self._require_time(1)
                self._job.report_failure(act_id, f"{entry.reason}: {entry.detail}")
                record(Sent("reported", None, None))
                self.reported += 1
            return
        calls = 3 + len(unit.nodes) // BATCH_NODES
        self._require_time(calls)
        record(unit.sent)  # before the first node leaves: from then on, its ids are taken
        started = time.monotonic()
        if (mending or not self._job.has_counted(act_id)) and self._job.send(act_id, unit.nodes):
            record(unit.sent._replace(state="delivered"))
            self.delivered += 1
            self._seconds_a_call = (time.monotonic() - started) / calls
        elif mending:
            raise Hiccup(TOO_SLOW)
        else:
            self._unsure.append(act_id)

    def _mend(self, version: Version) -> None:
        """Send again what was counted, and may have lost its text."""
        if not self._job.has_stopped_counting():
            acts = counted(len(self._unsure), "act")
            raise Refusal(f"this job has counted {acts} whose text it may not hold. {_NEW_JOB}")
        while self._unsure:
            self._send(self._unsure[0], version, mending=True)
            self._unsure.pop(0)

    def _require_time(self, calls: int) -> None:
        expiry = self._target.expires_at
        if expiry and expiry - time.time() < 1 + 2 * calls * self._seconds_a_call:
            raise Refusal(
                f"the token has expired, or would before the next act is through. {_NEW_JOB}"
            )

    def _insist(self, step: Callable[[], object]) -> None:
        """Repeat a step with backoff: all through a crawl, and for a short while after it."""
        failures, started = 0, time.monotonic()
        while not self._stopping:
            try:
                step()
                return
            except Hiccup as hiccup:
                spent = (
                    failures >= len(BACKOFF_SECONDS)
                    or time.monotonic() - started > _PATIENCE_SECONDS
                )
                if spent and not self._crawling:
                    raise Refusal(str(hiccup)) from None
                if failures == 1:
                    log.warning("Delivery: %s. Trying again.", hiccup)
            with self._news:
                pause = BACKOFF_SECONDS[min(failures, len(BACKOFF_SECONDS) - 1)]
                self._news.wait_for(lambda: self._stopping, pause)
            failures += 1
            self._require_time(1)
        raise Refusal("interrupted")
