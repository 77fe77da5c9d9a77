"""The routes that read one act: its contents, its sections and their past."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from bdlaw import caveats
from bdlaw.corpus import Corpus, Reading, Record
from bdlaw.model.effect import NO_PROOF
from bdlaw.model.errors import NotFoundError
from bdlaw.web.json_api import parameters, records
from bdlaw.web.json_api.parameters import ActName, SectionName, page, window
from bdlaw.web.json_api.records import provenance


class ReadingRoutes:
    """A method's name and docstring are its operation's in the OpenAPI description."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def router(self) -> APIRouter:
        router = APIRouter()
        section = "/acts/{act}/sections/{section}"
        for path, endpoint, model in (
            ("/acts/{act}", self.get_act, records.Act),
            ("/acts/{act}/sections", self.list_sections, records.Page[records.Section]),
            (section, self.get_section, records.Provision),
            ("/sections", self.get_cited_section, records.Provision),
            (f"{section}/text", self.get_text_on, records.TextOn),
            (f"{section}/history", self.get_section_history, records.History),
            ("/acts/{act}/history", self.get_act_history, records.History),
            ("/acts/{act}/effects", self.list_effects, records.Effects),
            ("/acts/{act}/diff", self.get_diff, records.Diff),
        ):
            router.add_api_route(path, endpoint, response_model=model)
        return router

    def get_act(self, act: ActName, asked: Annotated[parameters.AsCaptured, Query()]) -> Record:
        """An act's standing, front matter, files and contents."""
        with self._corpus.snapshot():
            reading, about = self._act(act, asked.as_of)
            resolved = self._corpus.resolve(act)
        whole = reading.act
        own_fields = {name: getattr(whole, name) for name in whole.__slots__}
        return (
            own_fields
            | about
            | {
                "resolved": resolved,
                "source": reading.source,
                "successors": reading.standing.successors,
                "outstanding": [effect.to_dict() for effect in reading.outstanding],
                "notes": whole.notes_outside_sections(),
                "contents": whole.sections,
            }
        )

    def list_sections(
        self, request: Request, act: ActName, asked: Annotated[parameters.PagingAsCaptured, Query()]
    ) -> Record:
        """The sections of an act with their text, in the order of the page."""
        with self._corpus.snapshot():
            reading, about = self._act(act, asked.as_of)
        shown = list(window(reading.act.sections, asked))
        items = [
            record | {"warnings": caveats.about_section(reading, section)}
            for section, record in zip(shown, reading.section_records(shown), strict=True)
        ]
        return page(request, asked, len(reading.act.sections), items, about["warnings"])

    def get_section(
        self, act: ActName, section: SectionName, asked: Annotated[parameters.AsCaptured, Query()]
    ) -> Record:
        """A section or a clause as captured, with its notes and what cites it."""
        return self._provision(act, section, asked.as_of)

    def get_cited_section(self, asked: Annotated[parameters.ByCitation, Query()]) -> Record:
        """A section or a clause, by a citation that also names its act."""
        return self._provision(asked.citation, None, asked.as_of)

    def get_text_on(
        self, act: ActName, section: SectionName, asked: Annotated[parameters.OnDay, Query()]
    ) -> Record:
        """A section as it stood on a day. `basis` says how that is known."""
        corpus = self._corpus
        with corpus.snapshot():
            then = corpus.text_on(act, section, asked.on, as_of=asked.as_of)
            resolved = corpus.resolve(act, section)
            reading = corpus.internal(asked.as_of).reading(then.act_id)
        warnings = [resolved.note, *caveats.about_text_on(then, reading), NO_PROOF]
        return then.to_dict() | {"warnings": list(filter(None, warnings)), "resolved": resolved}

    def get_section_history(
        self,
        request: Request,
        act: ActName,
        section: SectionName,
        asked: Annotated[parameters.PagingAsCaptured, Query()],
    ) -> Record:
        """The amendments and captures of a section, the oldest first."""
        corpus = self._corpus
        with corpus.snapshot():
            events = corpus.history(act, section, as_of=asked.as_of)
            subject = caveats.section_subject(corpus, act, section, asked.as_of)
        items = [event.to_dict() for event in window(events, asked)]
        about = provenance(subject.reading, subject.citation, [*subject.warnings, NO_PROOF])
        return page(request, asked, len(events), items) | about

    def get_act_history(
        self, request: Request, act: ActName, asked: Annotated[parameters.PagingAsCaptured, Query()]
    ) -> Record:
        """The amendments and captures of an act, the oldest first."""
        with self._corpus.snapshot():
            _, about = self._act(act, asked.as_of)
            events = self._corpus.history(act, as_of=asked.as_of)
        items = [event.to_dict() for event in window(events, asked)]
        about["warnings"].append(NO_PROOF)
        return page(request, asked, len(events), items) | about

    def list_effects(
        self, request: Request, act: ActName, asked: Annotated[parameters.EffectFilters, Query()]
    ) -> Record:
        """What a law changed, and then what changed it. It may be known only from notes."""
        about, note = None, None
        with self._corpus.snapshot():
            effects = self._corpus.effects(act, as_of=asked.as_of)
            with suppress(NotFoundError):  # the law is known only from what other acts say of it
                _, about = self._act(act, asked.as_of)
                note = self._corpus.resolve(act).note
        if about is None:
            note = "This law is not in the corpus. This is what other acts say of it."
        if asked.outstanding:
            effects = [effect for effect in effects if effect.outstanding]
        items = [effect.to_dict() for effect in window(effects, asked)]
        return page(request, asked, len(effects), items, [note, NO_PROOF]) | {"act": about}

    def get_diff(self, act: ActName, asked: Annotated[parameters.Versions, Query()]) -> Record:
        """What changed between two captured versions of an act, word by word."""
        with self._corpus.snapshot():
            _, about = self._act(act, None)
            return dict(self._corpus.diff(act, asked.old, asked.new)) | about

    def _act(self, act: str, as_of: str | None) -> tuple[Reading, dict[str, Any]]:
        subject = caveats.act_subject(self._corpus, act, as_of)
        return subject.reading, provenance(subject.reading, subject.citation, subject.warnings)

    def _provision(self, act: str, section: str | None, as_of: str | None) -> Record:
        provision = self._corpus.section(act, section, as_of=as_of)
        warnings = caveats.provision_subject(provision).warnings
        return provision.to_dict() | {"citation": provision.citation, "warnings": warnings}
