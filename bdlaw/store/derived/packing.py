"""An act and its pages as rows: the costly half of storing, which needs no database."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.model.capture import SavedPage, Summary
from bdlaw.model.outline import clause_outline
from bdlaw.model.passage import Reference
from bdlaw.model.serial import to_json
from bdlaw.model.urls import PageKind
from bdlaw.store.derived import find_rows
from bdlaw.store.derived.effects import (
    CommencementRow,
    CreditsRow,
    DivisionRow,
    InstructionsRow,
    commencement_rows,
    credit_rows,
    division_rows,
    instruction_rows,
)
from bdlaw.store.records.compression import compress
from bdlaw.text.titles import TitleKeys, title_keys


class Blob(NamedTuple):
    sha256: str
    data: bytes

    @classmethod
    def of(cls, content: bytes) -> "Blob":
        return cls(hashlib.sha256(content).hexdigest(), compress(content))


class PackedPage(NamedTuple):
    kind: PageKind
    url: str
    fetched_at: str
    headers: str
    body: Blob

    @classmethod
    def of(cls, page: SavedPage) -> "PackedPage":
        return cls(
            page.kind, page.url, page.fetched_at, json.dumps(page.headers), Blob.of(page.body)
        )


class SectionRow(NamedTuple):
    """The fields of a row are named as the columns of its table in acts.sql."""

    key: str
    number: str | None
    heading: str | None
    all_headings: str
    text: str


class OutlineRow(NamedTuple):
    key: str
    outline: str


class CitationRow(NamedTuple):
    key: str
    target: int | None
    target_key: str | None
    year: int | None
    cited: str | None


@dataclass
class PackedAct:
    summary: Summary
    document: Blob
    text_length: int
    text_digest: str
    contents_digest: str | None
    titles: list[TitleKeys]
    sections: list[SectionRow]
    outlines: list[OutlineRow]
    citations: list[CitationRow]
    instructions: list[InstructionsRow]
    credits: list[CreditsRow]
    divisions: list[DivisionRow]
    commencements: list[CommencementRow]
    definitions: list[find_rows.DefinitionRow]
    notes: list[find_rows.NoteRow]
    mentions: list[find_rows.MentionRow]
    glosses: list[find_rows.GlossRow]

    @classmethod
    def of(cls, act: Act) -> "PackedAct":
        return cls(
            summary=Summary.model_validate(act, from_attributes=True),
            document=Blob.of(to_json(act)),
            text_length=sum(len(section.text) for section in act.sections),
            text_digest=_digest(_page_words(act)),
            contents_digest=_digest(_contents_words(act)) if act.cross_checked else None,
            titles=[title_keys(act.title)],
            sections=[_section_row(section) for section in act.sections],
            outlines=[OutlineRow(s.key, clause_outline(s)) for s in act.sections if s.clauses],
            instructions=instruction_rows(act),
            credits=credit_rows(act),
            divisions=division_rows(act),
            commencements=commencement_rows(act),
            citations=list(
                dict.fromkeys(
                    _citation(section.key, reference)
                    for section in act.sections
                    for reference in section.references
                    if reference.act_id or (reference.cited and reference.cited.law)
                )
            ),
            definitions=find_rows.definition_rows(act),
            notes=find_rows.note_rows(act),
            mentions=find_rows.mention_rows(act),
            glosses=find_rows.gloss_rows(act),
        )


def _section_row(section: Section) -> SectionRow:
    sides = (side.listed or side.text for side in section.side_headings)
    return SectionRow(
        key=section.key,
        number=section.number,
        heading=section.heading,
        all_headings=" ".join(dict.fromkeys([section.heading or "", *sides])),
        text=section.text,
    )


def _citation(key: str, reference: Reference) -> CitationRow:
    cited = reference.cited
    year = (cited.law.title_year or cited.law.year or 0) if cited and cited.law else None
    details = to_json(cited).decode() if cited else None
    return CitationRow(key, reference.act_id, reference.section, year, details)


def _digest(texts: Iterable[str]) -> str:
    """Of the words alone. Parsed text has no other white space than these three characters."""
    return hashlib.sha256("".join(texts).encode().translate(None, b" \n\t")).hexdigest()


def _page_words(act: Act) -> Iterable[str]:
    """What the full text says, whether a full-text or a print page said it."""
    yield act.title
    yield from (label.text for label in (act.number_line, act.date_raw) if label)
    yield from (division.heading for division in act.divisions)
    yield from (side.text for section in act.sections for side in section.side_headings)
    yield from (passage.text for passage in act.passages())


def _contents_words(act: Act) -> Iterable[str]:
    yield from (f"{section.number}{section.heading}" for section in act.sections)
    yield from (f"{file.title}{file.url}" for file in act.attachments)
