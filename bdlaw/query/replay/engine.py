"""A section with some effects applied, one after another, or taken back."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bdlaw.model.answers.amended import Gap
from bdlaw.model.answers.effect import Effect
from bdlaw.query.replay.addresses import parts
from bdlaw.query.replay.draft import Draft, NoFitError
from bdlaw.query.replay.operations import operation_of
from bdlaw.text.message import Message, joined, say


class Replayed(NamedTuple):
    draft: Draft  # with the mark of each gap
    made: list[Effect]
    gaps: list[Gap]


def replay(draft: Draft, effects: Iterable[Effect], gaps: Iterable[Gap] = ()) -> Replayed:
    """`effects` are in order of time. One that does not fit is a gap, and the others are made."""
    return _run(draft, _in_order(effects), list(gaps), backwards=False)


def rewind(draft: Draft, effects: Iterable[Effect], gaps: Iterable[Gap] = ()) -> Replayed:
    return _run(draft, _in_order(effects)[::-1], list(gaps), backwards=True)


def _run(draft: Draft, effects: list[Effect], gaps: list[Gap], backwards: bool) -> Replayed:
    made, missed = [], []
    for effect in effects:
        try:
            operation = operation_of(effect)
            if (step := operation.inverse() if backwards else operation) is None:
                raise NoFitError(say("it does not quote the earlier words"))
            draft = step.apply(draft)
        except NoFitError as error:
            missed.append((joined([effect.summary, error.message], ": "), effect.clause))
        else:
            made.append(effect)
    replayed = Replayed(draft, made, gaps)
    for reason, address in missed:
        replayed = with_gap(replayed, reason, address)
    return replayed


def with_gap(replayed: Replayed, reason: Message, address: str | None = None) -> Replayed:
    """Its mark follows the provision at that address, or else the whole section."""
    draft, made, gaps = replayed
    gap, at = Gap.numbered(len(gaps) + 1, reason), len(draft.text)
    with suppress(NoFitError):
        at = parts(draft, address)[-1].end
    text = f"{draft.text[:at]} {gap.mark}{draft.text[at:]}"
    return Replayed(replace(draft, text=text), made, [*gaps, gap])


def _in_order(effects: Iterable[Effect]) -> list[Effect]:
    by_law = groupby(effects, key=lambda effect: effect.by)
    return [effect for _, own in by_law for effect in _particular_first(list(own))]


def _particular_first(effects: list[Effect]) -> list[Effect]:
    """A law quotes the words as they stood before it, and a longer phrase may hold a shorter."""
    sentences = list(dict.fromkeys(effect.wording for effect in effects))
    return sorted(
        effects,
        key=lambda effect: (
            effect.place == "throughout",
            sentences.index(effect.wording),
            -len(effect.old_words or ""),
        ),
    )
