"""Sections as Parquet, for a data frame, with a card that describes them."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from pydantic import TypeAdapter

from bdlaw.exports.columns import COLUMNS, WARNING_COLUMNS
from bdlaw.model.answers.section_record import SectionRecord
from bdlaw.model.errors import MissingExtraError
from bdlaw.model.serial import Record

# Readers of a Parquet folder take every file in it for data, unless its name starts with _.
FILE_IN_FOLDER = "sections.parquet"
CARD_IN_FOLDER = "_README.md"
MANIFEST_IN_FOLDER = "_manifest.json"

# Parquet has no recursive types, so the clauses inside a clause are JSON.
_CHILDREN = {"children": {"type": "string"}}
# Rows are far larger in Python than in Arrow, so they are handed over a few at a time.
_BATCH_ROWS = 100
_ROW_GROUP_BYTES = 4 * 1024 * 1024


def write_parquet(file: BinaryIO, rows: Iterator[Record], manifest: bytes) -> None:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise MissingExtraError("The parquet export", "parquet") from None
    described = TypeAdapter(SectionRecord).json_schema(mode="serialization")
    fields = dict.fromkeys(COLUMNS) | described["properties"]
    types = {name: _arrow_type(pa, kind, described["$defs"]) for name, kind in fields.items()}
    schema = pa.schema(types, metadata={"bdlaw": manifest})
    rows = (row | {"clauses": [_flat(clause) for clause in row["clauses"]]} for row in rows)
    pool = pa.system_memory_pool()  # Arrow's own holds on to what has been freed
    with pq.ParquetWriter(file, schema, compression="zstd", memory_pool=pool) as writer:
        group = []
        while batch := list(islice(rows, _BATCH_ROWS)):
            structs = pa.array(batch, pa.struct(schema), memory_pool=pool)
            group.append(pa.RecordBatch.from_struct_array(structs))
            if sum(part.nbytes for part in group) >= _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group, schema))
                group = []
        if group:
            writer.write_table(pa.Table.from_batches(group, schema))


def _arrow_type(pa: Any, kind: Record, named: Record) -> Any:
    """From a JSON schema, so that the table has every field of a section's record."""
    if "$ref" in kind:
        return _arrow_type(pa, named[kind["$ref"].rpartition("/")[2]], named)
    if "anyOf" in kind:  # something or null
        return _arrow_type(pa, kind["anyOf"][0], named)
    if kind["type"] == "array":
        return pa.list_(_arrow_type(pa, kind["items"], named))
    if kind["type"] == "object":
        fields = kind["properties"] | (_CHILDREN if "children" in kind["properties"] else {})
        return pa.struct({name: _arrow_type(pa, own, named) for name, own in fields.items()})
    return {"string": pa.string(), "integer": pa.int32(), "boolean": pa.bool_()}[kind["type"]]


def _flat(clause: Record) -> Record:
    return clause | {"children": json.dumps(clause["children"], ensure_ascii=False)}


def data_card(manifest: dict[str, Any], file_name: str) -> bytes:
    columns = COLUMNS | WARNING_COLUMNS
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
        "\nThe other columns are the fields of a section's record, as in bdlaw's docs/records.md.",
        "The `children` of a clause are JSON.",
        "\n## Missing acts\n",
        f"- Failed: {failed or 'none'}",
        f"- Pending: {', '.join(map(str, manifest['pending'])) or 'none'}",
        "\n## Limits\n",
        *(f"- {limit}" for limit in manifest["limits"]),
    ]
    return "\n".join(lines).encode() + b"\n"
