"""`captures`: an act's captures, and the operator's verdict on one."""

from typing import Annotated

import typer

from bdlaw.cli.common import Json, open_store, say, say_json, say_table, site_origin
from bdlaw.ingest import review
from bdlaw.inputs.queue_text import read_acts
from bdlaw.model.errors import InputError
from bdlaw.model.hints import crawl_command, next_step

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
    found = review.list_captures(open_store(), _act_id(act))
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
    store, act_id = open_store(), _act_id(act)
    review.list_captures(store, act_id)  # an act without captures is refused before any write
    judge = review.accept if verb == "accept" else review.reject
    capture_id = judge(store, act_id, capture_id)
    if not as_json:
        say(f"{verb.capitalize()}ed capture {capture_id} of act {act_id}.")
    list_captures(act, as_json)
    if not as_json and (entry := store.queue.entry(act_id)) and entry.state == "pending":
        say(f"Next: {next_step(crawl_command(), 'fetch the act again')}")
