"""`mcp`."""

from importlib.util import find_spec

from bdlaw.cli.common import filled_corpus
from bdlaw.model.errors import MissingExtraError


def mcp() -> None:
    """Serve the corpus to an assistant, by MCP on standard input and output."""
    if find_spec("mcp") is None:
        raise MissingExtraError("The MCP server", "mcp")
    corpus = filled_corpus(stays_open=False)
    from bdlaw.mcp_server.server import make_server  # needs the extra

    make_server(corpus).run("stdio")
