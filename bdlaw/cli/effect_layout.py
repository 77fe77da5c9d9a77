"""Effects, timelines and earlier texts, laid out for a terminal."""

from collections import Counter
from collections.abc import Iterator

from bdlaw import ActOn, Effect, Event, TextOn
from bdlaw.cli.caveat_layout import in_full, indented, shortened
from bdlaw.model.answers.effect import NO_PROOF, by_provision
from bdlaw.model.answers.reading import Reading
from bdlaw.render import plain
from bdlaw.text.display import counted
from bdlaw.text.numbers import printed_number

_LONGEST_WORDS = 60


def network(
    effects: list[Effect], reading: Reading | None, typed: str, only_outstanding: bool
) -> Iterator[str]:
    """What a law changed, and what changed it. `reading` is None if it is not in the corpus."""
    if reading:
        act_id = reading.act.act_id
        yield f"{reading.act.title} (act {act_id})"
        if repeal := reading.standing.describe():
            yield repeal
        yield from (s.describe() for s in reading.standing.life if s.kind == "re_enacts")
        yield from (f"Commencement: {rule.describe()}" for rule in reading.act.commencement)
        made = [effect for effect in effects if effect.act_id != act_id]
        had = [effect for effect in effects if effect.act_id == act_id]
    else:
        yield f"{typed} is not in the corpus. This is what other acts say of it."
        made = [effect for effect in effects if effect.source != "instruction"]
        had = [effect for effect in effects if effect.source == "instruction"]
    noun = "outstanding effect" if only_outstanding else "effect"
    yield f"\nWhat it changed: {counted(len(made), noun)}"
    if reading and (noted := sum(effect.source != "instruction" for effect in made)):
        yield (
            f"Known only from the changed acts' own pages: {noted:,}. There may be more, since"
            " changes that an act sets out in a schedule are not on its page."
        )
    yield from _grouped(made, [(effect.law, effect.act_id) for effect in made])
    yield f"\nWhat changed it: {counted(len(had), noun)}"
    yield from _grouped(had, [(effect.by_law, effect.by_act_id) for effect in had])
    yield f"\n{NO_PROOF}"


def all_outstanding(effects: list[Effect]) -> Iterator[str]:
    """A line for each pair of laws."""
    pairs = Counter((e.act_id, e.law, e.state, e.by_act_id, e.by_law) for e in effects)
    for (act_id, law, state, by_act_id, by_law), count in pairs.items():
        yield f"{act_id:>5}  {law}\n       {count:>3} {state}, by {by_law} (act {by_act_id})"
    yield f"{counted(len(effects), 'outstanding effect')}. {NO_PROOF}"


def _grouped(effects: list[Effect], laws: list[tuple[str, int | None]]) -> Iterator[str]:
    groups: dict[tuple[str, int | None], list[Effect]] = {}
    for law, effect in zip(laws, effects, strict=True):
        groups.setdefault(law, []).append(effect)
    for (name, act_id), group in groups.items():
        yield f"  {name} (act {act_id})" if act_id else f"  {name} (not in the corpus)"
        yield from (f"    {_line(effect)}" for effect in group)


def _line(effect: Effect) -> str:
    old, new = (
        f"“{shortened(words, _LONGEST_WORDS)}”" if words and not effect.whole else None
        for words in (effect.old_words, effect.new_words)
    )
    notes = f"note {', '.join(map(str, effect.notes))}" if effect.notes else None
    details = (
        f"{effect.subject} {effect.action.replace('_', ' ')}",
        " → ".join(filter(None, (old, new))),
        f"by section {printed_number(effect.by_section)}" if effect.by_section else None,
        f"from {effect.effective}" if effect.effective else None,
        notes,
    )
    mark = "!" if effect.outstanding else " "
    remark = f". {effect.remark}" if effect.remark else ""
    return f"{mark} {effect.state:<13}  {', '.join(filter(None, details))}{remark}"


def timeline(events: list[Event]) -> Iterator[str]:
    for event in events:
        law = f" (act {event.by_act_id})" if event.by_act_id else ""
        state = plain.state_mark(event.state, event.outstanding)
        yield f"{event.date or 'undated':<10}  {event.kind:<12}  {event.summary}{law}{state}"
    yield f"\nA year alone is that of the law's name. {NO_PROOF}"


def text_on(found: TextOn) -> Iterator[str]:
    heading = f": {found.heading}" if found.heading else ""
    yield f"{found.citation}{heading}"
    yield from _section_on(found)
    if found.undone:
        yield "\nUndone, the newest first"
        for summary in dict.fromkeys(step.summary for step in found.undone):
            notes = [str(s.note) for s in found.undone if s.summary == summary and s.note]
            word = "note" if len(notes) == 1 else "notes"
            yield f"  {summary} ({word} {', '.join(notes)})" if notes else f"  {summary}"
    if found.applied:
        yield "\nApplied"
        yield from (f"  {step.summary}" for step in found.applied)
    for first, *_ in by_provision([e for e in found.quoted if e not in found.outstanding]):
        yield f"\nThe words of {first.by_citation}:"
        yield indented(first.wording or "", "    ")
    yield f"\n{NO_PROOF}"
    yield f"Official text, as it is now: {found.url}"


def _section_on(found: TextOn) -> Iterator[str]:
    yield f"On {found.date}: {found.basis_in_words}"
    yield from in_full(found.caveats)
    yield ""
    if found.text is not None:
        yield indented(found.text, "")
    elif found.partial_text is not None:
        yield "The text of that day, but for its gaps:"
        yield indented(found.partial_text, "    ")
    elif found.nearest_text is not None:
        yield f"The nearest text known is that of {found.nearest_date} ({found.nearest_basis}):"
        yield indented(found.nearest_text, "    ")


def act_on(found: ActOn) -> Iterator[str]:
    yield f"{found.title}, on {found.date}"
    yield from in_full(found.caveats)
    for section in found.sections:
        if section.basis != "absent":
            yield f"\n{section.number or section.key}  {section.heading or ''}"
            yield from _section_on(section)
    bases = Counter(section.basis for section in found.sections)
    yield f"\nSections: {', '.join(f'{count} {basis}' for basis, count in bases.most_common())}."
    yield NO_PROOF
    yield f"Official text, as it is now: {found.url}"
