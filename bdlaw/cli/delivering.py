"""`deliver`."""

import dataclasses
from typing import Annotated

import typer

from bdlaw.cli.common import Json, filled_store, progress_bar, say, say_json
from bdlaw.model.errors import Exit, InputError


def deliver(
    everything: Annotated[
        bool, typer.Option("--all", help="Send the whole store, not only what is left.")
    ] = False,
    min_revision: Annotated[
        int | None, typer.Option(help="The lowest revision to use, if the Worker has had others.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Send the Worker what it lacks, with no request to the site.

    It needs BDLAW_CALLBACK_BASE and BDLAW_CALLBACK_TOKEN in the environment.
    """
    from bdlaw.delivery.courier import Courier
    from bdlaw.delivery.target import BASE, TOKEN, Target

    if (target := Target.configured()) is None:
        raise InputError(f"Set {BASE} and {TOKEN} to say where to deliver.")
    if min_revision is not None:
        target = dataclasses.replace(target, min_revision=min_revision)
    store = filled_store()
    with store.locked(), progress_bar("Delivering") as progress:
        courier = Courier(store, target, progress)
        courier.deliver(everything=everything)
    left, failed = store.deliveries.undelivered(target.base), store.queue.ids("failed")
    if as_json:
        version = courier.version and courier.version.id
        counts = {"delivered": courier.delivered, "reported": courier.reported}
        say_json(
            {
                "version": version,
                **counts,
                "left": left,
                "failed": failed,
                "problem": courier.problem,
            }
        )
    else:
        say(
            *courier.report(),
            f"Left to deliver: {len(left):,}. Failed in the crawl: {len(failed):,}.",
        )
    raise typer.Exit(Exit.INCOMPLETE if left or failed or courier.problem else Exit.DONE)
