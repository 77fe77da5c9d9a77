"""Writes one export, with its manifest, from one state of the store."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from bdlaw.api import Corpus, InternalView
from bdlaw.delivery.target import BASE, MIN_REVISION, worker_address
from bdlaw.exports import chunks, documents, parquet, rows, spreadsheet
from bdlaw.exports.files import earlier_manifest, is_stream, new_file, new_folder
from bdlaw.exports.manifest import encoded, manifest, of_files
from bdlaw.model import clock
from bdlaw.model.errors import InputError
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
) -> dict[str, Any]:
    """Returns the manifest. `since` and `acts` narrow the export."""
    if since and as_of:
        raise InputError("Use --since or --as-of, not both.")
    if path.resolve().parent == corpus.folder and path.name.startswith("bdlaw."):
        raise InputError(f"{path} belongs to the store. Choose another name.")
    with corpus.snapshot():
        since = since and clock.moment_of(since)
        # The log only grows, so its increment is its later entries.
        view, selection = _selected(corpus, as_of, None if name == "audit" else since, acts)
        if since:
            selection["since"] = since
        if name == "effects":
            view.require_effects()
        details = manifest(view, name) | selection
        if name == "attachments":
            details |= of_files(view)
        if name in _CONVENTIONS:
            details["conventions"] = _CONVENTIONS[name]
        if name == "markdown":
            _write_folder(path, documents.markdown_files(view), details, is_part=bool(selection))
        elif name == "akn":
            _write_folder(path, documents.akn_files(view), details, is_part=bool(selection))
        elif name == "parquet" and path.suffix != ".parquet":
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


def _write_parquet_folder(path: Path, view: InternalView, details: dict[str, Any]) -> None:
    earlier = earlier_manifest(path)
    with new_folder(path) as folder:
        with (folder / parquet.FILE_IN_FOLDER).open("wb") as file:
            parquet.write_parquet(file, rows.section_rows(view), encoded(details))
        card = parquet.data_card(details, parquet.FILE_IN_FOLDER)
        (folder / parquet.CARD_IN_FOLDER).write_bytes(card)
        (folder / parquet.MANIFEST_IN_FOLDER).write_bytes(encoded(details))
    # An older release wrote the card without its underscore, and pandas would trip on that.
    if earlier and earlier.file.name == "manifest.json" and earlier.format == "parquet":
        (path / "README.md").unlink(missing_ok=True)


def _selected(
    corpus: Corpus, as_of: str | None, since: str | None, acts: Sequence[str]
) -> tuple[InternalView, dict[str, Any]]:
    """A view of the acts to write, and what the manifest says of that choice."""
    view, selection = corpus.internal(as_of), {}
    named = {corpus.act(act).act_id for act in acts}
    if named:
        view, selection = view.narrowed_to(named), {"only_acts": sorted(named)}
    if since is None:
        return view, selection
    increment = view.increment(since)
    written, removed = increment.written, increment.removed
    if named:
        written, removed = written & named, frozenset()
    changes = {"delete": sorted(written | removed), "removed": sorted(removed)}
    return view.narrowed_to(written), selection | changes


def _write_folder(
    path: Path, files: Iterator[tuple[str, bytes]], details: dict[str, Any], is_part: bool
) -> None:
    """A part of the corpus updates an earlier export in that folder, and leaves its other acts."""
    deleted = {f"act-{act_id}" for act_id in details.get("delete", ())}
    earlier = earlier_manifest(path)
    kept = earlier.act_files if earlier and is_part else set()
    with new_folder(path) as folder:
        names = {name for name in kept if Path(name).stem not in deleted}
        for name, content in files:
            (folder / name).write_bytes(content)
            names.add(name)
        details["files"] = sorted(names, key=lambda name: (len(name), name))
        (folder / "manifest.json").write_bytes(encoded(details))


def _write(
    view: InternalView,
    name: str,
    file: BinaryIO,
    path: Path,
    details: dict[str, Any],
    chunk_size: int,
) -> None:
    match name:
        case "acts":
            rows.write_lines(file, rows.act_rows(view))
        case "sections":
            rows.write_lines(file, rows.section_rows(view))
        case "chunks":
            rows.write_lines(file, chunks.chunk_rows(view, chunk_size))
        case "effects":
            rows.write_lines(file, rows.effect_rows(view))
        case "attachments":
            rows.write_lines(file, rows.page_rows(view))
        case "nodes":
            rows.write_lines(file, view.nodes(*_delivery()))
        case "audit":
            since = details.get("since", "")
            rows.write_lines(file, (e for e in view.audit_log() if e["timestamp"] >= since))
        case "csv":
            spreadsheet.write_csv(file, rows.section_rows(view))
        case "parquet":
            parquet.write_parquet(file, rows.section_rows(view), encoded(details))
        case "warc":
            from bdlaw.exports.warc import write_warc

            write_warc(file, view, details, gzip=path.suffix == ".gz")


def _delivery() -> tuple[str | None, int]:
    """The Worker that the environment names, if any, and the lowest revision."""
    base, lowest = os.environ.get(BASE), os.environ.get(MIN_REVISION, "").strip()
    worker = worker_address(base) if base else None
    return worker, int(lowest) if lowest.isdecimal() else 1
