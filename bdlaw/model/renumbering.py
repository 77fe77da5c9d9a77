"""Gives a section the number that its page does not print."""

from typing import Literal

from bdlaw.model.act import Act, Section
from bdlaw.text.numbers import members, section_key


def give_number(
    act: Act, section: Section, number: str, source: Literal["note", "earlier_capture"]
) -> None:
    """Its old key goes on opening it. A number that does not fit its place is not taken."""
    key, found = section_key(number), members(number)
    if not found or act.section(key):
        return
    at = next(index for index, other in enumerate(act.sections) if other is section)
    before, after = _values(act.sections[:at])[-1:], _values(act.sections[at + 1 :])[:1]
    # Letters are not compared: the site prints 11A before 11 (act 387).
    values = [*before, found[0][0], found[-1][0], *after]
    if values != sorted(values):
        return
    for division in act.divisions:
        if division.first_section == section.key:
            division.first_section = key
    for record in (*act.amendments(), *(notice.amendment for notice in act.notices())):
        span = record.span if record else None
        if span and span.key == section.key and span.place in ("section", "side_heading"):
            span.key = key
    section.former_keys.append(section.key)
    section.number, section.key, section.number_from = number, key, source


def _values(sections: list[Section]) -> list[int]:
    return [value for section in sections for value, _ in members(section.number or "")]
