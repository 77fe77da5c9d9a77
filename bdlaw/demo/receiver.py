"""A stand-in for the ingest Worker. It keeps nodes in memory, and counts as the Worker does."""

import base64
import json
import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from bdlaw.demo.loopback import Call, Loopback, Reply
from bdlaw.render.nodes import Node


@dataclass
class ReceivedJob:
    expires: float
    status: str = "planning"
    version: str | None = None
    units: dict[str, str] = field(default_factory=dict)
    endings: list[dict[str, Any]] = field(default_factory=list)  # every terminal `progress`


def _json(status: int, value: object) -> Reply:
    return Reply(status, json.dumps(value).encode(), {"Content-Type": "application/json"})


class Receiver(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.jobs: dict[str, ReceivedJob] = {}
        self.nodes: dict[str, Node] = {}
        self.versions: set[str] = set()
        self.batch_sizes: list[int] = []
        self._by_token: dict[str, ReceivedJob] = {}
        self._lock = threading.Lock()

    def start_job(self, lifetime: float = 3600) -> str:
        """Returns the job's token."""
        job_id = secrets.token_hex(8)
        job = ReceivedJob(expires=time.time() + lifetime)
        claims = {"jobId": job_id, "sid": "bdlaw", "exp": str(int(job.expires * 1000))}
        token = base64.b64encode(json.dumps(claims).encode()).decode()
        self.jobs[job_id] = self._by_token[token] = job
        return token

    def answer(self, call: Call) -> Reply | None:
        with self._lock:
            if call.path == "/api/versions":
                return _json(200, {"versions": [{"id": version} for version in self.versions]})
            if call.path.startswith("/api/ingest/jobs?"):
                jobs = [{"id": i, "source_version_id": job.version} for i, job in self.jobs.items()]
                return _json(200, {"jobs": jobs})
            if call.path.startswith("/api/diff/none/"):
                version = call.path.rpartition("/")[2]
                ids = [
                    i for i, n in self.nodes.items() if n["meta"]["source_version_id"] == version
                ]
                return _json(200, {"diff": {"added": ids}})
            if call.method == "GET":
                job_id, _, part = call.path.removeprefix("/api/ingest/jobs/").partition("/")
                return self._state(job_id, part)
            token = call.headers.get("authorization", "").removeprefix("Bearer ")
            job = self._by_token.get(token)
            if job is None or job.expires < time.time():
                return Reply(500, b"Internal Server Error")  # as the Worker does, and not 401
            if job.status == "aborted":
                return _json(409, {"error": "Job aborted"})
            return self._callback(job, call.path.rpartition("/")[2], json.loads(call.body))

    def _state(self, job_id: str, part: str) -> Reply:
        if (job := self.jobs.get(job_id)) is None:
            return _json(404, {"error": "Job not found"})
        if not part:
            return _json(200, {"job": {"status": job.status}})
        units = [{"unit_id": unit, "status": status} for unit, status in job.units.items()]
        return _json(200, {"units": units})

    def _callback(self, job: ReceivedJob, name: str, body: dict[str, Any]) -> Reply:
        if name == "ensureSourceVersion":
            units = {unit["id"]: "pending" for unit in body["units"]}
            if units.keys() & job.units.keys():
                return _json(500, {"error": "a unit was declared twice"})
            job.units |= units
            job.version = job.version or body["sourceVersionId"]
            self.versions.add(body["sourceVersionId"])
            job.status = "running" if job.units else "completed"
            self.nodes.setdefault(
                body["rootNode"]["id"], {"meta": body["rootNode"], "content": None}
            )
        elif name == "unitStart":
            job.units[body["unitId"]] = "running"
        elif name == "insertNodeBatch":
            self.batch_sizes.append(len(body["nodes"]))
            for node in body["nodes"]:
                self.nodes.setdefault(node["meta"]["id"], node)
        elif name == "progress" and job.status not in ("completed", "failed"):
            job.units[body["unitId"]] = body["status"]
            job.endings.append(body)
            if len(job.endings) >= len(job.units):
                has_errors = "error" in job.units.values()
                job.status = "completed_with_errors" if has_errors else "completed"
        elif name == "ingestError" and job.status != "completed":
            job.status = "failed"
        return _json(200, {"ok": True})
