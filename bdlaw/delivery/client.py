"""Single calls to the Worker. Whether one may be repeated is for the caller to know."""

import json
from typing import Any

import httpx

from bdlaw import __version__
from bdlaw.delivery.target import Target

_TIMEOUT_SECONDS = 30


class Hiccup(Exception):
    """The call failed, and may or may not have taken effect. Trying later can help."""


class Refusal(Exception):
    """This job can deliver no more."""


def encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


class Client:
    def __init__(self, target: Target) -> None:
        self._target = target
        agent = {"User-Agent": f"bdlaw/{__version__}"}
        self._http = httpx.Client(timeout=_TIMEOUT_SECONDS, headers=agent)

    def close(self) -> None:
        self._http.close()

    def callback(self, name: str, body: bytes | dict[str, Any]) -> None:
        headers = {
            "Authorization": f"Bearer {self._target.token}",
            "Content-Type": "application/json",
        }
        content = body if isinstance(body, bytes) else encoded(body)
        self._call(name, "POST", f"/api/callback/{name}", content=content, headers=headers)

    def job_status(self) -> str:
        return str(self._job("", "job").get("status"))

    def unit_states(self) -> dict[str, str]:
        try:
            return {unit["unit_id"]: unit["status"] for unit in self._job("/units", "units")}
        except (TypeError, KeyError):
            raise Refusal("the Worker lists the job's units in an unknown form") from None

    def _job(self, part: str, key: str) -> Any:
        if self._target.job_id is None:
            raise Refusal(
                "a call failed, and the token names no job to ask about:"
                " it may be a wrong or expired token"
            )
        reply = self._call(
            "the job's state", "GET", f"/api/ingest/jobs/{self._target.job_id}{part}"
        )
        if not isinstance(reply.get(key), dict if key == "job" else list):
            raise Hiccup("the job's state came in an unknown form")
        return reply[key]

    def _call(self, name: str, method: str, path: str, **request: Any) -> dict[str, Any]:
        try:
            response = self._http.request(method, self._target.base + path, **request)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Hiccup(f"no answer to {name} ({str(error) or type(error).__name__})") from None
        status = response.status_code
        if status == 409:
            raise Refusal("the job was aborted (409)")
        if status >= 500 or status in (408, 429):
            hint = ", which is also its answer to a wrong or expired token" * (status == 500)
            raise Hiccup(f"the Worker answered {name} with {status}{hint}")
        if status != 200:
            raise Refusal(
                f"the Worker answered {name} with {status}; check its address and the token"
            )
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise Hiccup(f"the answer to {name} is not the Worker's: it is no JSON object")
        return reply
