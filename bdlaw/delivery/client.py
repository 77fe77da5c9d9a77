"""Single calls to the Worker. Whether one may be repeated is for the caller to know."""

import asyncio
import json
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, urlsplit

import httpx

from bdlaw import __version__
from bdlaw.delivery.target import Target
from bdlaw.model.hints import quoted

TIMEOUT_SECONDS = 30  # for a whole call, however its answer trickles in
_KEEP_ALIVE_SECONDS = 60
_ALL_JOBS = 1_000_000


class WorkerCallError(Exception):
    """The call failed, and may or may not have taken effect. Trying later can help."""


class DeliveryStoppedError(Exception):
    """This job can deliver no more."""


def encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


class Client:
    """For one thread, which has no event loop of its own."""

    def __init__(self, target: Target) -> None:
        self._target = target
        # Only an event loop can end a call at a deadline: httpx times each read alone.
        self._loop = asyncio.Runner()
        self._http: httpx.AsyncClient | None = None
        self._open_connection: object = None
        self.breaks = 0  # how often the Worker may have restarted

    def close(self) -> None:
        if self._http:
            self._loop.run(self._http.aclose())
        self._loop.close()

    def callback(self, name: str, body: bytes | dict[str, Any]) -> None:
        headers = {
            "Authorization": f"Bearer {self._target.token}",
            "Content-Type": "application/json",
        }
        content = body if isinstance(body, bytes) else encoded(body)
        self._call(name, "POST", f"/api/callback/{name}", content=content, headers=headers)

    def versions(self) -> list[str]:
        """The ids of its 50 newest versions, of all sources."""
        listed = self._call("its versions", "GET", "/api/versions")
        with _known_form("its versions"):
            return [str(version["id"]) for version in listed["versions"]]

    def versions_by_job(self) -> dict[str, str]:
        """Of every job that has declared one."""
        listed = self._call("its jobs", "GET", f"/api/ingest/jobs?limit={_ALL_JOBS}")
        with _known_form("its jobs"):
            versions = {str(job["id"]): job["source_version_id"] for job in listed["jobs"]}
        return {job_id: str(version) for job_id, version in versions.items() if version}

    def node_ids(self, version: str) -> list[str]:
        listed = self._call("a version's nodes", "GET", f"/api/diff/none/{quote(version, safe='')}")
        with _known_form("a version's nodes"):
            return [str(node_id) for node_id in listed["diff"]["added"]]

    def job_status(self) -> str:
        return str(self._ask_about_job("", key="job", kind=dict).get("status"))

    def ping(self) -> None:
        if self._target.job_id:
            self.job_status()
        else:
            self.versions()

    def unit_states(self) -> dict[str, str]:
        units = self._ask_about_job("/units", key="units", kind=list)
        with _known_form("the job's units"):
            return {unit["unit_id"]: unit["status"] for unit in units}

    def _ask_about_job(self, part: str, *, key: str, kind: type) -> Any:
        """The field `key` of the reply, which must be of that `kind`."""
        if self._target.job_id is None:
            raise DeliveryStoppedError(
                "a call failed, and the token names no job to ask about:"
                " it may be a wrong or expired token"
            )
        path = f"/api/ingest/jobs/{self._target.job_id}{part}"
        reply = self._call("the job's state", "GET", path)
        if not isinstance(reply.get(key), kind):
            raise WorkerCallError("the job's state came in an unknown form")
        return reply[key]

    def _call(self, name: str, method: str, path: str, **request: Any) -> dict[str, Any]:
        try:
            response = self._loop.run(self._request(method, path, **request))
            return _reply(name, response)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            self.breaks += 1
            cause = f"over {TIMEOUT_SECONDS} s" if isinstance(error, TimeoutError) else str(error)
            raise WorkerCallError(f"no answer to {name} ({cause or repr(error)})") from None
        except WorkerCallError:
            self.breaks += 1
            raise

    async def _request(self, method: str, path: str, **request: Any) -> httpx.Response:
        self._http = self._http or _http_client(self._target.base)
        expected = self._open_connection
        self._open_connection = None
        async with asyncio.timeout(TIMEOUT_SECONDS):
            response = await self._http.request(method, self._target.base + path, **request)
        # httpx replaces a connection that has broken between two calls, and says nothing.
        connection = response.extensions.get("network_stream")
        if expected is not None and connection is not expected:
            self.breaks += 1
        closes = response.headers.get("Connection", "").lower() == "close"
        if response.http_version == "HTTP/1.1" and not closes:
            self._open_connection = connection
        return response


@contextmanager
def _known_form(what: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, KeyError):
        raise DeliveryStoppedError(f"the Worker lists {what} in an unknown form") from None


def _http_client(base: str) -> httpx.AsyncClient:
    """httpx would set up every proxy of the environment, also one that NO_PROXY rules out."""
    address, proxies = urlsplit(base), urllib.request.getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if urllib.request.proxy_bypass(address.netloc):
        proxy = None
    if proxy and "://" not in proxy:
        proxy = f"http://{proxy}"
    try:
        return httpx.AsyncClient(
            headers={"User-Agent": f"bdlaw/{__version__}"},
            timeout=None,
            limits=httpx.Limits(keepalive_expiry=_KEEP_ALIVE_SECONDS),
            proxy=proxy,
            verify=httpx.create_ssl_context(),  # with SSL_CERT_FILE and SSL_CERT_DIR
            trust_env=False,
        )
    except (ImportError, ValueError, httpx.InvalidURL):
        raise DeliveryStoppedError(
            "the proxy in ALL_PROXY, HTTP_PROXY or HTTPS_PROXY cannot be used. Add"
            f" {address.hostname} to NO_PROXY, or for socks5: pip install {quoted('httpx[socks]')}"
        ) from None


def _reply(name: str, response: httpx.Response) -> dict[str, Any]:
    status = response.status_code
    answered = f"the Worker answered {name} with {status}"
    if status == 409:
        raise DeliveryStoppedError("the job was aborted (409)")
    if status == 500:
        raise WorkerCallError(f"{answered}, which is also its answer to a wrong or expired token")
    if status > 500 or status in (408, 429):
        raise WorkerCallError(answered)
    if status != 200:
        raise DeliveryStoppedError(f"{answered}; check its address and the token")
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        raise WorkerCallError(f"the answer to {name} is not the Worker's: it is no JSON object")
    return reply
