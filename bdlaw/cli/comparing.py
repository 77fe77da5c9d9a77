"""`compare` and `discrepancies`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bdlaw import Comparison, Discrepancy
from bdlaw.cli.caveat_layout import in_full, shortened
from bdlaw.cli.common import Json, filled_corpus, say, say_json
from bdlaw.cli.layout import edited
from bdlaw.cli.reading import Act, act_option
from bdlaw.exports.comparison import write_comparison
from bdlaw.text.display import counted, printable

_LONGEST_TEXT = 300


def compare(
    act: Act,
    by: Annotated[str | None, typer.Option(metavar="LAW", help="What this law changed.")] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="What changed after this day.")
    ] = None,
    end: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="And by this day. By default, today.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file: .html, .docx or .xlsx.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Before and after: what one law changed in an act, or what changed between two days."""
    corpus = filled_corpus()
    found = corpus.compare(act_option(corpus, act) or act, by=by, start=start, end=end)
    if output:
        write_comparison(found, output.expanduser())
        say(f"Wrote {counted(len(found.sections), 'section')} to {output}.", error=as_json)
    if as_json:
        say_json(found.to_dict())
    elif not output:
        typer.echo("\n".join(_comparison(found)))


def _comparison(found: Comparison) -> Iterator[str]:
    yield from map(printable, (found.title, found.subject, *in_full(found.caveats)))
    for section in found.sections:
        yield printable(f"\n{section.number or section.key}  {section.heading or ''}")
        yield from map(printable, dict.fromkeys(f"  ({e.summary})" for e in section.sources))
        for name, side in (("Before", section.before), ("After", section.after)):
            if side.remark:
                yield printable(f"  {name}: {side.remark}")
        yield edited(section.edits)
    yield from (printable(f"\nElsewhere: {effect.summary}.") for effect in found.elsewhere)
    yield f"\n{counted(len(found.sections), 'section')} changed. Official text: {found.url}"


def discrepancies(
    act: Annotated[str | None, typer.Argument(help="By default, every act.")] = None,
    as_json: Json = False,
) -> None:
    """Where the site's page differs from what the amending laws order."""
    corpus = filled_corpus()
    found = corpus.discrepancies(act_option(corpus, act))
    if as_json:
        say_json([each.to_dict() for each in found])
        return
    for each in found:
        say(*_discrepancy(each))
    substance = sum(each.kind == "substance" for each in found)
    say(
        f"{substance:,} of substance, and {len(found) - substance:,} of spelling (pattern-matched)."
    )


def _discrepancy(found: Discrepancy) -> Iterator[str]:
    effect = found.effect
    yield f"{found.kind.upper()}  {found.citation} (act {found.act_id})"
    yield f"  {effect.summary}."
    yield f"  Ordered: {shortened(found.ordered, _LONGEST_TEXT)}  {effect.by_url}"
    yield f"  Printed: {shortened(found.printed, _LONGEST_TEXT)}  {found.url}"
    for each in found.differences:
        ordered, printed = (
            shortened(words, _LONGEST_TEXT) for words in (each.ordered, each.printed)
        )
        yield f"    {each.kind}: “{ordered}” is printed as “{printed}”"
    yield ""
