"""`sync` and `changes`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from bdlaw import ActChange
from bdlaw.cli.common import Json, filled_corpus, say, say_json
from bdlaw.cli.crawling import run_scrapy, split_words
from bdlaw.cli.reading import act_option
from bdlaw.model.act_lists import act_names, named


def sync(
    context: typer.Context,
    all_acts: Annotated[
        bool, typer.Option("--all", help="Add every act of the site, now and from now on.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Read the index, print the plan, and change nothing.")
    ] = False,
    days: Annotated[
        int | None, typer.Option(help="Look at every act within so many days; 30 by default.")
    ] = None,
) -> None:
    """Bring the corpus up to date, with few requests. Run it once a day.

    It fetches new acts, the acts that they change, and a slice of the rest, and ends on a list of
    what has changed. Options of the crawl, such as `-a pace=auto`, are passed on.
    """
    arguments, acts = split_words(context.args)
    if all_acts:
        acts.append("all")
    if acts:
        arguments += ["-a", f"acts={','.join(acts)}"]
    if dry_run:
        arguments += ["-a", "dry_run=1"]
    if days is not None:
        arguments += ["-s", f"BDLAW_SYNC_DAYS={days}"]
    run_scrapy(["-a", "sync=1", *arguments])


def changes(
    since: Annotated[
        str | None,
        typer.Option(
            metavar="DATE",
            help="From that day on, or after an export's next_since; by default, 30 days.",
        ),
    ] = None,
    acts: Annotated[
        list[str] | None, typer.Option("--act", help="Only this act; repeat it for more.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List changes in the law, by the day that they took effect, and then on the site's pages.

    An earlier change is listed too if its law was first captured since.
    """
    corpus = filled_corpus()
    watched = [act_option(corpus, name) or name for name in act_names(acts or ())]
    found = corpus.changes(since, acts=watched)
    if as_json:
        say_json(found)
    elif found:
        say(*_listed(found))
    else:
        when = f"since {since}" if since else "in the last 30 days"
        say(f"No change is known {when}.")


def _listed(changes: list[ActChange]) -> Iterator[str]:
    """Old laws that were merely captured would bury the rest."""
    added = [change.act_id for change in changes if change.kind == "added"]
    yield from (change.describe() for change in changes if change.kind != "added")
    if added:
        yield f"Older laws that were added to the corpus: {named(added)}."
