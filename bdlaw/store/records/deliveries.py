"""What each Worker holds: its versions, its jobs, and the acts sent under each version."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bdlaw.model import clock
from bdlaw.store.db.database import Database

DeliveryState = Literal["sending", "sent_once", "delivered", "reported"]


@dataclass(frozen=True)
class SourceVersion:
    edition: str
    revision: int
    linkable: frozenset[int]  # the acts that had a path of ours when the version opened

    @property
    def id(self) -> str:
        return f"bdlaw-{self.edition}-r{self.revision:03}"


class Sent(NamedTuple):
    state: DeliveryState
    source: str | None
    digest: str | None


class Deliveries:
    def __init__(self, db: Database) -> None:
        self._db = db

    def workers(self) -> list[str]:
        """The one that was used last comes first."""
        return self._db.column(
            "SELECT worker FROM worker_versions GROUP BY 1 ORDER BY max(rowid) DESC"
        )

    def latest_version(self, worker: str) -> SourceVersion | None:
        row = self._db.row(
            "SELECT edition, revision, linkable FROM worker_versions WHERE worker = ?"
            " ORDER BY edition DESC, revision DESC LIMIT 1",
            worker,
        )
        return SourceVersion(row[0], row[1], frozenset(json.loads(row[2]))) if row else None

    def open_version(self, worker: str, version: SourceVersion) -> None:
        """It starts with nothing sent, also if the store has used its name before."""
        self._db.run("DELETE FROM deliveries WHERE worker = ? AND version = ?", worker, version.id)
        self._db.run(
            "REPLACE INTO worker_versions (worker, edition, revision, linkable, opened_at)"
            " VALUES (?, ?, ?, ?, ?)",
            worker,
            version.edition,
            version.revision,
            json.dumps(sorted(version.linkable)),
            clock.now(),
        )

    def job(self, worker: str, job_id: str) -> tuple[str, list[int]] | None:
        """The version and the acts that a job was declared with."""
        sql = "SELECT version, units FROM worker_jobs WHERE worker = ? AND job_id = ?"
        row = self._db.row(sql, worker, job_id)
        return (row[0], json.loads(row[1])) if row else None

    def jobs_of(self, worker: str, version: str) -> list[str]:
        sql = "SELECT job_id FROM worker_jobs WHERE worker = ? AND version = ?"
        return self._db.column(sql, worker, version)

    def open_job(self, worker: str, job_id: str, version: str, act_ids: Iterable[int]) -> None:
        sql = "REPLACE INTO worker_jobs (worker, job_id, version, units) VALUES (?, ?, ?, ?)"
        self._db.run(sql, worker, job_id, version, json.dumps(list(act_ids)))

    def sent(self, worker: str, version: str) -> dict[int, Sent]:
        sql = (
            "SELECT act_id, state, source, digest FROM deliveries WHERE worker = ? AND version = ?"
        )
        return {row[0]: Sent(*row[1:]) for row in self._db.rows(sql, worker, version)}

    def record(self, worker: str, version: str, act_id: int, sent: Sent) -> None:
        self._db.run(
            "REPLACE INTO deliveries (worker, version, act_id, state, source, digest)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            worker,
            version,
            act_id,
            sent.state,
            sent.source,
            sent.digest,
        )

    def undelivered(self, worker: str) -> list[int]:
        """Stored acts that the Worker's latest version lacks, or has from another capture."""
        version = self.latest_version(worker)
        return self._db.column(
            "SELECT act_id FROM corpus WHERE NOT EXISTS (SELECT 1 FROM deliveries d"
            " WHERE worker = ? AND version = ? AND d.act_id = corpus.act_id"
            " AND state = 'delivered' AND source LIKE corpus.document || '%') ORDER BY act_id",
            worker,
            version and version.id,
        )
