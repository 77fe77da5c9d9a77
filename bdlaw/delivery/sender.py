"""Sends each unit until the Worker has twice had the chance to save its text.

The Worker answers `progress` first, and saves the unit's text after that. A restart in between
loses the text, so a pass counts only if the Worker has gone on answering for a while. It can also
lose the text with no sign at all, so one such pass is not enough.
"""

import contextlib
import time
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from bdlaw.delivery.client import Client, DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.job import NEW_JOB, TOO_SLOW, BatchedUnit, Job
from bdlaw.delivery.target import Target
from bdlaw.delivery.versions import Plan, Unit
from bdlaw.query.library import Library
from bdlaw.store.folder import Store
from bdlaw.store.records.deliveries import Sent
from bdlaw.text.display import counted

SAVING_SECONDS = 2.0


class _Pass(NamedTuple):
    """Some units that one `progress` has had the Worker save."""

    act_ids: list[int]
    at: float
    breaks: int  # of the connection, before they were sent
    is_last_chance: bool


class Sender:
    def __init__(self, store: Store, target: Target, client: Client, job: Job, plan: Plan) -> None:
        self._store = store
        self._target = target
        self._client = client
        self._job = job
        self.version = plan.version
        self._sent = dict(plan.sent)
        self._seconds_a_call = 0.0
        self._passes: list[_Pass] = []  # which the Worker has answered, and may still be saving
        self._broken: list[int] = []  # acts whose pass has just been broken
        self.unconfirmed: list[int] = []  # counted by the job, and in need of another pass
        # Reported last, since each report is one more chance to have the Worker save text.
        self.failures: list[int] = []
        self.delivered = 0
        self.reported = 0

    @property
    def awaits_saving(self) -> bool:
        return bool(self._passes)

    def send(self, act_id: int, unit: BatchedUnit | None) -> None:
        """The job's first pass of an act. Without a unit, the act is read from the store."""
        unit = unit or self._from_store(act_id)
        if unit is None:
            entry = self._store.queue.entry(act_id)
            if entry is None or entry.state == "failed":
                self.failures.append(act_id)
            return
        self._prepare(act_id, unit)
        if self._job.has_counted(act_id):
            self.unconfirmed.append(act_id)
            return
        started, breaks = time.monotonic(), self._client.breaks
        # A job with a failed act has few passes left at its end, so a broken one is made up now.
        made_up = self._broken
        units = partial(self._units, [*made_up, act_id], {act_id: unit})
        is_in_time = self._job.send(act_id, unit.node_count, units)
        self._broken = []
        if is_in_time:
            self._await_saving([act_id], breaks)
        else:
            self._doubt([act_id])
        if not made_up:
            calls = len(unit.batches) + 3  # with `unitStart`, `progress` and the check after it
            self._seconds_a_call = (time.monotonic() - started) / calls

    def _from_store(self, act_id: int) -> BatchedUnit | None:
        unit = Unit.of(Library(self._store), act_id, self.version)
        return BatchedUnit.of(act_id, unit) if unit else None

    def _units(
        self, act_ids: list[int], at_hand: Mapping[int, BatchedUnit]
    ) -> Iterator[BatchedUnit]:
        for act_id in act_ids:
            if unit := at_hand.get(act_id) or self._from_store(act_id):
                self._prepare(act_id, unit)
                yield unit

    def _prepare(self, act_id: int, unit: BatchedUnit) -> None:
        calls = len(unit.batches) + 2  # with `unitStart` and `progress`
        require_time(self._target, calls * self._seconds_a_call)
        if act_id not in self._sent or self._sent[act_id].state == "reported":
            self._record(act_id, unit.sent)  # before the first node leaves: its ids are then taken

    def _record(self, act_id: int, sent: Sent) -> None:
        self._sent[act_id] = sent
        self._store.deliveries.record(self._target.base, self.version.id, act_id, sent)

    def _await_saving(self, act_ids: list[int], breaks: int, is_last_chance: bool = False) -> None:
        on_their_way = set(act_ids)
        self.unconfirmed = [act_id for act_id in self.unconfirmed if act_id not in on_their_way]
        self._passes.append(_Pass(act_ids, time.monotonic(), breaks, is_last_chance))
        self.check_on_worker()

    def check_on_worker(self) -> None:
        """Count the passes that it has had the time to save, or doubt them if it has been away."""
        asked_at = time.monotonic()
        with contextlib.suppress(WorkerCallError):  # the client counts it as a break
            self._client.ping()
        waiting = self._passes
        self._passes = []
        for each in waiting:
            if each.breaks != self._client.breaks:
                self._doubt(each.act_ids)
            elif asked_at - each.at < SAVING_SECONDS:
                self._passes.append(each)
            else:
                self._count(each)

    def _doubt(self, act_ids: list[int]) -> None:
        self.unconfirmed += act_ids
        self._broken += act_ids

    def _count(self, sound_pass: _Pass) -> None:
        for act_id in sound_pass.act_ids:
            sent = self._sent[act_id]
            if sent.state == "sending" and not sound_pass.is_last_chance:
                self._record(act_id, sent._replace(state="sent_once"))
                self.unconfirmed.append(act_id)
            else:
                self._record(act_id, sent._replace(state="delivered"))
                self.delivered += 1

    def send_again(self, act_id: int) -> None:
        """Once the job has stopped counting, a unit can be ended again."""
        breaks = self._client.breaks
        if not self._job.send(act_id, 0, partial(self._units, [act_id], {})):
            raise WorkerCallError(TOO_SLOW)
        self._await_saving([act_id], breaks)

    def require_uncounted_passes(self) -> None:
        if not self._job.has_stopped_counting():
            acts = counted(len(self.unconfirmed), "act")
            raise DeliveryStoppedError(f"this job can take no second pass of {acts}. {NEW_JOB}")

    def report_failure(self) -> None:
        """Report the first of `failures`, and have the Worker save all unconfirmed units with it.

        A job with an error counts every later `progress`, so these reports are its only passes.
        """
        act_id, act_ids = self.failures[0], list(self.unconfirmed)
        entry, breaks = self._store.queue.entry(act_id), self._client.breaks
        require_time(self._target)
        error = f"{entry.reason}: {entry.detail}" if entry else "taken off the queue"
        is_saved = self._job.report_failure(act_id, error, partial(self._units, act_ids, {}))
        self._record(act_id, Sent("reported", None, None))
        self.failures.pop(0)
        self.reported += 1
        if is_saved and act_ids:
            self._await_saving(act_ids, breaks, is_last_chance=not self.failures)


def require_time(target: Target, seconds: float = 0) -> None:
    """The token must outlast work of so many seconds twice over, with one to spare."""
    if target.expires_at and target.expires_at - time.time() < 1 + 2 * seconds:
        raise DeliveryStoppedError(
            f"the token has expired, or would before the next act is through. {NEW_JOB}"
        )
