"""What a law changed and what changed it, before and after, and all that is outstanding."""

from starlette.requests import Request
from starlette.responses import Response

from bdlaw import Corpus
from bdlaw.model.answers.effect import grouped
from bdlaw.model.errors import InputError
from bdlaw.text.message import say
from bdlaw.web.pages import Pages
from bdlaw.web.reader.open_act import OpenAct
from bdlaw.web.reader.watch_list import WatchList


class EffectPages:
    def __init__(self, corpus: Corpus, pages: Pages) -> None:
        self._corpus, self._pages = corpus, pages

    def of_act(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        act_id = law.act.act_id
        effects = self._corpus.effects(act_id)
        made = (effect for effect in effects if effect.by_act_id == act_id)
        received = (effect for effect in effects if effect.act_id == act_id != effect.by_act_id)
        return self._pages.render(
            request,
            "reader/effects",
            law=law,
            captured=self._corpus.act_ids(),
            made=grouped(dict.fromkeys(made), lambda effect: effect.act_id or effect.law),
            received=grouped(received, lambda effect: effect.by)[::-1],
        )

    def comparison(self, request: Request) -> Response:
        law = OpenAct(self._corpus, request)
        if not (by := request.query_params.get("by", "").strip()):
            raise InputError(say("The address does not say which law's changes to compare."))
        comparison = self._corpus.compare(law.act.act_id, by=by)
        return self._pages.render(request, "reader/comparison", law=law, comparison=comparison)

    def outstanding(self, request: Request) -> Response:
        """For each act, the changes of each law. The latest law's act comes first."""
        watched = WatchList.of(self._corpus, request)
        by_act = grouped(watched.outstanding(self._corpus), lambda effect: effect.act_id)
        by_act.sort(key=lambda effects: max(each.enacted or "" for each in effects), reverse=True)
        acts = [grouped(effects, lambda effect: effect.by)[::-1] for effects in by_act]
        return self._pages.render(
            request, "reader/outstanding", watched=watched, acts=acts, total=sum(map(len, by_act))
        )
