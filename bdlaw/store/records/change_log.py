"""The numbered log of committed changes. It says what came after what, whatever the clocks said."""

from typing import Any, Literal, NamedTuple

from bdlaw.model import clock
from bdlaw.model.errors import InputError
from bdlaw.model.place import Place, Since
from bdlaw.store.db.database import Database

# The triggers of the migration that made the log say when each is written.
Kind = Literal[
    "began",
    "capture",
    "revised_capture",
    "joined",
    "left",
    "state",
    "unlisted",
    "file",
    "file_version",
    "attempt",
    "event",
    "batch",
    "milestone",
]


class Change(NamedTuple):
    number: int
    kind: Kind
    act_id: int | None
    subject: Any


class Changes(list[Change]):
    """In the order of their commits."""

    def acts(self, *kinds: Kind) -> set[int]:
        """Without kinds, of any."""
        return {c.act_id for c in self if c.act_id and (not kinds or c.kind in kinds)}

    def subjects(self, *kinds: Kind) -> set[Any]:
        return {change.subject for change in self if change.kind in kinds}


class ChangeLog:
    def __init__(self, db: Database) -> None:
        self._db = db

    def end(self) -> Place:
        return self._last_place(clock.now(), "1")

    def place_of(self, kind: Literal["batch", "milestone"], name: str) -> Place:
        """Where a batch was opened, or a milestone last reached."""
        condition = "kind IN ('batch', 'milestone') AND kind = ? AND subject = ?"
        return self._last_place(clock.now(), condition, kind, name)

    def place(self, since: Since) -> Place:
        """For a time, the place before the first change that is dated then or later."""
        if isinstance(since, str):
            first_later = "SELECT min(number) FROM change_log WHERE at >= ?"
            return self._last_place(since, f"coalesce(number < ({first_later}), 1)", since)
        if self._last_place(since.day, "number = ?", since.number).mark != since.mark:
            raise InputError(
                f"{since} is no place in this store's log of changes. It is from another store, or"
                " this one has been restored or recovered since. Start again without it."
            )
        return since

    def _last_place(self, timestamp: str, condition: str, *values: object) -> Place:
        sql = f"SELECT number, mark FROM change_log WHERE {condition} ORDER BY number DESC LIMIT 1"
        row = self._db.row(sql, *values)
        return Place(timestamp[:10], *row or ())

    def after(self, place: Place) -> Changes:
        return self._changes("number > ?", place.number)

    def dated_from(self, timestamp: str) -> Changes:
        return self._changes("at >= ?", timestamp)

    def _changes(self, condition: str, value: object) -> Changes:
        sql = f"SELECT number, kind, act_id, subject FROM change_log WHERE {condition} ORDER BY 1"
        return Changes(Change(*row) for row in self._db.rows(sql, value))
