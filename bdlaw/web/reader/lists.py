"""The front page, and the list of acts with its filters."""

from collections import Counter

from starlette.requests import Request
from starlette.responses import Response

from bdlaw import Corpus, Summary
from bdlaw.model.errors import InputError
from bdlaw.web.pages import Pages
from bdlaw.web.reader.latest_changes import recent_start
from bdlaw.web.reader.long_lists import ACT_FILTERS, ListPage, act_filters, typed_fields

_PRINCIPAL_LAWS = 14
_LATEST_CHANGES = 5
_ACTS_ON_A_PAGE = 100


class ListPages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def front(self, request: Request) -> Response:
        acts = self._corpus.acts()
        decades = Counter(act.year // 10 * 10 for act in acts if act.year)
        return self._pages.render(
            request,
            "reader/front",
            act_count=len(acts),
            status=self._corpus.status(count_effects=False),
            principal_laws=self._corpus.principal_laws(_PRINCIPAL_LAWS),
            changes=self._corpus.changes(
                recent_start(self._corpus), added=False, limit=_LATEST_CHANGES
            ),
            decades=sorted(decades.items(), reverse=True),
        )

    def acts(self, request: Request) -> Response:
        typed = typed_fields(request, ("title", "kind", *ACT_FILTERS))
        paging = ListPage.of(request, _ACTS_ON_A_PAGE)
        acts, problem = [], None
        try:
            acts = self._corpus.acts(
                title=typed["title"] or None, kind=typed["kind"] or None, **act_filters(typed)
            )
        except InputError as error:
            problem = error.message
        acts.sort(key=_constitution_then_newest)
        return self._pages.render(
            request,
            "reader/acts",
            400 if problem else 200,
            typed=typed,
            problem=problem,
            acts=acts[paging.offset : paging.offset + paging.size],
            total=len(acts),
            paging=paging,
            standings=self._corpus.standings(),
        )


def _constitution_then_newest(act: Summary) -> tuple[bool, int, str]:
    return act.kind != "constitution", -(act.year or 0), act.title
