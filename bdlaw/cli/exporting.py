"""`export`."""

import gc
from pathlib import Path
from typing import Annotated, Any

import typer

from bdlaw.cli.common import AsOf, Json, filled_corpus, say, say_json
from bdlaw.exports import formats
from bdlaw.exports.writing import is_stream
from bdlaw.model.act_lists import act_names, listed_ids
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command
from bdlaw.text.display import counted

_FILES = ("acts", "sections", "chunks", "csv", "warc", "nodes", "audit", "effects", "attachments")
_FORMATS = (*_FILES, "parquet", "markdown", "akn")
# An act is many small objects, and none is in a cycle. At Python's own threshold, looking for
# cycles among them takes a quarter of an export's time, and more as the corpus grows.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def export(
    export_format: Annotated[str, typer.Argument(metavar="FORMAT", help=", ".join(_FORMATS))],
    destination: Annotated[
        str,
        typer.Option("--output", "-o", help="A file; a folder for markdown and akn; - for stdout."),
    ],
    as_of: AsOf = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="WHEN",
            help="Only what has changed since an earlier export's next_since, a day or a time.",
        ),
    ] = None,
    acts: Annotated[
        list[str] | None, typer.Option("--act", help="Only this act; repeat it for more.")
    ] = None,
    living: Annotated[
        bool,
        typer.Option("--living", help="Leave out what is known to be repealed, lapsed or omitted."),
    ] = False,
    max_chars: Annotated[
        int, typer.Option(min=50, max=1_000_000, help="For chunks: the longest piece.")
    ] = 2000,
    as_json: Json = False,
) -> None:
    """Write the corpus out, with a manifest that names the failed and pending acts."""
    if export_format not in _FORMATS:
        raise InputError(f"There is no format {export_format!r}. Use: {', '.join(_FORMATS)}")
    if export_format in _FILES and destination.endswith("/"):
        raise InputError(f"{destination} names a folder, and {export_format} is one file.")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    output = Path(destination).expanduser()
    manifest = formats.export(
        filled_corpus(),
        export_format,
        output,
        chunk_size=max_chars,
        as_of=as_of or None,
        since=since or None,
        acts=act_names(acts or ()),
        living=living,
    )
    if as_json and not is_stream(output):
        say_json(manifest)
        return
    done = f"Exported {counted(manifest['acts'], 'act')} as {export_format} to {output}."
    say(done, *_remarks(manifest, is_stream(output)), error=is_stream(output))


def _remarks(manifest: dict[str, Any], is_streamed: bool) -> list[str]:
    """What the export lacks, and what its reader must do. A stream has no manifest to say it."""
    lines = []
    failed = [act["act_id"] for act in manifest["failed"]]
    for name, act_ids in (("Failed", failed), ("Pending", manifest["pending"])):
        if act_ids:
            shown = listed_ids(act_ids)
            lines.append(f"{name}, and so without text: {len(act_ids):,} ({shown})")
    if stale := manifest["latest_attempt_failed"]:
        shown = listed_ids(stale)
        lines.append(f"As last captured, though the latest attempt failed: {shown}")
    if lists := manifest["unread_lists"]:
        lines.append(f"Acts may be missing. Asked for, and not yet read: {', '.join(lists)}")
    if manifest["unfinished_sync"]:
        lines.append("A sync is unfinished, so new laws and their amendments may be missing.")
    if unread := manifest.get("unread_files"):
        lines.append(
            f"{counted(len(unread), 'stored file')} not read in full, and named in the manifest."
            f" `{command('read-pdfs')}` reads them, or says why it cannot."
        )
    if manifest.get("updated_in_place"):
        lines.append("An earlier export was there, so all its acts were brought up to date.")
    elif delete := manifest.get("delete"):
        shown = listed_ids(delete, len(delete) if is_streamed else 20)
        lines.append(
            f"Before loading it, delete the rows of {counted(len(delete), 'act')}: {shown}"
        )
    return lines
