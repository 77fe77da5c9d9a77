"""Every act that was asked for, and what is left to do about it."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from pydantic import BaseModel

from bdlaw.model import clock
from bdlaw.model.failures import Fault, Reason
from bdlaw.store.db.database import Database

State = Literal["pending", "success", "failed"]
WantedAs = Literal["chosen", "site", "trial"]  # the migration that added it says what each is
AMONG = "IN (SELECT value FROM json_each(?))"


def listed(act_ids: Iterable[int]) -> str:
    """The value for `AMONG`, which takes any number of ids."""
    return json.dumps(list(act_ids))


def _narrowed_to(only: Collection[int] | None) -> tuple[str, list[str]]:
    """A further condition and its values, or nothing if all acts count."""
    if only is None:
        return "", []
    # The plus sign keeps SQLite on the index by state and due time.
    return f"AND +act_id {AMONG}", [listed(only)]


class Entry(BaseModel):
    act_id: int
    state: State
    wants_text: bool  # False while only its files are left to fetch
    wants_files: bool
    retries: int  # the N of its next or last "Retry #N"
    due_at: float
    rounds: int  # of batch retry, since its last success
    outages: int  # how often the site has gone down while it was being asked for
    manual_review: bool
    wanted_as: WantedAs
    is_conditional: bool  # its next attempt may ask only whether the page has changed
    reason: Reason | None
    detail: str | None
    title: str | None  # set once the act has a capture
    year: int | None

    @property
    def has_capture(self) -> bool:
        return self.title is not None

    @property
    def is_on_trial(self) -> bool:
        return self.wanted_as == "trial"

    @property
    def not_on_site(self) -> bool:
        return self.reason is not None and self.reason.not_on_site


class Counts(BaseModel):
    queued: int
    succeeded: int
    failed: int
    retried: int
    pending: int

    @property
    def complete(self) -> bool:
        return self.succeeded == self.queued > 0


_ENTRIES = (
    "SELECT queue.*, title, coalesce(year, listed_year) AS year"
    " FROM queue LEFT JOIN acts USING (act_id)"
)
_ADD = """
    INSERT OR IGNORE INTO queue (act_id, queued_at, listed_year, wanted_as, reason, detail, state)
    SELECT ?1, ?2, ?3, ?4, reason, detail, iif(acts.act_id AND reason IS NULL, 'success', 'pending')
    FROM (SELECT 1)  -- one row, whether or not the act has a capture
    LEFT JOIN acts ON acts.act_id = ?1
    LEFT JOIN (  -- the last attempt, which counts only for an act with a capture
        SELECT reason, detail FROM attempts WHERE act_id = ?1 ORDER BY attempt_number DESC LIMIT 1
    ) ON acts.act_id
