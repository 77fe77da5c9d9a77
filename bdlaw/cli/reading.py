"""`show`, `search` and `diff`."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from bdlaw import ActOn, Citation, Corpus, Hit, TextOn
from bdlaw.cli import effect_layout, layout
from bdlaw.cli.caveat_layout import in_brief
from bdlaw.cli.common import AsOf, Json, filled_corpus, say, say_json, styled
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command
from bdlaw.text.folding import is_bengali

_NUMBER_BUT_NO_YEAR = re.compile(r"(?<!\d)\d{1,3}(?!\d)")

Language = StrEnum("Language", "en bn")
Act = Annotated[
    str, typer.Argument(help='An id, a title or a citation: 11, "Penal Code", "V of 1898".')
]


def show(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="ACT [SECTION]",
            help='An id, a name or a citation: 11, "Penal Code" 302, "u/s 138 NI Act".',
        ),
    ],
    on: Annotated[
        str | None,
        typer.Option(
            metavar="DATE",
            help="The section, or the whole act, as it stood on that day. It may be `today`.",
        ),
    ] = None,
    language: Annotated[
        Language | None,
        typer.Option(
            "--language",
            "--lang",
            help="en adds a Bengali act's official English text. The Constitution has both.",
        ),
    ] = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Print a section or a clause; or, for an act alone, its contents."""
    act, section = split_citation(words)
    corpus = filled_corpus()
    with corpus.snapshot():
        citation = corpus.resolve(act, section)
        if language and not citation.schedule and (twin := corpus.twin(citation.act_id)):
            if corpus.reading(twin).act.language == language:
                citation = _in_twin(corpus, citation, twin)
                act, section = citation.typed, None
            language = None
        if on is None:
            _show_captured(corpus, citation, language, as_of or None, as_json)
            return
        if language:
            raise InputError("Use --on or --language, not both: a translation has one date.")
        then: ActOn | TextOn
        if citation.provisions or citation.schedule:
            then = corpus.text_on(act, section, on, as_of=as_of or None)
        else:
            then = corpus.act_on(citation.typed, on, as_of=as_of or None)
    if as_json:
        say(*_note(citation), error=True)
        say_json(then.to_dict())
    elif isinstance(then, ActOn):
        say(*effect_layout.act_on(then))
    else:
        say(*effect_layout.text_on(then))


def _in_twin(corpus: Corpus, citation: Citation, twin: int) -> Citation:
    """Numbers and labels are read in either alphabet, so the same ones name the same articles."""
    articles = ", ".join(citation.provisions)
    return corpus.resolve(f"act {twin} article {articles}" if articles else twin)


def _show_captured(
    corpus: Corpus, citation: Citation, language: str | None, as_of: str | None, as_json: bool
) -> None:
    act_id = citation.act_id
    reading = corpus.reading(act_id, as_of=as_of)
    provisions = corpus.provisions(citation, as_of=as_of)
    english = []
    if language == "bn" and reading.act.language == "en":
        raise InputError(f"Act {act_id} is in English, and has no Bengali sections here.")
    if language == "en" and reading.act.language == "bn":
        english = corpus.english(act_id, [found.section for found in provisions], as_of=as_of)
    if as_json:
        say(*_note(citation), error=True)
        records = [provision.to_dict() for provision in provisions]
        if citation.schedule:
            records = [{"act_id": act_id, "key": None, "schedule": citation.schedule}]
        elif not provisions:
            records = [corpus.record(citation.typed, as_of=as_of)]
        if citation.matched_by != "id":
            records = [record | {"resolved": citation} for record in records]
        say_json(records[0] if len(records) == 1 else records)
    elif citation.schedule:
        say(*_note(citation), citation.schedule.message)
    elif provisions:
        for provision in provisions:
            say(*layout.provision(provision, in_english=language == "en"))
    else:
        caveats = corpus.about(citation.typed, as_of=as_of).caveats
        say(*layout.contents(reading, caveats, corpus.files(act_id, as_of=as_of), english))


def split_citation(words: list[str]) -> tuple[str, str | None]:
    """The act and the section. A title that is not in quotes arrives word by word."""
    is_id_and_section = len(words) == 2 and words[0].isdecimal()
    if is_id_and_section or (len(words) > 1 and _NUMBER_BUT_NO_YEAR.search(words[-1])):
        return " ".join(words[:-1]), words[-1]
    return " ".join(words), None


def _note(citation: Citation) -> list[str]:
    return [f"Note: {citation.note}"] if citation.note else []


def act_option(corpus: Corpus, typed: str | None) -> str | None:
    """Tells on standard error which act a name is taken for, if that is not beyond doubt."""
    if typed:
        say(*_note(corpus.resolve(typed)), error=True)
    return typed or None


