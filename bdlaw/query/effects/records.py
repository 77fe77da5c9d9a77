"""An instruction or a note as an `Effect`, with the names and dates of its two laws."""

from collections.abc import Iterator
from dataclasses import replace

from bdlaw.model.amendment import Amendment, InstructionPlace
from bdlaw.model.answers.effect import MISPLACED_NOTE, Effect
from bdlaw.model.urls import official_url
from bdlaw.query.effects.dates import Timing, timing_credited
from bdlaw.query.effects.evidence import Credited, Evidence, Order
from bdlaw.query.effects.law_names import name_of
from bdlaw.query.effects.states import Verdict


def ordered_effect(
    evidence: Evidence, order: Order, key: str | None, timing: Timing, found: Verdict
) -> Effect:
    instruction, by = order.instruction, evidence.catalogue.acts[order.by_act_id]
    stated = next((c.credit.record.effective for c in found.credits), None) if key else None
    return Effect(
        by_act_id=by.act_id,
        by_section=instruction.by_section,
        by_law=by.title,
        by_url=official_url(by.act_id),
        act_id=order.act_id,
        law=name_of(evidence.catalogue, order.act_id, order.law),
        section=key,
        clause=instruction.clause,
        place=instruction.place,
        action=instruction.action,
        whole=instruction.whole,
        old_words=instruction.old_words,
        new_words=instruction.new_words,
        position=instruction.position,
        wording=order.wording,
        state=found.state,
        outstanding=found.outstanding,
        shown=found.state == "applied",
        remark=found.remark,
        source="instruction",
        notes=tuple(dict.fromkeys(c.credit.note for c in found.credits if c.credit.note)),
        year=by.year,
        enacted=timing.enacted,
        commencement="unknown" if instruction.conditional else timing.kind,
        effective=None if instruction.conditional else stated or timing.day,
    )


def credited_effects(evidence: Evidence, act_id: int, credited: Credited) -> Iterator[Effect]:
    by, law, credit = credited
    record = credit.record
    timing = timing_credited(evidence, by, record)
    is_notice = credit.told_in == "notice"
    effect = Effect(
        by_act_id=by,
        by_section=record.section,
        by_law=name_of(evidence.catalogue, by, law),
        by_url=official_url(by) if by else None,
        act_id=act_id,
        law=evidence.catalogue.acts[act_id].title,
        place=_place(record, credit.keys),
        action="repealed" if is_notice else record.action or "amended",
        old_words=record.old_words,
        new_words=record.new_words,
        state="applied",
        shown=True,
        source=credit.told_in,
        notes=(credit.note,) if credit.note else (),
        year=record.year,
        enacted=timing.enacted,
        commencement=timing.kind,
        effective=timing.day,
    )
    if not is_notice and not credit.keys and effect.action == "repealed":
        effect = replace(effect, action="omitted")  # of a heading or a part, and not of the act
    # Brackets that open before the section's number hold the section itself.
    span, is_of_words = record.span, bool(record.old_words or record.new_words)
    opens = span is not None and span.place == "section" and span.offset <= 2 and not is_of_words
    for key in credit.places:
        if key in (credit.misplaced_in or ()):
            yield replace(_without_details(effect), section=key, remark=MISPLACED_NOTE)
        else:
            yield replace(effect, section=key, whole=is_notice or opens or key in credit.covered)


def _without_details(effect: Effect) -> Effect:
    return replace(effect, action="amended", old_words=None, new_words=None, effective=None)


def _place(record: Amendment, keys: list[str]) -> InstructionPlace:
    if record.throughout:
        return "throughout"
    places: dict[str, InstructionPlace] = {
        "side_heading": "heading",
        "title": "title",
        "long_title": "title",
        "preamble": "preamble",
        "division_number": "division",
        "division_name": "division",
    }
    if record.span and record.span.place in places:
        return places[record.span.place]
    return "section" if keys else "act"
