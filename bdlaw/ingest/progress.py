"""Showing how far a long piece of work is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

Progress = Callable[[int, int], None]  # done, total


def no_progress(done: int, total: int) -> None:
    """For a caller with nothing to show."""


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """On a terminal only. It appears at its first step, so an upgrade's bar can come before it."""
    console = Console(stderr=True)
    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    bar = progress.Progress(*columns, console=console, transient=True)
    task = bar.add_task(title, total=None)

    def show(done: int, total: int) -> None:
        if console.is_terminal:
            bar.update(task, completed=done, total=total)
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
