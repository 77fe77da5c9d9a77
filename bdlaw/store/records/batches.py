"""Runs of the crawler: their acts, and the heartbeat and stop flag of the one that is running."""

import json
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping

from pydantic import BaseModel

from bdlaw.model import clock
from bdlaw.model.pdf import FileKind
from bdlaw.store.db.database import Database
from bdlaw.store.records.queue import AMONG, listed

_SILENT_SECONDS = 6


class Activity(BaseModel):
    """What a running crawl is doing."""

    phase: str = "Starting"
    act_id: int | None = None
    retry: int = 0
    waiting_until: float = 0
    seconds_left: float | None = None

    def describe(self, now: float) -> str:
        parts = [self.phase]
        if self.act_id:
            parts.append(f"act {self.act_id}" + (f", Retry #{self.retry}" if self.retry else ""))
        if self.waiting_until > now:
            parts.append(f"next request in {self.waiting_until - now + 0.49:.0f} s")
        if self.seconds_left:
            minutes = self.seconds_left / 60
            left = f"{minutes:.0f} min" if minutes > 1.5 else f"{self.seconds_left + 0.49:.0f} s"
            parts.append(f"about {left} left")
        return " · ".join(parts)


class Intake(BaseModel):
    """What a run is asked to queue."""

    acts: list[int] = []
    all_acts: bool = False
    volumes: list[int] = []
    refresh: bool = False
    attachments: bool = False
    file_kinds: list[FileKind] | None = None  # None is every kind
    sync: bool = False  # it stays open until the sync has made its plan

    @property
    def lists(self) -> list[str]:
        """The site's lists that it needs, by name."""
        volumes = [f"volume {number}" for number in self.volumes]
        return ["the chronological index", *volumes] if self.needs_index else volumes

    @property
    def needs_index(self) -> bool:
        return self.all_acts or self.sync


class Batch(BaseModel):
    batch_id: str
    arguments: dict[str, str]
    started_at: str
    outcome: str | None  # None while it runs, and after a hard stop
    running: bool
    activity: Activity | None

    @property
    def finished(self) -> bool:
        return self.outcome == "finished"


class Tally(BaseModel):
    """How a batch's acts stand, over all the runs that have worked on it."""

    succeeded: int
    failed: dict[str, int]  # by reason
    retries: int


