"""The formats that are JSON Lines, and the rows that the tables are made from."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from bdlaw.corpus.library import Library, Record
from bdlaw.delivery.versions import Unit, choose_version
from bdlaw.render.chunks import chunk_spans, clause_path
from bdlaw.render.nodes import root_meta


def write_lines(file: BinaryIO, rows: Iterable[dict[str, Any]]) -> None:
    for row in rows:
        line = json.dumps(row, ensure_ascii=False)
        # Some readers of JSON Lines would break the line at these.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        file.write(line.encode() + b"\n")


def act_rows(library: Library) -> Iterator[Record]:
    return map(library.record, library.store.queue.entries())


def section_rows(library: Library) -> Iterator[Record]:
    for reading in library.readings():
        yield from reading.section_records(reading.act.sections)


def chunk_rows(library: Library, limit: int) -> Iterator[Record]:
    for reading in library.readings():
        for section in reading.act.sections:
            context = reading.context(section)
            headings = (section.part, section.chapter, section.cross_heading, section.heading)
            for number, (start, end) in enumerate(chunk_spans(section, limit)):
                yield {
                    "id": f"{reading.act.act_id}/{section.key}/{number}",
                    **context,
                    "headings": [heading for heading in headings if heading],
                    "clauses": clause_path(section, start, end),
                    "status": section.status,
                    "offset": start,
                    "length": end - start,
                    "text": section.text[start:end],
                }


def node_rows(library: Library, worker: str | None, min_revision: int) -> Iterator[Record]:
    """What a delivery to that Worker would send now: the root, then each act's nodes."""
    version, _ = choose_version(library.store, worker, min_revision=min_revision)
    has_root = False
    for act_id in library.catalogue.acts:
        if version and (unit := Unit.of(library, act_id, version)):
            if not has_root:
                yield {
                    "meta": root_meta(version.id, unit.nodes[0]["meta"]["accessed_at"]),
                    "content": None,
                }
            has_root = True
            yield from unit.nodes
