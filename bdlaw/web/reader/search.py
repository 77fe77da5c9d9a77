"""The search page: `find` by default, and exact search as an option."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from bdlaw import Corpus, Findings, Hit
from bdlaw.model.errors import InputError
from bdlaw.model.paths import section_path
from bdlaw.text.message import Message
from bdlaw.web.language.choice import kept_in
from bdlaw.web.pages import Pages
from bdlaw.web.reader.long_lists import ACT_FILTERS, ListPage, act_filters, typed_fields
from bdlaw.web.reader.sections import provision_path

_HITS_ON_A_PAGE = 20
# Only exact search has filters, so an address with any of these asks for it.
_EXACT_FIELDS = ("exact", "act", "files", *ACT_FILTERS)
_ONE_PHRASE = re.compile(r'["“][^"“”]+["”]')


@dataclass
class _Results:
    is_exact: bool
    hits: Sequence[Hit] = ()
    total: int = 0
    notes: Sequence[Message] = ()
    translated: dict[str, list[str]] = field(default_factory=dict)
    advice: Message | None = None
    problem: Message | None = None
    landing: str | None = None  # the address of the law, if the query cites one beyond doubt


class SearchPage:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def results(self, request: Request) -> Response:
        typed = typed_fields(request, ("q", *_EXACT_FIELDS))
        paging = ListPage.of(request, _HITS_ON_A_PAGE)
        is_exact = any(typed[name] for name in _EXACT_FIELDS) or _is_one_phrase(typed["q"])
        try:
            results = self._search(typed, paging) if is_exact else self._find(typed, paging)
        except InputError as error:
            results = _Results(is_exact, problem=error.message)
        if results.landing:
            return RedirectResponse(kept_in(request, results.landing), 303)
        status = 400 if results.problem else 200
        return self._pages.render(
            request, "reader/search", status, typed=typed, results=results, paging=paging
        )

    def _search(self, typed: dict[str, str], paging: ListPage) -> _Results:
        filters = act_filters(typed)
        filters.update(act=typed["act"] or None, files=bool(typed["files"]))
        hits = self._corpus.search(typed["q"], limit=paging.size, offset=paging.offset, **filters)
        total = self._corpus.count_matches(typed["q"], **filters)
        return _Results(is_exact=True, hits=hits, total=total)

    def _find(self, typed: dict[str, str], paging: ListPage) -> _Results:
        query = typed["q"]
        if not query:
            return _Results(is_exact=False)
        found = self._corpus.findings(query, limit=paging.size, offset=paging.offset)
        return _Results(
            is_exact=False,
            hits=found.hits,
            total=found.total,
            notes=found.notes,
            advice=found.advice,
            translated=found.translated,
            landing=self._landing(query, found),
        )

    def _landing(self, query: str, found: Findings) -> str | None:
        """A note, such as how a name was read, must be seen. So a hit with one is only listed."""
        if found.total != 1 or not found.hits:
            return None
        hit = found.hits[0]
        if hit.matched != "citation" or hit.notes:
            return None
        if hit.key and "(" in query:  # a hit does not say which clause was cited
            try:
                return provision_path(self._corpus.section(query))
            except InputError:
                pass
        return section_path(hit.act_id, hit.key)


def _is_one_phrase(query: str) -> bool:
    return _ONE_PHRASE.fullmatch(query) is not None
