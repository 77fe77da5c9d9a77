"""The latest changes to the corpus, as a page and as an Atom feed; and those of one act."""

import re

from starlette.requests import Request
from starlette.responses import Response

from bdlaw.api import Corpus
from bdlaw.model import clock
from bdlaw.web.pages import Pages
from bdlaw.web.reader.comparison import compared_sections
from bdlaw.web.reader.open_act import OpenAct
from bdlaw.web.reader.paging import ListPage

_CHANGES_ON_A_PAGE = 50
_CHANGES_IN_THE_FEED = 200
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class ChangePages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def latest(self, request: Request) -> Response:
        typed, paging = _typed_since(request), ListPage.of(request, _CHANGES_ON_A_PAGE)
        since = typed or clock.BEGINNING
        return self._pages.render(
            "reader/latest_changes",
            changes=self._corpus.changes(since, limit=paging.size, offset=paging.offset),
            total=self._corpus.count_changes(since),
            paging=paging,
            since=typed,
        )

    def feed(self, request: Request) -> Response:
        since = _typed_since(request) or clock.BEGINNING
        changes = self._corpus.changes(since, limit=_CHANGES_IN_THE_FEED)
        page = self._pages.render(
            "reader/changes_feed",
            changes=changes,
            updated=changes[0].seen_at if changes else clock.now(),
            base=str(request.base_url).rstrip("/"),
        )
        xml = bytes(page.body).decode()
        return Response(_NOT_IN_XML.sub("\ufffd", xml), media_type="application/atom+xml")

    def of_act(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        act_id, asked = law.act.act_id, request.query_params
        diff = self._corpus.diff(act_id, asked.get("old"), asked.get("new"))
        old = law.view.version(act_id, diff.old.version)
        new = law.view.version(act_id, diff.new.version)
        sections = compared_sections(diff, old, new)
        return self._pages.render("reader/changes", law=law, diff=diff, sections=sections)


def _typed_since(request: Request) -> str:
    return request.query_params.get("since", "").strip()
