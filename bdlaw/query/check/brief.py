"""Holds each citation of a text against the corpus: its provision, subject and quotations."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.parsing.citations.typed.brief import citations_in
from bdlaw.parsing.citations.typed.quotations_in_brief import (
    Link,
    QuotationInText,
    link_between,
    quotations_in,
)
from bdlaw.parsing.citations.typed.subjects_in_brief import Surroundings
from bdlaw.query.check.answers import CheckedCitation, Quotation
from bdlaw.query.check.indian_law import IndianLawChecker
from bdlaw.query.check.looking_up import Lookup
from bdlaw.query.check.quotations import Cited, QuotationChecker
from bdlaw.query.check.running_text import RunningText
from bdlaw.query.check.subjects import SubjectChecker
from bdlaw.query.library import Library
from bdlaw.query.search.glossary import data_lines, stop_words, term_of
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.text.folding import ascii_digits, one_line
from bdlaw.text.message import joined, quoted, say, verbatim

# Their provisions are often cited by the number alone, whatever law was named last.
_EVERYDAY_LAWS = ("Code of Criminal Procedure", "Penal Code", "Constitution")
_MOST_OTHER_LAWS = 3
_CITATIONS_NEAR = 3
_COMMON_WORD = 5  # sections that have it


class Brief:
    def __init__(self, library: Library, running: RunningText) -> None:
        self._library, self._running = library, running
        self._text = ascii_digits(running.text)
        self._indian_law, self._subjects = IndianLawChecker(library), SubjectChecker(library)
        self._lookup = Lookup(library, self._indian_law)
        is_ordinary = cache(self._is_ordinary_word)
        self._found = citations_in(self._text, library.known_laws, is_ordinary_word=is_ordinary)
        self._quotations = quotations_in(running.text)
        if len(self._found) + len(self._quotations) > limits.CHECKED_CITATIONS:
            raise InputError(
                say(
                    "The text is over the limit of {most:,} citations and quotations.",
                    most=limits.CHECKED_CITATIONS,
                )
            )
        if sum(len(each.words.split()) for each in self._quotations) > limits.CHECKED_QUOTED_WORDS:
            raise InputError(
                say(
                    "The text is over the limit of {most:,} quoted words. Check it in parts.",
                    most=limits.CHECKED_QUOTED_WORDS,
                )
            )
        self._checked = [self._look_up(at) for at in range(len(self._found))]

    def results(self) -> list[CheckedCitation]:
        for at in range(len(self._found)):
            self._check_subject(at)
        checker = QuotationChecker(self._library)
        for found in self._quotations:
            start, end = self._running.source_span(found.start, found.end)
            quotation = Quotation(words=found.words, start=start, end=end)
            checker.check(quotation, found.is_whole_rule, list(self._cited_near(found)))
        results = [result for results in self._checked for result in results]
        for result in results:
            result.notes += [caveat.message for caveat in result.caveats]
        return results

    def _is_ordinary_word(self, word: str) -> bool:
        """Listed as one, or common in the statute book and in none of its titles."""
        term, index = term_of(word), FindIndex(self._library.store.db)
        if word in _words_before_titles() or stop_words().issuperset(term):
            return True
        match = f'"{" ".join(term)}"'
        is_adjective = word.endswith(("িক", "ীয়"))
        return not (is_adjective or index.titled(match)) and index.count(match) >= _COMMON_WORD

    def _around(self, at: int) -> Surroundings:
        found = self._found[at]
        beside = self._found[max(0, at - 1) : at + 2]
        floor = max((other.end for other in beside if other.end <= found.start), default=0)
        later = (other.start for other in beside if other.start >= found.end)
        ceiling = min(later, default=len(self._text))
        return Surroundings.of(self._text, found.start, found.end, floor, ceiling)

    def _look_up(self, at: int) -> list[CheckedCitation]:
        found, running = self._found[at], self._running
        words = one_line(running.text[found.start : found.end])
        blank = CheckedCitation.at(
            running.source, *running.source_span(found.start, found.end), words
        )
        results = self._lookup.check(found, blank)
        is_a_guess = found.may_be_of_any_law or found.is_far_from_its_law
        if not (is_a_guess and found.cited.provisions) or self._fit(at, results):
            return results
        if found.may_be_of_any_law and (elsewhere := self._in_another_law(at, blank, results)):
            return elsewhere
        if found.is_far_from_its_law:
            of_no_law = replace(found, cited=replace(found.cited, name=""))
            return self._lookup.check(of_no_law, blank)
        return results

    def _in_another_law(
        self, at: int, blank: CheckedCitation, assumed: list[CheckedCitation]
    ) -> list[CheckedCitation] | None:
        """For "a confession under section 164", after a citation of the Penal Code."""
        found = self._found[at]
        words = self._around(at).words
        against = [(each.reading.act, each.section) for each in self._provisions(assumed)]
        earlier = (other for other in reversed(self._found[:at]) if not other.is_foreign)
        named = list(dict.fromkeys(o.cited.name for o in islice(earlier, 20) if o.cited.name))
        for name in dict.fromkeys([*named[:_MOST_OTHER_LAWS], *_EVERYDAY_LAWS]):
            note = say(
                "Taken to be of {law}, whose heading fits the words around it.", law=quoted(name)
            )
            as_its = replace(found, cited=replace(found.cited, name=name), is_foreign=False)
            results = self._lookup.check(as_its, blank.model_copy(update={"notes": [note]}))
            signs = {
                self._subjects.speaks_for((other.reading.act, other.section), against, words)
                for other in self._provisions(results)
            }
            if "heading" in signs:
                return results
            has_what_is_missing = name in named and all(each.key for each in results)
            for each in assumed:
                is_open = each.status == "found" and "text" in signs
                if is_open or (each.status == "unknown" and each.act_id and has_what_is_missing):
                    each.status, each.exists = "unchecked", None
                    each.notes.append(
                        say("It may be of {law}, which has such a provision.", law=quoted(name))
                    )
        return None

    def _provisions(self, results: list[CheckedCitation]) -> Iterator[Cited]:
        for result in results:
            reading = self._library.require(result.act_id) if result.act_id else None
            if reading and (section := reading.section(result.key or "")):
                yield Cited(Link.NONE, result, reading, section)

    def _fit(self, at: int, results: list[CheckedCitation]) -> bool:
        words = self._around(at).words
        cited = self._provisions(results)
        return any(self._subjects.fits(each.reading.act, each.section, words) for each in cited)

    def _check_subject(self, at: int) -> None:
        found, results = self._found[at], self._checked[at]
        if not found.cited.provisions or found.names_other_instrument or self._is_indian(at):
            return
        cited = [each for each in self._provisions(results) if each.section.status == "active"]
        if len(cited) < len(results) or any(c.section in c.reading.inserted for c in cited):
            return
        act, around = cited[0].reading.act, self._around(at)
        if wrong := self._subjects.wrong_subject(act, [each.section for each in cited], around):
            meant = joined((each.describe(f"{act.title}, ") for each in wrong.meant), say("; or "))
            for result in results:
                why = say(
                    "The text speaks of “{words}”, and its heading is “{heading}”."
                    " Probably meant: {meant}.",
                    words=verbatim(wrong.words),
                    heading=result.heading,
                    meant=meant,
                )
                result.lower_to("doubtful", why)
                result.meant += wrong.meant

    def _is_indian(self, at: int) -> bool:
        results, cited = self._checked[at], self._found[at].cited
        is_given_as_ours = results[0].act_id or (cited.says_article and not cited.name)
        if not is_given_as_ours or self._fit(at, results):
            return False
        near = chain(*self._checked[max(0, at - 1) : at + 2])
        cited_near = {(each.act_id, each.key) for each in near if each.act_id}
        words = self._around(at).words
        return sum(self._indian_law.check_number(each, words, cited_near) for each in results) > 0

    def _cited_near(self, quotation: QuotationInText) -> Iterator[Cited]:
        """The nearest first. Only the citation on either side can be the one that speaks."""
        at = bisect_left(self._found, quotation.start, key=lambda found: found.start)
        after = bisect_left(self._found, quotation.end, key=lambda found: found.start)
        links = {}
        if note := self._running.footnote_to(quotation.start, quotation.end):
            first = bisect_left(self._found, note[0], key=lambda found: found.start)
            if first < len(self._found) and self._found[first].start < note[1]:
                links[first] = Link.SAME_SENTENCE
        before = [p for p in range(at - 1, max(-1, at - 10), -1) if self._found[p].cited.provisions]
        for place in (*before[:1], *range(after, len(self._found))[:1], *before[1:_CITATIONS_NEAR]):
            found = self._found[place]
            link = link_between(self._text, quotation, found.start, found.end)
            links.setdefault(place, min(link, Link.NEARBY) if place in before[1:] else link)
        for place, link in links.items():
            if link:
                yield from (c._replace(link=link) for c in self._provisions(self._checked[place]))


@cache
def _words_before_titles() -> frozenset[str]:
    return frozenset(" ".join(data_lines("before_titles.txt")).split())
