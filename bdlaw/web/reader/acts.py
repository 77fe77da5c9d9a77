"""An act's contents, its whole text, its history, and the text of a part or a chapter."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from bdlaw import Corpus
from bdlaw.text.message import say, verbatim
from bdlaw.web.pages import Pages
from bdlaw.web.reader.open_act import OpenAct


class ActPages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def contents(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        return self._pages.render(
            request,
            "reader/act",
            law=law,
            files=self._corpus.files(law.act.act_id),
            citers=self._corpus.cited_by(law.act.act_id),
        )

    def whole_text(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        if day := request.query_params.get("on", "").strip():
            then = self._corpus.act_on(law.act.act_id, day)
            return self._pages.render(request, "reader/act_on", law=law, then=then)
        return self._pages.render(
            request, "reader/whole_text", law=law, files=self._corpus.files(law.act.act_id)
        )

    def history(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        events = self._corpus.history(law.act.act_id)
        return self._pages.render(
            request, "reader/history", law=law, section=None, events=events, then=None
        )

    def division(self, request: Request) -> Response:
        key = request.path_params["division"]
        if not key or key.endswith("/"):
            return _without_trailing_slash(request)
        law = OpenAct(self._corpus, request)
        act = law.act
        division = next((division for division in act.divisions if division.key == key), None)
        if division is None:
            message = say("{law} has no part or chapter at this address.", law=verbatim(act.title))
            return self._pages.render(request, "reader/not_in_act", 404, law=law, message=message)

        sections = [s for s in law.reading.sections if division.holds(s.division)]
        inside = [other for other in act.divisions if division.holds(other.key)]
        labels = [label for other in inside for label in other.labels]
        anchored = [anchor.note for label in labels for anchor in label.anchors]
        anchored += [number for section in sections for number in section.note_numbers()]
        # A chapter's neighbours are the chapters beside it, also in another part.
        peers = [other for other in act.divisions if other.level == division.level]
        place = peers.index(division)
        return self._pages.render(
            request,
            "reader/division",
            previous=peers[place - 1] if place else None,
            next=peers[place + 1] if peers[place + 1 :] else None,
            law=law,
            division=division,
            sections=sections,
            inner_keys={other.key for other in inside} - {key},
            notes=law.notes(sorted(anchored)),
            anchored=anchored,
            citers=self._corpus.cited_by(act.act_id, [section.key for section in sections]),
        )


def _without_trailing_slash(request: Request) -> Response:
    address = quote(request.scope["path"].rstrip("/"))
    if request.url.query:
        address += f"?{request.url.query}"
    return RedirectResponse(address)
