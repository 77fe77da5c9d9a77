"""`import`."""

from pathlib import Path
from typing import Annotated

import typer

from bdlaw.cli.common import Json, chosen_store, progress_bar, say, say_json
from bdlaw.ingest.embedding import keep_current
from bdlaw.ingest.importing import import_folder
from bdlaw.model.act_lists import listed_ids
from bdlaw.model.errors import Exit
from bdlaw.model.hints import command
from bdlaw.text.display import counted

_MOST_LISTED = 1000


def import_pages(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Saved pages and PDFs, subfolders included.")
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
    store = chosen_store(create=folder.exists())
    with progress_bar("Importing") as progress:
        report = import_folder(store, folder, date, progress)
    with progress_bar("Embedding acts") as progress:
        if embedded := keep_current(store, progress):
            say(embedded, error=True)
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
        if report.pdfs:
            say(f"Took {counted(report.pdfs, 'PDF')}. Read them: {command('read-pdfs')}")
        if report.replaced_files:
            acts = listed_ids(report.replaced_files, _MOST_LISTED)
            say(f"Acts with a replaced file, whose earlier version is kept: {acts}")
        if report.other_files:
            say(f"Passed over {counted(report.other_files, 'file')} with no act in it.")
        if report.changed:
            how_many = counted(len(report.changed), "act")
            say(f"New versions of {how_many}: {listed_ids(report.changed, _MOST_LISTED)}")
            say(f"Next: {command('diff')} {report.changed[0]}")
        if report.not_current:
            say(
                "Kept as history, since a later capture says otherwise:"
                f" {listed_ids(report.not_current, _MOST_LISTED)}"
            )
    raise typer.Exit(Exit.INCOMPLETE if report.failed or report.unusable else Exit.DONE)
