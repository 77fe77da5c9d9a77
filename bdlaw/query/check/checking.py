"""Holds each citation of a text against the corpus."""

import re
from bisect import bisect_right
from collections import Counter
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel

from bdlaw.model import limits
from bdlaw.model.act import Clause, Section
from bdlaw.model.answers.caveats import Caveat, WithWarnings, of_outstanding, of_request
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError, NotFoundError
from bdlaw.model.verbs import REMOVALS, either_language
from bdlaw.parsing.citations.typed.brief import CitationInText, citations_in
from bdlaw.parsing.citations.typed.one_citation import TypedCitation, without_case_endings
from bdlaw.query.check.running_text import running_text
from bdlaw.query.history.asking import lapsed_insertions
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import UnknownLawError, name_and_year
from bdlaw.query.names.citation import Citation, look_up
from bdlaw.query.names.known_laws import KnownLaws
from bdlaw.query.names.romanised import is_surely_bengali
from bdlaw.query.provisions.lookup import (
    OmittedError,
    find_provision,
    only_as_amended,
    substitution_note,
)
from bdlaw.query.search.glossary import data_lines
from bdlaw.text.folding import ascii_digits, one_line
from bdlaw.text.titles import NAME_WORD, kind_named

CitationStatus = Literal["found", "repealed", "unknown", "unchecked"]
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


class CheckedCitation(BaseModel, WithWarnings):
    text: str
    line: int
    status: CitationStatus
    exists: bool | None  # None where that cannot be told
    act_id: int | None = None
    title: str | None = None
    provision: str | None = None  # as it is cited
    key: str | None = None
    heading: str | None = None
    caveats: list[Caveat] = []  # of its section, or else of its act
    notes: list[str] = []  # how it was read, and then the messages of its caveats

    @property
    def fails(self) -> bool:
        return self.status in ("unknown", "repealed")


def check_citations(library: Library, text: str) -> list[CheckedCitation]:
    if len(text) > limits.CHECKED_TEXT_BYTES:
        raise InputError(
            f"The text is over the limit of {limits.CHECKED_TEXT_BYTES // limits.MB} MB."
        )
    flowing, line_starts = running_text(text)
    _require_few_enough_words(flowing, library.known_laws)
    sentence_words = set(" ".join(data_lines("before_titles.txt")).split())
    found = citations_in(ascii_digits(flowing), library.known_laws, sentence_words=sentence_words)
    if len(found) > limits.CHECKED_CITATIONS:
        raise InputError(f"The text is over the limit of {limits.CHECKED_CITATIONS:,} citations.")
    checker = _Checker(library)
    checked: dict[int, list[CheckedCitation]] = {}
    # By name, so that each act is read once however the text goes back and forth.
    for place, citation in sorted(enumerate(found), key=lambda pair: pair[1].cited.name):
        words = one_line(flowing[citation.start : citation.end])
        line = bisect_right(line_starts, citation.start)
        blank = CheckedCitation(text=words, line=line, status="unknown", exists=False)
        checked[place] = checker.check(citation, blank)
    return [result for place in sorted(checked) for result in checked[place]]


def _require_few_enough_words(text: str, known: KnownLaws) -> None:
    """Of those that take time: a title or a provision is looked for around each of them."""
    words = Counter(NAME_WORD.findall(text))
    if sum(times for word, times in words.items() if kind_named(word)) > limits.CHECKED_LAW_WORDS:
        raise InputError(
            f"The text is over the limit of {limits.CHECKED_LAW_WORDS:,} words such as Act or Code."
        )
    short_forms = sum(
        times
        for word, times in words.items()
        if word[0].isdecimal() or known.ends_a_name(without_case_endings(word))
    )
    if short_forms > limits.CHECKED_NUMBERS_AND_INITIALS:
        raise InputError(
            f"The text is over the limit of {limits.CHECKED_NUMBERS_AND_INITIALS:,} numbers,"
            " initials and words that may end the name of a law. Check it in parts."
        )


class _Checker:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._reading = lru_cache(maxsize=4)(library.require)
        self._looked_up: dict[tuple[object, ...], Citation | InputError] = {}

    def _look_up(self, cited: TypedCitation) -> Citation | InputError:
        # Only the message about a schedule depends on the provisions.
        articles = cited.says_article and tuple(cited.provisions)
        same = (cited.name, cited.scheduled, cited.unlabelled_part, articles)
        if same not in self._looked_up:
            try:
                self._looked_up[same] = look_up(self._library, cited.name, cited)
            except InputError as error:
                self._looked_up[same] = error
        return self._looked_up[same]

    def check(self, found: CitationInText, result: CheckedCitation) -> list[CheckedCitation]:
        """One result for each provision. `result` comes with only the words and the line."""
        cited = found.cited
        if found.names_other_instrument:
            note = "It seems to be of an instrument that was not recognised as an act."
            return [_undecided(result, "unchecked", note)]
        if not cited.name and not cited.is_order:
            return [_undecided(result, "unchecked", "The text names no act for it.")]
        if found.is_act_assumed:
            result.notes.append(f"Read as of {cited.name!r}, the last act named.")
        if found.is_foreign:
            note = f"{cited.name!r} is read as another country's law, which the corpus lacks."
            return [_undecided(result, "unknown", note)]
        citation = self._look_up(cited)
        if isinstance(citation, InputError):
            if isinstance(citation, UnknownLawError) and citation.reason in ("absent", "ambiguous"):
                result.exists = None
            result.notes.append(str(citation))
            return [result]
        reading = self._reading(citation.act_id)
        act = reading.act
        is_other_term = cited.says_article != (act.section_term == "article")
        if found.is_act_assumed and citation.provisions and is_other_term:
            note = f"But that has {act.section_term}s, so another law seems to be meant."
            return [_undecided(result, "unchecked", note)]
        results = _check_in_act(self._library, result, found, citation)
        doubt = found.doubt or _doubt_about_name(cited.name, citation)
        for each in results:
            _add_caveats(each, reading)
            if doubt:
                _add_doubt(each, doubt)
        return results


