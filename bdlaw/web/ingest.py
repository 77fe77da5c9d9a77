"""The endpoint that the Worker calls to start a job."""

import contextlib
import logging
import re
import subprocess
import threading

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from bdlaw.delivery.client import Client, Hiccup, Refusal
from bdlaw.delivery.target import BASE, TOKEN, Target, worker_address
from bdlaw.model.errors import BdlawError, BusyError, InputError
from bdlaw.model.urls import act_named_by, origin_of
from bdlaw.parsing.queue_text import read_acts
from bdlaw.store.folder import Store
from bdlaw.web.launcher import Launcher
from bdlaw.web.server import limited_body

log = logging.getLogger("bdlaw")
_VOLUME = re.compile(r"volume[-= ]?([0-9]{1,3})")


class StartCall(BaseModel):
    callbackBase: str
    callbackToken: str
    sourceId: str = "bdlaw"
    selectors: list[str | int] | None = None
    manualStartUrl: str | None = None


def _refuse(status: int, reason: object) -> Response:
    return JSONResponse({"error": str(reason)}, status)


def _arguments(call: StartCall, store: Store, site: str) -> dict[str, str]:
    selectors = [str(selector).strip() for selector in call.selectors or ()]
    if call.manualStartUrl and act_named_by(call.manualStartUrl, site):
        selectors.append(call.manualStartUrl)
    volumes = [found[1] for selector in selectors if (found := _VOLUME.fullmatch(selector))]
    acts = [s for s in selectors if s != "all" and not _VOLUME.fullmatch(s)]
    read_acts(",".join(acts), site)  # so that a bad selector is refused before the job is accepted
    if "all" in selectors or (not selectors and store.queue.is_empty()):
        acts.append("all")
    arguments = {"pace": "auto", "acts": ",".join(acts), "volume": ",".join(volumes)}
    if len(arguments["acts"]) > 100_000:
        raise InputError("The selectors are too many. Use ranges, volumes or `all`.")
    return {name: value for name, value in arguments.items() if value}


def _see_out(crawl: subprocess.Popen[bytes], target: Target) -> None:
    """The Worker never ends a job by itself, so tell it of one that the crawl left open."""
    if status := crawl.wait():
        with contextlib.closing(Client(target)) as client:
            try:
                if client.job_status() in ("planning", "running"):
                    error = f"The crawl ended with exit status {status} before the job was done."
                    client.callback("ingestError", {"error": error})
            except (Hiccup, Refusal) as trouble:
                log.warning("The Worker could not be told that the job failed: %s", trouble)


def make_ingest_app(store: Store, site: str, allowed: list[str]) -> Starlette:
    origins = {origin_of(url) for url in allowed}
    if None in origins:
        raise InputError("--allow-origin takes a URL, such as https://worker.example")
    launcher = Launcher(store)

    async def ingest(request: Request) -> Response:
        if "origin" in request.headers:
            return _refuse(403, "a web page may not start a job")
        try:
            call = StartCall.model_validate_json(await limited_body(request))
            if origin_of(call.callbackBase) not in origins:
                return _refuse(403, "callbackBase is not an origin that --allow-origin names")
            if call.sourceId != "bdlaw":
                return _refuse(400, "this crawler serves the source bdlaw only")
            target = Target(worker_address(call.callbackBase), call.callbackToken)
            crawl = launcher.start(
                _arguments(call, store, site), {BASE: target.base, TOKEN: target.token}
            )
        except ValidationError as error:  # its own text would quote the token
            return _refuse(
                400,
                "; ".join(
                    f"{e['loc'][0] if e['loc'] else 'body'}: {e['msg']}" for e in error.errors()[:5]
                ),
            )
        except BdlawError as error:
            return _refuse(409 if isinstance(error, BusyError) else 400, error)
        threading.Thread(target=_see_out, args=(crawl, target)).start()
        return JSONResponse({"status": "accepted"})

    async def alive(request: Request) -> Response:
        return PlainTextResponse("ok")

    routes = [Route("/ingest", ingest, methods=["POST"]), Route("/{path:path}", alive)]
    return Starlette(routes=routes, lifespan=launcher.lifespan)
