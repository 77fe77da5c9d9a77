"""The acts that a reader follows. They are named in the address, by `act=`."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from starlette.requests import Request

from bdlaw import Citation, Corpus, Effect
from bdlaw.model import limits
from bdlaw.model.act_lists import act_names
from bdlaw.model.errors import InputError
from bdlaw.text.message import say


@dataclass(frozen=True)
class WatchList:
    """An empty one stands for every act."""

    citations: list[Citation]

    @classmethod
    def of(cls, corpus: Corpus, request: Request) -> Self:
        names = act_names(request.query_params.getlist("act"))
        if len(names) > limits.WATCHED_ACTS:
            most = limits.WATCHED_ACTS
            raise InputError(say("A watch list may have at most {most} acts.", most=most))
        return cls([corpus.resolve(name) for name in names])

    @property
    def act_ids(self) -> list[int]:
        return sorted({citation.act_id for citation in self.citations})

    @property
    def query(self) -> str:
        """By their ids, since a name may come to mean another act."""
        return f"?{urlencode({'act': self.act_ids}, doseq=True)}" if self.citations else ""

    def outstanding(self, corpus: Corpus) -> list[Effect]:
        act_ids = self.act_ids
        return [each for each in corpus.effects() if not act_ids or each.act_id in act_ids]
