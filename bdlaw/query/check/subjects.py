"""Holds what a text says that a provision is about against the headings of its act."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.parsing.citations.typed.subjects_in_brief import Subject, Surroundings
from bdlaw.query.check.answers import Meant
from bdlaw.query.library import Library
from bdlaw.query.search.glossary import Glossary, stems, stop_words, term_of
from bdlaw.query.search.phrases import TOKEN, any_of
from bdlaw.query.search.question import Concept, concepts_of
from bdlaw.store.derived.find_index import FindIndex

# These say nothing of a provision's subject, in a sentence or in a heading.
_EMPTY = """
    punishment punishable punish punished penalty offence crime charge charged case definition
    defined commit committed committing commission alleged allegedly guilty accused person power
    right general certain etc filed lodged registered taken criminal voluntarily
    court sessions magistrate tribunal judge high division আদালত ট্রাইব্যুনাল ম্যাজিস্ট্রেট
    শাস্তি দণ্ড সাজা অপরাধ অভিযোগ মামলা সংজ্ঞা ইত্যাদি ক্ষমতা অধিকার সংক্রান্ত সম্পর্কিত আসামি সর্বোচ্চ
"""
# All this happens "under" a section that punishes, whatever its subject.
_OUTCOMES = """
    trial tried convict conviction sentence acquit acquittal appeal application petition suit order
    proceeding prosecution fine imprisonment jail compensation liability judgment
    বিচার আপিল আবেদন আদেশ জরিমানা কারাদণ্ড অর্থদণ্ড ক্ষতিপূরণ
"""
# So do these, but each also has sections of its own.
_STEPS = """
    arrest bail complaint notice investigation report cognizance inquiry warrant licence examine
    statement remand গ্রেপ্তার গ্রেফতার জামিন নোটিশ তদন্ত জবানবন্দি পরীক্ষা রিমান্ড জারি
