"""What bdlaw says against a text. `Corpus` attaches it to each answer, and faces lay it out.

To add a warning, name its kind, and yield it from the function for what it is about: below, in
day_caveats.py or in file_caveats.py.
"""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field, computed_field

from bdlaw.model.act import Act, Section, Status
from bdlaw.model.answers.effect import RESTS_ON_AN_ORDINANCE, Effect, State, grouped
from bdlaw.model.answers.life import CEASES, ENDED, LAPSES, Standing, StandingName, Successor
from bdlaw.model.naming import TERMS, law_with_id
from bdlaw.model.page_warnings import warnings_of
from bdlaw.model.passage import ONLY_IF_SET
from bdlaw.text.message import OR, Message, in_terminal, joined, say, say_count, sentence, verbatim

CaveatKind = Literal[
    "request",
    "repeal",
    "repeal_notice",
    "repeal_undone",
    "lapse",
    "provisional",
    "editors_notice",
    "status",
    "outstanding",
    "outstanding_by_law",
    "provisional_amendment",
    "lapsed_amendment",
    "number_from_note",
    "number_from_earlier_capture",
    "detached_row",
    "repeated_label",
    "unnumbered_row",
    "row_elsewhere",
    "source",
    "emptied_page",
    "failed_attempt",
    "rebuilt",
    "consolidated",
    "beyond_the_notes",
    "no_text",
    "uncertain_text",
    "repeal_by_then",
    "repeal_today",
    "pdf",
    "frozen_file",
    "replaced_file",
    "ocr",
    "unreadable",
    "translation_outdated",
    "translation_may_be_outdated",
]
CaveatScope = Literal["act", "section", "answer"]


@dataclass(frozen=True)
class Caveat:
    """One thing that is known against a text. The facts of its message stand beside it."""

    kind: CaveatKind
    scope: CaveatScope  # what it is true of: the whole act, one section, or only this answer
    message: Message
    _: KW_ONLY
    date: Annotated[str | None, ONLY_IF_SET] = None
    words: Annotated[str | None, ONLY_IF_SET] = None  # the site's, or a reason, quoted whole
    url: Annotated[str | None, ONLY_IF_SET] = None
    standing: Annotated[StandingName | None, ONLY_IF_SET] = None
    successors: Annotated[list[Successor] | None, ONLY_IF_SET] = None
    status: Annotated[Status | None, ONLY_IF_SET] = None
    effects: Annotated[list[Effect] | None, ONLY_IF_SET] = None
    laws: Annotated[list[str] | None, ONLY_IF_SET] = None
    act_id: Annotated[int | None, ONLY_IF_SET] = None  # of the other law
    state: Annotated[State | None, ONLY_IF_SET] = None
    count: Annotated[int | None, ONLY_IF_SET] = None
    sections: Annotated[list[str] | None, ONLY_IF_SET] = None
    pages: Annotated[list[int] | None, ONLY_IF_SET] = None

    @property
    def says_ended(self) -> bool:
        return self.standing in ENDED


def messages(caveats: Iterable[Caveat]) -> list[str]:
    return [str(caveat.message) for caveat in caveats]


def distinct(caveats: Iterable[Caveat]) -> list[Caveat]:
    first: dict[str, Caveat] = {}
    for caveat in caveats:
        first.setdefault(caveat.message, caveat)
    return list(first.values())


class WithWarnings:
    """For an answer that has `caveats`."""

    caveats: list[Caveat]

    @computed_field(description="The messages of `caveats`.")  # type: ignore[prop-decorator]
    @property
    def warnings(self) -> list[str]:
        return messages(self.caveats)


class Provenance(BaseModel, WithWarnings):
    """What belongs beside any text that is quoted."""

    act_id: int
    citation: str = ""
    url: str = Field(default="", description="The act's page on the official site.")
    captured_at: str = Field(default="", description="When the page was fetched or saved.")
    standing: StandingName = "no_known_repeal"
    caveats: list[Caveat] = Field(default_factory=list)


