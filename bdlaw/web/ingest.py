"""The endpoint that the Worker calls to start a job."""

import contextlib
import logging
import re
import subprocess
import threading
from collections.abc import AsyncIterator, Callable

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from bdlaw.delivery.client import Client, DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.target import BASE, TOKEN, Target, worker_address
from bdlaw.inputs.queue_text import read_acts
from bdlaw.model.errors import BdlawError, BusyError, InputError
from bdlaw.model.urls import act_named_by, origin_of
from bdlaw.store.folder import Store
from bdlaw.web.launcher import Launcher
from bdlaw.web.server import limited_body

log = logging.getLogger("bdlaw")
_VOLUME = re.compile(r"volume[-= ]?(?P<number>[0-9]{1,3})")
_MOST_ARGUMENT_CHARACTERS = 100_000  # Linux passes a process no argument over 128 KB
_MOST_FIELDS_NAMED = 5


class Callback(BaseModel):
    """The part of a start call that is enough to report a refusal."""

    callbackBase: str
    callbackToken: str


class StartCall(Callback):
    sourceId: str = "bdlaw"
    selectors: list[str | int] | None = None
    manualStartUrl: str | None = None


def _refuse(status: int, reason: object) -> Response:
    return JSONResponse({"error": str(reason)}, status)


def _crawl_arguments(call: StartCall, store: Store, site: str) -> dict[str, str]:
    selectors = [str(selector).strip() for selector in call.selectors or ()]
    if call.manualStartUrl and act_named_by(call.manualStartUrl, site):
        selectors.append(call.manualStartUrl)
    acts, volumes = [], []
    for selector in selectors:
        if volume := _VOLUME.fullmatch(selector):
            volumes.append(volume["number"])
        elif selector != "all":
            acts.append(selector)
    read_acts(",".join(acts), site)  # so that a bad selector is refused before the job is accepted
    # A hosted container wakes with an empty disk, and so has nothing to sync.
    is_empty = store.queue.is_empty()
    if "all" in selectors or (not selectors and is_empty):
        acts.append("all")
    arguments = {"pace": "auto", "acts": ",".join(acts), "volume": ",".join(volumes)}
    if not is_empty:
        arguments["sync"] = "1"
    if len(arguments["acts"]) > _MOST_ARGUMENT_CHARACTERS:
        raise InputError("The selectors are too many. Use ranges, volumes or `all`.")
    return {name: value for name, value in arguments.items() if value}


def _fail_job(target: Target, error: str) -> None:
    """The Worker never ends a job by itself, so tell it of one that is left open."""
    with contextlib.closing(Client(target)) as client:
        try:
            if client.job_status() in ("planning", "running"):
                client.callback("ingestError", {"error": error})
        except (WorkerCallError, DeliveryStoppedError) as trouble:
            log.warning("The Worker could not be told that the job failed: %s", trouble)


def _fail_job_if_crawl_fails(crawl: subprocess.Popen[bytes], target: Target) -> None:
    if status := crawl.wait():
        _fail_job(target, f"The crawl ended with exit status {status} before the job was done.")


def _invalid_fields(error: ValidationError) -> str:
    """The error's own text would quote the token."""
    problems = []
    for problem in error.errors()[:_MOST_FIELDS_NAMED]:
        field = problem["loc"][0] if problem["loc"] else "body"
        problems.append(f"{field}: {problem['msg']}")
    return "; ".join(problems)


class _StartCalls:
    def __init__(self, store: Store, site: str, origins: set[str | None]) -> None:
        self._store, self._site, self._origins = store, site, origins
        self._launcher = Launcher(store)
        self._running: Target | None = None
        self._threads: list[threading.Thread] = []

    async def answer(self, request: Request) -> Response:
        if "origin" in request.headers:
            return _refuse(403, "a web page may not start a job")
        target = None
        try:
            body = await limited_body(request)
            callback = Callback.model_validate_json(body)
            if origin_of(callback.callbackBase) not in self._origins:
                return _refuse(403, "callbackBase is not an origin that --allow-origin names")
            target = Target(worker_address(callback.callbackBase), callback.callbackToken)
            self._launch(StartCall.model_validate_json(body), target)
            return JSONResponse({"status": "accepted"})
        except ValidationError as error:
            status, reason = 400, _invalid_fields(error)
        except BusyError as error:
            status, reason = 409, str(error)
        except BdlawError as error:
            status, reason = 400, str(error)
        # A start call that is repeated must not fail the job that it has started.
        is_repeated = target == self._running and self._launcher.is_running
        if target and not is_repeated:
            self._in_background(_fail_job, target, f"The crawler has refused to start: {reason}")
        return _refuse(status, reason)

    def _launch(self, call: StartCall, target: Target) -> None:
        if call.sourceId != "bdlaw":
            raise InputError("this crawler serves the source bdlaw only")
        arguments = _crawl_arguments(call, self._store, self._site)
        if not (call.selectors or "acts" in arguments):
            # The job is for the whole site, also in a folder that earlier selectors have filled.
            self._store.require_unlocked()
            self._store.scope.set("whole_site", is_stated=False)
        crawl = self._launcher.start(arguments, {BASE: target.base, TOKEN: target.token})
        self._running = target
        self._in_background(_fail_job_if_crawl_fails, crawl, target)

    def _in_background(self, work: Callable[..., None], *arguments: object) -> None:
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        thread = threading.Thread(target=work, args=arguments)
        self._threads.append(thread)
        thread.start()

    @contextlib.asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        """After SIGTERM the process ends as soon as this does, so it waits for the threads."""
        async with self._launcher.lifespan(app):
            yield
        for thread in self._threads:
            thread.join()


async def _alive(request: Request) -> Response:
    """The Worker's own container answers every other path in this way."""
    return PlainTextResponse("ok")


def make_ingest_app(store: Store, site: str, allowed: list[str]) -> Starlette:
    origins = {origin_of(url) for url in allowed}
    if None in origins:
        raise InputError("--allow-origin takes a URL, such as https://worker.example")
    calls = _StartCalls(store, site, origins)
    routes = [Route("/ingest", calls.answer, methods=["POST"]), Route("/{path:path}", _alive)]
    return Starlette(routes=routes, lifespan=calls.lifespan)
