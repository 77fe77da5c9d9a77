"""A section's record. The commands' JSON, the API and the exports take their fields from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bdlaw.model.act import Note, Section
from bdlaw.model.answers.amended import AsAmended
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.life import StandingName
from bdlaw.model.answers.reading import Reading
from bdlaw.model.serial import fields_of
from bdlaw.model.urls import official_url


@dataclass(kw_only=True)
class SectionContext(WithWarnings):
    """What a row about one section says besides the section's own fields."""

    act_id: int
    citation: str
    title: str
    kind: str | None
    year: int | None
    language: str
    repealed: bool
    amending: bool
    standing: StandingName
    outstanding: list[Effect]
    caveats: list[Caveat]
    url: str
    captured_at: str
    origin: str
    page_sha256: str


@dataclass(kw_only=True)
class SectionRecord(Section, SectionContext):
    """Offsets count the code points of `text`."""

    notes: list[Note]
    as_amended: AsAmended | None


def section_context(reading: Reading, section: Section) -> SectionContext:
    act, source = reading.act, reading.source
    return SectionContext(
        act_id=act.act_id,
        citation=act.cite(section),
        title=act.title,
        kind=act.kind,
        year=act.year,
        language=act.language,
        repealed=act.repealed,
        amending=act.amending,
        standing=reading.standing.name,
        outstanding=reading.outstanding_on(section),
        caveats=reading.caveats_of(section),
        url=official_url(act.act_id),
        captured_at=source.captured_at,
        origin=source.origin,
        page_sha256=source.pages[0].sha256,
    )


def section_records(reading: Reading, sections: Iterable[Section]) -> Iterator[SectionRecord]:
    notes = reading.act.notes_by_number()
    for section in sections:
        yield SectionRecord(
            **fields_of(section_context(reading, section)),
            **fields_of(section),
            notes=[notes[number] for number in section.note_numbers() if number in notes],
            as_amended=reading.as_amended.get(section.key),
        )