@dataclass(slots=True)
class ActWithCaveats(Act):
    """An act as it is given out. Its `warnings` are the messages of its `caveats`."""

    caveats: list[Caveat] = field(default_factory=list)


# What was asked for.


def of_request(*notes: Message | None) -> list[Caveat]:
    """Doubts about how a name, a number or a query was read."""
    return [Caveat("request", "answer", note) for note in notes if note]


LAW_NOT_HERE = of_request(say("This law is not in the corpus. This is what other acts say of it."))


# An act, and a section.

REPEAL_NOTICE = say("The site's repeal notice:")
NOT_SHOWN = say("Not shown in the captured text:")
STATUS_WORDS: dict[Status, Message] = {"omitted": say("omitted"), "repealed": say("repealed")}


def of_life(act: Act, standing: Standing) -> Iterator[Caveat]:
    notice, kind = act.repeal_notice, _kind_of(standing)
    # A revival that the page agrees with is no warning.
    is_agreed = standing.undoing and standing.undoing.kind == "revived" and not notice
    if (told := standing.describe()) and not (is_agreed and kind == "repeal_undone"):
        if kind == "repeal" and not notice:
            told = joined([told, say("The site's page of this act has no repeal notice.")])
        if act.lapse_line:
            told = joined([told, say("The site says: {words}", words=verbatim(act.lapse_line))])
        successors = standing.successors
        yield Caveat(kind, "act", told, standing=standing.name, successors=successors)
    if notice:
        yield Caveat(
            "repeal_notice",
            "act",
            joined([REPEAL_NOTICE, verbatim(notice.text)]),
            standing=None if standing.undoing else "repealed",
            words=notice.text,
        )
    for line in act.editors_notices:
        if line.kind == "unread":
            message = say(
                "The site's editors say this of the act, and bdlaw cannot read it: {words}",
                words=verbatim(line.text),
            )
            yield Caveat("editors_notice", "act", message, words=line.text)


def _kind_of(standing: Standing) -> CaveatKind:
    if standing.name in LAPSES:
        return "lapse"
    if standing.name != "no_known_repeal":
        return "repeal"
    return "provisional" if standing.provisional else "repeal_undone"


def changes_by(count: int, law: Message) -> Message:
    return say_count("{count:,} change by {law}", "{count:,} changes by {law}", count, law=law)


def of_unsettled(effects: Iterable[Effect], scope: CaveatScope) -> Iterator[Caveat]:
    """One for each ordinance whose changes may not last, or have not."""
    for group in grouped(effects, lambda effect: (effect.by, effect.shown)):
        first = group[0]
        changes = changes_by(len(group), law_with_id(first.by_law, first.by_act_id))
        if first.provisional:
            message = say(
                "The text has {changes}. That is an ordinance, which {ceases}.",
                changes=changes,
                ceases=CEASES,
            )
        elif first.shown:
            message = say(
                "The captured text still shows {changes}. {why}",
                changes=changes,
                why=first.explanation,
            )
        else:
            message = say(
                "The captured text does not show {changes}. {why}",
                changes=changes,
                why=first.explanation,
            )
        yield Caveat(
            "provisional_amendment" if first.provisional else "lapsed_amendment",
            scope,
            message,
            laws=[first.by_law],
            act_id=first.by_act_id,
            url=first.by_url,
            count=len(group),
            sections=list(dict.fromkeys(effect.section for effect in group if effect.section)),
        )


def of_outstanding(effects: Iterable[Effect]) -> Iterator[Caveat]:
    """One for all that one amending section does."""
    for group in grouped(
        effects, lambda e: (e.by_citation, e.effective, e.state, e.explanation, e.bears_on_life)
    ):
        first = group[0]
        message = joined([NOT_SHOWN, first.warning()])
        if others := dict.fromkeys(e.subject for e in group if e.subject != first.subject):
            also = say("It also changes: {places}.", places=joined(others, "; "))
            message = joined([message, also])
        is_gone = (
            first.bears_on_life and first.action == "repealed" and first.state != "not_commenced"
        )
        yield Caveat(
            "outstanding",
            "act" if first.bears_on_life else "section",
            message,
            standing="repealed" if is_gone else None,
            effects=group,
        )


