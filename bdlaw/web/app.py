"""The routes of `bdlaw serve`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import resources

import anyio.to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bdlaw import Corpus
from bdlaw.model.errors import BdlawError, InputError
from bdlaw.store.folder import Store
from bdlaw.web.guard import Guard, PanelAccess
from bdlaw.web.json_api.app import api_routes, is_for_api
from bdlaw.web.json_api.errors import error_response
from bdlaw.web.launcher import Launcher
from bdlaw.web.pages import Pages
from bdlaw.web.panel import Panel
from bdlaw.web.reader import reader_routes

# Python runs one thread at a time, so more would only cost memory and switching. A few keep the
# server answering during a slow request.
_THREADS = 4
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript"}


def _static(name: str, content: bytes) -> Route:
    media_type = _MEDIA_TYPES[name.rpartition(".")[2]]
    return Route(f"/static/{name}", lambda request: Response(content, media_type=media_type))


def _static_files() -> list[Route]:
    """Read through `resources`, since on Scrapyd the package is in a zip file."""
    folder = resources.files("bdlaw.web").joinpath("static")
    return [_static(file.name, file.read_bytes()) for file in folder.iterdir()]


def make_app(store: Store, site: str, read_only: bool, panel_token: str) -> Starlette:
    """`read_only` is for a server off loopback. A folder that cannot be written is so anyway."""
    loopback = not read_only
    read_only = read_only or not store.db.is_writable
    pages, launcher = Pages(read_only), Launcher(store)
    corpus, panel = Corpus(store), Panel(store, site, pages, launcher)

    def explain(request: Request, error: Exception) -> Response:
        if is_for_api(request):  # a path with a line feed in it does not reach the API's routes
            return error_response(404, "There is no such route.")
        if isinstance(error, HTTPException):
            return pages.render("problem", error.status_code, message=error.detail)
        status = 400 if isinstance(error, InputError) else 500
        return pages.render("problem", status, message=str(error))

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        async with launcher.lifespan(app):
            yield

    return Starlette(
        routes=[
            *api_routes(corpus),
            *reader_routes(corpus, pages),
            *panel.routes(),
            *_static_files(),
            Route("/favicon.ico", lambda request: Response(status_code=204)),
        ],
        middleware=[
            Middleware(Guard, read_only=read_only, loopback=loopback),
            Middleware(PanelAccess, token=panel_token, pages=pages),
        ],
        exception_handlers={HTTPException: explain, BdlawError: explain},
        lifespan=lifespan,
    )
