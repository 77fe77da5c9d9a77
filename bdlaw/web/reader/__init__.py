"""The pages for reading the law. They read only through `Corpus`."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bdlaw import Corpus
from bdlaw.web.pages import Pages
from bdlaw.web.reader.acts import ActPages
from bdlaw.web.reader.checking import CHECK_PATH, CheckPage
from bdlaw.web.reader.effects import EffectPages
from bdlaw.web.reader.latest_changes import LatestChanges
from bdlaw.web.reader.lists import ListPages
from bdlaw.web.reader.pdfs import FilePages
from bdlaw.web.reader.search import SearchPage
from bdlaw.web.reader.sections import SectionPages
from bdlaw.web.reader.versions import VersionPages

Handler = Callable[[Request], Response]


def reader_routes(corpus: Corpus, pages: Pages) -> list[Route]:
    lists, search = ListPages(corpus, pages), SearchPage(corpus, pages)
    acts, sections = ActPages(corpus, pages), SectionPages(corpus, pages)
    latest, versions = LatestChanges(corpus, pages), VersionPages(corpus, pages)
    effects, files = EffectPages(corpus, pages), FilePages(corpus, pages)
    handlers: dict[str, Handler] = {
        "/": lists.front,
        "/acts": lists.acts,
        "/search": search.results,
        "/changes": latest.page,
        "/changes.atom": latest.feed,
        "/outstanding": effects.outstanding,
        "/act/{act_id}": acts.contents,
        "/act/{act_id}/preamble": acts.contents,
        "/act/{act_id}/text": acts.whole_text,
        "/act/{act_id}/history": acts.history,
        "/act/{act_id}/changes": versions.compared,
        "/act/{act_id}/effects": effects.of_act,
        "/act/{act_id}/compare": effects.comparison,
        "/act/{act_id}/section/{key}": sections.section,
        "/act/{act_id}/section/{key}/history": sections.history,
        "/act/{act_id}/file/{name}.pdf": files.pdf,
        "/act/{act_id}/file/{name}": files.page,
        "/act/{act_id}/{division:path}": acts.division,  # last, since it takes any path
    }
    routes = [Route(path, _in_one_snapshot(corpus, handler)) for path, handler in handlers.items()]
    return [*routes, Route(CHECK_PATH, CheckPage(corpus, pages).answer, methods=["GET", "POST"])]


def _in_one_snapshot(corpus: Corpus, handler: Handler) -> Handler:
    """All parts of a page show one state of the store, whatever a crawl adds meanwhile."""

    def handle(request: Request) -> Response:
        with corpus.snapshot():
            return handler(request)

    return handle
