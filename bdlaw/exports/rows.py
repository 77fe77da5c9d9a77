"""The formats that are JSON Lines, and the rows that the tables are made from."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from bdlaw.exports.view import ExportView
from bdlaw.model.act import Note, Section
from bdlaw.model.answers.section_record import section_context, section_records
from bdlaw.model.outline import way_label
from bdlaw.model.serial import Record, to_data
from bdlaw.render.chunks import Piece, clause_path, pieces

# Some readers of JSON Lines would break the line at these.
_ESCAPED = {sign: f"\\u{ord(sign):04x}" for sign in "\x85\u2028\u2029"}


def write_lines(file: BinaryIO, rows: Iterable[Record]) -> None:
    for row in rows:
        line = json.dumps(row, ensure_ascii=False)
        for sign, escape in _ESCAPED.items():
            line = line.replace(sign, escape)
        file.write(f"{line}\n".encode())


def section_rows(view: ExportView) -> Iterator[Record]:
    for reading in view.readings():
        yield from map(to_data, section_records(reading, view.sections(reading)))


def effect_rows(view: ExportView) -> Iterator[Record]:
    for act_id in view.acts:
        for effect in view.effects_listed_under(act_id):
            yield effect.to_dict() | {"listed_under": act_id}


def page_rows(view: ExportView) -> Iterator[Record]:
    for file in view.stored_files():
        yield from view.file_text(file).page_records()


def chunk_rows(view: ExportView, limit: int) -> Iterator[Record]:
    for reading in view.readings():
        act, notes = reading.act, reading.act.notes_by_number()
        in_english, counterparts = view.english(reading), view.counterparts(reading)
        for section in view.sections(reading):
            amended, english = reading.as_amended.get(section.key), in_english.get(section.key)
            other = counterparts.get(section.key)
            context = to_data(section_context(reading, section))
            headings = (section.part, section.chapter, section.cross_heading, section.heading)
            own_notes = [notes[number] for number in section.note_numbers() if number in notes]
            cut = [Piece(0, 0, "")] if amended and not section.text else pieces(section, limit)
            for position, piece in enumerate(cut):
                text = section.text[piece.start : piece.end]
                clauses = clause_path(section, piece.start, piece.end)
                yield {
                    "id": f"{act.act_id}/{section.key}/{position}",
                    "stable_id": f"{act.act_id}/{section.key}{piece.name}",
                    "key": section.key,
                    **context,
                    "clause_citation": act.cite(section) + way_label(clauses),
                    "headings": [heading for heading in headings if heading],
                    "clauses": clauses,
                    "status": section.status,
                    "offset": piece.start,
                    "length": piece.end - piece.start,
                    "table_header": _table_header(section, piece),
                    "text": text,
                    "as_amended": to_data(amended) if amended and not position else None,
                    "english": to_data(english) if english and not position else None,
                    "counterpart": to_data(other) if other else None,
                    "text_sha256": hashlib.sha256(text.encode()).hexdigest(),
                    "notes": [to_data(n) for n in own_notes if _speaks_of(n, section, piece)],
                    "references": [
                        to_data(reference)
                        for reference in section.references
                        if piece.start <= reference.offset < piece.end
                    ],
                }


def _table_header(section: Section, piece: Piece) -> list[str] | None:
    """The first row of the table that the piece begins in, or else of the first that it holds."""
    for table in section.tables:
        if table.offset < piece.end and piece.start < table.end:
            return next(
                ([cell.text for cell in row] for row in table.rows if any(c.text for c in row)),
                None,
            )
    return None


def _speaks_of(note: Note, section: Section, piece: Piece) -> bool:
    """Whether its marker is in the piece, or its brackets reach into it from an earlier one."""
    offsets = [anchor.offset for anchor in section.anchors if anchor.note == note.number]
    offsets += [
        side.offset
        for side in section.side_headings
        if any(anchor.note == note.number for anchor in side.anchors)
    ]
    last = len(section.text) - 1
    if any(piece.start <= min(offset, last) < piece.end for offset in offsets):
        return True
    span = note.amendment.span if note.amendment else None
    if span is None or span.key != section.key or span.side_heading is not None:
        return False
    return span.offset < piece.end and piece.start < span.offset + span.length
