"""Whether a cited provision exists, and whether it still stands."""

import re
from contextlib import suppress

from bdlaw.model.act import Act, Clause, Section
from bdlaw.model.answers.caveats import of_outstanding, of_request
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.verbs import REMOVALS, either_language
from bdlaw.query.check.answers import CheckedCitation
from bdlaw.query.history.asking import lapsed_insertions
from bdlaw.query.library import Library
from bdlaw.query.provisions.lookup import (
    OmittedError,
    find_provision,
    only_as_amended,
    substitution_note,
)
from bdlaw.text.message import Message, joined, say, sentence, verbatim

# All that is left of a clause that was taken out.
_EMPTIED = re.compile(
    rf"""
    [\s\[(]*
    (?: {either_language("editors", *REMOVALS)} (?:[ ]by[ ].*)?    # "[Omitted by ...]"
      | \*[* ]*                                             # "[* * *]"
    )
    [\s\]).;:।]*
    """,
    re.X,
)
_FIRST_OR_SECOND = re.compile(r"(?P<number>\w+)\((?:[12]|II?)\)", re.I)
_TERM_OF_PUNISHMENT = re.compile("may extend to|দণ্ডিত|দণ্ডনীয")


def check_provision(
    library: Library, result: CheckedCitation, reading: Reading, typed: str
) -> None:
    """Looks for the provision, and whether it is gone."""
    act = reading.act
    result.provision = typed
    try:
        section, clauses = find_provision(act, typed)
    except InputError as error:
        _explain_absence(library, result, reading, typed, error)
        return
    result.key, result.heading = section.key, section.heading
    result.caveats += of_request(substitution_note(act, typed, section))
    if section.status != "active":
        result.status = "repealed"
    elif clauses and _is_emptied(section, clauses[-1]):
        result.status = "repealed"
        result.notes.append(
            say("The part {label} is omitted or repealed.", label=clauses[-1].label)
        )
    cited = "".join(clause.label for clause in clauses)
    for effect in (*reading.outstanding_on(section), *reading.unsettled_on(section)):
        if effect.takes_away(cited):
            result.status = "repealed"
        if why := _replacement(effect, cited):
            result.lower_to("doubtful", sentence(joined([why, effect.summary], ": ")))


def _explain_absence(
    library: Library, result: CheckedCitation, reading: Reading, typed: str, error: InputError
) -> None:
    act = reading.act
    if isinstance(error, NotFoundError) and (new := only_as_amended(reading, typed)):
        result.key, result.heading = new.key, new.heading
        result.caveats += of_request(
            say("{clause} is only in the text as amended.", clause=verbatim(typed))
        )
        return
    insertions = [
        e for e in reading.outstanding_at(typed) if e.whole and e.action in ("inserted", "added")
    ]
    if isinstance(error, OmittedError) and error.section and not insertions:
        result.key, result.heading = error.section.key, error.section.heading
        result.status = "repealed"
        result.notes.append(error.message)
        return
    if lapsed := lapsed_insertions(library, act.act_id, typed):
        result.status = "repealed"
        result.notes += [effect.warning() for effect in lapsed]
        return
    if section := _section_with_such_a_part(reading.act, typed):
        result.key, result.heading, result.exists = section.key, section.heading, None
        result.lower_to(
            "unchecked", say("Its parts have no labels, so only the section was looked for.")
        )
        return
    may_exist = bool(insertions) or isinstance(error, OmittedError)
    is_absent = isinstance(error, NotFoundError) and not may_exist
    result.status, result.exists = "unknown", False if is_absent else None
    result.notes.append(error.message)
    result.caveats += of_outstanding(insertions)


def _section_with_such_a_part(act: Act, typed: str) -> Section | None:
    """People write 304(II) or 506(2) for the second of two punishments in one section."""
    if part := _FIRST_OR_SECOND.fullmatch(typed):
        with suppress(InputError):
            section = find_provision(act, part["number"])[0]
            is_plain = all(clause.kind != "subsection" for clause in section.clauses)
            if is_plain and len(_TERM_OF_PUNISHMENT.findall(section.text)) > 1:
                return section
    return None


def _replacement(effect: Effect, cited: str) -> Message | None:
    """Whoever read this provision on the site read one that is no longer the law."""
    if effect.action not in ("substituted", "renumbered") or not effect.is_of_all(cited):
        return None
    if effect.state == "lapsed":
        return (
            say("The site still prints the words of a lapsed ordinance") if effect.shown else None
        )
    if effect.outstanding and effect.state != "not_commenced":
        return say("It has been replaced, and the site still prints the old one")
    return None


def _is_emptied(section: Section, clause: Clause) -> bool:
    words = section.text[clause.offset : clause.offset + clause.length]
    return bool(_EMPTIED.fullmatch(words.partition(clause.label)[2]))
