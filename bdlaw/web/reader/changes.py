"""The latest changes to the corpus, as a page and as an Atom feed."""

import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bdlaw.api import Corpus
from bdlaw.model import clock
from bdlaw.web.pages import Pages

_MOST = 200
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Changes:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def routes(self) -> list[Route]:
        return [
            Route("/changes", self.page),
            Route("/changes.atom", self.feed),
        ]

    def page(self, request: Request) -> Response:
        return self._render("latest_changes", request)

    def feed(self, request: Request) -> Response:
        xml = bytes(self._render("changes_feed", request).body).decode()
        return Response(_NOT_IN_XML.sub("\ufffd", xml), media_type="application/atom+xml")

    def _render(self, template: str, request: Request) -> Response:
        since = request.query_params.get("since", "").strip()
        changes = self._corpus.changes(since or clock.BEGINNING, limit=_MOST + 1)
        return self._pages.render(
            template,
            changes=changes[:_MOST],
            has_more=len(changes) > _MOST,
            since=since,
            updated=changes[0].seen_at if changes else clock.now(),
            base=str(request.base_url).rstrip("/"),
        )
