"""A whole citation, looked up: the act, and the provisions or the schedule that it names."""

from dataclasses import replace

from pydantic import BaseModel

from bdlaw.model.act import Act
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command
from bdlaw.model.naming import law_name
from bdlaw.model.passage import section_term
from bdlaw.model.paths import act_path
from bdlaw.model.urls import PageKind, official_url
from bdlaw.parsing.citations.typed.one_citation import (
    TypedCitation,
    normalised,
    readings,
    without_case_endings,
)
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import MatchedBy, Naming, UnknownLawError, name_act
from bdlaw.query.names.known_laws import KnownLaw, KnownLaws
from bdlaw.query.provisions.attachments import files_of
from bdlaw.query.provisions.lookup import within_limit
from bdlaw.text.message import Message, in_terminal, joined, linked, quoted, say, verbatim
from bdlaw.text.titles import title_words, without_year

_LAW_OF_ORDERS = "Code of Civil Procedure"


class Namesake(BaseModel):
    act_id: int | None  # None for a law that the corpus lacks
    title: str
    repealed: bool


class Schedule(BaseModel):
    """Where to read a provision that is in a schedule. The site has schedules only as files."""

    cited: str
    message: Message
    urls: list[str]


class Citation(BaseModel):
    """What a typed citation was taken for."""

    typed: str
    act_id: int
    title: str
    provisions: list[str]  # as typed, such as "54(1)(b)"; not yet looked for in the act
    schedule: Schedule | None
    matched_by: MatchedBy
    others: list[Namesake]  # what else the name fits
    note: Message | None  # to be shown with the text, where the name was not beyond doubt


def resolve(library: Library, typed: str, section: str | None = None) -> Citation:
    """`section` is a part that was typed apart. It may be a key, such as `after-437`."""
    typed = within_limit(typed)
    if section is None:
        return _resolve_whole(library, typed)
    section = within_limit(section)
    is_list = "/" in section and section[0].isdecimal()  # 302/34
    apart = readings(f"section {section}" if is_list else section)[0]
    if apart.name:
        apart = TypedCitation("", [section])
    try:
        name = without_case_endings(normalised(typed))
        return look_up(library, f"{typed} {section}", replace(apart, name=name))
    except InputError as error:
        try:
            return _resolve_whole(library, f"{typed} {section}")
        except InputError:
            raise error from None


def _resolve_whole(library: Library, typed: str) -> Citation:
    known = library.known_laws
    if known.catalogue.titled(typed) and without_year(typed)[1]:  # a title may hold any words
        return look_up(library, typed, TypedCitation(typed))
    errors = []
    for reading in readings(typed):
        try:
            return look_up(library, typed, reading)
        except UnknownLawError as error:
            errors.append(error)
    raise next((error for error in errors if error.reason != "unknown"), errors[-1])


def act_named(library: Library, typed: str) -> Citation:
    """Where only an act is wanted, a section must not be dropped without a word."""
    citation = resolve(library, typed)
    if citation.provisions or citation.schedule:
        raise InputError(
            say("{typed} names a provision, and only an act is wanted here.", typed=quoted(typed))
        )
    return citation


def provision_named(library: Library, typed: str, section: str | None) -> tuple[Citation, str]:
    citation = resolve(library, typed, section)
    if citation.schedule:
        raise InputError(citation.schedule.message)
    if len(citation.provisions) != 1:
        raise InputError(
            say(
                "{typed} names {number} sections, and one is wanted here.",
                typed=quoted(citation.typed),
                number=len(citation.provisions) or say("no"),
            )
        )
    return citation, citation.provisions[0]


