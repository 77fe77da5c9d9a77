"""The routes that look through the whole corpus."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from bdlaw import Caveat, Corpus, DefinedTerm, Hit, __version__
from bdlaw.model.act_lists import act_names
from bdlaw.model.answers.caveats import of_request
from bdlaw.model.serial import Record
from bdlaw.web.json_api import parameters, records
from bdlaw.web.json_api.parameters import page, window


class ListRoutes:
    """A method's name and docstring are its operation's in the OpenAPI description."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def router(self) -> APIRouter:
        router = APIRouter()
        for path, endpoint, model in (
            ("/", self.get_index, records.Index),
            ("/acts", self.list_acts, records.Page[records.ListedAct]),
            ("/find", self.find, records.Findings),
            ("/search", self.search, records.Page[Hit]),
            ("/definitions", self.list_definitions, records.Page[DefinedTerm]),
            ("/effects", self.list_outstanding_effects, records.Effects),
            ("/changes", self.list_changes, records.Page[records.Change]),
        ):
            router.add_api_route(path, endpoint, response_model=model)
        return router

    def get_index(self, asked: Annotated[parameters.Parameters, Query()]) -> Record:
        """How many acts there are, and where this description is."""
        acts = len(self._corpus.act_ids())
        return {"version": __version__, "acts": acts, "openapi": "/api/v1/openapi.json"}

    def list_acts(self, request: Request, asked: Annotated[parameters.ListActs, Query()]) -> Record:
        """The captured acts, in order of id."""
        with self._corpus.snapshot():
            acts = self._corpus.acts(**asked.model_dump(exclude={"limit", "offset"}))
            items = [dict(act) | self._about(act.act_id) for act in window(acts, asked)]
        return page(request, asked, len(acts), items)

    def find(self, request: Request, asked: Annotated[parameters.Find, Query()]) -> Record:
        """The best acts and sections for a citation, a name, keywords or a question."""
        found = self._corpus.findings(asked.q, limit=asked.limit, offset=asked.offset)
        listed = page(
            request, asked, found.total, found.hits, of_request(found.advice, *found.notes)
        )
        return listed | found.model_dump(include={"translated", "is_weak", "by_meaning"})

    def search(self, request: Request, asked: Annotated[parameters.Search, Query()]) -> Record:
        """The sections that have every word and phrase of the query, the best first."""
        corpus = self._corpus
        filters = asked.model_dump(exclude={"q", "limit", "offset"})
        with corpus.snapshot():
            hits = corpus.search(asked.q, limit=asked.limit, offset=asked.offset, **filters)
            total = corpus.count_matches(asked.q, **filters)
            return page(request, asked, total, hits, self._doubt_about(asked.act))

    def list_definitions(
        self, request: Request, asked: Annotated[parameters.Define, Query()]
    ) -> Record:
        """The definitions of a term, and then those of its translation. Living law comes first."""
        with self._corpus.snapshot():
            found = self._corpus.define(asked.term, act=asked.act)
            items = window(found, asked)
            return page(request, asked, len(found), items, self._doubt_about(asked.act))

    def list_outstanding_effects(
        self, request: Request, asked: Annotated[parameters.Paging, Query()]
    ) -> Record:
        """Every amendment and repeal that the captured text of its act does not show."""
        effects = self._corpus.effects()
        return page(request, asked, len(effects), window(effects, asked)) | {"act": None}

    def list_changes(self, request: Request, asked: Annotated[parameters.Since, Query()]) -> Record:
        """Changes in the law, by the day that they took effect; then those of the site's pages."""
        corpus, acts = self._corpus, act_names(asked.act)
        with corpus.snapshot():
            changes = corpus.changes(
                asked.since, acts=acts, of=asked.of, limit=asked.limit, offset=asked.offset
            )
            total = corpus.count_changes(asked.since, acts=acts, of=asked.of)
            items = [dict(change) | self._about(change.act_id) for change in changes]
        return page(request, asked, total, items)

    def _doubt_about(self, act: str | None) -> list[Caveat]:
        return of_request(self._corpus.resolve(act).note) if act else []

    def _about(self, act_id: int) -> Record:
        return dict(self._corpus.about(act_id))
