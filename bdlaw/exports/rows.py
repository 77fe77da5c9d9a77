"""The formats that are JSON Lines, and the rows that the tables are made from."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import msgspec

from bdlaw.exports.view import ExportView
from bdlaw.model.section_record import section_records
from bdlaw.model.serial import Record, to_data

# Some readers of JSON Lines would break the line at these.
_ESCAPED = {sign.encode(): b"\\u%04x" % ord(sign) for sign in "\x85\u2028\u2029"}


def write_lines(file: BinaryIO, rows: Iterable[dict[str, Any]]) -> None:
    for row in rows:
        # msgspec writes bytes at once, which for a long act takes far less memory than a string.
        line = msgspec.json.format(msgspec.json.encode(row), indent=0)
        for sign, escape in _ESCAPED.items():
            line = line.replace(sign, escape)
        file.write(line + b"\n")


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
