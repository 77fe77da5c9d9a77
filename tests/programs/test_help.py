import re
import subprocess
import sys

import typer

from bdlaw.cli.commands import COMMANDS


def test_help_lists_every_command_under_a_group(commands):
    said = commands.run("--help")
    assert re.search(r"Look something up:\n  find +Find law", said)
    assert re.findall(r"^  ([a-z-]{3,})  ", said.partition("Get the corpus")[2], re.M) == [
        *COMMANDS
    ]


def test_every_listed_command_can_be_loaded():
    app = typer.Typer()
    for command in COMMANDS.values():
        command.add_to(app)
    assert typer.main.get_command(app).commands.keys() == COMMANDS.keys()


def test_a_misspelt_command_is_refused(commands):
    assert "No such command 'shwo'" in commands.run("shwo", status=2)


def test_a_look_up_loads_no_crawler_parser_or_server(commands):
    words = [sys.executable, "-X", "importtime", "-m", "bdlaw", "show", "1", "2"]
    done = subprocess.run(words, env=commands.env, capture_output=True, text=True, check=True)
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "bdlaw" in loaded
    assert not loaded & {"scrapy", "lxml", "selectolax", "httpx", "starlette", "fastapi", "mcp"}
