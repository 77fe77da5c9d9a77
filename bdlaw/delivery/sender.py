"""Sends units, and sees to it that the Worker has kept their text.

The Worker answers `progress` first, and saves the unit's text after that. A restart in between
loses the text. So a unit is delivered only once the Worker has gone on answering for a while.
"""

import contextlib
import time
from collections.abc import Sequence
from typing import NamedTuple

from bdlaw.delivery.client import Client, DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.job import NEW_JOB, TOO_SLOW, BatchedUnit, Job
from bdlaw.delivery.target import Target
from bdlaw.delivery.versions import Unit
from bdlaw.model.text import counted
from bdlaw.query.library import Library
from bdlaw.store.deliveries import Sent, SourceVersion
from bdlaw.store.folder import Store

SAVING_SECONDS = 2.0


class _Acknowledged(NamedTuple):
    act_id: int
    sent: Sent
    at: float
    breaks: int  # of the connection, up to then


class Sender:
    def __init__(
        self, store: Store, target: Target, client: Client, job: Job, version: SourceVersion
    ) -> None:
        self._store = store
        self._target = target
        self._client = client
        self._job = job
        self.version = version
        self._seconds_a_call = 0.0
        self._acknowledged: list[_Acknowledged] = []
        self.unsure: list[int] = []  # counted by the job, and perhaps without their text
        # Reported last, since each report is one more chance to have the Worker save text.
        self.failures: list[int] = []
        self.delivered = 0
        self.reported = 0

    @property
    def awaits_saving(self) -> bool:
        return bool(self._acknowledged)

    def send(self, act_id: int, unit: BatchedUnit | None) -> None:
        """Without a unit, the act is read from the store."""
        unit = unit or self._from_store(act_id)
        if unit is None:
            entry = self._store.queue.entry(act_id)
            if entry and entry.state == "failed":
                self.failures.append(act_id)
            return
        self._prepare(act_id, unit)
        started = time.monotonic()
        if self._job.has_counted(act_id) or not self._send_whole(act_id, unit):
            self.unsure.append(act_id)
        calls = len(unit.batches) + 3  # with `unitStart`, `progress` and the check after it
        self._seconds_a_call = (time.monotonic() - started) / calls

    def _from_store(self, act_id: int) -> BatchedUnit | None:
        unit = Unit.of(Library(self._store), act_id, self.version)
        return BatchedUnit.of(act_id, unit) if unit else None

    def _prepare(self, act_id: int, unit: BatchedUnit) -> None:
        calls = len(unit.batches) + 2  # with `unitStart` and `progress`
        require_time(self._target, calls * self._seconds_a_call)
        self._record(act_id, unit.sent)  # before the first node leaves: its ids are then taken

    def _record(self, act_id: int, sent: Sent) -> None:
        self._store.deliveries.record(self._target.base, self.version.id, act_id, sent)

    def _send_whole(self, act_id: int, unit: BatchedUnit) -> bool:
        """Returns whether the Worker has had the text in time to save it."""
        breaks = self._client.breaks
        if is_in_time := self._job.send(act_id, unit):
            self._await_saving({act_id: unit}, breaks)
        return is_in_time

    def _await_saving(self, units: dict[int, BatchedUnit], breaks: int) -> None:
        now = time.monotonic()
        for act_id, unit in units.items():
            self._acknowledged.append(_Acknowledged(act_id, unit.sent, now, breaks))
        self.check_on_worker()

    def check_on_worker(self) -> None:
        """Confirm the units that it has had the time to save, or doubt them if it has been away."""
        asked_at = time.monotonic()
        with contextlib.suppress(WorkerCallError):  # the client counts it as a break
            self._client.ping()
        waiting = self._acknowledged
        self._acknowledged = []
        for unit in waiting:
            if unit.breaks != self._client.breaks:
                self.unsure.append(unit.act_id)
            elif asked_at - unit.at < SAVING_SECONDS:
                self._acknowledged.append(unit)
            else:
                self._record(unit.act_id, unit.sent._replace(state="delivered"))
                self.delivered += 1

    def resend_unsure(self) -> None:
        """Send the unsure units again, in a way that the job does not count them twice."""
        while self.failures and self._job.has_counted(self.failures[0]):
            self.report_failure()  # which sends nothing
        if self.failures:
            units, breaks = self._units_to_resend(self.unsure), self._client.breaks
            if self.report_failure(list(units.values())):
                self.unsure.clear()
                self._await_saving(units, breaks)
            return
        if not self._job.has_stopped_counting():
            acts = counted(len(self.unsure), "act")
            raise DeliveryStoppedError(
                f"this job has counted {acts} whose text it may not hold. {NEW_JOB}"
            )
        for act_id in list(self.unsure):
            unit = self._units_to_resend([act_id]).get(act_id)
            if unit and not self._send_whole(act_id, unit):
                raise WorkerCallError(TOO_SLOW)
            self.unsure.remove(act_id)

    def _units_to_resend(self, act_ids: list[int]) -> dict[int, BatchedUnit]:
        units = {act_id: unit for act_id in act_ids if (unit := self._from_store(act_id))}
        for act_id, unit in units.items():
            self._prepare(act_id, unit)
        return units

    def report_failure(self, with_text_of: Sequence[BatchedUnit] = ()) -> bool:
        """Report the first of `failures`. Returns whether the text sent with it is saved."""
        act_id = self.failures[0]
        entry = self._store.queue.entry(act_id)
        require_time(self._target)
        error = f"{entry.reason}: {entry.detail}" if entry else "taken off the queue"
        is_saved = self._job.report_failure(act_id, error, with_text_of)
        self._record(act_id, Sent("reported", None, None))
        self.failures.pop(0)
        self.reported += 1
        return is_saved


def require_time(target: Target, seconds: float = 0) -> None:
    """The token must outlast work of so many seconds twice over, with one to spare."""
    if target.expires_at and target.expires_at - time.time() < 1 + 2 * seconds:
        raise DeliveryStoppedError(
            f"the token has expired, or would before the next act is through. {NEW_JOB}"
        )