def look_up(library: Library, typed: str, cited: TypedCitation) -> Citation:
    naming = _named(library.known_laws, typed, cited)
    schedule, notes = None, [naming.note]
    if where := _schedule_named(naming.law, cited):
        schedule = _schedule(library, library.require(naming.act_id).act, cited, where)
    elif cited.says_article and section_term(naming.law.number.kind) == "section":
        remark = say(
            "It has sections, and no articles; a schedule may have an article of that number."
        )
        notes.append(remark)
    if cited.unlabelled_part:
        remark = say(
            "{typed} was not looked for: this is the provision as a whole.",
            typed=quoted(cited.unlabelled_part),
        )
        notes.append(remark)
    return Citation(
        typed=typed,
        act_id=naming.act_id,
        title=naming.law.title,
        provisions=[] if schedule else cited.provisions,
        schedule=schedule,
        matched_by=naming.matched_by,
        others=[Namesake.model_validate(law, from_attributes=True) for law in naming.others],
        note=joined(notes) or None,
    )


def _named(known: KnownLaws, typed: str, cited: TypedCitation) -> Naming:
    name = cited.name or (_LAW_OF_ORDERS if cited.is_order else "")
    if not name:
        raise InputError(
            say("{typed} names no act. Add one, as in “section 54 CrPC”.", typed=quoted(typed))
        )
    try:
        return name_act(known, name)
    except UnknownLawError as error:
        law = error.laws[0] if error.reason == "absent" and error.laws else None
        if law and (where := _schedule_named(law, cited)):
            message = say(
                "{provision} is in {schedule} of {law} ({number}), which is"
                " not in the corpus. The site links a law's schedules from its contents page.",
                provision=verbatim(_provision_words(cited)),
                schedule=where,
                law=verbatim(law.title),
                number=law.number.describe(),
            )
            raise UnknownLawError(message, "absent", error.laws) from None
        raise


def _schedule_named(law: KnownLaw, cited: TypedCitation) -> str | None:
    name = None
    if cited.is_order:
        name = law.schedules.get("order")
    elif cited.says_article:
        name = law.schedules.get("article")
    if name:
        return name if name.endswith(" I") else say("the {schedule}", schedule=name)
    return say("a schedule") if cited.scheduled else None


def _provision_words(cited: TypedCitation) -> str:
    return cited.scheduled or f"Article {', '.join(cited.provisions)}"


def _schedule(library: Library, act: Act, cited: TypedCitation, where: str) -> Schedule:
    words = _provision_words(cited)
    files = [file for file in act.attachments if file.kind == "schedule" and file.url]
    contents = official_url(act.act_id, PageKind.CONTENTS)
    law = law_name(act.title, act.act_id)
    if cited.scheduled and not cited.is_order:
        lines = [say("The schedules of {law} are not on its page.", law=law)]
    else:
        lines = [
            say(
                "{provision} is in {schedule} of {law}, and is not a section.",
                provision=verbatim(words),
                schedule=where,
                law=law,
            )
        ]
    if files:
        lines.append(say("The site has its schedules as files:"))
        lines += [
            in_terminal(f"  {file.title}  {file.file or file.url}", linked(file.title, file.url))
            for file in files
        ]
        here = linked(say("See the act's files here."), f"{act_path(act.act_id)}#files")
        lines.append(
            in_terminal(f"`{command(f'files {act.act_id}')}` says how to read them here.", here)
        )
    elif act.cross_checked:
        lines.append(
            say("Its contents page linked no schedule when it was captured: {url}", url=contents)
        )
    else:
        lines.append(
            say(
                "The site links schedules from the contents page, not captured: {url}", url=contents
            )
        )
    lines += _schedules_in_english(library, act, words)
    urls = [file.url for file in files if file.url] or [contents]
    return Schedule(cited=words, message=joined(lines, "\n"), urls=urls)


def _schedules_in_english(library: Library, act: Act, cited: str) -> list[Message]:
    """The one that is cited, or else all."""
    files = (file for file in files_of(library, act) if file.is_current)
    found = [(file, schedule) for file in files for schedule in file.schedules]
    named = [pair for pair in found if title_words(pair[1].name) == title_words(cited)]
    lines = []
    for file, schedule in named or found:
        read = command(f"files {act.act_id} {file.number} --page {schedule.first_page}")
        link = linked(schedule.name, f"{file.path}?page={schedule.first_page}")
        lines.append(in_terminal(f"  {schedule.name}  {read}", link))
    return [say("Its official English text has these schedules:"), *lines] if lines else []
