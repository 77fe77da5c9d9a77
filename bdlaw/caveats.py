"""All that the corpus knows against an act or a section, as sentences for a program to pass on."""

from functools import lru_cache
from typing import NamedTuple

from bdlaw.corpus import (
    Corpus,
    Effect,
    FoundHit,
    Hit,
    Provision,
    Reading,
    Section,
    TextOn,
)
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.pdf import FROZEN_LABEL, OCR_LABEL
from bdlaw.model.section_warnings import section_warnings
from bdlaw.text.display import counted

_ACTS_KEPT = 20


class Subject(NamedTuple):
    """The act or the section that an answer is about."""

    reading: Reading
    citation: str
    warnings: list[str]


class Subjects:
    """Gives the subjects of a list of hits, reading each act once. Good for one snapshot."""

    def __init__(self, corpus: Corpus) -> None:
        self._reading = lru_cache(maxsize=_ACTS_KEPT)(corpus.internal().reading)

    def subject(self, act_id: int, key: str | None = None) -> Subject:
        reading = self._reading(act_id)
        if key and (section := reading.act.section(key)):
            return Subject(reading, reading.act.cite(section), about_section(reading, section))
        return Subject(reading, reading.act.title, about_act(reading))


def act_subject(corpus: Corpus, act: str, as_of: str | None = None) -> Subject:
    """An act as it was typed. The warnings start with any doubt about which act was meant."""
    resolved = corpus.resolve(act)
    if resolved.provisions or resolved.schedule:
        raise InputError(f"{act!r} names a provision, and only an act is wanted here.")
    reading = corpus.internal(as_of).reading(resolved.act_id)
    warnings = about_act(reading)
    if resolved.note:
        warnings.insert(0, resolved.note)
    return Subject(reading, reading.act.title, warnings)


def section_subject(
    corpus: Corpus, act: str, section: str | None, as_of: str | None = None
) -> Subject:
    """A section as it was typed. It may have left the act's page, or be yet to appear there."""
    try:
        provision = corpus.section(act, section, as_of=as_of)
    except NotFoundError as error:
        resolved = corpus.resolve(act, section)
        whole = act_subject(corpus, str(resolved.act_id), as_of)
        citation = f"{whole.citation}, {whole.reading.act.term} {resolved.provisions[0]}"
        doubts = filter(None, [resolved.note, str(error)])
        return Subject(whole.reading, citation, [*doubts, *whole.warnings])
    return provision_subject(provision)


def provision_subject(provision: Provision) -> Subject:
    reading = Reading(provision.act, provision.source, provision.standing, provision.outstanding)
    warnings = [*provision.citation_notes, *about_section(reading, provision.section)]
    return Subject(reading, provision.citation, warnings)


def about_act(reading: Reading) -> list[str]:
    """The act's repeal, how many changes each law has outstanding, and doubts about the source."""
    repeals = [effect for effect in reading.outstanding if effect.is_repeal]
    changes = [effect for effect in reading.outstanding if not effect.is_repeal]
    return [
        *_repeal(reading),
        *_outstanding(repeals),
        *_outstanding_by_law(changes),
        *reading.act.warnings,
    ]


def about_section(reading: Reading, section: Section) -> list[str]:
    act = reading.act
    warnings = _repeal(reading)
    if section.status != "active":
        warnings.append(f"The {act.section_term} is {section.status}.")
    warnings += _outstanding(reading.outstanding_on(section))
    return [*warnings, *section_warnings(act, section), *act.warnings]


def about_hit(hit: Hit) -> list[str]:
    """What is to be said of a hit besides what is said of its act or section."""
    warnings = list(hit.notes) if isinstance(hit, FoundHit) else []
    if hit.file:
        warnings += [f"These words are from a PDF: {hit.file.url}", FROZEN_LABEL]
        if hit.file.method == "ocr":
            warnings.append(OCR_LABEL)
    return list(dict.fromkeys(warnings))


def about_text_on(then: TextOn, reading: Reading) -> list[str]:
    """For a section as it stood on a day. `reading` is its act as it is now."""
    warnings = list(then.warnings)
    if then.basis == "rebuilt":
        warnings.append(
            "This text is rebuilt, by undoing later amendments. A note tells only of the last"
            " change to its words, so an earlier change may be missed."
        )
    if then.reason:
        warnings.append(then.reason)
    if by_then := then.standing.describe():
        warnings.append(f"The act, on {then.date}: {by_then}")
    if reading.standing != then.standing and (now := reading.standing.describe()):
        warnings.append(f"The act, today: {now}")
    return [*warnings, *_outstanding(then.outstanding), *reading.act.warnings]


def _repeal(reading: Reading) -> list[str]:
    notice, told = reading.act.repeal_notice, reading.standing.describe()
    if notice:
        return [*filter(None, [told]), f"The site's repeal notice: {notice.text}"]
    if told:
        return [f"{told} The site's page of this act has no repeal notice."]
    return []


def _outstanding(effects: list[Effect]) -> list[str]:
    """One sentence for all that one amending section does."""
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        same = (effect.by_citation, effect.effective, effect.state, effect.explanation)
        groups.setdefault(same, []).append(effect)
    warnings = []
    for first, *others in groups.values():
        warning = f"Not shown in the captured text: {first.warning()}"
        if subjects := dict.fromkeys(e.subject for e in others if e.subject != first.subject):
            warning += f" It also changes: {'; '.join(subjects)}."
        warnings.append(warning)
    return warnings


def _outstanding_by_law(effects: list[Effect]) -> list[str]:
    by_law: dict[object, list[Effect]] = {}
    for effect in effects:
        by_law.setdefault((effect.by_act_id, effect.state), []).append(effect)
    return [
        f"Not shown in the captured text: {counted(len(group), 'change')} by {group[0].by_law}"
        f" (act {group[0].by_act_id}). {group[0].state_in_words} {group[0].by_url}"
        for group in by_law.values()
    ]
