"""`embed`."""

from typing import Annotated

import typer

from bdlaw.cli.common import Json, chosen_store, progress_bar, require_queue, say, say_json
from bdlaw.ingest import embedding
from bdlaw.query.meaning import require_extra
from bdlaw.text.display import counted

_MODEL = (
    "A name on the Hugging Face hub, or a folder. By default the one that the index has, or else"
    f" {embedding.DEFAULT_MODEL}."
)


def embed(
    model: Annotated[str | None, typer.Option(envvar="BDLAW_MODEL", help=_MODEL)] = None,
    as_json: Json = False,
) -> None:
    """Build the index of meanings, which `find` then uses. It goes on where it stopped."""
    require_extra()
    with progress_bar("Embedding acts") as progress:
        report = embedding.embed(require_queue(chosen_store()), model, progress)
    if as_json:
        say_json(report)
    else:
        say(
            f"Embedded {counted(report.embedded, 'act')} with {report.model}. The index has"
            f" {report.acts:,}, and crawls, syncs and imports keep it current."
        )
