"""Says so where the answer to a question is in a schedule whose text the corpus lacks."""

import re
from collections.abc import Iterator

from bdlaw.model.hints import command, crawl_command
from bdlaw.model.urls import PageKind, official_url
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import UnknownLawError, name_act
from bdlaw.query.provisions.attachments import files_of
from bdlaw.query.search.glossary import data_lines


def schedule_notes(library: Library, question_in_english: str) -> Iterator[str]:
    for line in data_lines("schedules.txt"):
        name, schedule, what, pattern = line.split(" | ")
        if re.search(pattern, question_in_english, re.I) and (how := _how_to_get(library, name)):
            yield f"For {what}, see {schedule} of the {name}. {how}"


def _how_to_get(library: Library, name: str) -> str | None:
    """None if it is here."""
    try:
        act_id = name_act(library.known_laws, name).act_id
    except UnknownLawError:
        return "That law is not in the corpus, and the site has its schedules only as files."
    files = files_of(library, library.require(act_id).act)
    if any(file.kind == "schedule" and file.state == "read" for file in files):
        return None
    fetch = crawl_command(f"-a acts={act_id} -a attachments=schedules")
    contents = official_url(act_id, PageKind.CONTENTS)
    return (
        f"Its text is not stored here. It is a file that {contents} links."
        f" `{fetch}` fetches it. `{command('read-pdfs')}` reads it."
    )
