"""All that bdlaw says against a text. `Corpus` attaches it to each answer, and faces lay it out.

To add a warning, name its kind, and yield it from the function below for what it is about.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field, computed_field

from bdlaw.model.act import Act, Section, Status
from bdlaw.model.answers.effect import RESTS_ON_AN_ORDINANCE, Effect, State
from bdlaw.model.answers.life import CEASES, ENDED, LAPSES, Standing, StandingName, Successor
from bdlaw.model.passage import ONLY_IF_SET
from bdlaw.model.pdf import UNKNOWN_CHARACTER
from bdlaw.text.display import counted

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
    message: str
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
    return [caveat.message for caveat in caveats]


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


def of_request(*notes: str | None) -> list[Caveat]:
    """Doubts about how a name, a number or a query was read."""
    return [Caveat("request", "answer", note) for note in notes if note]


LAW_NOT_HERE = of_request("This law is not in the corpus. This is what other acts say of it.")


# An act, and a section.


def of_life(act: Act, standing: Standing) -> Iterator[Caveat]:
    notice, kind = act.repeal_notice, _kind_of(standing)
    # A revival that the page agrees with is no warning.
    is_agreed = standing.undoing and standing.undoing.kind == "revived" and not notice
    if (told := standing.describe()) and not (is_agreed and kind == "repeal_undone"):
        if kind == "repeal" and not notice:
            told += " The site's page of this act has no repeal notice."
        if act.lapse_line:
            told += f" The site says: {act.lapse_line}"
        successors = standing.successors
        yield Caveat(kind, "act", told, standing=standing.name, successors=successors)
    if notice:
        yield Caveat(
            "repeal_notice",
            "act",
            f"The site's repeal notice: {notice.text}",
            standing=None if standing.undoing else "repealed",
            words=notice.text,
        )
    for line in act.editors_notices:
        if line.kind == "unread":
            message = (
                f"The site's editors say this of the act, and bdlaw cannot read it: {line.text}"
            )
            yield Caveat("editors_notice", "act", message, words=line.text)


def _kind_of(standing: Standing) -> CaveatKind:
    if standing.name in LAPSES:
        return "lapse"
    if standing.name != "no_known_repeal":
        return "repeal"
    return "provisional" if standing.provisional else "repeal_undone"


def of_unsettled(effects: Iterable[Effect], scope: CaveatScope) -> Iterator[Caveat]:
    """One for each ordinance whose changes may not last, or have not."""
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        groups.setdefault((effect.by, effect.shown), []).append(effect)
    for group in groups.values():
        first = group[0]
        law = f"{first.by_law} (act {first.by_act_id})" if first.by_act_id else first.by_law
        changes = f"{counted(len(group), 'change')} by {law}"
        if first.provisional:
            message = f"The text has {changes}. That is an ordinance, which {CEASES}."
        elif first.shown:
            message = f"The captured text still shows {changes}. {first.explanation}"
        else:
            message = f"The captured text does not show {changes}. {first.explanation}"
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
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        same = (effect.by_citation, effect.effective, effect.state, effect.explanation)
        groups.setdefault((*same, effect.bears_on_life), []).append(effect)
    for group in groups.values():
        first = group[0]
        message = f"Not shown in the captured text: {first.warning()}"
        if others := dict.fromkeys(e.subject for e in group if e.subject != first.subject):
            message += f" It also changes: {'; '.join(others)}."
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
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        groups.setdefault((effect.by_act_id, effect.state), []).append(effect)
    for group in groups.values():
        first = group[0]
        rests = f" {RESTS_ON_AN_ORDINANCE}" if first.provisional else ""
        yield Caveat(
            "outstanding_by_law",
            "act",
            f"Not shown in the captured text: {counted(len(group), 'change')} by {first.by_law}"
            f" (act {first.by_act_id}). {first.state_in_words}{rests} {first.by_url}",
            laws=[first.by_law],
            act_id=first.by_act_id,
            url=first.by_url,
            state=first.state,
            count=len(group),
            sections=list(dict.fromkeys(effect.section for effect in group if effect.section)),
        )


def of_status(act: Act, section: Section) -> Iterator[Caveat]:
    if section.status != "active":
        message = f"The {act.section_term} is {section.status}."
        yield Caveat("status", "section", message, status=section.status)


def of_bounds(act: Act, section: Section) -> Iterator[Caveat]:
    """Where a section's number is from, and where the section ends."""
    term, own, near = act.section_term, section.number, section.may_belong_to
    if own and section.number_from == "note":
        message = f"The page prints no number here; {own} is from its note."
        yield Caveat("number_from_note", "section", message, sections=[own])
    if own and section.number_from == "earlier_capture":
        message = f"The page prints no number here; {own} is from an earlier capture."
        yield Caveat("number_from_earlier_capture", "section", message, sections=[own])
    if whole := section.belongs_to:
        message = f"This row is part of {term} {whole}, and is printed apart."
        yield Caveat("detached_row", "section", message, sections=[whole])
    if near and own:
        message = f"A row here repeats a label, and may be part of {term} {' or '.join(near)}."
        yield Caveat("repeated_label", "section", message, sections=near)
    elif near:
        where = f"{term} {' or '.join(near)}"
        message = f"This row has no number. It may be part of {where}, or of another."
        yield Caveat("unnumbered_row", "section", message, sections=near)
    for other in act.sections:
        if section.key in other.may_belong_to:
            row = f"A row under {term} {other.key}" if other.number else f"The row {other.key}"
            message = f"{row}, which has no number, may be part of this {term}."
            yield Caveat("row_elsewhere", "section", message, sections=[other.key])