def of_outstanding_by_law(effects: Iterable[Effect]) -> Iterator[Caveat]:
    """For the head of an act: only how many changes each law has ordered."""
    for group in grouped(effects, lambda effect: (effect.by_act_id, effect.state)):
        first = group[0]
        changes = sentence(changes_by(len(group), law_with_id(first.by_law, first.by_act_id)))
        rests = RESTS_ON_AN_ORDINANCE if first.provisional else None
        yield Caveat(
            "outstanding_by_law",
            "act",
            joined([NOT_SHOWN, changes, first.state_in_words, rests, first.by_url]),
            laws=[first.by_law],
            act_id=first.by_act_id,
            url=first.by_url,
            state=first.state,
            count=len(group),
            sections=list(dict.fromkeys(effect.section for effect in group if effect.section)),
        )


def of_status(act: Act, section: Section) -> Iterator[Caveat]:
    if section.status != "active":
        message = say(
            "The {term} is {status}.",
            term=TERMS[act.section_term],
            status=STATUS_WORDS[section.status],
        )
        yield Caveat("status", "section", message, status=section.status)


def of_bounds(act: Act, section: Section) -> Iterator[Caveat]:
    """Where a section's number is from, and where the section ends."""
    term, own, near = TERMS[act.section_term], section.number, section.may_belong_to
    if own and section.number_from == "note":
        message = say("The page prints no number here; {number} is from its note.", number=own)
        yield Caveat("number_from_note", "section", message, sections=[own])
    if own and section.number_from == "earlier_capture":
        message = say(
            "The page prints no number here; {number} is from an earlier capture.", number=own
        )
        yield Caveat("number_from_earlier_capture", "section", message, sections=[own])
    if whole := section.belongs_to:
        message = say(
            "This row is part of {term} {number}, and is printed apart.", term=term, number=whole
        )
        yield Caveat("detached_row", "section", message, sections=[whole])
    if near and own:
        message = say(
            "A row here repeats a label, and may be part of {term} {numbers}.",
            term=term,
            numbers=joined(near, OR),
        )
        yield Caveat("repeated_label", "section", message, sections=near)
    elif near:
        message = say(
            "This row has no number. It may be part of {term} {numbers}, or of another.",
            term=term,
            numbers=joined(near, OR),
        )
        yield Caveat("unnumbered_row", "section", message, sections=near)
    for other in act.sections:
        if section.key in other.may_belong_to:
            row = say("The row {key}", key=other.key)
            if other.number:
                row = say("A row under {term} {number}", term=term, number=other.key)
            message = say(
                "{row}, which has no number, may be part of this {term}.", row=row, term=term
            )
            yield Caveat("row_elsewhere", "section", message, sections=[other.key])


# Its capture.


def of_source(act: Act, section: Section | None = None) -> list[Caveat]:
    """What the parser found odd on the page."""
    return [Caveat("source", "act", warning) for warning in warnings_of(act, section)]


def emptied_page(day: str, gave_the_notice: bool) -> Caveat:
    message = say("On {day} the site's page had lost this text.", day=day)
    if gave_the_notice:
        message = joined([message, say("The repeal notice is from that page.")])
    return Caveat("emptied_page", "act", message, date=day)


def failed_attempt(reason: str, detail: str | None, captured_on: str) -> Caveat:
    why = in_terminal(f"{reason}: {detail}", reason)  # the detail may name a file of the server
    message = say(
        "The latest attempt failed ({why}). This is the capture of {day}.", why=why, day=captured_on
    )
    return Caveat("failed_attempt", "act", message, words=str(why), date=captured_on)
