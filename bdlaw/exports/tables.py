"""Sections as a table: CSV for a spreadsheet, Parquet for a data frame."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from bdlaw.api import Record
from bdlaw.model.errors import MissingExtraError

COLUMNS = {
    "act_id": "The site's id of the act",
    "title": "The act's title",
    "kind": "act, ordinance, order, regulation or constitution",
    "year": "The year in the act's number line",
    "language": "en or bn",
    "repealed": "Whether the act carries a repeal notice",
    "amending": "Whether the act mainly amends others (pattern-matched)",
    "key": "The section's key, unique in the act",
    "number": "The section's number as printed",
    "heading": "The section's heading",
    "citation": "The title and the number together",
    "part": "The part that it stands in",
    "chapter": "The chapter that it stands in",
    "status": "active, omitted or repealed (pattern-matched)",
    "text": "The section's text, without footnote marker digits",
    "notes": "Its footnotes",
    "url": "The act's official page",
    "captured_at": "When the page was fetched or saved",
    "origin": "crawled or imported",
    "page_sha256": "The hash of the page's original bytes",
}
# In CSV these stand last, so that the released columns keep their places.
_EFFECT_COLUMNS = {
    "standing": "What the corpus knows of the act's repeal, by notice or by another act's text",
    "outstanding": "What other laws have done to it that `text` does not show (pattern-matched)",
}
_PARQUET_COLUMNS = {
    "references": "The acts, sections and clauses that it cites (pattern-matched)",
    "amendments": "What the editors' remarks in its own text tell of (pattern-matched)",
    "former_keys": "The keys that it had before its number was known",
    "belongs_to": "For a row without a number, the section that it is part of (pattern-matched)",
}
_EFFECT_FIELDS = (
    "summary",
    "state",
    "by_section",
    "by_law",
    "by_url",
    "section",
    "clause",
    "action",
    "old_words",
    "new_words",
    "wording",
    "effective",
    "remark",
)
CSV_RULE = (
    "A cell that starts with = + - @ or ' has a ' put before it. A text too long for one cell"
    " goes on in further rows, numbered by `piece`: join them without a separator."
)
_CELL_CHARACTERS = 16_000  # a spreadsheet holds 32,767 UTF-16 units, and a character may take two
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]")
_ROW_GROUP = 2000


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _pieces(value: object) -> list[object]:
    if not isinstance(value, str) or len(value.encode("utf-16-le")) <= 2 * 32_000:
        return [value]
    return [value[at : at + _CELL_CHARACTERS] for at in range(0, len(value), _CELL_CHARACTERS)]


def _warning(effect: Record) -> str:
    return f"{effect['summary']} ({effect['state']}). {effect['by_url']}\n{effect['wording']}"


def write_csv(file: BinaryIO, rows: Iterator[Record]) -> None:
    # Without the BOM, Excel reads Bengali as Western letters.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, "piece", "pieces", *_EFFECT_COLUMNS])
    for row in rows:
        row["notes"] = "\n".join(f"{note['number']}. {note['text']}" for note in row["notes"])
        row["outstanding"] = "\n\n".join(map(_warning, row["outstanding"]))
        cells = {name: _pieces(row[name]) for name in COLUMNS | _EFFECT_COLUMNS}
        count = max(map(len, cells.values()))
        for piece in range(count):
            line = [
                parts[0]
                if len(parts) == 1 and name not in ("text", "notes")
                else "".join(map(str, parts[piece : piece + 1]))
                for name, parts in cells.items()
            ]
            first, last = line[: len(COLUMNS)], line[len(COLUMNS) :]
            writer.writerow([*map(_cell, first), piece + 1, count, *map(_cell, last)])
    text.detach()


def write_parquet(file: BinaryIO, rows: Iterator[Record], manifest: bytes) -> None:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise MissingExtraError("The parquet export", "parquet") from None
    text, whole = pa.string(), pa.int32()
    amendment = {"action": text, "kind": text, "number": whole, "year": whole, "act_id": whole}
    amendment |= {"section": text, "effective": text}
    span = {"offset": whole, "length": whole, "place": text, "key": text, "side_heading": whole}
    span |= {"last_key": text, "last_end": whole}
    amendment |= {"span": pa.struct(span), "old_words": text, "new_words": text}
    amendment |= {"old_alternatives": pa.list_(text), "throughout": pa.bool_()}
    amendments = pa.list_(pa.struct(amendment))
    note = {"number": whole, "text": text, "amendment": pa.struct(amendment)}
    reference = {"act_id": whole, "section": text, "offset": whole, "length": whole}
    effect = {"by_act_id": whole} | dict.fromkeys(_EFFECT_FIELDS, text)
    types = dict.fromkeys(COLUMNS, text) | {
        "act_id": whole,
        "year": whole,
        "repealed": pa.bool_(),
        "amending": pa.bool_(),
        "notes": pa.list_(pa.struct(note | {"amendments": amendments})),
        "references": pa.list_(pa.struct(reference | {"clauses": pa.list_(pa.list_(text))})),
        "amendments": amendments,
        "former_keys": pa.list_(text),
        "belongs_to": text,
        "standing": text,
        "outstanding": pa.list_(pa.struct(effect)),
    }
    schema = pa.schema(types, metadata={"bdlaw": manifest})
    slim = ({name: row[name] for name in types} for row in rows)
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(slim, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def data_card(manifest: dict[str, Any], file_name: str) -> bytes:
    columns = COLUMNS | _PARQUET_COLUMNS | _EFFECT_COLUMNS
    failed = ", ".join(f"{act['act_id']} ({act['reason']})" for act in manifest["failed"])
    lines = [
        "---\nlanguage: [bn, en]\nlicense: other\npretty_name: Laws of Bangladesh\n---\n",
        "# Laws of Bangladesh, by section\n",
        f"`{file_name}` has one row for each section of {manifest['acts']:,} acts from",
        f"{manifest['source']}, captured from {str(manifest['captured_from'])[:10]} to",
        f"{str(manifest['captured_until'])[:10]} and written by {manifest['generator']}.",
        f"{manifest['imported_acts']:,} of the acts were imported from saved pages.\n",
        f"{manifest['rights']}\n",
        "## Columns\n\n| Column | Holds |\n|---|---|",
        *(f"| `{name}` | {meaning} |" for name, meaning in columns.items()),
        "\n## Missing acts\n",
        f"- Failed: {failed or 'none'}",
        f"- Pending: {', '.join(map(str, manifest['pending'])) or 'none'}",
        "\n## Limits\n",
        *(f"- {limit}" for limit in manifest["limits"]),
    ]
    return "\n".join(lines).encode() + b"\n"