def _doubt_about_name(name: str, citation: Citation) -> str | None:
    """A likeness is enough to show an act to a reader, but not to vouch for a citation."""
    if citation.matched_by == "words":
        return f"{name!r} is only a part of this act's title, so another law may be meant."
    may_sound_so_by_chance = citation.matched_by == "sound" and not is_surely_bengali(name)
    is_only_alike = may_sound_so_by_chance or citation.matched_by == "translation"
    if is_only_alike and name_and_year(name)[1] is None:
        return f"{name!r} has no year, and is only like this act's title. Another law may be meant."
    return None


def _check_in_act(
    library: Library, result: CheckedCitation, found: CitationInText, citation: Citation
) -> list[CheckedCitation]:
    """For a citation whose act is in the corpus."""
    cited, reading = found.cited, library.require(citation.act_id)
    result.act_id, result.title = reading.act.act_id, reading.act.title
    result.status, result.exists = "found", True
    result.caveats = of_request(citation.note)
    if citation.schedule:
        result.provision = citation.schedule.cited
        return [_undecided(result, "unchecked", citation.schedule.message)]
    if found.unread:
        result.provision = found.unread.words
        if found.unread.is_section:
            return [_undecided(result, "unknown", "This could not be read as a section's number.")]
        return [_undecided(result, "unchecked", "Only the act was looked for, and not this part.")]
    if not cited.provisions:
        return [result]
    if cited.unlabelled_part:  # the citation's note says that it was not looked for
        result.status, result.exists = "unchecked", None
    results = [result.model_copy(deep=True) for _ in cited.provisions]
    for each, provision in zip(results, cited.provisions, strict=True):
        _check_provision(library, each, reading, provision)
    return results


def _undecided(result: CheckedCitation, status: CitationStatus, why: str) -> CheckedCitation:
    result.status, result.exists = status, None
    result.notes.append(why)
    return result


def _add_doubt(result: CheckedCitation, doubt: str) -> None:
    """A citation that would fail goes on failing, so that somebody looks at it."""
    result.exists = None
    result.notes.insert(0, doubt)
    if result.status == "found":
        result.status = "unchecked"


def _add_caveats(result: CheckedCitation, reading: Reading) -> None:
    section = reading.section(result.key) if result.key else None
    result.caveats = reading.provenance(section, result.caveats).caveats
    result.notes += result.warnings
    if reading.standing.has_ended and result.status != "unknown":
        result.status = "repealed"


def _check_provision(
    library: Library, result: CheckedCitation, reading: Reading, typed: str
) -> None:
    """Looks for the provision, and whether it is gone."""
    act = reading.act
    result.provision = typed
    try:
        section, clauses = find_provision(act, typed)
    except InputError as error:
        if isinstance(error, NotFoundError) and (new := only_as_amended(reading, typed)):
            result.key, result.heading = new.key, new.heading
            result.caveats += of_request(f"{typed} is only in the text as amended.")
            return
        insertions = [
            e
            for e in reading.outstanding_at(typed)
            if e.whole and e.action in ("inserted", "added")
        ]
        if isinstance(error, OmittedError) and error.section and not insertions:
            result.key, result.heading = error.section.key, error.section.heading
            result.status = "repealed"
            result.notes.append(str(error))
            return
        if lapsed := lapsed_insertions(library, act.act_id, typed):
            result.status = "repealed"
            result.notes += [effect.warning() for effect in lapsed]
            return
        may_exist = bool(insertions) or isinstance(error, OmittedError)
        is_absent = isinstance(error, NotFoundError) and not may_exist
        result.status, result.exists = "unknown", False if is_absent else None
        result.notes.append(str(error))
        result.caveats += of_outstanding(insertions)
        return
    result.key, result.heading = section.key, section.heading
    result.caveats += of_request(substitution_note(act, typed, section))
    if section.status != "active":
        result.status = "repealed"
    elif clauses and _is_emptied(section, clauses[-1]):
        result.status = "repealed"
        result.notes.append(f"The part {clauses[-1].label} is omitted or repealed.")
    outstanding = [effect for effect in reading.outstanding_on(section) if not effect.bears_on_life]
    if any(_omits(effect, clauses) for effect in outstanding):
        result.status = "repealed"
    if any(_has_lapsed(effect, clauses) for effect in reading.unsettled_on(section)):
        result.status = "repealed"


def _is_emptied(section: Section, clause: Clause) -> bool:
    words = section.text[clause.offset : clause.offset + clause.length]
    return bool(_EMPTIED.fullmatch(words.partition(clause.label)[2]))


def _omits(effect: Effect, clauses: list[Clause]) -> bool:
    """Whether an effect in force takes away the whole section, or a clause on the way down."""
    if effect.action not in REMOVALS or effect.state == "not_commenced":
        return False
    return _is_of_all(effect, clauses)


def _has_lapsed(effect: Effect, clauses: list[Clause]) -> bool:
    """Whether the page still shows a provision that a lapsed ordinance inserted."""
    is_insertion = effect.action in ("inserted", "added") and effect.source == "instruction"
    return effect.state == "lapsed" and is_insertion and _is_of_all(effect, clauses)


def _is_of_all(effect: Effect, clauses: list[Clause]) -> bool:
    cited = "".join(clause.label for clause in clauses)
    return effect.whole and effect.place == "section" and cited.startswith(effect.clause or "")
