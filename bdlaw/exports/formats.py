"""Writes one export, with its manifest, from one state of the store."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from bdlaw import Corpus
from bdlaw.delivery.target import BASE, worker_address
from bdlaw.exports import parquet, rows, spreadsheet
from bdlaw.exports.documents import FILE_FOR_EACH_ACT
from bdlaw.exports.manifest import encoded, of_files
from bdlaw.exports.selection import require_updatable, select
from bdlaw.exports.view import ExportView
from bdlaw.exports.warc import write_warc
from bdlaw.exports.writing import (
    EarlierManifest,
    earlier_manifest,
    is_stream,
    manifest_beside,
    new_file,
    new_folder,
)
from bdlaw.model.errors import InputError
from bdlaw.model.place import since_of
from bdlaw.render.akn import ESCAPE_RULE, UNKNOWN_DATE

_CONVENTIONS = {
    "csv": spreadsheet.CSV_RULE,
    "akn": f"{ESCAPE_RULE} An unknown date is {UNKNOWN_DATE}, named placeholder-date-unknown.",
}


def export(
    corpus: Corpus,
    name: str,
    path: Path,
    chunk_size: int = 2000,
    as_of: str | None = None,
    since: str | None = None,
    acts: Sequence[str] = (),
    living: bool = False,
) -> dict[str, Any]:
    """Returns the manifest. `since`, `acts` and `living` narrow the export."""
    if since and as_of:
        raise InputError("Use --since or --as-of, not both.")
    if path.resolve().parent == corpus.folder and path.name.startswith("bdlaw."):
        raise InputError(f"{path} belongs to the store. Choose another name.")
    is_folder = name in FILE_FOR_EACH_ACT or (name == "parquet" and path.suffix != ".parquet")
    earlier = earlier_manifest(path) if is_folder else manifest_beside(path)
    if earlier and (since or acts):
        require_updatable(path, earlier, name, is_folder, since, acts, living)
    with corpus.snapshot():
        view, details = select(
            corpus, name, as_of, since and since_of(since), acts, living, earlier
        )
        if name == "attachments":
            details |= of_files(view)
        if name in _CONVENTIONS:
            details["conventions"] = _CONVENTIONS[name]
        if name in FILE_FOR_EACH_ACT:
            _write_folder(path, FILE_FOR_EACH_ACT[name](view), details, earlier)
        elif is_folder:
            _write_parquet_folder(path, view, details)
        else:
            with new_file(path) as output:
                _write(view, name, output, path, details, chunk_size)
            if not is_stream(path):
                _describe_file(path, details)
    return details


def _describe_file(path: Path, details: dict[str, Any]) -> None:
    beside = {".manifest.json": encoded(details)}
    if details["format"] == "parquet":
        beside[".README.md"] = parquet.data_card(details, path.name)
    for suffix, content in beside.items():
        with new_file(path.with_name(path.name + suffix)) as output:
            output.write(content)


def _write_parquet_folder(path: Path, view: ExportView, details: dict[str, Any]) -> None:
    with new_folder(path) as folder:
        with (folder / parquet.FILE_IN_FOLDER).open("wb") as file:
            parquet.write_parquet(file, rows.section_rows(view), encoded(details))
        card = parquet.data_card(details, parquet.FILE_IN_FOLDER)
        (folder / parquet.CARD_IN_FOLDER).write_bytes(card)
        (folder / parquet.MANIFEST_IN_FOLDER).write_bytes(encoded(details))


def _write_folder(
    path: Path,
    files: Iterator[tuple[str, bytes]],
    details: dict[str, Any],
    earlier: EarlierManifest | None,
) -> None:
    """An export of some acts leaves the folder's other acts, and so also its `next_since`."""
    kept = set()
    if earlier and "only_acts" in details:  # one that was named may have ceased to be living
        named = {f"act-{act_id}" for act_id in details["only_acts"]}
        kept = {name for name in earlier.act_files if Path(name).stem not in named}
    with new_folder(path) as folder:
        names = set()
        for name, content in files:
            (folder / name).write_bytes(content)
            names.add(name)
        details["files"] = sorted(names | kept, key=lambda name: (len(name), name))
        described = details
        if earlier and kept - names:
            details["next_since"] = earlier.fields.get("next_since")
            described = earlier.fields | {"files": details["files"]}
            if earlier.only_acts:
                described["only_acts"] = sorted({*earlier.only_acts, *details["only_acts"]})
        (folder / "manifest.json").write_bytes(encoded(described))


def _write(
    view: ExportView,
    name: str,
    file: BinaryIO,
    path: Path,
    details: dict[str, Any],
    chunk_size: int,
) -> None:
    match name:
        case "acts":
            rows.write_lines(file, view.records())
        case "sections":
            rows.write_lines(file, rows.section_rows(view))
        case "chunks":
            rows.write_lines(file, rows.chunk_rows(view, chunk_size))
        case "effects":
            rows.write_lines(file, rows.effect_rows(view))
        case "attachments":
            rows.write_lines(file, rows.page_rows(view))
        case "nodes":
            base = os.environ.get(BASE)
            rows.write_lines(file, view.nodes(worker_address(base) if base else None))
        case "audit":
            since = details.get("since")
            rows.write_lines(file, view.audit_log(since and since_of(since)))
        case "csv":
            spreadsheet.write_csv(file, rows.section_rows(view))
        case "parquet":
            parquet.write_parquet(file, rows.section_rows(view), encoded(details))
        case "warc":
            write_warc(file, view, details, gzip=path.suffix == ".gz")
