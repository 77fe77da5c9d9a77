"""The pages for reading the law."""

from itertools import groupby
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from bdlaw.corpus.diff import diff_act
from bdlaw.corpus.library import Library, Reading
from bdlaw.corpus.lookup import find_act
from bdlaw.corpus.search import search, year_range
from bdlaw.model import limits
from bdlaw.model.act import Label, Passage, Reference, Section, amendment_history
from bdlaw.model.errors import InputError
from bdlaw.model.urls import PageKind, official_url
from bdlaw.render import html
from bdlaw.render.paths import section_path
from bdlaw.store.folder import Store
from bdlaw.store.index import Filters
from bdlaw.web.pages import Pages

_PAGE = 20


class Reader:
    def __init__(self, store: Store, pages: Pages) -> None:
        self._store, self._pages = store, pages

    def acts(self, request: Request) -> Response:
        acts = sorted(self._store.index.summaries(), key=lambda act: (-(act.year or 0), act.title))
        years = [(year, list(group)) for year, group in groupby(acts, lambda act: act.year)]
        return self._pages.render("acts", years=years, counts=self._store.queue.counts())

    def _open(self, request: Request) -> tuple[Library, Reading]:
        act_id, library = request.path_params["act_id"], Library(self._store)
        if act_id in library.catalogue.acts:
            return library, library.require(act_id)
        entry = self._store.queue.entry(act_id) if act_id <= limits.ACT_ID else None
        state = "is not in the queue" if entry is None else f"is {entry.state}"
        reason = f" ({entry.reason})" if entry and entry.reason else ""
        raise HTTPException(404, f"Act {act_id} {state}{reason}, so there is no text to show.")

    def _render(self, name: str, library: Library, reading: Reading, **values: object) -> Response:
        act = reading.act

        def href(reference: Reference) -> str | None:
            if reference.act_id in library.catalogue.acts and reference.act_id:
                return section_path(reference.act_id, reference.section)
            return official_url(reference.act_id, PageKind.CONTENTS) if reference.act_id else None

        def text(passage: Passage) -> Markup:
            return html.passage(
                passage, href, _asides(passage) if isinstance(passage, Section) else None
            )

        return self._pages.render(
            name,
            act=act,
            title=Label(text=act.title, anchors=act.title_anchors),
            source=reading.source,
            versions=len(self._store.captures.history(act.act_id).versions),
            text=text,
            **values,
        )

    def contents(self, request: Request) -> Response:
        """An act's page, and that of its preamble or of one of its parts or chapters."""
        library, reading = self._open(request)
        act, key = reading.act, request.path_params.get("division", "").removeprefix("preamble")
        if key and all(division.key != key for division in act.divisions):
            raise HTTPException(404, f"{act.title} has no {key}.")
        within = [s for s in act.sections if not key or f"{s.division}/".startswith(f"{key}/")]
        citers = library.cited_by(act.act_id).get(None, [])
        return self._render("act", library, reading, sections=within, whole=not key, citers=citers)

    def section(self, request: Request) -> Response:
        library, reading = self._open(request)
        act, key = reading.act, request.path_params["key"]
        if (section := act.section(key)) is None:
            raise HTTPException(404, f"{act.title} has no {act.section_term} {key}.")
        at, by_number = [s.key for s in act.sections].index(key), act.notes_by_number()
        notes = [by_number[number] for number in section.note_numbers() if number in by_number]
        return self._render(
            "section",
            library,
            reading,
            section=section,
            above=[d for d in act.divisions if f"{section.division}/".startswith(f"{d.key}/")],
            before=act.sections[at - 1] if at else None,
            after=next(iter(act.sections[at + 1 :]), None),
            notes=notes,
            history=amendment_history(notes),
            citers=library.cited_by(act.act_id).get(key, []),
        )

    def changes(self, request: Request) -> Response:
        library, reading = self._open(request)
        old, new = request.query_params.get("old"), request.query_params.get("new")
        return self._render(
            "changes", library, reading, diff=diff_act(self._store, reading.act.act_id, old, new)
        )

    def search(self, request: Request) -> Response:
        asked = {
            name: request.query_params.get(name, "").strip()
            for name in ("q", "act", "year", "language", "repealed", "amending")
        }
        typed_page = request.query_params.get("page", "")
        page = int(typed_page) if typed_page.isdecimal() and len(typed_page) < 6 else 0
        hits, problem = [], None
        try:
            filters = Filters(
                act_id=find_act(Library(self._store).catalogue, asked["act"])
                if asked["act"]
                else None,
                years=year_range(asked["year"]) if asked["year"] else None,
                language=asked["language"] or None,
                repealed=False if asked["repealed"] == "no" else None,
                amending=False if asked["amending"] == "no" else None,
            )
            hits = search(self._store, asked["q"], filters, _PAGE + 1, page * _PAGE)
        except InputError as error:
            problem = str(error)
        more = f"/search?{urlencode(asked | {'page': str(page + 1)})}" if hits[_PAGE:] else None
        values = {"asked": asked, "hits": hits[:_PAGE], "more": more, "problem": problem}
        return self._pages.render("search", 400 if problem else 200, **values)


def _asides(section: Section) -> dict[int, Markup]:
    return {
        side.offset: Markup('<h3 class="side">{}</h3>').format(
            html.label(side) if side.anchors else side.listed or side.text
        )
        for side in section.side_headings
        if side.offset
    }
