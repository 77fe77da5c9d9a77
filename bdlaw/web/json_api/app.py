"""Puts the API's routes together, with their OpenAPI description."""

from functools import partial

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from bdlaw import Corpus, __version__
from bdlaw.model.errors import BdlawError
from bdlaw.web.json_api.documentation import documentation
from bdlaw.web.json_api.errors import explain
from bdlaw.web.json_api.lists import ListRoutes
from bdlaw.web.json_api.reading import ReadingRoutes
from bdlaw.web.json_api.records import Error
from bdlaw.web.pages import Pages

PREFIX = "/api/v1"
_DESCRIPTION = (
    "The Laws of Bangladesh as bdlaw captured them. Show `warnings` with any text that you quote."
    " Their absence is no proof that a law is in force."
)


def is_for_api(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.startswith(f"{PREFIX}/")


def api_routes(corpus: Corpus, pages: Pages) -> list[BaseRoute]:
    app = FastAPI(
        title="bdlaw",
        version=__version__,
        description=_DESCRIPTION,
        servers=[{"url": PREFIX}],
        # These two pages would load their scripts from another site. `documentation` is ours.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": Error, "description": "The request is wrong, or nothing fits it."},
            "5XX": {"model": Error, "description": "The store cannot be read."},
        },
        exception_handlers=dict.fromkeys(
            (BdlawError, HTTPException, RequestValidationError, Exception),
            partial(explain, is_public=pages.hosting.is_public),
        ),
    )
    app.include_router(ListRoutes(corpus).router())
    app.include_router(ReadingRoutes(corpus).router())
    docs = Route(f"{PREFIX}/docs", lambda request: documentation(request, app.openapi(), pages))
    return [docs, Mount(PREFIX, _answering_head(app))]


def _answering_head(app: ASGIApp) -> ASGIApp:
    """Not every FastAPI answers HEAD on a GET route. The server leaves the body out."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_head = scope.get("method") == "HEAD"
        await app({**scope, "method": "GET"} if is_head else scope, receive, send)

    return answer
