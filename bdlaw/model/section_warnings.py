"""What a reader of one section must be told about its number and its bounds."""

from bdlaw.model.act import Act, Section

_SOURCES = {"note": "its note", "earlier_capture": "an earlier capture"}


def section_warnings(act: Act, section: Section) -> list[str]:
    term = act.section_term
    warnings = []
    if section.number_from:
        source = _SOURCES[section.number_from]
        warnings.append(f"The page prints no number here; {section.number} is from {source}.")
    if section.belongs_to:
        warnings.append(f"This row is part of {term} {section.belongs_to}, and is printed apart.")
    near = " or ".join(section.may_belong_to)
    if near and section.number:
        warnings.append(f"A row here repeats a label, and may be part of {term} {near}.")
    elif near:
        warnings.append(f"This row has no number. It may be part of {term} {near}, or of another.")
    for other in act.sections:
        if section.key in other.may_belong_to:
            row = f"A row under {term} {other.key}" if other.number else f"The row {other.key}"
            warnings.append(f"{row}, which has no number, may be part of this {term}.")
    return warnings
