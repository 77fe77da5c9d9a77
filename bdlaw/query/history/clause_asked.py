"""The text on a day is that of a whole section. This says so to one who asked for a clause."""

import re
from dataclasses import replace

from bdlaw.model.act import Act, Section
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.passage import Span
from bdlaw.parsing.structure.clauses import find_clauses
from bdlaw.query.history.answers import TextOn
from bdlaw.query.provisions.lookup import find_provision

_NUMBER = re.compile(r"\W*\d[^\s.।৷]*[.।৷]")


def clause_warnings(act: Act, section: Section, typed: str, then: TextOn) -> list[str]:
    if "(" not in typed:
        return []
    whole = f"{typed} was asked for, and the whole {act.section_term} is given."
    if then.text is None:
        return [f"{typed} was asked for, and this answer is about the whole {act.section_term}."]
    try:
        _, clauses = find_provision(replace(act, sections=[_with_text(section, then.text)]), typed)
    except NotFoundError:
        return [f"{whole} No such clause was found in its text of {then.date}."]
    except InputError:  # several clauses have that label
        return [whole]
    return [whole] if clauses else []  # ৩০৪(খ) may be the section ৩০৪খ


def _with_text(section: Section, text: str) -> Section:
    if text == section.text:
        return section
    number = _NUMBER.match(text)
    span = Span(0, number.end()) if number else None
    earlier = replace(section, text=text, number_span=span, tables=[], quotations=[])
    return replace(earlier, clauses=find_clauses(earlier))