"""
_AFRESH = "state = 'pending', retries = 0, due_at = 0, outages = 0, is_conditional = 0"
_DONE = "state = 'success', wants_files = 0, rounds = 0, manual_review = 0"


class Queue:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, acts: Mapping[int, int | None]) -> int:
        """Queue chosen acts, each with its year if a listing gave one. Returns how many are new.

        An act that was removed comes back with its capture, and with the failure of its refresh.
        """
        with self._db.transaction():
            added = self._insert(acts, "chosen")
            self._update("wanted_as = 'chosen'", acts, "wanted_as != 'chosen'")
        return added

    def add_unchosen(self, acts: Mapping[int, int | None], wanted_as: WantedAs) -> None:
        """Those that are queued already stay as they are."""
        self._insert(acts, wanted_as)

    def _insert(self, acts: Mapping[int, int | None], wanted_as: WantedAs) -> int:
        now = clock.now()
        rows = ((act_id, now, year, wanted_as) for act_id, year in acts.items())
        return self._db.run_many(_ADD, rows)

    def remove(self, act_ids: Iterable[int]) -> int:
        """Captures stay, and come back if the act is queued again."""
        return self._db.run(f"DELETE FROM queue WHERE act_id {AMONG}", listed(act_ids)).rowcount

    def entries(self, state: State | None = None) -> list[Entry]:
        rows = self._db.rows(f"{_ENTRIES} WHERE state = coalesce(?, state) ORDER BY act_id", state)
        return [Entry(**row) for row in rows]

    def entry(self, act_id: int) -> Entry | None:
        row = self._db.row(f"{_ENTRIES} WHERE act_id = ?", act_id)
        return Entry(**row) if row else None

    def ids(self, state: State | None = None) -> list[int]:
        sql = "SELECT act_id FROM queue WHERE state = coalesce(?, state) ORDER BY act_id"
        return self._db.column(sql, state)

    def members(self, state: State | None = None) -> list[int]:
        """Without the laws on trial, which are no part of the corpus."""
        return [entry.act_id for entry in self.entries(state) if not entry.is_on_trial]

    def unfetched_of_site(self) -> list[int]:
        """Those that only the whole site has brought in, and that have no capture since."""
        return self._db.column(
            "SELECT act_id FROM queue WHERE wanted_as = 'site' AND NOT EXISTS (SELECT 1 FROM"
            " captures WHERE act_id = queue.act_id AND captured_at >= queued_at) ORDER BY act_id"
        )

    def queued_last(self) -> list[int]:
        """The acts that joined the queue most recently, in one call of `add`."""
        return self._db.column(
            "SELECT act_id FROM queue WHERE queued_at = (SELECT max(queued_at) FROM queue)"
            " ORDER BY act_id"
        )

    def last_due_at(self, only: Collection[int] | None = None) -> float:
        """When the last of the waiting retries falls due; 0 if none is waiting."""
        among, values = _narrowed_to(only)
        sql = f"SELECT max(due_at) FROM queue WHERE state = 'pending' {among}"
        return float(self._db.value(sql, *values) or 0)

    def next(self, busy: Collection[int], only: Collection[int] | None = None) -> Entry | None:
        """The pending act to ask for next: first tries in order, then retries by due time."""
        among, values = _narrowed_to(only)
        row = self._db.row(
            f"{_ENTRIES} WHERE state = 'pending' AND act_id NOT {AMONG} {among}"
            " ORDER BY due_at, act_id LIMIT 1",
            listed(busy),
            *values,
        )
        return Entry(**row) if row else None

    def is_empty(self) -> bool:
        return self._db.row("SELECT 1 FROM queue LIMIT 1") is None

    def count(self, state: State, only: Collection[int] | None = None) -> int:
        among, values = _narrowed_to(only)
        sql = f"SELECT count(*) FROM queue WHERE state = ? {among}"
        return int(self._db.value(sql, state, *values))

    def counts(self) -> Counts:
        rows = self._db.rows("SELECT state, count(*) AS acts FROM queue GROUP BY state")
        by_state = {row["state"]: row["acts"] for row in rows}
        return Counts(
            queued=sum(by_state.values()),
            succeeded=by_state.get("success", 0),
            failed=by_state.get("failed", 0),
            pending=by_state.get("pending", 0),
            retried=self._db.value(
                "SELECT count(DISTINCT act_id) FROM attempts JOIN queue USING (act_id)"
                " WHERE is_retry"
            ),
        )

    def refresh(self, act_ids: Iterable[int]) -> None:
        """Make the acts pending, with all their retries ahead of them."""
        self._update(f"{_AFRESH}, wants_text = 1, rounds = 0, manual_review = 0", act_ids)

    def make_conditional(self, act_ids: Iterable[int]) -> None:
        self._update("is_conditional = 1", act_ids)

    def begin_round(self, act_ids: Iterable[int]) -> None:
        """Start a round of batch retry. One that was interrupted goes on where it was."""
        self._update(
            f"{_AFRESH}, rounds = rounds + 1, manual_review = 0,"
            " wants_text = wants_text OR state = 'success'",
            act_ids,
            "state != 'pending'",
        )

    def escalate(self, act_ids: Iterable[int]) -> None:
        """Batch retries leave these acts out, until one is forced."""
        self._update("manual_review = 1", act_ids)

    def want_files(self, act_ids: Iterable[int]) -> None:
        """A captured act becomes pending for its files alone."""
        act_ids = list(act_ids)
        self._update(f"{_AFRESH}, wants_text = 0", act_ids, "state = 'success'")
        self._update("wants_files = 1", act_ids)

    def text_done(self, act_id: int) -> None:
        """Its files are next, with retries of their own."""
        self._update(f"{_AFRESH}, wants_text = 0, reason = NULL, detail = NULL", [act_id])

    def succeed(self, act_id: int) -> None:
        self._update(f"{_DONE}, reason = NULL, detail = NULL", [act_id])

    def make_do(self, act_id: int) -> None:
        """Count a failed act as done. Its reason stays, so that readers are still warned."""
        self._update(_DONE, [act_id], "state = 'failed'")

    def put_back(self, act_id: int, due_at: float) -> None:
        """After an outage: behind the acts that wait for their first try, at no cost."""
        sql = "UPDATE queue SET outages = outages + 1, due_at = ? WHERE act_id = ?"
        self._db.run(sql, due_at, act_id)

    def bring_forward(self, later_than: float, due_at: float) -> None:
        """For retries whose times were set by a clock that was wrong."""
        self._db.run("UPDATE queue SET due_at = ? WHERE due_at > ?", due_at, later_than)

    def fail(self, act_id: int, fault: Fault, retry_at: float | None) -> None:
        """Pending again from `retry_at`; without it, failed."""
        self._db.run(
            "UPDATE queue SET reason = ?2, detail = ?3, due_at = coalesce(?4, 0),"
            " state = iif(?4 IS NULL, 'failed', 'pending'), retries = retries + (?4 IS NOT NULL)"
            " WHERE act_id = ?1",
            act_id,
            fault.reason,
            fault.detail,
            retry_at,
        )

    def _update(self, changes: str, act_ids: Iterable[int], condition: str = "1") -> None:
        sql = f"UPDATE queue SET {changes} WHERE act_id {AMONG} AND {condition}"
        self._db.run(sql, listed(act_ids))
