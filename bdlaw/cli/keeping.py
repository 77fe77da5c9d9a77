"""`import`, `reparse`, `verify` and `export`. None of them sends a request."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bdlaw.cli.common import (
    AsOf,
    Json,
    filled_store,
    open_library,
    open_store,
    progress_bar,
    say,
    say_json,
)
from bdlaw.corpus.hints import command
from bdlaw.model.errors import Exit, InputError
from bdlaw.model.text import counted

if TYPE_CHECKING:
    from bdlaw.corpus.rereading import Rereading

_FILES = ("acts", "sections", "chunks", "csv", "warc", "nodes", "audit")
_FORMATS = (*_FILES, "parquet", "markdown", "akn")


def _ids(act_ids: list[int], most: int = 1000) -> str:
    return ", ".join(map(str, act_ids[:most])) + ", ..." * (len(act_ids) > most)


def import_pages(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Saved pages, subfolders included.")
    ],
    date: Annotated[
        str | None,
        typer.Option(
            "--date", "--saved-on", metavar="DATE", help="When they were saved; default now."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Take saved pages through the same parse and check as a crawl's."""
    from bdlaw.corpus.importing import import_folder

    store = open_store(create=folder.exists())
    with progress_bar("Importing") as progress:
        report = import_folder(store, folder, date, progress)
    if as_json:
        say_json(report)
    else:
        say(*(f"Not used: {name}: {why}" for name, why in report.unusable.items()))
        say(*(f"Warning: {name}: {why}" for name, why in report.warnings.items()))
        say(*(f"Failed: act {act_id}: {why}" for act_id, why in report.failed.items()))
        say(
            f"Imported {counted(report.imported, 'act')} into {store.folder};"
            f" {len(report.failed)} failed."
        )
        if report.other_files:
            say(f"Passed over {counted(report.other_files, 'file')} with no act in it.")
        if report.changed:
            say(f"New versions of {counted(len(report.changed), 'act')}: {_ids(report.changed)}")
            say(f"Next: {command('diff')} {report.changed[0]}")
        if report.not_current:
            say(
                f"Kept as history, since a later capture says otherwise: {_ids(report.not_current)}"
            )
    raise typer.Exit(Exit.INCOMPLETE if report.failed or report.unusable else Exit.DONE)


def _finish(report: "Rereading", as_json: bool, summary: str) -> None:
    if as_json:
        say_json(report)
    else:
        say(
            *(f"Act {i}: {problem}" for i, found in report.problems.items() for problem in found),
            summary,
        )
    raise typer.Exit(Exit.INCOMPLETE if report.problems else Exit.DONE)


def reparse(as_json: Json = False) -> None:
    """Rebuild every act from its stored pages."""
    from bdlaw.corpus import rereading

    with progress_bar("Parsing") as progress:
        report = rereading.reparse(filled_store(), progress)
    summary = (
        f"Parsed {counted(report.acts, 'act')} again; {len(report.changed):,} read differently now."
    )
    left = f" {len(report.problems):,} could not be, and keep the reading they had." * bool(
        report.problems
    )
    _finish(report, as_json, summary + left)


def verify(as_json: Json = False) -> None:
    """Hash every stored page, parse it again, and hold it against the stored text."""
    from bdlaw.corpus import rereading

    with progress_bar("Verifying") as progress:
        report = rereading.verify(filled_store(), progress)
    sound = report.acts - len(report.problems)
    _finish(
        report, as_json, f"{sound:,} of {counted(report.acts, 'act')} match their stored pages."
    )


def export(
    export_format: Annotated[str, typer.Argument(metavar="FORMAT", help=", ".join(_FORMATS))],
    destination: Annotated[
        str,
        typer.Option("--output", "-o", help="A file; a folder for markdown and akn; - for stdout."),
    ],
    as_of: AsOf = None,
    max_chars: Annotated[
        int, typer.Option(min=50, max=1_000_000, help="For chunks: the longest piece.")
    ] = 2000,
    as_json: Json = False,
) -> None:
    """Write the corpus out, with a manifest that names the failed and pending acts."""
    from bdlaw.exports import formats
    from bdlaw.exports.files import is_stream

    if export_format not in _FORMATS:
        raise InputError(f"There is no format {export_format!r}. Use: {', '.join(_FORMATS)}")
    if export_format in _FILES and destination.endswith("/"):
        raise InputError(f"{destination} names a folder, and {export_format} is one file.")
    output = Path(destination).expanduser()
    manifest = formats.export(open_library(as_of), export_format, output, max_chars)
    if as_json and not is_stream(output):
        say_json(manifest)
        return
    lines = [f"Exported {counted(manifest['acts'], 'act')} as {export_format} to {output}."]
    failed = [act["act_id"] for act in manifest["failed"]]
    for name, act_ids in (("Failed", failed), ("Pending", manifest["pending"])):
        if act_ids:
            lines.append(f"{name}, and so without text: {len(act_ids):,} ({_ids(act_ids, 20)})")
    say(*lines, error=is_stream(output))
