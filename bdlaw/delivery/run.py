"""The steps of one delivery: declare the job, send its units, and make sure of their text."""

import contextlib
import logging
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from bdlaw.delivery.client import Client, DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.handover import Handover
from bdlaw.delivery.job import NEW_JOB, Job
from bdlaw.delivery.sender import Sender, require_time
from bdlaw.delivery.target import Target
from bdlaw.delivery.versions import (
    LiveVersion,
    Plan,
    ask_what_is_live,
    has_anothers_job,
    plan_delivery,
    record_plan,
    require_acts_of,
)
from bdlaw.ingest.progress import Progress
from bdlaw.model import clock
from bdlaw.store.folder import Store
from bdlaw.text.display import counted

log = logging.getLogger("bdlaw")

_PING_SECONDS = 0.5
_PATIENCE_SECONDS = 60  # for calls that each take long to fail
_MOST_FURTHER_PASSES = 5

Result = TypeVar("Result")


@dataclass(kw_only=True)
class DeliveryRun:
    store: Store
    target: Target
    client: Client
    job: Job
    handover: Handover
    pauses: Sequence[float]  # between tries; while a crawl runs, the last one is repeated
    progress: Progress
    sender: Sender | None = None  # once the version is declared
    replaced: str | None = None  # the live version, if another data folder had made it

    def deliver(self, edition: str | None, expected: Collection[int], everything: bool) -> None:
        require_time(self.target)
        live = self._ask_what_is_live()
        if live and not live.is_ours and self.handover.is_crawling:
            # A version is live from the moment it is declared. This one must be whole by then.
            self.handover.wait_for_crawl()
            live = self._ask_what_is_live()
            expected = ()  # the crawl has tried them all by now
        if live and not live.is_ours:
            require_acts_of(live, self.store, self.target)
            self.replaced = live.id

        plan = plan_delivery(
            self.store, self.target, live, edition=edition, expected=expected, everything=everything
        )
        units = self._units_of_job(plan)
        record_plan(self.store, self.target, plan, units)
        self._repeat(partial(self.job.declare, plan.version.id, units, clock.now()))
        self._require_sole_use(plan.version.id)

        sender = Sender(self.store, self.target, self.client, self.job, plan)
        self.sender = sender
        self.handover.put_first(plan.due.difference(expected))
        try:
            self._send_all(sender, set(units), len(plan.due))
            self._finish(sender)
        finally:
            with contextlib.suppress(DeliveryStoppedError):
                self._wait_for_saving(sender)
        if undeclared := plan.due.difference(units):
            acts = counted(len(undeclared), "act")
            raise DeliveryStoppedError(f"this job was declared without {acts}. {NEW_JOB}")

    def _repeat(self, step: Callable[[], Result]) -> Result:
        """Repeats a step that the Worker fails: all through a crawl, and a short while after."""
        failures = 0
        started = time.monotonic()
        while not self.handover.is_stopping:
            try:
                return step()
            except WorkerCallError as error:
                has_no_try_left = failures >= len(self.pauses)
                has_no_time_left = time.monotonic() - started > _PATIENCE_SECONDS
                if (has_no_try_left or has_no_time_left) and not self.handover.is_crawling:
                    raise DeliveryStoppedError(str(error)) from None
                if failures == 1:  # a single slip is not worth a line
                    log.warning("Delivery: %s. Trying again.", error)
            self.handover.pause(self.pauses[min(failures, len(self.pauses) - 1)])
            failures += 1
            require_time(self.target)
        raise DeliveryStoppedError("interrupted")

    def _ask_what_is_live(self) -> LiveVersion | None:
        return self._repeat(partial(ask_what_is_live, self.store, self.target, self.client))

    def _require_sole_use(self, version: str) -> None:
        """Two folders may have chosen the same name at the same moment."""
        jobs = self._repeat(self.client.versions_by_job)
        if self.target.job_id and has_anothers_job(self.store, self.target, jobs, version):
            raise DeliveryStoppedError(
                f"another data folder has just declared {version}. {NEW_JOB}"
            )

    def _units_of_job(self, plan: Plan) -> list[int]:
        """The acts that are due, unless an earlier run has declared this job with others."""
        job_id = self.target.job_id
        if job_id is None:
            return sorted(plan.due)
        earlier = self.store.deliveries.job(self.target.base, job_id)
        if not self._was_declared(must_know=earlier is not None):
            return sorted(plan.due)
        version_id, units = earlier or (None, [])
        if version_id != plan.version.id:
            raise DeliveryStoppedError(
                f"this token's job was declared for another version or store. {NEW_JOB}"
            )
        self.job.forget()
        return units

    def _was_declared(self, must_know: bool) -> bool:
        if must_know:
            status = self._repeat(self.client.job_status)
        else:
            try:
                status = self.client.job_status()
            except (WorkerCallError, DeliveryStoppedError):
                return False  # declaring it will meet the same trouble
        if status == "aborted":
            raise DeliveryStoppedError("the job was aborted")
        return status != "planning"

    def _send_all(self, sender: Sender, declared: set[int], total: int) -> None:
        done = 0
        while (act_id := self._wait_for_act(sender)) is not None:
            if act_id in declared:
                self._repeat(partial(self._send_next, sender))
            else:
                self.handover.take()
            done += 1
            self.progress(done, total)

    def _wait_for_act(self, sender: Sender) -> int | None:
        """Meanwhile it keeps asking the Worker, for as long as some unit is not confirmed."""
        while not self.handover.wait_for_act(_PING_SECONDS if sender.awaits_saving else None):
            sender.check_on_worker()
        return self.handover.next_act

    def _send_next(self, sender: Sender) -> None:
        act_id, unit = self.handover.take()
        try:
            sender.send(act_id, unit)
        except WorkerCallError:
            self.handover.put_last(act_id)  # so that one bad unit holds up no other
            raise

    def _finish(self, sender: Sender) -> None:
        """The second pass, and the reports of the acts that have failed."""
        self._wait_for_saving(sender)
        while sender.failures and not self.handover.is_stopping:
            self._repeat(sender.report_failure)
            self._wait_for_saving(sender)
        for _ in range(_MOST_FURTHER_PASSES):
            if not sender.unconfirmed or self.handover.is_stopping:
                return
            self._repeat(sender.require_uncounted_passes)
            act_ids = list(sender.unconfirmed)
            for done, act_id in enumerate(act_ids, 1):
                self._repeat(partial(sender.send_again, act_id))
                self.progress(done, len(act_ids))
            self._wait_for_saving(sender)
        if sender.unconfirmed and not self.handover.is_stopping:
            acts = counted(len(sender.unconfirmed), "act")
            raise DeliveryStoppedError(f"the Worker keeps losing the text of {acts}. {NEW_JOB}")

    def _wait_for_saving(self, sender: Sender) -> None:
        while sender.awaits_saving:
            self.handover.pause(_PING_SECONDS)
            if self.handover.is_stopping:
                return
            sender.check_on_worker()
