"""Writes one export, with its manifest, from one state of the store."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from bdlaw.corpus.library import Library
from bdlaw.delivery.target import BASE, MIN_REVISION, worker_address
from bdlaw.exports import documents, rows, tables
from bdlaw.exports.files import is_stream, new_file, new_folder
from bdlaw.exports.manifest import encoded, manifest
from bdlaw.model.errors import InputError
from bdlaw.render.akn import ESCAPE_RULE, UNKNOWN_DATE

_CONVENTIONS = {
    "csv": tables.CSV_RULE,
    "akn": f"{ESCAPE_RULE} An unknown date is {UNKNOWN_DATE}, named placeholder-date-unknown.",
}


def export(library: Library, name: str, path: Path, chunk_size: int = 2000) -> dict[str, Any]:
    """Returns the manifest."""
    if path.resolve().parent == library.store.folder and path.name.startswith("bdlaw."):
        raise InputError(f"{path} belongs to the store. Choose another name.")
    with library.store.db.snapshot():
        details = manifest(library, name)
        if name in _CONVENTIONS:
            details["conventions"] = _CONVENTIONS[name]
        if name in ("markdown", "akn"):
            files = documents.markdown_files if name == "markdown" else documents.akn_files
            _write_folder(path, files(library), details)
            return details
        if name == "parquet" and path.suffix != ".parquet":
            with new_folder(path) as folder:
                with (folder / "sections.parquet").open("wb") as file:
                    _write(library, name, file, path, details, chunk_size)
                (folder / "README.md").write_bytes(tables.data_card(details, "sections.parquet"))
                (folder / "manifest.json").write_bytes(encoded(details))
            return details
        with new_file(path) as output:
            _write(library, name, output, path, details, chunk_size)
    beside = {".manifest.json": encoded(details)}
    if name == "parquet":
        beside[".README.md"] = tables.data_card(details, path.name)
    for suffix, content in () if is_stream(path) else beside.items():
        with new_file(path.with_name(path.name + suffix)) as output:
            output.write(content)
    return details


def _write_folder(path: Path, files: Iterator[tuple[str, bytes]], details: dict[str, Any]) -> None:
    with new_folder(path) as folder:
        details["files"] = []
        for name, content in files:
            (folder / name).write_bytes(content)
            details["files"].append(name)
        (folder / "manifest.json").write_bytes(encoded(details))


def _write(
    library: Library,
    name: str,
    file: BinaryIO,
    path: Path,
    details: dict[str, Any],
    chunk_size: int,
) -> None:
    match name:
        case "acts":
            rows.write_lines(file, rows.act_rows(library))
        case "sections":
            rows.write_lines(file, rows.section_rows(library))
        case "chunks":
            rows.write_lines(file, rows.chunk_rows(library, chunk_size))
        case "nodes":
            rows.write_lines(file, rows.node_rows(library, *_delivery(library)))
        case "audit":
            log = library.store.audit.log()
            rows.write_lines(file, (e for e in log if e["timestamp"] <= (library.as_of or "9")))
        case "csv":
            tables.write_csv(file, rows.section_rows(library))
        case "parquet":
            tables.write_parquet(file, rows.section_rows(library), encoded(details))
        case "warc":
            from bdlaw.exports.warc import write_warc

            write_warc(file, library, details, gzip=path.suffix == ".gz")


def _delivery(library: Library) -> tuple[str | None, int]:
    """The Worker that is named, or else was used last; and the lowest revision."""
    base, lowest = os.environ.get(BASE), os.environ.get(MIN_REVISION, "").strip()
    worker = worker_address(base) if base else next(iter(library.store.deliveries.workers()), None)
    return worker, int(lowest) if lowest.isdecimal() else 1
