"""The formats that are JSON Lines, and the rows that the tables are made from."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from bdlaw.api import InternalView, Record


def write_lines(file: BinaryIO, rows: Iterable[dict[str, Any]]) -> None:
    for row in rows:
        line = json.dumps(row, ensure_ascii=False)
        # Some readers of JSON Lines would break the line at these.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        file.write(line.encode() + b"\n")


def act_rows(view: InternalView) -> Iterator[Record]:
    return map(view.record, view.each_in_queue())


def section_rows(view: InternalView) -> Iterator[Record]:
    for reading in view.readings():
        yield from reading.section_records(reading.act.sections)


def effect_rows(view: InternalView) -> Iterator[Record]:
    for act_id in view.acts:
        for effect in view.effects_listed_under(act_id):
            yield effect.to_dict() | {"listed_under": act_id}


def page_rows(view: InternalView) -> Iterator[Record]:
    for file in view.stored_files():
        yield from view.file_text(file).page_records()
