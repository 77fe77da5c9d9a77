"""The append-only log of attempts and events, and the list of failures."""

import heapq
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import Any, Literal

from bdlaw.model import clock
from bdlaw.model.failures import Attempt, Failure, Fault, Strategy
from bdlaw.model.urls import official_url
from bdlaw.store.db.database import Database
from bdlaw.store.records.change_log import Changes
from bdlaw.store.records.queue import AMONG, listed

_PAGE = 1000


class Audit:
    def __init__(self, db: Database) -> None:
        self._db = db

    def attempt(
        self,
        act_id: int,
        fault: Fault | None,
        strategy: Strategy,
        batch_id: str | None = None,
        is_retry: bool = False,
        remark: str | None = None,
    ) -> None:
        """A `remark` is the detail of a success."""
        now = clock.now()
        self._db.run(
            "INSERT INTO attempts (act_id, attempt_number, timestamp, outcome, reason,"
            " selector_strategy, detail, batch_id, is_retry)"
            " SELECT ?1, coalesce(max(attempt_number), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8"
            " FROM attempts WHERE act_id = ?1",
            act_id,
            now,
            "failed" if fault else "success",
            fault and fault.reason,
            strategy,
            fault.detail if fault else remark,
            batch_id,
            is_retry,
        )
        if fault:
            self._db.run(
                "INSERT INTO failures (act_id, reason, detail, retry_count, failed_at)"
                " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET"
                " reason = ?2, detail = ?3, failed_at = ?5, recovered_at = NULL,"
                " retry_count = iif(?4, retry_count + 1, 0)",
                act_id,
                fault.reason,
                fault.detail,
                is_retry,
                now,
            )
        else:
            self.mark_recovered(act_id, is_retry)

    def mark_recovered(self, act_id: int, by_retry: bool = False) -> None:
        self._db.run(
            "UPDATE failures SET recovered_at = ?, retry_count = retry_count + ?"
            " WHERE act_id = ? AND recovered_at IS NULL",
            clock.now(),
            by_retry,
            act_id,
        )

    def event(self, name: str, batch_id: str | None, details: Mapping[str, object]) -> None:
        sql = "INSERT INTO events (timestamp, event, batch_id, details) VALUES (?, ?, ?, ?)"
        self._db.run(
            sql, clock.now(), name, batch_id, json.dumps(dict(details), ensure_ascii=False)
        )

    def attempts(self, act_id: int) -> list[Attempt]:
        sql = "SELECT * FROM attempts WHERE act_id = ? ORDER BY attempt_number"
        return [Attempt(**row) for row in self._db.rows(sql, act_id)]

    def last_attempts(self) -> dict[int, str]:
        """When each act was last tried."""
        rows = self._db.rows("SELECT act_id, timestamp, max(id) FROM attempts GROUP BY act_id")
        return {row["act_id"]: row["timestamp"] for row in rows}

    def failing_since(self, act_id: int) -> str | None:
        """When the first of the failures was that no success has followed."""
        failures = takewhile(lambda attempt: attempt.reason, reversed(self.attempts(act_id)))
        return min((attempt.timestamp for attempt in failures), default=None)

    def events(self, name: str, batch_id: str | None) -> list[tuple[str, dict[str, Any]]]:
        """The time and the details of each."""
        sql = "SELECT timestamp, details FROM events WHERE event = ? AND batch_id IS ? ORDER BY id"
        return [(at, json.loads(details)) for at, details in self._db.rows(sql, name, batch_id)]

    def first_write(self) -> str | None:
        """When the first act was queued or tried, or an event logged."""
        first: str | None = self._db.value(
            "SELECT min(at) FROM (SELECT timestamp AS at FROM attempts"
            " UNION ALL SELECT timestamp FROM events UNION ALL SELECT queued_at FROM queue)"
        )
        return first

    def log(self, among: Changes | None = None) -> Iterator[dict[str, Any]]:
        """Attempts and events together, in order of time."""
        attempts = (
            {"event": "attempt", "act_id": row["act_id"], **Attempt(**row).model_dump(mode="json")}
            for row in self._rows("attempt", among)
        )
        events = (
            {key: row[key] for key in ("event", "timestamp", "batch_id")}
            | {"details": json.loads(row["details"])}
            for row in self._rows("event", among)
        )
        yield from heapq.merge(attempts, events, key=lambda entry: entry["timestamp"])

    def _rows(self, kind: Literal["attempt", "event"], among: Changes | None) -> Iterator[Any]:
        last = 0
        if among is not None:
            last = min(among.subjects(kind), default=sys.maxsize) - 1
        while rows := self._db.rows(f"SELECT * FROM {kind}s WHERE id > ? LIMIT {_PAGE}", last):
            yield from rows
            last = rows[-1]["id"]

    def failures(self) -> list[Failure]:
        rows = self._db.rows(
            "SELECT failures.*, failures.reason AS failure_reason,"
            " recovered_at IS NOT NULL AS recovered,"
            " CASE WHEN recovered_at IS NOT NULL THEN 'recovered'"
            " WHEN state = 'pending' THEN 'retrying' WHEN state = 'success' THEN 'accepted'"
            " WHEN manual_review THEN 'manual_review' ELSE 'failed' END AS status"
            " FROM failures JOIN queue USING (act_id) ORDER BY act_id"
        )
        return [Failure(**row, url=official_url(row["act_id"])) for row in rows]

    def clear_failures(self, act_ids: Iterable[int] | None = None) -> int:
        """Empty the list, and give up the files that failed. An act whose text failed stays so."""
        with self._db.transaction():
            known = self._db.column("SELECT act_id FROM failures")
            cleared = known if act_ids is None else sorted(set(known) & set(act_ids))
            self._db.run(f"DELETE FROM failures WHERE act_id {AMONG}", listed(cleared))
            self._db.run(
                "UPDATE queue SET state = 'success', reason = NULL, detail = NULL, wants_files = 0,"
                " rounds = 0, manual_review = 0"
                f" WHERE state = 'failed' AND NOT wants_text AND act_id {AMONG}"
                " AND act_id IN (SELECT act_id FROM acts)",
                listed(cleared),
            )
            if cleared:
                self.event("FailuresCleared", None, {"acts": cleared})
        return len(cleared)
