"""Puts the commands together, and turns errors into a line and an exit status."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bdlaw import __version__
from bdlaw.cli.commands import COMMANDS, GroupedHelp
from bdlaw.cli.common import say
from bdlaw.model.errors import BdlawError, Exit
from bdlaw.model.hints import PROGRAM, quoted


def _version(wanted: bool) -> None:
    if wanted:
        print(f"bdlaw {__version__}")
        raise typer.Exit


def options(
    data_dir: Annotated[
        Path | None, typer.Option(help="The data folder, in place of BDLAW_DATA_DIR.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The Laws of Bangladesh as a checked corpus. Start with `bdlaw demo`."""
    if data_dir:
        os.environ["BDLAW_DATA_DIR"] = str(data_dir)
        os.environ[PROGRAM] = f"bdlaw --data-dir {quoted(str(data_dir))}"


def _data_dir_first(words: list[str]) -> list[str]:
    """The option is bdlaw's own, but people put it after the command just as often."""
    for at, word in enumerate(words):
        if word.partition("=")[0] == "--data-dir":
            end = at + (1 if "=" in word else 2)
            if end > len(words):  # its value is missing, which the parser will say
                break
            return [*words[at:end], *words[:at], *words[end:]]
    return words


def _command_named(words: list[str]) -> str | None:
    """`words` have any --data-dir first."""
    if words[:1] == ["--data-dir"]:
        words = words[2:]
    return next((word for word in words if not word.startswith("-")), None)


def _make_app(name: str | None) -> typer.Typer:
    """Only the command that is asked for is loaded, so a look-up needs no crawler or server."""
    app = typer.Typer(
        cls=GroupedHelp,
        callback=options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    if name in COMMANDS:
        COMMANDS[name].add_to(app)
    elif name:  # a misspelt name is answered with those that are like it
        for command in COMMANDS.values():
            command.add_to(app)
    return app


def _run() -> None:
    words = _data_dir_first(sys.argv[1:])
    name = _command_named(words)
    try:
        _make_app(name)(words, prog_name="bdlaw")
    finally:
        if sys.stdout:
            sys.stdout.flush()  # here, where a failure can still be explained


def _discard_output() -> None:
    """Or Python would try to write the rest of it on exit, and complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run()
    except BdlawError as error:
        say(str(error), error=True)
        sys.exit(error.status)
    except BrokenPipeError:
        _discard_output()
        sys.exit(Exit.PIPE_CLOSED)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        _discard_output()
        with suppress(OSError):  # standard error may be on the same disk
            say(f"Cannot write {error.filename or 'the output'}: {error.strerror}.", error=True)
        sys.exit(Exit.INCOMPLETE)
    except SystemExit as ending:
        if isinstance(ending.__context__, BrokenPipeError):  # as after `| head`, and no bug
            sys.exit(Exit.PIPE_CLOSED)
        raise
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
