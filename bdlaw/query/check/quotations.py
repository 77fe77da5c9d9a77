"""Holds a quotation against the provisions that are cited near it."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from bdlaw.model.act import Clause, Section
from bdlaw.model.answers.reading import Reading
from bdlaw.model.errors import InputError
from bdlaw.parsing.citations.typed.quotations_in_brief import Link
from bdlaw.query.check.answers import CheckedCitation, Meant, Quotation, WordsDiffer
from bdlaw.query.check.quoted_words import Comparison, Wording, has_a_number
from bdlaw.query.history.text_on import SectionPast
from bdlaw.query.library import Library
from bdlaw.query.provisions.english import EnglishText
from bdlaw.query.provisions.lookup import find_provision
from bdlaw.query.replay.amended import act_as_amended
from bdlaw.query.replay.matching import words_in
from bdlaw.query.search.glossary import term_of
from bdlaw.query.search.phrases import phrase
from bdlaw.store.derived.find_index import FindIndex
from bdlaw.text.folding import is_bengali
from bdlaw.text.message import Message, joined, say, verbatim

_A_PASSAGE = 6  # words; fewer may be a term, or words that are held at arm's length
# The share of a passage that a provision must have, for it to be taken as quoted from there.
_LEAST_LIKENESS = {Link.NEARBY: 0.75, Link.SAME_SENTENCE: 0.6}
_WORTH_COMPARING = 0.5
_MOST_DIFFERENCES_SAID = 5
_RAREST_WORD = 3  # sections; a word that no more of them have may be a misprint
_SPELT_ALIKE = 0.8


class Cited(NamedTuple):
    link: Link
    result: CheckedCitation
    reading: Reading
    section: Section


class QuotationChecker:
    def __init__(self, library: Library) -> None:
        self._library, self._index = library, FindIndex(library.store.db)
        self._wording = lru_cache(maxsize=50)(self._read)
        self._earlier_texts = lru_cache(maxsize=50)(self._read_earlier_texts)

    def _read(self, text: str, heading: str | None) -> Wording:
        return Wording(text, heading, self._is_misprint)

    def _read_earlier_texts(self, act_id: int, key: str) -> dict[str, str]:
        """Each with the last day on which it is known to have stood, the latest first."""
        days: dict[str, str] = {}
        if section := self._library.require(act_id).section(key):
            for then in SectionPast(self._library, act_id, section).texts():
                days.setdefault(then.text or then.partial_text or "", then.date)
        return days

    def check(self, quotation: Quotation, is_whole_rule: bool, candidates: list[Cited]) -> None:
        """The candidates come with the nearest first. One of them is given the quotation."""
        words = quotation.words
        compared = [(cited, self._compare(words, is_whole_rule, cited)) for cited in candidates]
        for cited, comparison in compared:
            if comparison.is_exact and self._excuses(cited, compared):
                self._confirm(quotation, cited, comparison)
                return
        wrong = [pair for pair in compared if _is_meant_as_its_words(pair[0].link, pair[1])]
        if wrong := [pair for pair in wrong if not pair[1].is_exact]:
            cited, comparison = max(wrong, key=lambda pair: pair[1].likeness)
            if comparison.same or is_bengali(words) == is_bengali(cited.section.text):
                self._fault(quotation, cited, comparison)
            else:
                why = say(
                    "The quotation is in the other language, so it was not held against the text."
                )
                cited.result.lower_to("unchecked", why)

    def _excuses(self, cited: Cited, compared: list[tuple[Cited, Comparison]]) -> bool:
        """Words that are given as one section's are wrong, though a section nearby has them."""
        return cited.link >= Link.STATED or all(other.link < Link.STATED for other, _ in compared)

    def _compare(self, words: str, is_whole_rule: bool, cited: Cited) -> Comparison:
        compared = []
        for text, heading in self._texts(words, cited):
            wording = self._wording(text, heading)
            found = wording.compare(words)
            if is_whole_rule and (negation := wording.negation_beside(found)):
                found.differences.append(WordsDiffer(quoted="", enacted=negation))
            compared.append(found)
        return max(compared, key=lambda each: (each.is_exact, each.likeness))

    def _texts(self, words: str, cited: Cited) -> Iterator[tuple[str, str | None]]:
        """The provision as it is today, and its official text in the language of the words."""
        reading, section = cited.reading, cited.section
        today = reading.as_amended.get(section.key) or section
        yield today.text, today.heading
        if is_bengali(words) == (reading.act.language == "bn"):
            return
        if english := EnglishText(self._library, reading).section(section):
            yield english.text, english.heading
        if (twin := self._library.twin(reading.act.act_id)) and (same := twin.paired_with(section)):
            yield same.text, same.heading

    def _confirm(self, quotation: Quotation, cited: Cited, comparison: Comparison) -> None:
        words = quotation.words
        if comparison.words < _A_PASSAGE and cited.link < Link.STATED:
            return
        label = self._other_clause_with(words, cited) if cited.link >= Link.STATED else None
        quotation.is_right = not label
        cited.result.quotations.append(quotation)
        if label:
            why = say(
                "The quoted words are in {label}, and not in the part that is cited.", label=label
            )
            cited.result.lower_to("misquoted", why)
        else:
            cited.result.notes.append(say("It has the words “{words}”.", words=_opening(words)))

    def _other_clause_with(self, words: str, cited: Cited) -> str | None:
        try:
            section, way = find_provision(
                act_as_amended(cited.reading), cited.result.provision or ""
            )
        except InputError:
            return None
        if not way or way[0].kind != "subsection":
            return None

        def has_them(clause: Clause) -> bool:
            return self._wording(section.text[clause.offset : clause.end], None).has(words)

        others = (c.label for c in section.clauses if c.kind == "subsection" and has_them(c))
        return None if has_them(way[0]) else next(others, None)

    def _fault(self, quotation: Quotation, cited: Cited, comparison: Comparison) -> None:
        result, words = cited.result, quotation.words
        if comparison.likeness >= _WORTH_COMPARING:
            quotation.differences = comparison.differences
            said = [each.describe() for each in comparison.differences[:_MOST_DIFFERENCES_SAID]]
            differences = joined(said, say(", and "))
            result.lower_to(
                "misquoted", say("The quotation {differences}.", differences=differences)
            )
        else:
            result.lower_to(
                "misquoted", say("It does not have the words “{words}”.", words=_opening(words))
            )
        result.quotations.append(quotation)
        if any(self._wording(*text).has(words) for text in self._texts(words, cited)):
            return  # it is only cut from its negation
        if not self._date(quotation, cited) and (other := self._other_section_with(words, cited)):
            result.meant.append(other)
            result.notes.append(say("Those words are in {provision}.", provision=other.describe()))

    def _date(self, quotation: Quotation, cited: Cited) -> bool:
        """Says so if the provision once had the words, or if an amending law has them."""
        act_id, notes = cited.reading.act.act_id, cited.result.notes

        def has_them(text: str | None) -> bool:
            return self._wording(text or "", None).has(quotation.words)

        for text, day in self._earlier_texts(act_id, cited.section.key).items():
            if has_them(text):
                quotation.stood_on = day
                notes.append(
                    say("Those are the words of an earlier text, as it stood on {day}.", day=day)
                )
                return True
        effects = [
            e for e in self._library.effects.ordered_on(act_id) if e.section == cited.section.key
        ]
        for effect in effects:
            if has_them(effect.old_words) or (effect.outstanding and has_them(cited.section.text)):
                notes.append(
                    say("Those words have been superseded. {change}.", change=effect.summary)
                )
                return True
            if has_them(effect.new_words):
                notes.append(
                    say("Those are the words of an amendment. {change}.", change=effect.summary)
                )
                return True
        return False

    def _other_section_with(self, words: str, cited: Cited) -> Meant | None:
        act, term = cited.reading.act, term_of(words)
        if len(term) < _A_PASSAGE:
            return None
        keys = self._index.keys_matching(act.act_id, phrase(term))
        section = act.section(keys[0]) if len(keys) == 1 and keys[0] != cited.section.key else None
        return Meant.of(act, section) if section else None

    def _is_misprint(self, printed: str, quoted: str) -> bool:
        """Whether the site has a word that hardly exists, and the quotation a commoner one."""
        ours, theirs = term_of(quoted), term_of(printed)
        said, stands = "".join(ours), "".join(theirs)
        is_opposite = said.endswith(stands) or stands.endswith(said)  # "lawful" and "unlawful"
        if is_opposite or SequenceMatcher(None, said, stands).ratio() < _SPELT_ALIKE:
            return False
        times = self._index.count(phrase(theirs))
        return times <= _RAREST_WORD and self._index.count(phrase(ours)) > times


def _is_meant_as_its_words(link: Link, comparison: Comparison) -> bool:
    if link == Link.LITERAL:
        return True
    if comparison.words >= _A_PASSAGE:
        return link == Link.STATED or comparison.likeness >= _LEAST_LIKENESS[link]
    if link == Link.NEARBY or not comparison.same:
        return False
    if any(
        has_a_number(each.quoted) and has_a_number(each.enacted) for each in comparison.differences
    ):
        return True
    return link == Link.STATED and comparison.words > 2 and comparison.same == comparison.words - 1


def _opening(words: str) -> Message:
    own = words_in(words)
    return verbatim(words if len(own) <= 12 else f"{words[: own[11].end()]} …")
