"""One job of the Worker: sending each unit so that it counts once and keeps its text.

The Worker holds a unit's text in memory until a terminal `progress`, and forgets it after ten idle
seconds, while answering 200. It also counts every `unitStart` and `progress`, repeats included.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.delivery.client import Client, WorkerCallError, encoded
from bdlaw.delivery.versions import Unit
from bdlaw.render.nodes import Node, root_meta
from bdlaw.store.records.deliveries import Sent

BATCH_NODES = 200
BATCH_BYTES = 3_000_000
TEXT_KEPT_SECONDS = 9.0
TOO_SLOW = "the Worker answers too slowly to keep a unit's text"
NEW_JOB = "Start a new job on the Worker for the rest"
_RESENDS = 3
_NOT_COUNTED_YET = ("pending", "running")


def unit_id(act_id: int) -> str:
    return f"act-{act_id}"


class NodeBatch(NamedTuple):
    """One call of `insertNodeBatch`."""

    body: bytes
    has_text: bool  # whether any of its nodes has content


def batches(unit: str, nodes: list[Node]) -> Iterator[NodeBatch]:
    """In the nodes' order."""
    parts: list[bytes] = []
    size, has_text = 0, False
    for node in nodes:
        part = encoded(node)
        if parts and (len(parts) == BATCH_NODES or size + len(part) > BATCH_BYTES):
            yield NodeBatch(_batch_body(unit, parts), has_text)
            parts, size, has_text = [], 0, False
        parts.append(part)
        size += len(part)
        if node["content"] is not None:
            has_text = True
    if parts:
        yield NodeBatch(_batch_body(unit, parts), has_text)


def _batch_body(unit: str, encoded_nodes: list[bytes]) -> bytes:
    return b'{"unitId":%b,"nodes":[%b]}' % (encoded(unit), b",".join(encoded_nodes))


@dataclass
class BatchedUnit:
    """An act's nodes, ready for `insertNodeBatch`."""

    node_count: int
    batches: list[NodeBatch]
    sent: Sent

    @classmethod
    def of(cls, act_id: int, unit: Unit) -> "BatchedUnit":
        return cls(len(unit.nodes), list(batches(unit_id(act_id), unit.nodes)), unit.sent)


# A whole corpus of them does not fit in memory, and they may have to be sent more than once.
Units = Callable[[], Iterable[BatchedUnit]]


class Job:
    """The clock is the wall's, which unlike the monotonic one runs on while a laptop is closed."""

    def __init__(self, client: Client, clock: Callable[[], float] = time.time) -> None:
        self._client = client
        self._clock = clock
        self._states: dict[str, str] | None = {}  # None: not known until the Worker is asked

    def forget(self) -> None:
        """An earlier run, or a call whose reply was lost, may have changed the job."""
        self._states = None

    def _unit_states(self) -> dict[str, str]:
        if self._states is None:
            self._states = self._client.unit_states()
        return self._states

    def _counting_call(self, name: str, body: dict[str, object], states: dict[str, str]) -> None:
        """A call that moves some units to `states`. If it fails, their states are not known."""
        known = self._unit_states()
        self.forget()
        self._client.callback(name, body)
        known.update(states)
        self._states = known

    def declare(self, version: str, act_ids: list[int], accessed_at: str) -> None:
        """Only the units that the job lacks: the Worker refuses one that it has."""
        known = self._unit_states()
        missing = [unit_id(act_id) for act_id in act_ids if unit_id(act_id) not in known]
        if missing or not act_ids:
            body: dict[str, object] = {
                "sourceId": "bdlaw",
                "sourceVersionId": version,
                "rootNode": root_meta(version, accessed_at),
                "units": [{"id": unit} for unit in missing],
            }
            self._counting_call("ensureSourceVersion", body, dict.fromkeys(missing, "pending"))

    def has_counted(self, act_id: int) -> bool:
        return self._unit_states().get(unit_id(act_id), "pending") not in _NOT_COUNTED_YET

    def has_stopped_counting(self) -> bool:
        """Then a further `progress` saves text, and changes no figure."""
        return self._client.job_status() in ("completed", "failed")

    def report_failure(self, act_id: int, error: str, with_text_of: Units) -> bool:
        """Any terminal `progress` saves all the text that the Worker holds, other units' too."""
        if self.has_counted(act_id):
            return False
        text_sent_at = self._send_without_gap(with_text_of)
        return self._end_unit(act_id, {"status": "error", "error": error}, text_sent_at)

    def send(self, act_id: int, node_count: int, units: Units) -> bool:
        """Returns whether the text was in time to be saved. The unit is counted either way.

        `units` are the act's own, and any others whose text is to be saved with it.
        """
        unit = unit_id(act_id)
        if self._unit_states().get(unit) == "pending":
            start = {"unitId": unit, "totalNodes": node_count}
            self._counting_call("unitStart", start, {unit: "running"})
        text_sent_at = self._send_without_gap(units)
        return self._end_unit(act_id, {"status": "completed"}, text_sent_at)

    def _end_unit(self, act_id: int, ending: dict[str, str], text_sent_at: float | None) -> bool:
        """Send `progress`. Returns whether it came in time for the text to be saved."""
        unit = unit_id(act_id)
        counted_before = self.has_counted(act_id)
        try:
            self._counting_call("progress", {"unitId": unit, **ending}, {unit: ending["status"]})
            answered = self._clock()
        except WorkerCallError:
            answered = self._clock()
            # If the job has counted the unit since, the call arrived and only its reply was lost.
            if counted_before or not self.has_counted(act_id):
                raise
        return text_sent_at is None or answered - text_sent_at < TEXT_KEPT_SECONDS

    def _send_without_gap(self, units: Units) -> float | None:
        """Send the batches, and again if the Worker may have forgotten their text meanwhile.

        Returns when the last batch with text was sent. A gap is timed from the sending of one such
        batch to the reply to the next, which is the longest that the Worker can have waited.
        """
        for _ in range(_RESENDS):
            text_sent_at, longest_gap = None, 0.0
            for body, has_text in (batch for unit in units() for batch in unit.batches):
                sent_at = self._clock()
                self._client.callback("insertNodeBatch", body)
                if has_text:
                    longest_gap = max(longest_gap, self._clock() - (text_sent_at or sent_at))
                    text_sent_at = sent_at
            # Half of the time that the Worker allows is kept for `progress` to arrive.
            fresh = text_sent_at is None or self._clock() - text_sent_at < TEXT_KEPT_SECONDS / 2
            if fresh and longest_gap < TEXT_KEPT_SECONDS:
                return text_sent_at
        raise WorkerCallError(TOO_SLOW)
