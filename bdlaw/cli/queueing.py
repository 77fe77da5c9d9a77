"""`queue`, `scope`, `status`, `failures` and `settings`. They work beside a running crawl."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bdlaw.cli.common import Json, chosen_store, open_corpus, say, say_json, say_table, site_origin
from bdlaw.delivery.target import BASE, worker_address
from bdlaw.ingest.queueing import (
    NOW_CHOSEN,
    add_acts,
    change_scope,
    give_up_lists,
    remove_acts,
    scope_named,
)
from bdlaw.inputs.queue_text import read_acts
from bdlaw.inputs.text_files import acts_in_file
from bdlaw.model.act_lists import named
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command, crawl_command
from bdlaw.model.settings import RANGES, CrawlSettings, checked_settings

_LONGEST_FILE_NAME = 250  # the system refuses to look for a longer one

queue = typer.Typer(help="Add, list and remove queued acts.", no_args_is_help=True)
failures = typer.Typer()

Acts = Annotated[
    list[str] | None, typer.Argument(help="Ids, ranges such as 1500-1510, or URLs of acts.")
]
File = Annotated[
    Path | None,
    typer.Option("--file", "-f", help="A list of acts: plain text, CSV, JSON or JSON Lines."),
]


def _named(acts: list[str] | None, file: Path | None = None) -> list[int]:
    words = acts or []
    if any(word.lower() == "all" or word.startswith("volume") for word in words):
        raise InputError(
            "That takes the site's index, and this command sends no request."
            " Use `bdlaw crawl -a acts=all` or `-a volume=57`."
        )
    if file is None and len(words) == 1 and _is_file_name(words[0]):
        file, words = Path(words[0]), []
    found = read_acts(",".join(words), site_origin())
    if file:
        listed = acts_in_file(file, site_origin())
        say(*(f"Taken for a heading: {line}" for line in listed.skipped), error=True)
        found += listed.act_ids
    if not found:
        raise InputError("Name some acts, such as 11 26 1500-1510.")
    return list(dict.fromkeys(found))


def _is_file_name(word: str) -> bool:
    """A word that starts with a digit is always taken for acts."""
    return not word[:1].isdigit() and Path(word[:_LONGEST_FILE_NAME]).is_file()


@queue.command()
def add(acts: Acts = None, file: File = None, as_json: Json = False) -> None:
    """Queue acts for the next crawl, or for the one that is running."""
    named = _named(acts, file)
    new = len(add_acts(chosen_store(create=True), named))
    if as_json:
        say_json({"acts": named, "added": new})
    else:
        say(f"Queued {new:,}; {len(named) - new:,} were there already. Next: {crawl_command()}")


@queue.command("list")
def list_queue(as_json: Json = False) -> None:
    """Every queued act, with its state."""
    entries = chosen_store().queue.entries()
    if as_json:
        fields = {"act_id", "state", "reason", "retries", "title", "year"}
        say_json([entry.model_dump(include=fields) for entry in entries])
    elif entries:
        rows = ((entry.act_id, entry.state, entry.reason, entry.title) for entry in entries)
        say_table(("Act", "State", "Reason", "Title"), rows)
    else:
        say("The queue is empty. `bdlaw queue add 11 26` adds to it.")


@queue.command()
def remove(
    acts: Acts = None,
    file: File = None,
    lists: Annotated[
        bool,
        typer.Option(
            "--lists", help="Give up an `all`, a volume or a sync whose list was never read."
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """Take acts out of the queue and the corpus. Captures stay, and return if queued again."""
    if lists:
        if acts or file:
            raise InputError("--lists takes no acts.")
        _give_up_lists(as_json)
        return
    named = _named(acts, file)
    removal = remove_acts(chosen_store(), named)
    removed = len(removal.act_ids)
    if as_json:
        say_json({"acts": named, "removed": removed, "ends_whole_site": removal.ends_whole_site})
        return
    say(f"Removed {removed:,}; {len(named) - removed:,} were not queued.")
    if removal.ends_whole_site:
        say(f"{NOW_CHOSEN} `{command('scope whole')}` changes that.")


def _give_up_lists(as_json: bool) -> None:
    names = give_up_lists(chosen_store())
    if as_json:
        say_json({"lists": names})
    else:
        say(f"Gave up {', '.join(names)}." if names else "No list is waiting to be read.")


def status(as_json: Json = False) -> None:
    """Where the corpus stands, and what a running crawl is doing."""
    base = os.environ.get(BASE)
    found = open_corpus().status(worker=worker_address(base) if base else None)
    if as_json:
        say_json(found)
        return
    say(*found.lines(), *([] if found.is_empty else found.scope_lines()))
    if batch := found.batch:
        outcome = "running" if batch.running else batch.outcome or "ended without closing"
        say(f"Last batch: {batch.batch_id} ({outcome})")
    say(f"Data folder: {found.data_dir}", *(f"Next: {c}" for c in found.next_commands()))


def scope(
    wanted: Annotated[
        str | None, typer.Argument(metavar="[whole|chosen]", help="Without it, show the scope.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or change what the corpus is meant to hold: the whole site, or chosen acts.

    `whole` has the next sync add the rest of the site. `chosen` gives up the acts that were queued
    only as part of the whole site, and have not been fetched since.
    """
    given_up = []
    if wanted is not None:
        name = scope_named(wanted)
        given_up = change_scope(chosen_store(create=True), name)
    found = open_corpus().status(count_effects=False)
    if as_json:
        fields = found.model_dump(
            include={"scope", "on_trial", "passed_over", "unchosen", "left_out"}
        )
        say_json(fields | {"given_up": given_up})
        return
    say(*found.scope_lines())
    if given_up:
        say(f"Gave up {named(given_up)}.")
    if wanted and found.unread_lists:
        say(f"Next: {command('sync')}")


