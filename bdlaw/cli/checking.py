"""`check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bdlaw import CheckedCitation
from bdlaw.cli.caveat_layout import in_brief
from bdlaw.cli.common import Json, filled_corpus, say, say_json, styled
from bdlaw.exports.writing import new_file
from bdlaw.inputs.text_files import read_bytes
from bdlaw.model import limits
from bdlaw.model.errors import Exit, InputError
from bdlaw.web.reader.checking import report

_COLORS = {"found": "green", "unchecked": "yellow", "doubtful": "yellow"}


def check(
    file: Annotated[
        Path, typer.Argument(help="Text, Markdown, Word or PDF; - for standard input.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write it, marked up, as an .html file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check a document's citations, its quotations and its subjects.

    Exits with 0 if every citation is found; with 3 if any is unknown, repealed or misquoted; and
    else with 4, as also for a text with no citation. A file that cannot be read gives 2.
    """
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report's name must end in .html; got {output.name!r}.")
    if output and output.expanduser().resolve() == file.expanduser().resolve():
        raise InputError(f"The report would replace {file}. Give it another name.")
    source, name = (sys.stdin.buffer, "The input") if str(file) == "-" else (file, str(file))
    data = read_bytes(source, name, limits.CHECKED_FILE_BYTES)
    checked = filled_corpus().check_document(data, name)
    if output:
        with new_file(output.expanduser()) as written:
            written.write(report(checked, Path(name).name).encode())
    if as_json:
        say_json(checked.citations)
    elif output:
        say(checked.summary, f"Wrote {output}.")
    else:
        for citation in checked.citations:
            _say_checked(citation)
        say(checked.summary, *checked.limits)
    if any(citation.fails for citation in checked.citations):
        raise typer.Exit(Exit.INCOMPLETE)
    if checked.status != "found":
        raise typer.Exit(Exit.UNSURE)


def _say_checked(citation: CheckedCitation) -> None:
    status = styled(f"{citation.status:<9}", _COLORS.get(citation.status, "red"))
    typer.echo(f"{status} {styled(f'{citation.place}: {citation.text}')}")
    lines = []
    if citation.act_id:
        provision = f", {citation.provision}" if citation.provision else ""
        heading = f": {citation.heading}" if citation.heading else ""
        lines.append(f"{citation.title} (act {citation.act_id}){provision}{heading}")
    lines += [line for note in citation.findings for line in note.splitlines()]
    lines += in_brief(citation.caveats, indent="")
    say(*(f"          {line}" for line in lines))
