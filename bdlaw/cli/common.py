"""What the commands share: options, the store, and ways to print."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from pydantic_core import to_jsonable_python

from bdlaw import Corpus
from bdlaw.ingest.progress import progress_bar as progress_bar
from bdlaw.ingest.upgrade import open_store
from bdlaw.model.errors import InputError
from bdlaw.model.urls import OFFICIAL_ORIGIN, Site
from bdlaw.query.status import HOW_TO_QUEUE
from bdlaw.store.folder import Store, data_folder
from bdlaw.text.display import printable, printable_json

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="As captured by that day (YYYY-MM-DD), not as in force."),
]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


def chosen_store(create: bool = False, stays_open: bool = True) -> Store:
    """That of the data folder. Without `create`, a folder without one reads as an empty one."""
    return open_store(data_folder(), create, stays_open)


def open_corpus() -> Corpus:
    return Corpus(chosen_store())


def filled_corpus(stays_open: bool = True) -> Corpus:
    """For a command that reads the law, which needs some to have been queued."""
    return Corpus(require_queue(chosen_store(stays_open=stays_open)))


def require_queue(store: Store) -> Store:
    if store.queue.is_empty():
        raise InputError(f"{HOW_TO_QUEUE}\nData folder: {store.folder}")
    return store


def site_origin() -> str:
    return Site.at(os.environ.get("BDLAW_BASE_URL") or OFFICIAL_ORIGIN).origin


def say(*lines: str, error: bool = False) -> None:
    if lines:
        print(printable("\n".join(lines)), file=sys.stderr if error else sys.stdout, flush=True)


def styled(text: str, color: str | None = None) -> str:
    """Bold, or in a colour, on a terminal. Print the result with `typer.echo`."""
    if "NO_COLOR" in os.environ:
        return printable(text)
    return typer.style(printable(text), fg=color, bold=not color)


def say_json(value: object) -> None:
    print(printable_json(json.dumps(to_jsonable_python(value), indent=2, ensure_ascii=False)))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns in line, and nothing cut short. Put what is long, or in Bengali, last."""
    cells = [[*header], *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(len(row[at]) for row in cells) for at in range(len(header))]
    say(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))
