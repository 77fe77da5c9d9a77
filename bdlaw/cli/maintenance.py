"""`captures`, `verify`, `reparse`, `upgrade` and `recover`. None of them sends a request."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bdlaw.cli.common import (
    Json,
    chosen_store,
    progress_bar,
    require_queue,
    say,
    say_json,
    say_table,
    site_origin,
)
from bdlaw.ingest import review
from bdlaw.ingest.recover import recover as recover_store
from bdlaw.ingest.reparse import reparse as reparse_store
from bdlaw.ingest.upgrade import upgrade as upgrade_store
from bdlaw.ingest.verify import verify as verify_store
from bdlaw.inputs.queue_text import read_acts
from bdlaw.model.errors import Exit, InputError
from bdlaw.model.hints import crawl_command, next_step
from bdlaw.store.db.connection import DamagedStoreError
from bdlaw.store.folder import Store, data_folder
from bdlaw.text.display import counted

captures = typer.Typer(
    help="List an act's captures; accept a suspect one, or reject a wrong one.",
    no_args_is_help=True,
)

Act = Annotated[str, typer.Argument(help="The act's id or URL.")]


def _act_id(typed: str) -> int:
    act_ids = read_acts(typed, site_origin())
    if len(act_ids) != 1:
        raise InputError(f"Name one act, by its id or URL; got {typed[:80]!r}")
    return act_ids[0]


@captures.command("list")
def list_captures(act: Act, as_json: Json = False) -> None:
    """Every capture of an act, oldest first, with its standing."""
    found = review.list_captures(chosen_store(), _act_id(act))
    if as_json:
        say_json(found)
        return
    rows = (
        (c.capture_id, c.captured_at[:19] + "Z", c.origin, c.standing, c.sections, c.title)
        for c in found
    )
    say_table(("Capture", "Captured at", "Origin", "Standing", "Sections", "Title"), rows)
    say(*(f"Doubt about capture {c.capture_id}: {c.doubt}" for c in found if c.doubt))


@captures.command()
def accept(
    act: Act,
    capture: Annotated[int | None, typer.Argument(help="By default, the latest.")] = None,
    as_json: Json = False,
) -> None:
    """Believe a suspect or emptied capture, or make do with an old one after a failed refresh."""
    _judge("accept", act, capture, as_json)


@captures.command()
def reject(
    act: Act,
    capture: Annotated[int | None, typer.Argument(help="By default, the current one.")] = None,
    as_json: Json = False,
) -> None:
    """Take a wrong capture out of the corpus. It stays stored, and `accept` brings it back."""
    _judge("reject", act, capture, as_json)


def _judge(verb: str, act: str, capture_id: int | None, as_json: bool) -> None:
    store, act_id = chosen_store(), _act_id(act)
    review.list_captures(store, act_id)  # an act without captures is refused before any write
    judge = review.accept if verb == "accept" else review.reject
    capture_id = judge(store, act_id, capture_id)
    if not as_json:
        say(f"{verb.capitalize()}ed capture {capture_id} of act {act_id}.")
    list_captures(act, as_json)
    if not as_json and (entry := store.queue.entry(act_id)) and entry.state == "pending":
        say(f"Next: {next_step(crawl_command(), 'fetch the act again')}")


def _store_to_examine() -> Store:
    """Not upgraded yet: these commands look for damage first."""
    store = Store(data_folder(), create=False)
    with suppress(DamagedStoreError):  # in the queue, which is for these commands to tell of
        require_queue(store)
    return store


def _about_acts(problems: dict[int, list[str]]) -> list[str]:
    return [f"Act {act_id}: {problem}" for act_id, found in problems.items() for problem in found]


def _finish(report: object, as_json: bool, lines: list[str], is_sound: bool) -> None:
    if as_json:
        say_json(report)
    else:
        say(*lines)
    raise typer.Exit(Exit.DONE if is_sound else Exit.INCOMPLETE)


def verify(as_json: Json = False) -> None:
    """Check the store's file and search index, and hold every act against its stored pages."""
    with progress_bar("Verifying") as progress:
        report = verify_store(_store_to_examine(), progress)
    lines = _about_acts(report.problems)
    if report.acts or not report.store_problems:
        sound = report.acts - len(report.problems)
        lines.append(f"{sound:,} of {counted(report.acts, 'act')} match their stored pages.")
    is_sound = not report.problems and not report.store_problems
    _finish(report, as_json, [*lines, *report.store_problems], is_sound)


def reparse(as_json: Json = False) -> None:
    """Rebuild every act and every index from the stored pages, damaged or not."""
    with progress_bar("Parsing") as progress:
        report = reparse_store(_store_to_examine(), progress)
    summary = (
        f"Parsed {counted(report.acts, 'act')} again; {len(report.changed):,} read differently now."
    )
    if report.problems:
        summary += f" {len(report.problems):,} could not be, and keep the reading they had."
    _finish(report, as_json, [*_about_acts(report.problems), summary], not report.problems)


def upgrade(as_json: Json = False) -> None:
    """Bring the store up to this version of bdlaw, as any command that opens it would."""
    store = Store(data_folder(), create=False)
    if store.db.file is None:
        raise InputError(f"There is no store in {store.folder}.")
    report = upgrade_store(store)
    _finish(report, as_json, ["The store is up to date."], not report.problems)


def recover(
    destination: Annotated[
        Path, typer.Argument(metavar="NEW_FOLDER", help="A data folder that does not exist yet.")
    ],
    as_json: Json = False,
) -> None:
    """Copy all that can still be read of a damaged store into a new data folder."""
    destination = data_folder(destination)
    with progress_bar("Recovering") as progress:
        report = recover_store(data_folder(), destination, progress)
    lines = [f"Some rows of table {table} could not be read." for table in report.damaged_tables]
    lines += _about_acts(report.problems)
    lines.append(f"Recovered {counted(report.acts, 'act')} into {destination}.")
    if report.requeued:
        lines.append(f"The next crawl there fetches {counted(len(report.requeued), 'act')} again.")
    _finish(report, as_json, lines, not report.damaged_tables and not report.problems)
