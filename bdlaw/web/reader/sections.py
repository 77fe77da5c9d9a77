"""A section's page, and its history with its text on a day."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from bdlaw import Citer, Corpus, Provision
from bdlaw.model.act import Section
from bdlaw.model.errors import InputError
from bdlaw.model.outline import Way, way_anchor, ways
from bdlaw.model.paths import section_path
from bdlaw.web.language.choice import kept_in
from bdlaw.web.pages import Pages
from bdlaw.web.reader.open_act import OpenAct


def provision_path(provision: Provision) -> str:
    """The section's address, which leads on to the clause if one was asked for."""
    path = section_path(provision.act_id, provision.key)
    if provision.clause_path:
        return f"{path}#{way_anchor([clause.label for clause in provision.clause_path])}"
    return path


class SectionPages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def section(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        try:
            provision = self._corpus.section(law.act.act_id, request.path_params["key"])
        except InputError as error:
            return self._no_such_section(request, law, error)
        if provision.clause_path:
            return RedirectResponse(kept_in(request, provision_path(provision)))

        act, section = law.act, provision.section
        sections = law.reading.sections
        place = [other.key for other in sections].index(section.key)
        earlier, later = sections[:place], sections[place + 1 :]
        rows = [section, *provision.detached_rows]
        anchored = [number for row in rows for number in row.note_numbers()]
        return self._pages.render(
            request,
            "reader/section",
            law=law,
            provision=provision,
            previous=earlier[-1] if earlier else None,
            next=later[0] if later else None,
            rows_before=[row for row in earlier if row.belongs_to == section.key],
            rows_after=[row for row in later if row.belongs_to == section.key],
            notes=law.notes(anchored),
            anchored=anchored,
            terms_used=provision.terms_used,
            events=self._corpus.history(act.act_id, section.key),
            citers_by_clause=_citers_by_clause(section, provision.cited_by),
        )

    def history(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        try:
            section = self._corpus.section(law.act.act_id, request.path_params["key"]).section
        except InputError as error:
            return self._no_such_section(request, law, error)
        act_id, day = law.act.act_id, request.query_params.get("on", "").strip()
        return self._pages.render(
            request,
            "reader/history",
            law=law,
            section=section,
            events=self._corpus.history(act_id, section.key),
            then=self._corpus.text_on(act_id, section.key, day) if day else None,
        )

    def _no_such_section(self, request: Request, law: OpenAct, error: InputError) -> Response:
        return self._pages.render(request, "reader/not_in_act", 404, law=law, message=error.message)


def _citers_by_clause(section: Section, citers: list[Citer]) -> dict[Way, list[Citer]]:
    """For each clause that is cited by its label, the sections that cite it."""
    by_clause = {}
    for way, _ in ways(section.clauses):
        naming = [citer for citer in citers if way in citer.clauses]
        if naming:
            by_clause[way] = naming
    return by_clause
