"""The pages for reading the law."""

from itertools import groupby
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bdlaw.api import Corpus, InternalView, Reading
from bdlaw.model.act import Label, Section
from bdlaw.model.amendment_history import amendment_history
from bdlaw.model.errors import InputError
from bdlaw.model.outline import way_anchor, way_label, ways
from bdlaw.model.passage import Passage, Reference
from bdlaw.model.section_warnings import section_warnings
from bdlaw.model.urls import PageKind, official_url
from bdlaw.render import html
from bdlaw.render.paths import section_path
from bdlaw.web.pages import Pages

_PAGE = 20


class Reader:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def routes(self) -> list[Route]:
        return [
            Route("/", self.acts),
            Route("/search", self.search),
            Route("/act/{act_id:int}", self.contents),
            Route("/act/{act_id:int}/section/{key}", self.section),
            Route("/act/{act_id:int}/section/{key}/history", self.history),
            Route("/act/{act_id:int}/history", self.history),
            Route("/act/{act_id:int}/changes", self.changes),
            Route("/act/{act_id:int}/{division:path}", self.contents),
        ]

    def acts(self, request: Request) -> Response:
        acts = sorted(self._corpus.acts(), key=lambda act: (-(act.year or 0), act.title))
        years = [(year, list(group)) for year, group in groupby(acts, lambda act: act.year)]
        counts = self._corpus.status(count_effects=False)
        standings = self._corpus.internal().standing_names()
        return self._pages.render("acts", years=years, counts=counts, standings=standings)

    def _open(self, request: Request) -> tuple[InternalView, Reading]:
        act_id = request.path_params["act_id"]
        with self._corpus.snapshot():
            view = self._corpus.internal()
            if act_id in view.acts:
                return view, view.reading(act_id)
        entry = view.queue_entry(act_id)
        state = "is not in the queue" if entry is None else f"is {entry.state}"
        reason = f" ({entry.reason})" if entry and entry.reason else ""
        raise HTTPException(404, f"Act {act_id} {state}{reason}, so there is no text to show.")

    def _render(
        self, name: str, view: InternalView, reading: Reading, **values: object
    ) -> Response:
        act = reading.act

        def href(reference: Reference) -> str | None:
            if reference.act_id in view.acts and reference.act_id:
                clause = f"#{way_anchor(reference.clauses[0])}" if reference.clauses else ""
                return section_path(reference.act_id, reference.section) + clause
            return official_url(reference.act_id, PageKind.CONTENTS) if reference.act_id else None

        def text(passage: Passage) -> Markup:
            if not isinstance(passage, Section):
                return html.passage(passage, href)
            return html.passage(passage, href, _asides(passage, passage is values.get("section")))

        return self._pages.render(
            name,
            act=act,
            title=Label(text=act.title, anchors=act.title_anchors),
            source=reading.source,
            reading=reading,
            versions=len(view.history(act.act_id).versions),
            text=text,
            **values,
        )

    def contents(self, request: Request) -> Response:
        """An act's page, and that of its preamble or of one of its parts or chapters."""
        view, reading = self._open(request)
        act, key = reading.act, request.path_params.get("division", "").removeprefix("preamble")
        if key and all(division.key != key for division in act.divisions):
            raise HTTPException(404, f"{act.title} has no {key}.")
        within = [s for s in act.sections if not key or f"{s.division}/".startswith(f"{key}/")]
        citers = self._corpus.cited_by(act.act_id)
        return self._render(
            "act",
            view,
            reading,
            sections=within,
            whole=not key,
            citers=citers,
            files=view.files(reading),
        )

    def section(self, request: Request) -> Response:
        view, reading = self._open(request)
        act, key = reading.act, request.path_params["key"]
        if (section := act.section(key)) is None:
            raise HTTPException(404, f"{act.title} has no {act.section_term} {key}.")
        keys, by_number = [s.key for s in act.sections], act.notes_by_number()
        at, detached = keys.index(section.key), act.rows_of(section)
        anchored = [number for row in (section, *detached) for number in row.note_numbers()]
        notes = [by_number[number] for number in dict.fromkeys(anchored) if number in by_number]
        return self._render(
            "section",
            view,
            reading,
            section=section,
            english=view.english(reading).section(section),
            above=[d for d in act.divisions if f"{section.division}/".startswith(f"{d.key}/")],
            before=act.sections[at - 1] if at else None,
            after=next(iter(act.sections[at + 1 :]), None),
            notes=notes,
            anchored=anchored,
            rows_before=[row for row in detached if keys.index(row.key) < at],
            rows_after=[row for row in detached if keys.index(row.key) > at],
            doubts=section_warnings(act, section),
            history=amendment_history(section, notes),
            citers=(citers := view.cited_by(act.act_id, section.key)),
            citers_by_clause=[
                (way_label(way), way_anchor(way), naming)
                for way, _ in ways(section.clauses)
                if (naming := [citer for citer in citers if way in citer.clauses])
            ],
        )

    def changes(self, request: Request) -> Response:
        view, reading = self._open(request)
        old, new = request.query_params.get("old"), request.query_params.get("new")
        return self._render(
            "changes", view, reading, diff=self._corpus.diff(reading.act.act_id, old, new)
        )

    def history(self, request: Request) -> Response:
        _, reading = self._open(request)
        act, key = reading.act, request.path_params.get("key")
        section = act.section(key) if key else None
        if key and section is None:
            raise HTTPException(404, f"{act.title} has no {act.section_term} {key}.")
        day = request.query_params.get("on", "").strip()
        return self._pages.render(
            "history",
            act=act,
            key=key,
            name=act.cite(section) if section else act.title,
            events=self._corpus.history(act.act_id, key),
            then=self._corpus.text_on(act.act_id, key, day) if key and day else None,
        )

    def search(self, request: Request) -> Response:
        asked = {
            name: request.query_params.get(name, "").strip()
            for name in ("q", "act", "year", "language", "repealed", "amending", "files")
        }
        typed_page = request.query_params.get("page", "")
        page = int(typed_page) if typed_page.isdecimal() and len(typed_page) < 6 else 0
        hits, problem = [], None
        try:
            hits = self._corpus.search(
                asked["q"],
                act=asked["act"] or None,
                year=asked["year"] or None,
                language=asked["language"] or None,
                repealed=False if asked["repealed"] == "no" else None,
                amending=False if asked["amending"] == "no" else None,
                files=bool(asked["files"]),
                limit=_PAGE + 1,
                offset=page * _PAGE,
            )
        except InputError as error:
            problem = str(error)
        more = f"/search?{urlencode(asked | {'page': str(page + 1)})}" if hits[_PAGE:] else None
        values = {"asked": asked, "hits": hits[:_PAGE], "more": more, "problem": problem}
        return self._pages.render("search", 400 if problem else 200, **values)


def _asides(section: Section, with_anchors: bool) -> dict[int, Markup]:
    """What stands before the section's paragraphs: side headings, and each clause's address."""
    asides = {
        side.offset: Markup('<h3 class="side">{}</h3>').format(
            html.label(side) if side.anchors else side.listed or side.text
        )
        for side in section.side_headings
        if side.offset
    }
    first_with_anchor = {way_anchor(way): c for way, c in reversed(list(ways(section.clauses)))}
    for anchor, clause in first_with_anchor.items() if with_anchors else ():
        paragraph = section.text.rfind("\n", 0, clause.offset) + 1
        target = Markup('<span class="clause" id="{}"></span>').format(anchor)
        asides[paragraph] = asides.get(paragraph, Markup()) + target
    return asides
