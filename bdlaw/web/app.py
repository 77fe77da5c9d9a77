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
from starlette.routing import Mount, Route

from bdlaw import Corpus
from bdlaw.model.errors import BdlawError
from bdlaw.store.folder import Store
from bdlaw.text.message import Message, say
from bdlaw.web.guard import Guard, PanelAccess
from bdlaw.web.hosting.caching import Caching
from bdlaw.web.hosting.rate_limit import RateLimit
from bdlaw.web.hosting.search_engines import SearchEngines
from bdlaw.web.hosting.settings import Hosting
from bdlaw.web.json_api.app import api_routes, is_for_api
from bdlaw.web.json_api.errors import error_response, is_of_the_server, told_to_the_operator
from bdlaw.web.language.choice import LANGUAGES
from bdlaw.web.launcher import Launcher
from bdlaw.web.pages import Pages
from bdlaw.web.panel import Panel
from bdlaw.web.reader import reader_routes

# Python runs one thread at a time, so more would only cost memory and switching. A few keep the
# server answering during a slow request.
_THREADS = 4
_NO_SUCH_PAGE = say("There is no page at this address.")
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript"}


def _static(name: str, content: bytes) -> Route:
    media_type = _MEDIA_TYPES[name.rpartition(".")[2]]
    return Route(f"/static/{name}", lambda request: Response(content, media_type=media_type))


def _static_files() -> list[Route]:
    """Read through `resources`, since on Scrapyd the package is in a zip file."""
    folder = resources.files("bdlaw.web").joinpath("static")
    return [_static(file.name, file.read_bytes()) for file in folder.iterdir()]


def make_app(store: Store, site: str, panel_token: str, hosting: Hosting) -> Starlette:
    read_only = not (hosting.is_loopback and store.db.is_writable)
    pages, launcher = Pages(hosting, read_only), Launcher(store)
    corpus, panel = Corpus(store), Panel(store, site, pages, launcher)

    def explain(request: Request, error: Exception) -> Response:
        if is_for_api(request):  # a path with a line feed in it does not reach the API's routes
            return error_response(404, "There is no such route.")
        if isinstance(error, HTTPException):
            words = error.detail if isinstance(error.detail, Message) else _NO_SUCH_PAGE
            return pages.problem(request, error.status_code, words)
        assert isinstance(error, BdlawError)
        if hosting.is_public and is_of_the_server(error):
            return pages.problem(request, 500, told_to_the_operator(error))
        return pages.problem(request, 500 if is_of_the_server(error) else 400, error.message)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        async with launcher.lifespan(app):
            yield

    reader = reader_routes(corpus, pages)
    limited = [Middleware(RateLimit, hosting=hosting, pages=pages)] if hosting.is_public else []
    return Starlette(
        routes=[
            *api_routes(corpus, pages),
            *reader,
            *(Mount(f"/{language}", routes=reader) for language in LANGUAGES),
            *SearchEngines(corpus, pages).routes(),
            *panel.routes(),
            *_static_files(),
            Route("/favicon.ico", lambda request: Response(status_code=204)),
        ],
        middleware=[
            Middleware(Caching, hosting=hosting),
            Middleware(Guard, read_only=read_only, hosting=hosting),
            *limited,
            Middleware(PanelAccess, token=panel_token, pages=pages),
        ],
        exception_handlers={HTTPException: explain, BdlawError: explain},
        lifespan=lifespan,
    )
