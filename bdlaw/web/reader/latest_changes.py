"""The latest changes, as a page and a feed. Both take a watch list."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from bdlaw import Corpus
from bdlaw.model import clock
from bdlaw.model.errors import InputError
from bdlaw.web.pages import Pages
from bdlaw.web.reader.long_lists import ListPage, typed_fields
from bdlaw.web.reader.watch_list import WatchList

_CHANGES_ON_A_PAGE = 50
_CHANGES_IN_THE_FEED = 200


def recent_start(corpus: Corpus) -> str:
    """Where a list starts by default. All that ever changed would take seconds to gather."""
    return f"{int(corpus.last_captured_on()[:4]) - 1:04}-01-01"


class LatestChanges:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def page(self, request: Request) -> Response:
        paging = ListPage.of(request, _CHANGES_ON_A_PAGE)
        typed = typed_fields(request, ("since", "of"))
        typed["act"] = "; ".join(filter(None, request.query_params.getlist("act")))
        try:
            watched = WatchList.of(self._corpus, request)
            asked = self._asked(request, watched)
            changes = self._corpus.changes(**asked, limit=paging.size, offset=paging.offset)
        except InputError as error:
            return self._pages.render(
                request, "reader/latest_changes", 400, typed=typed, problem=error.message
            )
        return self._pages.render(
            request,
            "reader/latest_changes",
            typed=typed,
            problem=None,
            changes=changes,
            total=self._corpus.count_changes(**asked),
            paging=paging,
            since=typed["since"] or (None if asked["acts"] else asked["since"]),
            watched=watched,
            outstanding=len(watched.outstanding(self._corpus)) if watched.citations else 0,
        )

    def feed(self, request: Request) -> Response:
        watched = WatchList.of(self._corpus, request)
        asked = self._asked(request, watched)
        changes = self._corpus.changes(**asked, limit=_CHANGES_IN_THE_FEED)
        return self._pages.xml(
            request,
            "reader/changes_feed",
            "application/atom+xml",
            changes=changes,
            updated=max((change.seen_at for change in changes), default=clock.now()),
            act_ids=asked["acts"],
            watch_list=watched.query,
        )

    def _asked(self, request: Request, watched: WatchList) -> dict[str, Any]:
        """The arguments of `Corpus.changes`."""
        typed, acts = typed_fields(request, ("since", "of")), watched.act_ids
        since = typed["since"] or (clock.BEGINNING if acts else recent_start(self._corpus))
        of = typed["of"] if typed["of"] in ("law", "page") else None
        return {"since": since, "acts": acts, "of": of, "added": False}