@failures.callback(invoke_without_command=True)
def list_by_default(context: typer.Context, as_json: Json = False) -> None:
    """List the acts that have failed, recovered ones too; or clear the list."""
    if context.invoked_subcommand is None:
        list_failures(as_json)


@failures.command("list")
def list_failures(as_json: Json = False) -> None:
    """Act, URL, reason, retry count and time of each failure."""
    store = chosen_store()
    listed = store.audit.failures()
    if as_json:
        say_json(listed)
        return
    rows = [
        (
            f.act_id,
            f.status,
            f.failure_reason,
            f.retry_count,
            f.failed_at[:19] + "Z",
            f.url,
            f.detail,
        )
        for f in listed
    ]
    if rows:
        say_table(("Act", "Status", "Reason", "Retries", "Failed at", "URL", "Detail"), rows)
    else:
        say("No failures are listed.")
    failed = set(store.queue.ids("failed"))
    if cleared := failed - {failure.act_id for failure in listed}:
        say(f"Cleared from this list, and still failed: {len(cleared):,}. See `bdlaw queue list`.")


@failures.command()
def clear(acts: Acts = None, as_json: Json = False) -> None:
    """Clear the list, or these acts from it. Their attempts stay in the audit log."""
    cleared = chosen_store().audit.clear_failures(_named(acts) if acts else None)
    if as_json:
        say_json({"cleared": cleared})
    else:
        say(f"Cleared {cleared:,}. `bdlaw export audit` still has every attempt.")


def settings(
    context: typer.Context,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults.")] = False,
    as_json: Json = False,
) -> None:
    """Show the four settings, or change some: `bdlaw settings extraction_delay_ms=5000`.

    A running crawl takes a change up at its next act.
    """
    changes = checked_settings(_settings_in(context.args))
    store = chosen_store(create=bool(changes))
    if reset:
        store.settings.reset()
    if changes:
        store.settings.change(changes)
    current, defaults = store.settings.read().model_dump(), CrawlSettings().model_dump()
    if as_json:
        say_json(current)
    else:
        rows = [
            (name, current[name], defaults[name], f"{allowed.low}-{allowed.high}", allowed.meaning)
            for name, allowed in RANGES.items()
        ]
        say_table(("Setting", "Value", "Default", "Range", "Meaning"), rows)


def _settings_in(typed: list[str]) -> dict[str, str]:
    """People write `name=value`, `name value` and `--name value`, with or without `set` first."""
    words = []
    for word in typed:
        if word not in ("set", "show"):
            words += word.split("=", 1)
    if len(words) % 2:
        raise InputError(f"Give each setting as NAME=VALUE. The names: {', '.join(RANGES)}")
    return {name.lstrip("-"): value for name, value in zip(words[::2], words[1::2], strict=True)}