# Its capture.


def of_source(act: Act) -> list[Caveat]:
    """What the parser found odd on the page."""
    return [Caveat("source", "act", warning) for warning in act.warnings]


def emptied_page(day: str, gave_the_notice: bool) -> Caveat:
    message = f"On {day} the site's page had lost this text."
    if gave_the_notice:
        message += " The repeal notice is from that page."
    return Caveat("emptied_page", "act", message, date=day)


def failed_attempt(why: str, captured_on: str) -> Caveat:
    message = f"The latest attempt failed ({why}). This is the capture of {captured_on}."
    return Caveat("failed_attempt", "act", message, words=why, date=captured_on)


# A text on a day.

REBUILT = Caveat(
    "rebuilt",
    "answer",
    "This text is rebuilt from a later capture and its notes. A note tells only of the last change"
    " to its words, so an earlier change may be missed.",
)
CONSOLIDATED = Caveat(
    "consolidated",
    "answer",
    "This text is bdlaw's own work, and is not official: amendments that the captured page does not"
    " show are applied to it.",
)
COMPARED = Caveat(
    "consolidated",
    "answer",
    "This comparison is bdlaw's own work, made from the site's pages and the amending laws."
    " It is not official.",
)
NOTES_REACH = 1972


def of_its_law(effect: Effect) -> Caveat:
    """For a comparison: why one of its changes may not be law."""
    told = [effect.state_in_words] if effect.state in ("not_commenced", "lapsed") else []
    told += [RESTS_ON_AN_ORDINANCE] if effect.provisional else []
    message = f"A change by {effect.by_law}: {' '.join(told)}"
    kind: CaveatKind = "provisional_amendment" if effect.provisional else "uncertain_text"
    return Caveat(kind, "answer", message, act_id=effect.by_act_id, state=effect.state)


def of_reach(act: Act, day: str) -> Iterator[Caveat]:
    """The site gives older laws as Bangladesh adapted them, and notes few changes before that."""
    if day < str(NOTES_REACH):
        years = [record.year for record in act.amendments() if record.year]
        earlier = sum(year < NOTES_REACH for year in years)
        message = (
            f"This act's notes can be trusted only back to {NOTES_REACH}: the site seldom notes an"
            f" earlier change ({earlier} of the {len(years)} that it notes in this act). The words"
            f" on {day} may have been others."
        )
        yield Caveat("beyond_the_notes", "act", message, date=f"{NOTES_REACH}-01-01", count=earlier)


def no_text(day: str, reason: str) -> Caveat:
    """Why the section was absent, or is not known."""
    return Caveat("no_text", "answer", reason, date=day)


def uncertain_text(day: str, doubt: str) -> Caveat:
    return Caveat("uncertain_text", "answer", doubt, date=day)


def of_standing_on(day: str, then: Standing, now: Standing) -> Iterator[Caveat]:
    if told := then.describe():
        yield Caveat(
            "repeal_by_then",
            "act",
            f"The act, on {day}: {told}",
            date=day,
            standing=then.name,
            successors=then.successors,
        )
    if (told := now.describe()) and told != then.describe():
        message = f"The act, today: {told}"
        yield Caveat("repeal_today", "act", message, standing=now.name, successors=now.successors)


# A PDF, and an official English text.

OCR_LABEL = "OCR: read by machine from the page's image, with mistakes. Check it against the PDF."
FROZEN_LABEL = "A file is frozen at its date, and the act may have been amended since."
OCR = Caveat("ocr", "answer", OCR_LABEL)
REPLACED_FILE = Caveat(
    "replaced_file", "answer", "The site has replaced this file, or no longer links it."
)
UNREADABLE_SIGNS = Caveat(
    "unreadable", "section", f"{UNKNOWN_CHARACTER} stands for what cannot be read. See the PDF."
)
AMENDED_IN_NEITHER_TEXT = Caveat(
    "translation_may_be_outdated",
    "section",
    "Another law has amended this section, and the captured Bengali does not show it."
    " The English may not either.",
)


def of_pdf(url: str | None) -> list[Caveat]:
    return [
        Caveat("pdf", "answer", f"These words are from a PDF: {url}", url=url),
        Caveat("frozen_file", "answer", FROZEN_LABEL),
    ]


def unreadable_pages(pages: Sequence[int]) -> Caveat:
    listed = ", ".join(map(str, pages))
    message = f"The English may go on at page {listed} of the PDF, which is unreadable."
    return Caveat("unreadable", "section", message, pages=list(pages))


def amended_since_translation(laws: list[str]) -> Caveat:
    message = (
        f"The Bengali section has been amended since this translation, by {' and '.join(laws)}."
        " The English does not show that."
    )
    return Caveat("translation_outdated", "section", message, laws=laws)


def not_noted_in_translation(laws: list[str]) -> Caveat:
    message = (
        f"The Bengali section has been amended by {' and '.join(laws)}, which this translation's"
        " notes do not name. The English may lack that."
    )
    return Caveat("translation_may_be_outdated", "section", message, laws=laws)


def gone_since_translation(status: Status) -> Caveat:
    message = f"The Bengali section is {status}."
    return Caveat("translation_outdated", "section", message, status=status)
