"""`deliver`."""

import dataclasses
import signal
import time
from typing import Annotated

import typer

from bdlaw.cli.common import Json, chosen_store, progress_bar, require_queue, say, say_json
from bdlaw.delivery.courier import Courier
from bdlaw.delivery.target import BASE, TOKEN, Target
from bdlaw.model.act_lists import listed_ids
from bdlaw.model.errors import Exit, InputError
from bdlaw.store.folder import Store


def _deliver_until_stopped(courier: Courier, everything: bool) -> bool:
    """Returns whether Ctrl-C or SIGTERM has stopped it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        courier.start_alone(everything)
        while courier.busy:
            time.sleep(0.05)
    except KeyboardInterrupt:
        courier.stop()
        return True
    return False


def deliver(
    everything: Annotated[
        bool, typer.Option("--all", help="Send the whole store, not only what is left.")
    ] = False,
    replace_corpus: Annotated[
        bool,
        typer.Option(
            "--replace-corpus",
            help="Even if the Worker shows other acts, from another data folder.",
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """Send the Worker what it lacks, with no request to the site.

    It needs BDLAW_CALLBACK_BASE and BDLAW_CALLBACK_TOKEN in the environment.
    """
    if (target := Target.configured()) is None:
        raise InputError(f"Set {BASE} and {TOKEN} to say where to deliver.")
    if replace_corpus:
        target = dataclasses.replace(target, replaces_corpus=True)
    store = require_queue(chosen_store())
    with store.locked(), progress_bar("Delivering") as progress:
        courier = Courier(store, target, progress)
        interrupted = _deliver_until_stopped(courier, everything)
    is_complete = _report(store, target.base, courier, as_json)
    if interrupted:
        say("Interrupted. Nothing is lost: the same command goes on from here.", error=True)
        raise typer.Exit(Exit.INTERRUPTED)
    raise typer.Exit(Exit.DONE if is_complete else Exit.INCOMPLETE)


def _report(store: Store, worker: str, courier: Courier, as_json: bool) -> bool:
    """Prints what was done and what is left. Returns whether nothing is left."""
    left = store.deliveries.undelivered(worker)
    failed, pending = store.queue.ids("failed"), store.queue.ids("pending")
    if as_json:
        say_json(
            {
                "version": courier.version.id if courier.version else None,
                "delivered": courier.delivered,
                "reported": courier.reported,
                "left": left,
                "failed": failed,
                "pending": pending,
                "problem": courier.problem,
            }
        )
    else:
        say(*courier.report())
        say(f"Left to deliver: {len(left):,}. Failed in the crawl: {len(failed):,}.")
        if pending:
            say(f"Still to be crawled: {len(pending):,} ({listed_ids(pending)}).")
    return not (left or failed or pending or courier.problem)
