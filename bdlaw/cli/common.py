"""What the commands share: options, the store, and ways to print."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bdlaw.corpus.library import Library
    from bdlaw.store.folder import Store

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="As captured by that day (YYYY-MM-DD), not as in force."),
]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


def open_store(create: bool = False) -> "Store":
    from bdlaw.store.folder import Store, data_folder

    return Store(data_folder(), create)


def filled_store() -> "Store":
    """A store in which something has been queued."""
    from bdlaw.corpus.status import HOW_TO_QUEUE
    from bdlaw.model.errors import InputError

    store = open_store()
    if store.queue.is_empty():
        raise InputError(f"{HOW_TO_QUEUE}\nData folder: {store.folder}")
    return store


def open_library(as_of: str | None = None) -> "Library":
    from bdlaw.corpus.library import Library
    from bdlaw.model.clock import end_of

    return Library(filled_store(), end_of(as_of) if as_of else None)


def site_origin() -> str:
    from bdlaw.model.urls import OFFICIAL_ORIGIN, Site

    return Site.at(os.environ.get("BDLAW_BASE_URL") or OFFICIAL_ORIGIN).origin


def say(*lines: str, error: bool = False) -> None:
    from bdlaw.model.text import printable

    if lines:
        print(printable("\n".join(lines)), file=sys.stderr if error else sys.stdout, flush=True)


def styled(text: str, color: str | None = None) -> str:
    """Bold, or in a colour, on a terminal. Print the result with `typer.echo`."""
    from bdlaw.model.text import printable

    plain = "NO_COLOR" in os.environ
    return printable(text) if plain else typer.style(printable(text), fg=color, bold=not color)


def say_json(value: object) -> None:
    from pydantic_core import to_jsonable_python

    print(json.dumps(to_jsonable_python(value), indent=2, ensure_ascii=False))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns in line, and nothing cut short. Put what is long, or in Bengali, last."""
    cells = [[*header], *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(len(row[at]) for row in cells) for at in range(len(header))]
    say(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
