"""`serve`, `listen` and `mcp`."""

import os
from importlib.util import find_spec
from typing import Annotated

import typer

from bdlaw.cli.common import Host, Port, chosen_store, filled_corpus, say, site_origin
from bdlaw.model.errors import InputError, MissingExtraError
from bdlaw.model.hints import PROGRAM
from bdlaw.web.app import make_app
from bdlaw.web.guard import panel_token
from bdlaw.web.hosting.settings import COSTLY_A_MINUTE, Hosting, public_origin
from bdlaw.web.ingest import make_ingest_app
from bdlaw.web.server import Server


def serve(
    port: Port = 8000,
    host: Host = "127.0.0.1",
    public_url: Annotated[
        str | None,
        typer.Option(envvar="BDLAW_PUBLIC_URL", help="The address that a proxy serves it at."),
    ] = None,
    rate_limit: Annotated[
        int, typer.Option(min=1, help="For the public: costly queries a minute from one address.")
    ] = COSTLY_A_MINUTE,
) -> None:
    """A local web page to run the crawl and read the law. Off loopback, it is read-only."""
    token, origin = panel_token(), public_origin(public_url) if public_url else None
    server, store = Server(host, port), chosen_store(create=True, stays_open=False)
    hosting = Hosting(server.is_loopback, origin, rate_limit)
    if hosting.is_public:  # the API's notes suggest commands, which must not name the data folder
        os.environ.pop(PROGRAM, None)
    app = make_app(store, site_origin(), token, hosting)
    mode = "" if server.is_loopback and store.db.is_writable else " read-only"
    say(
        f"Serving {store.folder}{mode} until Ctrl-C, at {server.url}",
        f"The crawl's panel, for you alone: {server.url}/crawl?token={token}",
    )
    server.run(app, behind_a_proxy=origin is not None)


def listen(
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            help="A Worker that may start jobs; repeat for more. Default BDLAW_CALLBACK_BASE."
        ),
    ] = None,
    port: Port = 8080,
    host: Host = "127.0.0.1",
) -> None:
    """Take the Worker's `POST /ingest` start call, and run that job."""
    origins = allow_origin or []
    if not origins and (worker := os.environ.get("BDLAW_CALLBACK_BASE")):
        origins = [worker]
    if not origins:
        raise InputError(
            "Name the Worker that may start jobs: --allow-origin https://worker.example,"
            " or in BDLAW_CALLBACK_BASE."
        )
    app = make_ingest_app(chosen_store(create=True, stays_open=False), site_origin(), origins)
    server = Server(host, port)
    say(f"Listening at {server.url} for jobs of {', '.join(origins)}")
    server.run(app)


def mcp() -> None:
    """Serve the corpus to an assistant, by MCP on standard input and output."""
    if find_spec("mcp") is None:
        raise MissingExtraError("The MCP server", "mcp")
    corpus = filled_corpus(stays_open=False)
    from bdlaw.mcp_server.server import make_server  # needs the extra

    make_server(corpus).run("stdio")