class Batches:
    def __init__(self, db: Database) -> None:
        self._db = db

    def open(self, arguments: Mapping[str, str]) -> str:
        now = clock.now()
        batch_id = f"BATCH-{now[:10].replace('-', '')}-{secrets.token_hex(3)}"
        self._db.run(
            "INSERT INTO batches (batch_id, arguments, started_at, heartbeat) VALUES (?, ?, ?, ?)",
            batch_id,
            json.dumps(dict(arguments)),
            now,
            time.time(),
        )
        return batch_id

    def ask_for_sync(self) -> None:
        """The next crawl makes it."""
        with self._db.transaction():
            batch_id = self.open({"sync": "1"})
            self.set_intake(batch_id, Intake(sync=True))
            self.close(batch_id, "waiting")

    def resume(self, batch_id: str) -> None:
        now = time.time()
        # A batch that ran under a clock set ahead would stay the last one.
        self._db.run("UPDATE batches SET heartbeat = ?1 - 1 WHERE heartbeat > ?1", now)
        sql = "UPDATE batches SET outcome = NULL, stop = 0, heartbeat = ? WHERE batch_id = ?"
        self._db.run(sql, now, batch_id)

    def close(self, batch_id: str, outcome: str) -> None:
        self._db.run("UPDATE batches SET outcome = ? WHERE batch_id = ?", outcome, batch_id)

    def get(self, batch_id: str | None = None) -> Batch | None:
        """That batch, or else the one that ran last."""
        if batch_id is None:
            row = self._db.row("SELECT * FROM batches ORDER BY heartbeat DESC LIMIT 1")
        else:
            row = self._db.row("SELECT * FROM batches WHERE batch_id = ?", batch_id)
        if row is None:
            return None
        running = row["outcome"] is None and abs(time.time() - row["heartbeat"]) < _SILENT_SECONDS
        return Batch(
            batch_id=row["batch_id"],
            arguments=json.loads(row["arguments"]),
            started_at=row["started_at"],
            outcome=row["outcome"],
            running=running,
            activity=Activity.model_validate_json(row["activity"] or "{}") if running else None,
        )

    def last_heartbeat(self) -> float:
        """When a crawl last showed that it lived; 0 if none has run."""
        return float(self._db.value("SELECT max(heartbeat) FROM batches") or 0)

    def latest_first(self) -> Iterator[Batch]:
        for batch_id in self._db.column("SELECT batch_id FROM batches ORDER BY rowid DESC"):
            if batch := self.get(batch_id):
                yield batch

    def unreported(self, *kinds: str) -> list[Batch]:
        """The last run with such an argument, and then the unfinished ones that it took over."""
        runs: list[Batch] = []
        for batch in self.latest_first():
            if batch.arguments.keys() & kinds:
                if runs and batch.finished:
                    break
                runs.append(batch)
        return runs

    def set_intake(self, batch_id: str, intake: Intake | None) -> None:
        sql = "UPDATE batches SET intake = ? WHERE batch_id = ?"
        self._db.run(sql, intake and intake.model_dump_json(), batch_id)

    def open_intakes(self) -> dict[str, Intake]:
        """By batch, the requests whose acts are not queued yet, since a list has not been read."""
        rows = (dict(row) for row in self._db.rows("SELECT * FROM batches ORDER BY rowid"))
        return {
            row["batch_id"]: Intake.model_validate_json(row["intake"])
            for row in rows
            if row.get("intake")
        }

    def unread_lists(self) -> list[str]:
        intakes = self.open_intakes().values()
        return list(dict.fromkeys(name for intake in intakes for name in intake.lists))

    def add_acts(self, batch_id: str, act_ids: Iterable[int]) -> None:
        sql = "INSERT OR IGNORE INTO batch_acts (batch_id, act_id) VALUES (?, ?)"
        self._db.run_many(sql, ((batch_id, act_id) for act_id in act_ids))

    def acts(self, batch_id: str) -> list[int]:
        return self._db.column("SELECT act_id FROM batch_acts WHERE batch_id = ?", batch_id)

    def mark_changed(self, batch_id: str, act_id: int) -> None:
        sql = "UPDATE batch_acts SET changed = 1 WHERE batch_id = ? AND act_id = ?"
        self._db.run(sql, batch_id, act_id)

    def changed_acts(self, batch_id: str) -> list[int]:
        sql = "SELECT act_id FROM batch_acts WHERE batch_id = ? AND changed ORDER BY act_id"
        return self._db.column(sql, batch_id)

    def tried_acts(self, batch_id: str) -> list[int]:
        sql = "SELECT DISTINCT act_id FROM attempts WHERE batch_id = ? ORDER BY act_id"
        return self._db.column(sql, batch_id)

    def tally(self, batch_id: str) -> Tally:
        rows = self._db.rows(
            "SELECT state, reason, count(*) FROM batch_acts JOIN queue USING (act_id)"
            " WHERE batch_id = ? GROUP BY state, reason",
            batch_id,
        )
        retries = "SELECT count(*) FROM attempts WHERE batch_id = ? AND is_retry"
        return Tally(
            succeeded=sum(count for state, _, count in rows if state == "success"),
            failed={reason: count for state, reason, count in rows if state == "failed"},
            retries=self._db.value(retries, batch_id),
        )

    def of_last_first_tries(self, act_ids: Iterable[int]) -> list[str]:
        """The batches in which these acts were last crawled, retries aside; the newest first."""
        return self._db.column(
            "SELECT batch_id FROM (SELECT batch_id, max(id) AS id FROM attempts"
            f" WHERE act_id {AMONG} AND NOT is_retry GROUP BY act_id)"
            " WHERE batch_id IS NOT NULL GROUP BY batch_id ORDER BY max(id) DESC",
            listed(act_ids),
        )

    def beat(self, batch_id: str, activity: Activity) -> bool:
        """Say that the crawl lives. Returns whether someone has asked it to stop."""
        return bool(
            self._db.value(
                "UPDATE batches SET heartbeat = ?, activity = ? WHERE batch_id = ? RETURNING stop",
                time.time(),
                activity.model_dump_json(),
                batch_id,
            )
        )

    def ask_to_stop(self) -> None:
        self._db.run("UPDATE batches SET stop = 1 WHERE outcome IS NULL")
