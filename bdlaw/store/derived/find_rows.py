"""The rows that help to find law: definitions, notes, names of other laws, and glosses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bdlaw.model.act import Act
from bdlaw.model.outline import way_label
from bdlaw.model.passage import Law
from bdlaw.text.titles import NAME_WORD, bengali_title_start, name_key, plain_word

_GLOSS = re.compile(r"\((?P<english>[A-Za-z][a-z]{2,}(?:[ -][A-Za-z][a-z]+){0,2})\)")
_QUOTED_BENGALI = re.compile(r"[“‘\"'](?P<bengali>[\u0981-\u09e3 -]{2,40}?)[”’\"' ]*$")
_BENGALI_WORD = re.compile(r"[\u0981-\u09e3]+")
_ENGLISH_TITLE = re.compile(
    r"""
    \b(?=[A-Z])
    (?: (?:(?!(?:Act|Ordinance|Order|Schedule|The)\b)[A-Z][\w'’.-]*|\([^()]*\)),?[ ]   # its words
        (?:(?:of|and|for|to|on|in|by|against)[ ])?
    ){1,14}\w+$
    """,
    re.X,
)


class DefinitionRow(NamedTuple):
    key: str
    term: str
    term_key: str
    clause: str
    scope: str | None
    start: int
    length: int


class NoteRow(NamedTuple):
    key: str | None
    number: int
    text: str


class MentionRow(NamedTuple):
    name: str
    name_key: str
    title_year: int | None
    kind: str | None
    series: str | None
    number: int
    year: int | None


class GlossRow(NamedTuple):
    english: str
    bengali: str


def term_key(term: str) -> str:
    """One value for "Money-lender", "moneylenders" and "money lender (মহাজন)"."""
    words = [plain_word(word) for word in NAME_WORD.findall(term.partition(" (")[0])]
    return "".join(words[1:] if words[1:] and words[0] in ("a", "an", "the", "to") else words)


def definition_rows(act: Act) -> list[DefinitionRow]:
    return [
        DefinitionRow(
            key=section.key,
            term=found.term,
            term_key=term_key(found.term),
            clause=way_label(found.clause).strip(),
            scope=found.scope,
            start=found.offset,
            length=found.length,
        )
        for section in act.sections
        for found in section.definitions
    ]


def note_rows(act: Act) -> list[NoteRow]:
    keys = {number: s.key for s in reversed(act.sections) for number in s.note_numbers()}
    return [NoteRow(keys.get(note.number), note.number, note.text) for note in act.notes]


def mention_rows(act: Act) -> list[MentionRow]:
    """Each law that the act cites by both name and number, once."""
    laws = [
        reference.cited.law
        for passage in (*act.front_matter(), *act.sections)
        for reference in passage.references
        if reference.cited and reference.cited.law
    ]
    rows: dict[tuple[object, ...], MentionRow] = {}
    for law in laws:
        identity = (law.kind, law.series, law.number, law.year)
        if law.number and identity not in rows and (name := _name(law)):
            rows[identity] = MentionRow(
                name=name,
                name_key=name_key(name).letters,
                title_year=law.title_year,
                kind=law.kind,
                series=law.series,
                number=law.number,
                year=law.year,
            )
    return list(rows.values())


def _name(law: Law) -> str | None:
    words = (law.words or "")[-120:]
    if words[-1:].isascii():
        title = _ENGLISH_TITLE.search(words)
        return title[0] if title else None
    name = words[bengali_title_start(words) :]
    return name if 1 < len(name.split()) <= 12 else None


def gloss_rows(act: Act) -> list[GlossRow]:
    """Bengali terms that the act explains by an English one in brackets."""
    if act.language != "bn":
        return []
    return list(dict.fromkeys(row for section in act.sections for row in _glosses(section.text)))


def _glosses(text: str) -> Iterator[GlossRow]:
    for found in _GLOSS.finditer(text):
        english = found["english"].lower().replace("-", " ")
        before = text[max(0, found.start() - 50) : found.start()]
        if quoted := _QUOTED_BENGALI.search(before):
            yield GlossRow(english, quoted["bengali"].strip())
            continue
        # Where the term starts is not marked. It is taken to have as many words as its gloss.
        words = before.split()[-len(english.split()) :]
        if words and words[0] not in ("অর্থ", "অর্থে") and all(map(_BENGALI_WORD.fullmatch, words)):
            yield GlossRow(english, " ".join(words))
