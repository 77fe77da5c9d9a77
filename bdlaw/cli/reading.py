"""`show`, `search` and `diff`."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from bdlaw.cli.common import AsOf, Json, open_library, say, say_json, styled
from bdlaw.corpus.hints import command

Language = StrEnum("Language", "en bn")
Act = Annotated[
    str, typer.Argument(help='An id, a title or a citation: 11, "Penal Code", "V of 1898".')
]


def show(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="ACT [SECTION]",
            help='An id, a title or a citation, then perhaps 54, ২৬ or 54(1)(b): "Penal Code" 302.',
        ),
    ],
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Print a section or a clause; or, for an act alone, its contents."""
    from bdlaw.cli import layout
    from bdlaw.corpus.library import Library
    from bdlaw.corpus.lookup import find_act, find_provision
    from bdlaw.model.serial import to_data

    # A title that is not in quotes arrives word by word.
    has_section = len(words) > 1 and (
        (words[0].isdecimal() and len(words) == 2) or re.search(r"(?<!\d)\d{1,3}(?!\d)", words[-1])
    )
    act, section = (" ".join(words[:-1]), words[-1]) if has_section else (" ".join(words), None)
    library = open_library(as_of)
    reading = library.require(
        find_act(Library(library.store).catalogue if as_of else library.catalogue, act)
    )
    act_id = reading.act.act_id
    if section is None:
        if as_json and (entry := library.store.queue.entry(act_id)):
            say_json(library.record(entry))
        else:
            say(*layout.contents(reading))
        return
    found, clauses = find_provision(reading.act, section)
    citers = library.cited_by(act_id).get(found.key, [])
    if as_json:
        clause = clauses[-1] if clauses else None
        asked = clause and to_data(clause) | {"text": found.text[clause.offset : clause.end]}
        record = next(reading.section_records([found]))
        say_json(record | {"clause": asked, "cited_by": [citer._asdict() for citer in citers]})
    else:
        say(*layout.provision(reading, found, clauses, citers))


def search(
    query: Annotated[list[str], typer.Argument(help='Words, and "phrases in quotes".')],
    act: Annotated[str | None, typer.Option(help="Only in this act.")] = None,
    year: Annotated[str | None, typer.Option(help="A year, or a range: 1972-1980.")] = None,
    language: Annotated[Language | None, typer.Option("--language", "--lang")] = None,
    repealed: Annotated[bool | None, typer.Option(help="Only repealed acts, or none.")] = None,
    amending: Annotated[bool | None, typer.Option(help="Only amending acts, or none.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000)] = 20,
    as_json: Json = False,
) -> None:
    """Search the sections, best first. Every word must occur."""
    from bdlaw.corpus import search as searching
    from bdlaw.corpus.lookup import find_act
    from bdlaw.store.index import Filters

    library = open_library()
    act_id = find_act(library.catalogue, act) if act else None
    years = searching.year_range(year) if year else None
    filters = Filters(act_id, years, language, repealed, amending)
    hits = searching.search(library.store, " ".join(query), filters, limit)
    if as_json:
        say_json(hits)
        return
    for hit in hits:
        marks = " [repealed]" * hit.repealed + " [amending]" * hit.amending
        typer.echo(
            styled(f"{hit.act_id} {hit.key}  {hit.title}: {hit.heading or hit.number or ''}{marks}")
        )
        typer.echo(
            "    " + "".join(styled(text, "yellow" if on else "reset") for text, on in hit.pieces())
        )
    more = f"\nThese are the best {limit}; --limit shows more." * (len(hits) == limit)
    say(
        f"Read one: {command('show')} {hits[0].act_id} {hits[0].key}{more}"
        if hits
        else "No section matches."
    )


def diff(
    act: Act,
    old: Annotated[str | None, typer.Argument(help="A version's number, or a date.")] = None,
    new: Annotated[str | None, typer.Argument(help="Likewise; the latest by default.")] = None,
    as_json: Json = False,
) -> None:
    """What changed between the last two versions of an act, or between any two."""
    from bdlaw.cli import layout
    from bdlaw.corpus.diff import diff_act
    from bdlaw.corpus.lookup import find_act

    library = open_library()
    found = diff_act(library.store, find_act(library.catalogue, act), old, new)
    if as_json:
        say_json(found)
    else:
        typer.echo("\n".join(layout.changes(found)))
