"""The formats that are JSON Lines, and the rows that the tables are made from."""

import json
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from bdlaw.exports.view import ExportView
from bdlaw.model.section_record import section_records
from bdlaw.model.serial import Record, to_data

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
        yield from map(to_data, section_records(reading, reading.act.sections))


def effect_rows(view: ExportView) -> Iterator[Record]:
    for act_id in view.acts:
        for effect in view.effects_listed_under(act_id):
            yield effect.to_dict() | {"listed_under": act_id}


def page_rows(view: ExportView) -> Iterator[Record]:
    for file in view.stored_files():
        yield from view.file_text(file).page_records()
