"""`effects` and `history`."""

from contextlib import suppress
from typing import Annotated

import typer

from bdlaw.cli import effect_layout
from bdlaw.cli.caveat_layout import in_brief
from bdlaw.cli.common import AsOf, Json, filled_corpus, say, say_json
from bdlaw.cli.reading import act_option, split_citation
from bdlaw.model.errors import InputError


def effects(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ACT]",
            help="An id, a name or a citation. The law may be known only from notes.",
        ),
    ] = None,
    outstanding: Annotated[
        bool, typer.Option("--outstanding", help="Only those that the captured text does not show.")
    ] = False,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """What a law changed, and what changed it. Without one, all that is outstanding."""
    corpus, typed = filled_corpus(), " ".join(words or [])
    reading = None
    with corpus.snapshot():
        found = corpus.effects(typed or None, as_of=as_of or None)
        with suppress(InputError):  # a law may be known only from what other acts say of it
            if act_option(corpus, typed):
                reading = corpus.reading(typed, as_of=as_of or None)
    listed = [effect for effect in found if effect.outstanding or not outstanding]
    if as_json:
        say_json([effect.to_dict() for effect in listed])
    elif typed:
        say(*effect_layout.network(listed, reading, typed, outstanding))
    else:
        say(*effect_layout.all_outstanding(listed))


def history(
    words: Annotated[
        list[str],
        typer.Argument(metavar="ACT [SECTION]", help='As for show: 75 54, "CrPC s. 54".'),
    ],
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """One timeline of an act or a section: its amendments and its captures."""
    corpus = filled_corpus()
    act, section = split_citation(words)
    with corpus.snapshot():
        events = corpus.history(act, section, as_of=as_of or None)
        caveats = corpus.about(act, section, as_of=as_of or None).caveats
    say(*in_brief(caveats, indent=""), error=as_json)
    if as_json:
        say_json([event.to_dict() for event in events])
    else:
        say(*effect_layout.timeline(events))
