"""The routes that read one act: its contents, its sections and their past."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request

from bdlaw import ActOn, Corpus, Diff, Provision
from bdlaw.model.answers.caveats import LAW_NOT_HERE, of_request
from bdlaw.model.answers.section_record import SectionRecord, section_records
from bdlaw.model.errors import NotFoundError
from bdlaw.model.serial import Record, fields_of
from bdlaw.query.provisions.provision import ProvisionRecord
from bdlaw.web.json_api import parameters, records
from bdlaw.web.json_api.parameters import ActName, SectionName, page, window


class ReadingRoutes:
    """A method's name and docstring are its operation's in the OpenAPI description."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def router(self) -> APIRouter:
        router = APIRouter()
        section = "/acts/{act}/sections/{section}"
        for path, endpoint, model in (
            ("/acts/{act}", self.get_act, records.Act),
            ("/acts/{act}/sections", self.list_sections, records.Page[SectionRecord]),
            (section, self.get_section, ProvisionRecord),
            ("/sections", self.get_cited_section, ProvisionRecord),
            (f"{section}/text", self.get_text_on, records.TextOn),
            (f"{section}/history", self.get_section_history, records.History),
            ("/acts/{act}/text", self.get_act_on, ActOn),
            ("/acts/{act}/history", self.get_act_history, records.History),
            ("/acts/{act}/effects", self.list_effects, records.Effects),
            ("/acts/{act}/diff", self.get_diff, Diff),
        ):
            router.add_api_route(path, endpoint, response_model=model)
        return router

    def get_act(self, act: ActName, asked: Annotated[parameters.AsCaptured, Query()]) -> Record:
        """An act's standing, front matter, files and contents."""
        with self._corpus.snapshot():
            reading = self._corpus.reading(act, as_of=asked.as_of)
            about, resolved = self._corpus.about(act, as_of=asked.as_of), self._corpus.resolve(act)
        return {
            **fields_of(reading.act),
            **dict(about),
            "resolved": resolved,
            "source": reading.source,
            "successors": reading.standing.successors,
            "life": reading.standing.life,
            "outstanding": reading.outstanding,
            "notes": reading.act.notes_outside_sections(),
            "contents": reading.sections,
        }

    def list_sections(
        self, request: Request, act: ActName, asked: Annotated[parameters.PagingAsCaptured, Query()]
    ) -> Record:
        """The sections of an act with their text, in the order of the page."""
        with self._corpus.snapshot():
            reading = self._corpus.reading(act, as_of=asked.as_of)
            about = self._corpus.about(act, as_of=asked.as_of)
        items = section_records(reading, window(reading.sections, asked))
        return page(request, asked, len(reading.sections), items, about.caveats)

    def get_section(
        self, act: ActName, section: SectionName, asked: Annotated[parameters.AsCaptured, Query()]
    ) -> ProvisionRecord:
        """A section or a clause as captured, with its notes and what cites it."""
        return _record(self._corpus.section(act, section, as_of=asked.as_of))

    def get_cited_section(
        self, asked: Annotated[parameters.ByCitation, Query()]
    ) -> ProvisionRecord:
        """A section or a clause, by a citation that also names its act."""
        return _record(self._corpus.section(asked.citation, as_of=asked.as_of))

    def get_text_on(
        self, act: ActName, section: SectionName, asked: Annotated[parameters.OnDay, Query()]
    ) -> records.TextOn:
        """A section as it stood on a day. `basis` says how that is known."""
        with self._corpus.snapshot():
            then = self._corpus.text_on(act, section, asked.on, as_of=asked.as_of)
            return records.TextOn(**fields_of(then), resolved=self._corpus.resolve(act, section))

    def get_act_on(self, act: ActName, asked: Annotated[parameters.OnDay, Query()]) -> ActOn:
        """A whole act as it stood on a day, with a `basis` for each section."""
        return self._corpus.act_on(act, asked.on, as_of=asked.as_of)

    def get_section_history(
        self,
        request: Request,
        act: ActName,
        section: SectionName,
        asked: Annotated[parameters.PagingAsCaptured, Query()],
    ) -> Record:
        """The amendments and captures of a section, the oldest first."""
        return self._history(request, act, section, asked)

    def get_act_history(
        self, request: Request, act: ActName, asked: Annotated[parameters.PagingAsCaptured, Query()]
    ) -> Record:
        """The amendments and captures of an act, the oldest first."""
        with self._corpus.snapshot():
            self._corpus.reading(act, as_of=asked.as_of)  # which refuses the name of a section
            return self._history(request, act, None, asked)

    def list_effects(
        self, request: Request, act: ActName, asked: Annotated[parameters.EffectFilters, Query()]
    ) -> Record:
        """What a law changed, and then what changed it. It may be known only from notes."""
        with self._corpus.snapshot():
            effects = self._corpus.effects(act, as_of=asked.as_of)
            try:
                about = self._corpus.about(act, as_of=asked.as_of)
                doubts = of_request(self._corpus.resolve(act).note)
            except NotFoundError:
                about, doubts = None, LAW_NOT_HERE
        if asked.outstanding:
            effects = [effect for effect in effects if effect.outstanding]
        return page(request, asked, len(effects), window(effects, asked), doubts) | {"act": about}

    def get_diff(self, act: ActName, asked: Annotated[parameters.Versions, Query()]) -> Diff:
        """What changed between two captured versions of an act, word by word."""
        return self._corpus.diff(act, asked.old, asked.new)

    def _history(
        self, request: Request, act: str, section: str | None, asked: parameters.PagingAsCaptured
    ) -> Record:
        with self._corpus.snapshot():
            events = self._corpus.history(act, section, as_of=asked.as_of)
            about = self._corpus.about(act, section, as_of=asked.as_of)
        return page(request, asked, len(events), window(events, asked)) | dict(about)


def _record(provision: Provision) -> ProvisionRecord:
    """Here, `citation` names the clause too."""
    return replace(provision.record(), citation=provision.citation)
