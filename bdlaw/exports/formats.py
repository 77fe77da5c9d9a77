"""Writes one export, with its manifest, from one state of the store."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from bdlaw.api import Corpus, InternalView
from bdlaw.delivery.target import BASE, worker_address
from bdlaw.exports import chunks, documents, parquet, rows, spreadsheet
from bdlaw.exports.files import (
    EarlierManifest,
    earlier_manifest,
    is_stream,
    manifest_beside,
    new_file,
    new_folder,
)
from bdlaw.exports.manifest import encoded, manifest, of_files
from bdlaw.model.errors import InputError
from bdlaw.model.place import Place, Since, since_of
from bdlaw.render.akn import ESCAPE_RULE, UNKNOWN_DATE

_FILE_FOR_EACH_ACT = {"markdown": documents.markdown_files, "akn": documents.akn_files}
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
    is_folder = name in _FILE_FOR_EACH_ACT or (name == "parquet" and path.suffix != ".parquet")
    earlier = earlier_manifest(path) if is_folder else manifest_beside(path)
    if earlier and (since or acts):
        _require_updatable(path, earlier, name, is_folder, since, acts)
    with corpus.snapshot():
        view, details = _selected(corpus, name, as_of, since and since_of(since), acts, earlier)
        if name in _FILE_FOR_EACH_ACT:
            _write_folder(path, _FILE_FOR_EACH_ACT[name](view), details, earlier)
        elif is_folder:
            _write_parquet_folder(path, view, details)
        else:
            with new_file(path) as output:
                _write(view, name, output, path, details, chunk_size)
            if not is_stream(path):
                _describe_file(path, details)
    return details


def _require_updatable(
    path: Path,
    earlier: EarlierManifest,
    name: str,
    is_folder: bool,
    since: str | None,
    acts: Sequence[str],
) -> None:
    """A file that is named for some acts, with no `since`, is simply to be written anew."""
    if is_folder and earlier.format != name:
        raise InputError(f"{path} holds an export as {earlier.format}. Choose another folder.")
    is_whole_table = name not in _FILE_FOR_EACH_ACT and earlier.is_whole and not earlier.only_acts
    if acts and is_whole_table and (is_folder or since):
        raise InputError(
            f"{path} holds the whole corpus, which --act would replace by a part."
            " Choose another place."
        )


def _selected(
    corpus: Corpus,
    name: str,
    as_of: str | None,
    since: Since | None,
    acts: Sequence[str],
    earlier: EarlierManifest | None,
) -> tuple[InternalView, dict[str, Any]]:
    """A view of the acts to write, and the manifest."""
    whole = corpus.internal(as_of)
    selection: dict[str, Any] = {}
    if name == "effects":
        whole.require_effects()
    if named := {corpus.act(act).act_id for act in acts}:
        whole = whole.narrowed_to(named)
        selection["only_acts"] = sorted(named)
    view = whole
    if since:
        selection["since"] = str(since)
    if since and name != "audit":  # the log only grows, so its increment is its later entries
        if isinstance(since, Place) and not since.holds_for(named):
            since = Place(since.day)  # nothing is known of the acts that its export left out
        increment = whole.increment(since)
        in_whole = {entry.act_id for entry in whole.each_in_queue()}
        written = increment.written & in_whole
        removed = set() if named else increment.removed
        # An increment never takes the place of the export that it is to bring up to date.
        if earlier and earlier.format == name and (earlier.is_whole or earlier.act_files):
            selection["updated_in_place"] = True
            if name not in _FILE_FOR_EACH_ACT:
                written = in_whole  # so that it is still right to delete these and load the rows
        else:
            view = whole.narrowed_to(written)
        selection |= {"delete": sorted(written | removed), "removed": sorted(removed)}
    if as_of is None:
        selection["next_since"] = str(whole.place().only_for(named))
    details = manifest(view, whole, name) | selection
    if name == "attachments":
        details |= of_files(view)
    if name in _CONVENTIONS:
        details["conventions"] = _CONVENTIONS[name]
    return view, details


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


def _write_folder(
    path: Path,
    files: Iterator[tuple[str, bytes]],
    details: dict[str, Any],
    earlier: EarlierManifest | None,
) -> None:
    """An export of some acts leaves the folder's other acts, and so also its `next_since`."""
    kept = earlier.act_files if earlier and "only_acts" in details else set()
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
            from bdlaw.exports.warc import write_warc

            write_warc(file, view, details, gzip=path.suffix == ".gz")
