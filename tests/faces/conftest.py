import json
import re
import sys

import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from bdlaw.mcp_server.pages import PAGE_BYTES
from bdlaw.store.folder import Store
from tests.support.acts import ROOT, bring_in
from tests.support.commands import Commands
from tests.support.kites import BLUE_TAIL, OF_1990, PRINCIPAL, amending, law

MCP_MANUAL = (ROOT / "docs/mcp.md").read_text("utf-8")
LONG_CLAUSES = [f"({n}) ঘুড়ি নম্বর {n} " + "আকাশে উড়িবে " * 30 + "এবং নামিবে।" for n in range(1, 61)]
ODD_ROWS = (
    "row: [Omitted]\n3 and 4. [Omitted.]\nrow: Sails\n5. A sail is white.\n"
    "row: Oars\n5. An oar is brown.\nrow: [Repealed]\n[Repealed.]\n"
)
# All of these are invented.
ACTS = {
    1: PRINCIPAL,
    2: OF_1990,
    3: amending(2020, BLUE_TAIL),  # act 1 does not show it
    4: law("Reeds", 1930, 'In this Act, "reed" means a hollow stalk.', "Reeds are cut in winter."),
    5: law(
        "Reeds",
        1995,
        'In this Act, "reed" means any stalk.',
        "The Reeds Act, 1930 (Act No. XC of 1930) is hereby repealed.",  # act 4 has no notice
    ),
    6: law("Long Strings", 1960, "\n".join(LONG_CLAUSES)),
    7: law("Paper Lanterns", 1961, "A lantern is lit at dusk."),
    8: law("Paper Boats", 1962, "A boat is folded at noon.", rest=ODD_ROWS),
}


@pytest.fixture(scope="package")
def commands(tmp_path_factory):
    """On one store, which no test changes. Act 7 has two versions."""
    commands = Commands(tmp_path_factory.mktemp("programs"))
    store = Store(commands.data)
    bring_in(store, ACTS, "2021-01-01")
    bring_in(store, {7: ACTS[7].replace("dusk", "dawn")}, "2022-01-01")
    store.db.close()
    yield commands
    commands.end_all()


@pytest.fixture(scope="module")
def client(commands):
    server = commands.start("serve", "--port", "0")
    origin = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
    with httpx.Client(base_url=origin, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def session(commands):
    """A real process, started with the arguments of the configuration in the docs."""
    configuration = json.loads(re.search(r"```json\n(.*?)```", MCP_MANUAL, re.S)[1])
    documented = configuration["mcpServers"]["bdlaw"]["args"]
    arguments = [str(commands.data) if word.startswith("/") else word for word in documented]
    environment = {k: v for k, v in commands.env.items() if k != "BDLAW_DATA_DIR"}
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "bdlaw", *arguments], env=environment
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield portal, client


@pytest.fixture(scope="module")
def call(session):
    portal, client = session

    def call(tool, fails=False, **arguments):
        result = portal.call(client.call_tool, tool, arguments)
        [content] = result.content
        assert result.is_error == fails, content.text
        assert len(content.text.encode()) <= PAGE_BYTES
        return content.text

    return call
