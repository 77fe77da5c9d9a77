"""Looks a citation of a text up: its law, and then each of its provisions."""

import re

from bdlaw.model.answers.caveats import of_request
from bdlaw.model.errors import InputError
from bdlaw.model.naming import TERMS
from bdlaw.parsing.citations.typed.brief import CitationInText
from bdlaw.parsing.citations.typed.one_citation import TypedCitation
from bdlaw.query.check.answers import CheckedCitation, CitationStatus
from bdlaw.query.check.indian_law import IndianLawChecker
from bdlaw.query.check.standing import check_provision
from bdlaw.query.library import Library
from bdlaw.query.names.choosing import UnknownLawError, name_and_year
from bdlaw.query.names.citation import Citation, look_up
from bdlaw.query.names.romanised import is_surely_bengali
from bdlaw.text.message import Message, quoted, say

_BORROWED = re.compile("অর্ডিন্যান্স|অর্ডার|্যাক্ট")
_NO_ACT = say(
    "It seems to be of something that is no act, such as rules or a deed, or of an act that was"
    " not recognised."
)


class Lookup:
    def __init__(self, library: Library, indian_law: IndianLawChecker) -> None:
        self._library, self._indian_law = library, indian_law
        self._looked_up: dict[tuple[object, ...], Citation | InputError] = {}

    def _law_of(self, cited: TypedCitation) -> Citation | InputError:
        # Only the message about a schedule depends on the provisions.
        articles = cited.says_article and tuple(cited.provisions)
        same = (cited.name, cited.scheduled, cited.unlabelled_part, articles)
        if same not in self._looked_up:
            try:
                self._looked_up[same] = look_up(self._library, cited.name, cited)
            except InputError as error:
                self._looked_up[same] = error
        return self._looked_up[same]

    def check(self, found: CitationInText, blank: CheckedCitation) -> list[CheckedCitation]:
        """One result for each provision. `blank` has the citation's words and its place."""
        typed: list[str | None] = [*found.cited.provisions] or [None]
        results = [blank.model_copy(update={"provision": each}, deep=True) for each in typed]
        for result in results:
            self._check(found, result)
        return results

    def _check(self, found: CitationInText, result: CheckedCitation) -> None:
        cited = found.cited
        if found.names_other_instrument:
            return _undecided(result, "unchecked", _NO_ACT)
        if not cited.name and not cited.is_order:
            return _undecided(result, "unchecked", say("The text names no act for it."))
        if found.short_name:
            result.notes.append(
                say(
                    "Taken to be of {law}, which {name} stands for.",
                    law=quoted(cited.name),
                    name=quoted(found.short_name),
                )
            )
        elif found.is_act_assumed and not result.notes:
            result.notes.append(
                say("Taken to be of {law}, the last act named for it.", law=quoted(cited.name))
            )
        citation = None if found.is_foreign else self._law_of(cited)
        if not isinstance(citation, Citation):
            return self._explain_absence(result, cited.name, citation)
        act = self._library.require(citation.act_id).act
        is_other_term = cited.says_article != (act.section_term == "article")
        if found.is_act_assumed and citation.provisions and is_other_term:
            note = say(
                "But that has {term}s, so another law seems to be meant.",
                term=TERMS[act.section_term],
            )
            return _undecided(result, "unchecked", note)
        self._check_in_act(result, found, citation)
        if found.doubt:
            _add_doubt(
                result, found.doubt.message, "doubtful" if found.doubt.country else "unchecked"
            )
        elif doubt := _doubt_about_name(cited.name, citation):
            _add_doubt(result, doubt, "unchecked")
        return None

    def _explain_absence(
        self, result: CheckedCitation, name: str, error: InputError | None
    ) -> None:
        if self._indian_law.explain_name(result, name):
            result.exists = None
        elif error is None:
            note = say(
                "{law} is read as another country's law, which the corpus lacks.", law=quoted(name)
            )
            _undecided(result, "unknown", note)
        elif isinstance(error, UnknownLawError) and not error.laws and _BORROWED.search(name):
            note = say(
                "{law} may be an English title in Bengali letters. Give it in English.",
                law=quoted(name),
            )
            _undecided(result, "unchecked", note)
        else:
            if isinstance(error, UnknownLawError) and error.reason in ("absent", "ambiguous"):
                result.exists = None
            result.notes.append(error.message)

    def _check_in_act(
        self, result: CheckedCitation, found: CitationInText, citation: Citation
    ) -> None:
        reading = self._library.require(citation.act_id)
        result.act_id, result.title = reading.act.act_id, reading.act.title
        result.status, result.exists = "found", True
        result.caveats = of_request(citation.note)
        if citation.schedule:
            result.provision = citation.schedule.cited
            _undecided(result, "unchecked", citation.schedule.message)
        elif found.unread:
            result.provision = found.unread.words
            if found.unread.is_section:
                _undecided(result, "unknown", say("This could not be read as a section's number."))
            else:
                _undecided(
                    result, "unchecked", say("Only the act was looked for, and not this part.")
                )
        elif result.provision:
            if found.cited.unlabelled_part:  # the citation's note says that it was not looked for
                result.status, result.exists = "unchecked", None
            check_provision(self._library, result, reading, result.provision)
        section = reading.section(result.key) if result.key else None
        result.caveats = reading.provenance(section, result.caveats).caveats
        if reading.standing.has_ended:
            result.lower_to("repealed")


def _doubt_about_name(name: str, citation: Citation) -> Message | None:
    """A likeness is enough to show an act to a reader, but not to vouch for a citation."""
    if citation.matched_by == "words":
        return say(
            "{law} is only a part of this act's title, so another law may be meant.",
            law=quoted(name),
        )
    may_sound_so_by_chance = citation.matched_by == "sound" and not is_surely_bengali(name)
    is_only_alike = may_sound_so_by_chance or citation.matched_by == "translation"
    if is_only_alike and name_and_year(name)[1] is None:
        return say(
            "{law} has no year, and is only like this act's title. Another law may be meant.",
            law=quoted(name),
        )
    return None


def _undecided(result: CheckedCitation, status: CitationStatus, why: Message) -> None:
    result.status, result.exists = status, None
    result.notes.append(why)


def _add_doubt(result: CheckedCitation, doubt: Message, status: CitationStatus) -> None:
    """A citation that would fail goes on failing, so that somebody looks at it."""
    result.exists = None
    result.lower_to(status, doubt)
    result.notes.insert(0, result.notes.pop())
