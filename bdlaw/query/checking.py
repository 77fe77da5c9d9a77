"""Holds each citation of a text against the corpus."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel

from bdlaw.inputs.citation_text import TypedCitation
from bdlaw.model import limits
from bdlaw.model.act import Section
from bdlaw.model.errors import InputError
from bdlaw.model.law_names import NAME_WORD, kind_named
from bdlaw.model.section_warnings import section_warnings
from bdlaw.model.text import ascii_digits, fold, one_line
from bdlaw.query.citing import Citation, look_up
from bdlaw.query.in_text import CitationInText, citations_in
from bdlaw.query.library import Library, Reading
from bdlaw.query.lookup import find_provision, substitution_note

CitationStatus = Literal["found", "repealed", "unknown", "unchecked"]
_MARKUP = re.compile(
    r"""
    [*_`]                           # emphasis and code
    | \[ (?=[^\]\n]{1,200}\]\()     # the bracket that opens a link's text
    | \] (?=\(http)                 # and the one that closes it
    | ^ [ >]* >                     # a quotation
    """,
    re.X | re.M,
)
_BETWEEN_DIGITS = re.compile("[^০-৯]+")
_SPACES = re.compile(r"[^\S\n]+")
_ENDS_PARAGRAPH = re.compile(r"\s*$|\s*(?:[-*•#|]|\d+[.)]) ")


class CheckedCitation(BaseModel):
    text: str
    line: int
    status: CitationStatus
    exists: bool | None  # None where that cannot be told
    act_id: int | None = None
    title: str | None = None
    provision: str | None = None  # as it is cited
    key: str | None = None
    heading: str | None = None
    notes: list[str] = []  # how it was read, and what the corpus knows against it

    @property
    def fails(self) -> bool:
        return self.status in ("unknown", "repealed")


def check_citations(library: Library, text: str) -> list[CheckedCitation]:
    if len(text) > limits.CHECKED_TEXT_BYTES:
        raise InputError(
            f"The text is over the limit of {limits.CHECKED_TEXT_BYTES // limits.MB} MB."
        )
    flowing, line_starts = _flowing(text)
    law_words = sum(bool(kind_named(word)) for word in NAME_WORD.findall(flowing))
    if law_words > limits.CHECKED_LAW_WORDS:
        raise InputError(
            f"The text is over the limit of {limits.CHECKED_LAW_WORDS:,} words such as Act or Code."
        )
    found = citations_in(ascii_digits(flowing), library.known_laws)
    if len(found) > limits.CHECKED_CITATIONS:
        raise InputError(f"The text is over the limit of {limits.CHECKED_CITATIONS:,} citations.")
    checker = _Checker(library)
    checked: dict[int, list[CheckedCitation]] = {}
    # By name, so that each act is read once however the text goes back and forth.
    for citation in sorted(found, key=lambda citation: citation.cited.name):
        words = one_line(flowing[citation.start : citation.end])
        line = bisect_right(line_starts, citation.start)
        blank = CheckedCitation(text=words, line=line, status="unknown", exists=False)
        checked.setdefault(citation.start, []).extend(checker.check(citation, blank))
    return [result for start in sorted(checked) for result in checked[start]]


def _flowing(text: str) -> tuple[str, list[int]]:
    """Folded but for its digits, without Markdown's marks, and with wrapped lines joined.

    Also gives the place at which each line starts.
    """
    text = text.encode(errors="ignore").decode()
    lines = _BETWEEN_DIGITS.sub(lambda part: fold(part[0]), text).splitlines()
    pieces, starts, length = [], [], 0
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        # An underscore marks emphasis, except in the site's old addresses.
        plain = line if ".php" in line else _MARKUP.sub("", line)
        is_last = _ENDS_PARAGRAPH.match(following) or line.startswith("#")
        pieces.append(_SPACES.sub(" ", plain).strip() + ("\n" if is_last else " "))
        starts.append(length)
        length += len(pieces[-1])
    return "".join(pieces), starts


class _Checker:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._reading = lru_cache(maxsize=4)(library.require)
        self._looked_up: dict[tuple[object, ...], Citation | InputError] = {}

    def _look_up(self, cited: TypedCitation) -> Citation | InputError:
        # Only the message about a schedule depends on the provisions.
        same = (cited.name, cited.scheduled, cited.says_article and tuple(cited.provisions))
        if same not in self._looked_up:
            try:
                self._looked_up[same] = look_up(self._library, cited.name, cited)
            except InputError as error:
                self._looked_up[same] = error
        return self._looked_up[same]

    def check(self, found: CitationInText, blank: CheckedCitation) -> Iterator[CheckedCitation]:
        cited = found.cited
        if not cited.name and not cited.is_order:
            notes = ["The text names no act before it."]
            yield blank.model_copy(update={"status": "unchecked", "exists": None, "notes": notes})
            return
        notes = [f"Read as of {cited.name!r}, the last act named."] if found.is_act_assumed else []
        citation = self._look_up(cited)
        if isinstance(citation, InputError):
            is_absent = getattr(citation, "reason", None) in ("absent", "ambiguous")
            update = {"exists": None if is_absent else False, "notes": [*notes, str(citation)]}
            yield blank.model_copy(update=update)
            return
        reading = self._reading(citation.act_id)
        act = reading.act
        blank.act_id, blank.title, blank.status, blank.exists = act.act_id, act.title, "found", True
        blank.notes = [*notes, citation.note] if citation.note else notes
        if citation.schedule:
            blank.provision, blank.status, blank.exists = citation.schedule.cited, "unchecked", None
            blank.notes.append(citation.schedule.message)
        if citation.schedule or not cited.provisions:
            yield _with_objections(blank, reading, None)
            return
        for provision in cited.provisions:
            yield _check_provision(blank.model_copy(deep=True), reading, provision)


def _check_provision(result: CheckedCitation, reading: Reading, typed: str) -> CheckedCitation:
    result.provision = typed
    try:
        section, _ = find_provision(reading.act, typed)
    except InputError as error:
        result.status, result.exists = "unknown", False
        result.notes.append(str(error))
        return _with_objections(result, reading, None)
    result.key, result.heading = section.key, section.heading
    if note := substitution_note(reading.act, typed, section):
        result.notes.append(note)
    return _with_objections(result, reading, section)


def _with_objections(
    result: CheckedCitation, reading: Reading, section: Section | None
) -> CheckedCitation:
    """Adds all that the corpus knows against the act or the section."""
    act, is_repealed = reading.act, reading.standing.name == "repealed"
    result.notes += filter(None, [reading.standing.describe()])
    if section:
        outstanding = [effect for effect in reading.outstanding_on(section) if not effect.is_repeal]
        if section.status != "active":
            is_repealed = True
            result.notes.append(f"The {act.section_term} is {section.status}.")
        result.notes += [effect.warning() for effect in outstanding]
        result.notes += section_warnings(act, section)
    if is_repealed and result.status != "unknown":
        result.status = "repealed"
    return result
