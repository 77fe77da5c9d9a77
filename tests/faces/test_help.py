import re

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
