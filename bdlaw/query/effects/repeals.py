"""The repeals and revivals of one act, from other acts' words and from the site's notice."""

from collections.abc import Iterator
from typing import NamedTuple

from bdlaw.model.answers.life import Stage, StageKind
from bdlaw.model.passage import Law
from bdlaw.model.verbs import REMOVALS
from bdlaw.query.effects.dates import EVER, NEVER, Timing, timing_credited, timing_of
from bdlaw.query.effects.evidence import Credited, Evidence, Order
from bdlaw.query.effects.law_names import law_id, name_of


class Told(NamedTuple):
    stage: Stage
    made: tuple[str, int]  # the day and the number of the law that did it
    law: Law | None = None  # as the notice names it


def repeals_and_revivals(evidence: Evidence, act_id: int, today: str) -> list[Told]:
    """In the order in which those laws were made, since the later one prevails."""
    noticed = [credited for credited in evidence.credits_in_notice(act_id) if credited.law]
    named = {law_id(evidence.catalogue, c.by_act_id, c.law) for c in noticed}
    found = [
        told
        for order in evidence.orders_on(act_id, only_life=True)
        for told in _ordered(evidence, act_id, order, order.by_act_id in named, today)
    ]
    if evidence.has_notice(act_id) and not any(told.stage.on_the_page for told in found):
        found.append(_noticed(evidence, act_id, noticed[-1] if noticed else None))
    distinct = {(told.stage.kind, told.stage.other): told for told in reversed(found)}
    return sorted(distinct.values(), key=lambda told: told.made)


def _ordered(
    evidence: Evidence, act_id: int, order: Order, is_noticed: bool, today: str
) -> Iterator[Told]:
    """What the act's page agrees with has commenced, whatever else is known of that."""
    instruction, by = order.instruction, evidence.catalogue.acts[order.by_act_id]
    timing = timing_of(evidence, by.act_id, instruction.by_section)
    if instruction.conditional:
        timing = Timing("unknown", timing.enacted, timing.earliest, NEVER)
    has_commenced = timing.latest <= today
    kind: StageKind
    if instruction.action == "revived":
        kind, is_noticed = "revived", False
        if not has_commenced and (evidence.has_notice(act_id) or timing.earliest > today):
            return
    elif is_noticed or instruction.action == "repealed":
        kind = "repealed" if is_noticed or has_commenced else "repeal_pending"
    elif has_commenced and not is_marked_in_the_text(evidence, act_id, by.act_id):
        kind = "repealed_in_part"
    else:
        return
    timing = _not_backdated(evidence, act_id, timing)
    day = timing.day if kind != "repeal_pending" or timing.earliest > today else None
    stage = Stage(
        kind,
        date=day,
        not_before=None if day else _first_day(timing),
        act_id=by.act_id,
        law=by.title,
        year=by.year,
        on_the_page=is_noticed,
    )
    yield Told(stage, (timing.enacted or f"{by.year or 0:04}", by.number or 0))


def is_marked_in_the_text(evidence: Evidence, act_id: int, by: int) -> bool:
    """Whether the editors have shown which provisions a law has repealed."""
    return any(
        credited.by_act_id == by and credited.credit.record.action in REMOVALS
        for credited in evidence.credits_in(act_id, evidence.catalogue.acts[by].year or 0)
        if credited.credit.keys
    )


def _noticed(evidence: Evidence, act_id: int, credited: Credited | None) -> Told:
    if credited is None:
        return Told(Stage("repealed", on_the_page=True), (EVER, 0))
    record = credited.credit.record
    by = law_id(evidence.catalogue, credited.by_act_id, credited.law)
    by_act_id = by if isinstance(by, int) else None
    timing = _not_backdated(evidence, act_id, timing_credited(evidence, by_act_id, record))
    stage = Stage(
        "repealed",
        date=timing.day,
        not_before=None if timing.day else _first_day(timing),
        act_id=by_act_id,
        law=name_of(evidence.catalogue, by_act_id, credited.law),
        year=record.year,
        on_the_page=True,
    )
    return Told(stage, (timing.enacted or timing.earliest, record.number or 0), credited.law)


def _not_backdated(evidence: Evidence, act_id: int, timing: Timing) -> Timing:
    """An ordinance is law until its Act is made, even one that is deemed to commence earlier."""
    made = timing.enacted
    if made and timing.latest <= made and evidence.own_life(act_id).under_article_93:
        return timing._replace(earliest=made, latest=made)
    return timing


def _first_day(timing: Timing) -> str | None:
    return timing.enacted if timing.earliest == EVER else timing.earliest
