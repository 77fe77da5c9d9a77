"""Sections as Parquet, for a data frame, with a card that describes them."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from bdlaw.corpus import Record
from bdlaw.exports.columns import COLUMNS, EFFECT_COLUMNS
from bdlaw.model.errors import MissingExtraError

# Readers of a Parquet folder take every file in it for data, unless its name starts with _.
FILE_IN_FOLDER = "sections.parquet"
CARD_IN_FOLDER = "_README.md"
MANIFEST_IN_FOLDER = "_manifest.json"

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
# Rows are far larger in Python than in Arrow, so they are handed over a few at a time.
_BATCH_ROWS = 100
_ROW_GROUP_BYTES = 4 * 1024 * 1024


def write_parquet(file: BinaryIO, rows: Iterator[Record], manifest: bytes) -> None:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise MissingExtraError("The parquet export", "parquet") from None
    schema = pa.schema(_types(), metadata={"bdlaw": manifest})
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


def _types() -> dict[str, Any]:
    """Of each column. A field of a row that is not named here is left out."""
    import pyarrow as pa

    text, whole, flag = pa.string(), pa.int32(), pa.bool_()
    span = pa.struct(
        {
            "offset": whole,
            "length": whole,
            "place": text,
            "key": text,
            "side_heading": whole,
            "last_key": text,
            "last_end": whole,
        }
    )
    amendment = pa.struct(
        {
            "action": text,
            "kind": text,
            "number": whole,
            "year": whole,
            "act_id": whole,
            "section": text,
            "effective": text,
            "span": span,
            "old_words": text,
            "new_words": text,
            "old_alternatives": pa.list_(text),
            "throughout": flag,
        }
    )
    note = pa.struct(
        {"number": whole, "text": text, "amendment": amendment, "amendments": pa.list_(amendment)}
    )
    reference = pa.struct(
        {
            "act_id": whole,
            "section": text,
            "offset": whole,
            "length": whole,
            "clauses": pa.list_(pa.list_(text)),
        }
    )
    effect = pa.struct({"by_act_id": whole} | dict.fromkeys(_EFFECT_FIELDS, text))
    return dict.fromkeys(COLUMNS, text) | {
        "act_id": whole,
        "year": whole,
        "repealed": flag,
        "amending": flag,
        "notes": pa.list_(note),
        "references": pa.list_(reference),
        "amendments": pa.list_(amendment),
        "former_keys": pa.list_(text),
        "belongs_to": text,
        "standing": text,
        "outstanding": pa.list_(effect),
    }


def data_card(manifest: dict[str, Any], file_name: str) -> bytes:
    columns = COLUMNS | _PARQUET_COLUMNS | EFFECT_COLUMNS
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