def say_next_step(corpus: Corpus, hit: Hit) -> None:
    words = f"show {hit.act_id} {hit.key or ''}".rstrip()
    if hit.file and hit.key:
        words += " --language en"
    elif hit.file:
        number = next(f.number for f in corpus.files(hit.act_id) if f.sha256 == hit.file.sha256)
        words = f"files {hit.act_id} {number} --page {hit.file.page}"
    say(f"Read one: {command(words)}")


def marks(standing: str, is_amending: bool) -> str:
    """Such as ` [repealed] [amending]`, for the end of a line."""
    text = ""
    if standing != "no_known_repeal":
        text += f" [{standing.replace('_', ' ')}]"
    if is_amending:
        text += " [amending]"
    return text


def say_hits(hits: Sequence[Hit], query: str, said_above: Sequence[str] = ()) -> None:
    """What is known against a whole act is said at its first hit. The others have its mark."""
    said_of_act: dict[int, list[str]] = {}
    for hit in hits:
        said = [*said_above, *said_of_act.get(hit.act_id, [])]
        is_in_the_other_language = is_bengali(query) != (hit.language == "bn")
        _say_hit(hit, said, translates=is_in_the_other_language and hit.act_id not in said_of_act)
        said_of_act.setdefault(hit.act_id, []).extend(
            caveat.message for caveat in hit.caveats if caveat.scope == "act"
        )


def _say_hit(hit: Hit, said_above: Sequence[str], *, translates: bool) -> None:
    place = f"{hit.act_id} {hit.key}" if hit.key else str(hit.act_id)
    name = f": {hit.heading or hit.number or ''}" if hit.key else ""
    footnote = "" if hit.note is None else f", note {hit.note}"
    typer.echo(styled(f"{place}  {hit.title}{name}{footnote}{marks(hit.standing, hit.amending)}"))
    if hit.unofficial_title and translates:
        say(f"    Unofficially: {hit.unofficial_title}")
    if file := hit.file:
        label = " [OCR]" if file.method == "ocr" else ""
        say(f"    {file.describe()}{label}: {file.file}#page={file.page}")
    say(*in_brief([caveat for caveat in hit.caveats if caveat.message not in said_above]))
    if hit.snippet:
        pieces = (styled(text, "yellow" if on else "reset") for text, on in hit.pieces())
        typer.echo(f"    {''.join(pieces)}")


def search(
    query: Annotated[list[str], typer.Argument(help='Words, and "phrases in quotes".')],
    act: Annotated[str | None, typer.Option(help="Only in this act.")] = None,
    year: Annotated[str | None, typer.Option(help="A year, or a range: 1972-1980.")] = None,
    language: Annotated[Language | None, typer.Option("--language", "--lang")] = None,
    repealed: Annotated[bool | None, typer.Option(help="Only repealed acts, or none.")] = None,
    amending: Annotated[bool | None, typer.Option(help="Only amending acts, or none.")] = None,
    notes: Annotated[bool, typer.Option("--notes", help="Look in the footnotes instead.")] = False,
    files: Annotated[
        bool, typer.Option("--files", "--attachments", help="Look in the pages of PDFs instead.")
    ] = False,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000)] = 20,
    as_json: Json = False,
) -> None:
    """Search the sections, best first. Every word must occur."""
    corpus = filled_corpus()
    hits = corpus.search(
        " ".join(query),
        act=act_option(corpus, act),
        year=year or None,
        language=language,
        repealed=repealed,
        amending=amending,
        notes=notes,
        files=files,
        limit=limit,
    )
    if as_json:
        say_json(hits)
        return
    say_hits(hits, " ".join(query))
    if not hits:
        _say_no_match(notes, files)
        return
    say_next_step(corpus, hits[0])
    if len(hits) == limit:
        say(f"These are the best {limit}; --limit shows more.")


def _say_no_match(notes: bool, files: bool) -> None:
    if notes:
        say("No note matches.")
    elif files:
        say("No page matches.")
        say(f"Only the pages that `{command('read-pdfs')}` has read are searched.")
    else:
        say("No section matches.")
        say(f"`{command('find')}` takes questions, and does not need every word.")


def diff(
    act: Act,
    old: Annotated[str | None, typer.Argument(help="A version's number, or a date.")] = None,
    new: Annotated[str | None, typer.Argument(help="Likewise; the latest by default.")] = None,
    as_json: Json = False,
) -> None:
    """What changed between the last two versions of an act, or between any two."""
    corpus = filled_corpus()
    found = corpus.diff(act_option(corpus, act) or act, old, new)
    if as_json:
        say_json(found)
    else:
        typer.echo("\n".join(layout.changes(found)))
