"""`crawl`, `retry` and `demo`."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer
from scrapy.cmdline import execute

from bdlaw.cli.common import Json, say, say_json, site_origin
from bdlaw.commands.crawl import RETRY_JSON, RETRY_REQUEST
from bdlaw.demo.tour import run_demo
from bdlaw.inputs.batch_retry import batch_retry_of, read_batch_retry
from bdlaw.inputs.text_files import read_text_file
from bdlaw.model.batch_retry import error_response
from bdlaw.model.errors import BdlawError
from bdlaw.model.limits import REQUEST_BYTES

_IDS_OR_URL = re.compile(r"[\d,-]+|\w+://.*")
_TAKES_VALUE = "-a -s --set -o --output -O --overwrite-output -L --loglevel --logfile --pidfile"


def split_words(words: list[str]) -> tuple[list[str], list[str]]:
    """Scrapy's options, with `-a` put before a bare `name=value`; and the words that are left."""
    options, plain = [], []
    for before, word in zip(["", *words], words, strict=False):
        name, equals, _ = word.partition("=")
        if before in _TAKES_VALUE.split() or word.startswith("-"):
            options.append(word)
        elif equals and name.isidentifier():
            options += ["-a", word]
        else:
            plain.append(word)
    return options, plain


def run_scrapy(arguments: list[str]) -> None:
    os.environ["SCRAPY_SETTINGS_MODULE"] = "bdlaw.settings"
    execute(["scrapy", "crawl", "bdlaw", *arguments])


def crawl(context: typer.Context) -> None:
    """Run `scrapy crawl bdlaw` from any folder.

    It takes the same options, such as `-a acts=11,26 -a pace=auto -O acts.jsonl`. The `-a` may be
    left out, and so may `acts=`: `bdlaw crawl 11 26 pace=auto`.

    Arguments: acts, volume, queue, refresh, sync, pace, render, attachments, retry_failed,
    strategy, force, and the four names of `bdlaw settings`.
    """
    arguments, plain = split_words(context.args)
    if acts := ",".join(word for word in plain if word != "bdlaw"):
        arguments += ["-a", f"acts={acts}"]
    run_scrapy(arguments)


def retry(
    context: typer.Context,
    file: Annotated[Path | None, typer.Option(help="A BatchRetry entity as JSON.")] = None,
    batch: Annotated[str | None, typer.Option(help="Only this batch's failures.")] = None,
    strategy: Annotated[
        str | None, typer.Option(help="FAILED_ITEMS_ONLY (default), FULL_BATCH or INCREMENTAL.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also acts under manual review, or not on the site.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Try failed acts again: `bdlaw retry [FILE | ACT...]`.

    With a BatchRetry file, the response is always JSON. Options of the crawl, such as
    `-a pace=auto`, are passed on.
    """
    arguments, plain = split_words(context.args)
    if not file and len(plain) == 1 and not _IDS_OR_URL.fullmatch(plain[0]):
        file = Path(plain.pop())
    if plain:
        arguments += ["-a", f"acts={','.join(plain)}"]
    as_json = as_json or file is not None
    try:
        given = {}
        if file:
            text = read_text_file(file, REQUEST_BYTES)
            given = read_batch_retry(text, str(file), site_origin()).model_dump()
        chosen = {"batch_id": batch, "retry_strategy": strategy, "force": force}
        request = batch_retry_of(given | {name: value for name, value in chosen.items() if value})
    except BdlawError as error:
        if as_json:
            say_json(error_response(error, None))
        raise
    arguments += ["-s", f"{RETRY_REQUEST}={request.model_dump_json()}"]
    arguments += ["-s", f"{RETRY_JSON}={int(as_json)}"]
    run_scrapy(["-a", "retry_failed=1", *arguments])


def demo(
    folder: Annotated[Path, typer.Argument(help="The demo's own data folder.")] = Path("demo-data"),
) -> None:
    """Crawl and deliver a sample site of invented acts, offline."""
    raise typer.Exit(run_demo(folder, say))