"""
# A section on abetment, attempt or common intention goes with any offence.
_OF_ANY_OFFENCE = re.compile(r"\b(?:any|an) offence|criminal act|কোনো? অপরাধ")
_PUNISHES = re.compile("[Pp]unish|দ[ণন]্ড")
_MOST_HEADINGS = 20  # a word that more headings of an act have is no one section's subject
_RARE = 0.04  # of the sections of an act
# The words that a subject and a heading share, as a part of each.
_LEAST_SHARE = 0.5
_LEAST_IF_NO_WORD_FITS = 0.33
_MOST_MEANT = 3


class WrongSubject(NamedTuple):
    words: str
    meant: list[Meant]


class SubjectChecker:
    def __init__(self, library: Library) -> None:
        self._library, self._index = library, FindIndex(library.store.db)
        self._glossary = Glossary(self._index)
        self._matching = lru_cache(maxsize=2000)(self._keys_matching)

    def _keys_matching(self, act_id: int, match: str) -> frozenset[str]:
        return frozenset(self._index.keys_matching(act_id, match))

    def _headings_with(self, act: Act, forms: list[str]) -> frozenset[str]:
        return self._matching(act.act_id, f"heading: ({any_of(forms)})")

    def _sections_with(self, act: Act, concept: Concept) -> frozenset[str]:
        return self._matching(act.act_id, any_of(concept.forms.all))

    def _concepts(self, words: str) -> list[Concept]:
        concepts = concepts_of(words, self._glossary)
        return [each for each in concepts if len(each.words) > 1 or _is_telling(each.words[0])]

    def fits(self, act: Act, section: Section, words: str) -> bool:
        """Whether the heading has one of these words, and few others have it."""
        concepts = (each for each in self._concepts(words) if not _is_a_step(each))
        headings = (self._headings_with(act, [form]) for c in concepts for form in c.forms.all)
        return any(section.key in keys and len(keys) <= _MOST_HEADINGS for keys in headings)

    def speaks_for(
        self, provision: tuple[Act, Section], against: list[tuple[Act, Section]], words: str
    ) -> Literal["heading", "text"] | None:
        """Where a provision has a step or a rare one of these words, which the others lack."""
        act, section = provision
        is_in_text = False
        for concept in self._concepts(words):
            is_shared = any(s.key in self._sections_with(a, concept) for a, s in against)
            if is_shared or _is_among(concept, _OUTCOMES):
                continue
            is_step = _is_among(concept, _STEPS)
            for form in concept.forms.all:
                keys = self._matching(act.act_id, form)
                is_telling = is_step or len(keys) <= max(3, _RARE * len(act.sections))
                if is_telling and section.key in self._headings_with(act, [form]):
                    return "heading"
                is_in_text = is_in_text or (is_step and section.key in keys)
        return "text" if is_in_text else None

    def wrong_subject(
        self, act: Act, cited: list[Section], around: Surroundings
    ) -> WrongSubject | None:
        """Only if other headings of the act name the subject, and none of these sections does."""
        goes_with_any = any(_OF_ANY_OFFENCE.search(section.text) for section in cited)
        held = (each for each in around.subjects() if each.is_stated or not goes_with_any)
        wrong = next(filter(None, (self._held_against(act, cited, each) for each in held)), None)
        if wrong is None:
            return None
        others = " ".join(w for w in TOKEN.findall(around.words) if w not in wrong.words.split())
        return None if any(self.fits(act, section, others) for section in cited) else wrong

    def _held_against(
        self, act: Act, cited: list[Section], subject: Subject
    ) -> WrongSubject | None:
        concepts = self._concepts(subject.words)
        places = sorted({each.place for each in concepts}, reverse=subject.is_headed_last)
        named = self._named_by_headings(act, concepts, places, subject)
        if subject.is_stated and not named:
            named = self._named_by_headings(act, concepts, places[::-1], subject)
        if not named or any(section.key in named for section in cited):
            return None
        run = next(iter(named.values()))
        longest = len(run)
        is_foreign_to_it = not any(
            self._speaks_of(act, section, concept) for section in cited for concept in concepts
        )
        least = _LEAST_IF_NO_WORD_FITS if is_foreign_to_it else _LEAST_SHARE
        if subject.is_stated and longest < least * len(places):
            return None
        said = [each for each in concepts if _places_of(each) & set(run)]
        if not subject.is_stated and all(map(_is_a_step, said)):
            return None
        rarest = min(
            said, key=lambda each: len(self._sections_with(act, each)) or len(act.sections)
        )
        if any(self._speaks_of(act, section, rarest) for section in cited):
            return None
        sections = [section for section in act.sections if section.key in named]
        is_an_offence = any(_PUNISHES.search(f"{s.heading} {s.text}") for s in sections)
        if not (subject.is_stated or is_an_offence or longest > 1 or act.kind == "constitution"):
            return None  # "a factory under section 303"
        shares = {s.key: longest / max(1, _telling_words(s.heading)) for s in sections}
        is_all_that_is_said = subject.is_stated and longest == len(places)
        if max(shares.values()) < least and not is_all_that_is_said:
            return None
        words = " ".join(each.typed for each in said if len(each.words) == 1)
        return WrongSubject(words, self._likeliest(act, sections, shares))

    def _named_by_headings(
        self, act: Act, concepts: list[Concept], places: list[int], subject: Subject
    ) -> dict[str, list[int]]:
        """For each heading, the places of the words that it has, from the one that matters most."""
        has: dict[str, set[int]] = defaultdict(set)
        for concept in concepts:
            forms = concept.forms
            is_loose = concept.is_idiom and subject.is_stated
            keys = self._headings_with(
                act, forms.all if is_loose else [forms.own, *forms.translations]
            )
            for key in keys:
                has[key] |= _places_of(concept)
        runs = {key: list(takewhile(own.__contains__, places)) for key, own in has.items()}
        longest = max(map(len, runs.values()), default=0)
        named = {key: run for key, run in runs.items() if run and len(run) == longest}
        return named if len(named) <= _MOST_HEADINGS else {}

    def _speaks_of(self, act: Act, section: Section, concept: Concept) -> bool:
        """Or stands under one cross-heading with a section that is headed so."""
        beside = {
            other.key
            for other in act.sections
            if section.cross_heading and other.division == section.division
        }
        close_forms = [form for form in concept.forms.all if form not in concept.forms.related]
        is_beside = bool(beside & self._headings_with(act, close_forms))
        return is_beside or section.key in self._sections_with(act, concept)

    def _likeliest(
        self, act: Act, sections: list[Section], shares: dict[str, float]
    ) -> list[Meant]:
        """Those whose headings say little else, and the one beside them that is cited most."""
        living = [section for section in sections if section.status == "active"] or sections
        closest = sorted(living, key=lambda section: -shares[section.key])[: _MOST_MEANT - 1]
        beside = [section for section in living if section.division == closest[0].division]
        citers = self._library.cited_by(act.act_id)
        most_cited = max(reversed(beside), key=lambda section: len(citers.get(section.key, ())))
        return [Meant.of(act, s) for s in living if s in closest or s is most_cited]


@cache
def _listed(words: str) -> frozenset[str]:
    return frozenset(term_of(words))


def _is_telling(word: str) -> bool:
    is_empty = not _listed(_EMPTY).isdisjoint(stems(word))
    return not (is_empty or word in stop_words() or word.isdecimal())


def _is_among(concept: Concept, words: str) -> bool:
    return len(concept.words) == 1 and not _listed(words).isdisjoint(stems(concept.words[0]))


def _is_a_step(concept: Concept) -> bool:
    return _is_among(concept, _STEPS) or _is_among(concept, _OUTCOMES)


def _telling_words(heading: str | None) -> int:
    return sum(map(_is_telling, term_of(heading or "")))


def _places_of(concept: Concept) -> set[int]:
    return set(range(concept.place, concept.place + len(concept.words)))
