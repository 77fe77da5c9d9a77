"""The routes of `bdlaw serve`."""

from importlib import resources

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bdlaw.api import Corpus
from bdlaw.model.errors import BdlawError, InputError
from bdlaw.store.folder import Store
from bdlaw.web.changes import Changes
from bdlaw.web.files import FilePages
from bdlaw.web.guard import Guard
from bdlaw.web.launcher import Launcher
from bdlaw.web.pages import Pages
from bdlaw.web.panel import Panel
from bdlaw.web.reader import Reader


def _static(name: str, media_type: str) -> Route:
    content = resources.files("bdlaw.web").joinpath("static", name).read_bytes()
    return Route(f"/static/{name}", lambda request: Response(content, media_type=media_type))


def make_app(store: Store, site: str, read_only: bool) -> Starlette:
    """`read_only` is for a server off loopback. A folder that cannot be written is so anyway."""
    loopback, read_only = not read_only, read_only or not store.db.is_writable
    pages, launcher = Pages(read_only), Launcher(store)
    corpus, panel = Corpus(store), Panel(store, site, pages, launcher)
    reader, changes = Reader(corpus, pages), Changes(corpus, pages)
    files = FilePages(corpus, pages)

    def explain(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return pages.render("problem", error.status_code, message=error.detail)
        return pages.render(
            "problem", 400 if isinstance(error, InputError) else 500, message=str(error)
        )

    return Starlette(
        routes=[
            Route("/", reader.acts),
            Route("/search", reader.search),
            Route("/act/{act_id:int}", reader.contents),
            Route("/act/{act_id:int}/section/{key}", reader.section),
            Route("/act/{act_id:int}/section/{key}/history", reader.history),
            Route("/act/{act_id:int}/history", reader.history),
            Route("/act/{act_id:int}/changes", reader.changes),
            Route("/act/{act_id:int}/file/{name}.pdf", files.pdf),
            Route("/act/{act_id:int}/file/{name}", files.page),
            Route("/act/{act_id:int}/{division:path}", reader.contents),
            Route("/changes", changes.page),
            Route("/changes.atom", changes.feed),
            Route("/crawl", panel.show),
            Route("/crawl/live", panel.live),
            Route("/crawl/{action}", panel.act, methods=["POST"]),
            Route("/favicon.ico", lambda request: Response(status_code=204)),
            _static("style.css", "text/css"),
            _static("live.js", "text/javascript"),
        ],
        middleware=[Middleware(Guard, read_only=read_only, loopback=loopback)],
        exception_handlers={HTTPException: explain, BdlawError: explain},
        lifespan=launcher.lifespan,
    )
