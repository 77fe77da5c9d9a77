"""`find`, `define` and `list`."""

from enum import StrEnum
from typing import Annotated

import typer

from bdlaw import DefinedTerm
from bdlaw.cli.caveat_layout import in_brief
from bdlaw.cli.common import Json, filled_corpus, say, say_json, say_table, styled
from bdlaw.cli.reading import Language, act_option, marks, say_hits, say_next_step
from bdlaw.model.hints import command
from bdlaw.render import plain
from bdlaw.text.display import counted

Kind = StrEnum("Kind", "act ordinance order regulation constitution")
Limit = Annotated[int, typer.Option(min=1, max=10_000)]


def find(
    query: Annotated[list[str], typer.Argument(help="A citation, a name, keywords or a question.")],
    limit: Limit = 10,
    as_json: Json = False,
) -> None:
    """Find the law, in English or Bengali, by whatever you know of it."""
    corpus = filled_corpus()
    found = corpus.findings(" ".join(query), limit=limit)
    notes = [f"Note: {note}" for note in (found.advice, *found.notes) if note]
    if as_json:
        say(*notes, error=True)
        say_json(found.hits)
        return
    say(*notes)
    if found.translated:
        pairs = (f"{term} = {', '.join(others)}" for term, others in found.translated.items())
        say(f"Translated: {'; '.join(pairs)}")
    say_hits(found.hits, " ".join(query), said_above=found.notes)
    if found.hits:
        say_next_step(corpus, found.hits[0])
    else:
        say("Nothing was found.")
    if not found.by_meaning and not any(hit.matched == "citation" for hit in found.hits):
        say(f"Only words were matched. `{command('embed')}` lets it find by meaning too.")


def define(
    term: Annotated[list[str], typer.Argument(help="A term, in English or Bengali.")],
    act: Annotated[str | None, typer.Option(help="Only in this act.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 20, or all in JSON.")] = None,
    as_json: Json = False,
) -> None:
    """Print the statute book's definitions of a term, each with its act, clause and scope."""
    corpus, typed = filled_corpus(), " ".join(term)
    found = corpus.define(typed, act=act_option(corpus, act))
    if as_json:
        say_json(found[:limit])
        return
    shown = found[: limit or 20]
    for definition in shown:
        _say_definition(definition)
    if len(shown) < len(found):
        say(f"These are {len(shown)} of {len(found)}; --limit shows more, and --act one act's.")
    if not found:
        say(f"No definition of {typed!r} was found. `{command('find')}` looks in all the text.")
        if similar := corpus.similar_terms(typed):
            say(f"Defined terms with those letters: {'; '.join(similar)}")


def _say_definition(found: DefinedTerm) -> None:
    scope = plain.scope_in_words(found.scope)
    place = f"{found.act_id} {found.key}"
    if found.clause.startswith("("):
        place += found.clause
    title = f"{place}  {found.title}, {scope}{marks(found.standing, found.amending)}"
    if found.translated:
        title += " [translated]"
    typer.echo(styled(title))
    say(*in_brief(found.caveats, nearest=next(iter(found.outstanding), None)))
    say(*(f"    {line}" for line in found.text.splitlines()))


def list_acts(
    words: Annotated[list[str] | None, typer.Argument(help="Words of the title.")] = None,
    year: Annotated[str | None, typer.Option(help="A year, or a range: 1972-1980.")] = None,
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False)] = None,
    language: Annotated[Language | None, typer.Option("--language", "--lang")] = None,
    repealed: Annotated[bool | None, typer.Option(help="Only repealed acts, or none.")] = None,
    amending: Annotated[bool | None, typer.Option(help="Only amending acts, or none.")] = None,
    as_json: Json = False,
) -> None:
    """List the acts, by year, kind, language, status or words of the title."""
    corpus = filled_corpus()
    acts = corpus.acts(
        title=" ".join(words or []),
        year=year or None,
        kind=kind,
        language=language,
        repealed=repealed,
        amending=amending,
    )
    standings = corpus.standings()
    if as_json:
        say_json([act.model_dump() | {"standing": standings.get(act.act_id)} for act in acts])
        return
    rows = [
        (
            act.act_id,
            act.year,
            act.kind,
            act.number,
            act.language,
            _status(standings[act.act_id], act.amending),
            plain.with_unofficial_title(act.title, act.unofficial_title),
        )
        for act in acts
    ]
    if rows:
        say_table(("Id", "Year", "Kind", "No.", "Language", "Status", "Title"), rows)
    say(f"{counted(len(acts), 'act')}.")


def _status(standing: str, is_amending: bool) -> str:
    if standing != "no_known_repeal":
        return standing.replace("_", " ")
    return "amending" if is_amending else ""
