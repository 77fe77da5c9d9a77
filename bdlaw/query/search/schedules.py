"""Says so where the answer to a question is in a schedule whose text the corpus lacks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bdlaw.model.hints import command, crawl_command
from bdlaw.model.naming import law_name
from bdlaw.model.urls import PageKind, official_url
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import UnknownLawError, name_act
from bdlaw.query.provisions.attachments import files_of
from bdlaw.text.message import Message, in_terminal, joined, say


class _Needed(NamedTuple):
    """A schedule that people often need, and that the site has only as a file."""

    law: str
    schedule: Message
    subject: Message
    asked_by: str  # a pattern for the question, which is first put into English


_HOW_LONG = r"time limit|deadline|too late|how (?:many|much) (?:day|time)"
_TO_SUE = r"\b(?:su(?:e|it)|appeal|lawsuit)"
_NEEDED = (
    _Needed(
        "Code of Criminal Procedure",
        say("the Second Schedule"),
        say("whether an offence is bailable or cognizable, and which court tries it"),
        r"bail-?able|cogni[sz]able|triable|which court (?:can |will )?tr(?:y|ies)",
    ),
    _Needed(
        "Limitation Act",
        say("the First Schedule"),
        say("how long there is to sue, appeal or apply"),
        rf"limitation|time[- ]bar|{_TO_SUE}.{{0,60}}(?:{_HOW_LONG})"
        rf"|(?:{_HOW_LONG}|within (?:how|what)|how (?:long|many \w+|much year)).{{0,60}}{_TO_SUE}",
    ),
    _Needed(
        "Code of Civil Procedure",
        say("the Orders of the First Schedule"),
        say("the steps of a civil suit"),
        r"temporary injunction|ad[- ]interim|written statement|\bplaint\b|ex[- ]?parte"
        r"|attachment before|pleading|execut\w+ .{0,12}decree|decree execut",
    ),
    _Needed(
        "Court-fees Act", say("the Schedules"), say("the amount of each court fee"), "court[- ]fee"
    ),
    _Needed(
        "Stamp Act",
        say("Schedule I"),
        say("the duty on each kind of instrument"),
        r"stamp (?:duty|fee)|how much .{0,30}stamp",
    ),
)
_LAW_NOT_HERE = say("That law is not in the corpus, and the site has its schedules only as files.")


def schedule_notes(library: Library, question_in_english: str) -> Iterator[Message]:
    for needed in _NEEDED:
        if not re.search(needed.asked_by, question_in_english, re.I):
            continue
        try:
            act_id = name_act(library.known_laws, needed.law).act_id
        except UnknownLawError:
            act_id = None
        if how := _how_to_get(library, act_id) if act_id else _LAW_NOT_HERE:
            yield say(
                "For {subject}, see {schedule} of the {law}. {how}",
                subject=needed.subject,
                schedule=needed.schedule,
                law=law_name(needed.law, act_id),
                how=how,
            )


def _how_to_get(library: Library, act_id: int) -> Message | None:
    """None if it is here."""
    files = files_of(library, library.require(act_id).act)
    if any(file.schedules or (file.kind == "schedule" and file.state == "read") for file in files):
        return None
    fetch = crawl_command(f"-a acts={act_id} -a attachments=schedules")
    contents = official_url(act_id, PageKind.CONTENTS)
    where = say("Its text is not stored here. It is a file that {url} links.", url=contents)
    return joined([where, in_terminal(f"`{fetch}` fetches it. `{command('read-pdfs')}` reads it.")])
