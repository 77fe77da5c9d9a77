"""A question or keywords, as the things to look for, each with its other words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from bdlaw.query.search.dictionary import in_english
from bdlaw.query.search.glossary import (
    LONGEST_TERM,
    Glossary,
    Meaning,
    Term,
    listed_meanings,
    related_meanings,
    stems,
    stop_words,
    term_of,
)
from bdlaw.query.search.phrases import TOKEN, any_of, is_bengali_word, phrase, phrases, with_endings
from bdlaw.query.search.romanised_words import in_bengali_letters
from bdlaw.text.folding import either_spelling

_MOST_CONCEPTS = 60
_SHORT_BENGALI = 3  # letters and signs; a longer word is matched by prefix
_FEW_WORDS = 8
_WORDS_OF_A_SUBJECT = 2
_LONG_QUESTION = 200  # characters; such a one tells a story, and asks for no definition
_ASKS_MEANING = re.compile(
    either_spelling(
        r"""
        (?: what[ ](?:is|are|constitutes)[ ]
            (?:meant[ ]by[ ]|the[ ](?:meaning|definition)[ ]of[ ])?
          | who[ ]is[ ] | define[ ] | (?:meaning|definition)[ ]of[ ] | what[ ]does[ ]
        )
        (?:an?[ ]|the[ ]term[ ])? (?P<english>[\w "“”'-]+?) (?:[ ]mean)?
        (?:[ ](?:under|in|according[ ]to|as[ ]per)[ ].*)?       # "under the Labour Act"
      | (?P<before>[\w -]+)[ ](?:definition|meaning)            # "worker definition"
      | (?:.*(?:অনুযায়ী|অনুসারে|আইনে),?[ ])?                      # "according to" some law
        (?P<bengali>.+?)(?:[ ]এর)?[ ]
        (?:ক[িী]|কে|কাকে[ ]বলে|বলতে[ ]ক[িী].*|মানে[ ]ক[িী]|সংজ্ঞা(?:[ ]ক[িী])?)    # "is what?"
        """
    ),
    re.X | re.I,
)
_ASKS = re.compile(
    r"""
      \?
    | \b (?:what|who|how|when|why|can|is|are|does|under) \b
    | (?<!\S) (?:ক[িী]|কত|ক[িী]ভাবে) (?!\S)         # what, how much, how
    """,
    re.X | re.I,
)


class Question(NamedTuple):
    """The words of a query that cite nothing."""

    words: str  # with romanised Bengali in its own letters
    english: str

    @classmethod
    def of(
        cls, typed: str, is_in_the_acts: Callable[[str], bool] = lambda word: False
    ) -> "Question":
        words = in_bengali_letters(typed, is_in_the_acts)
        return cls(words, in_english(words, is_spoken=True))

    def with_legal_terms(self) -> str:
        """Its English, and then what the word lists say that the law calls those things."""
        words = term_of(self.words)
        terms = (words[at : at + size] for at in range(len(words)) for size in (3, 2, 1))
        legal = (
            english
            for term in terms
            if len(term) > 1 or term[0] not in stop_words()
            for meaning in (*listed_meanings(term), *related_meanings(term))
            for english in meaning.english[:2]
        )
        new = (term for term in dict.fromkeys(legal) if term not in self.english.lower())
        return f"{self.english} {', '.join(new)}".strip()


class Forms(NamedTuple):
    """The FTS5 expressions that find one concept."""

    own: str  # the words as typed
    synonyms: tuple[str, ...] = ()  # the law's words in that language
    translations: tuple[str, ...] = ()
    related: tuple[str, ...] = ()  # looser terms, in either language
    is_translated: bool = False

    @property
    def all(self) -> list[str]:
        return [self.own, *self.synonyms, *self.translations, *self.related]


@dataclass
class Concept:
    """One thing that is asked about."""

    words: Term
    typed: str
    forms: Forms
    translated_as: list[str] = field(default_factory=list)
    place: int = 0  # among the question's words
    times: int = 1
    is_idiom: bool = False  # several words, which the law has other words for

    @property
    def is_bengali(self) -> bool:
        return is_bengali_word(self.words[0])


def expression(term: Term, in_all_spellings: bool = False) -> str:
    if len(term) == 1 and is_bengali_word(term[0]) and len(term[0]) <= _SHORT_BENGALI:
        return any_of(with_endings(term))
    if not is_bengali_word(term[0]) or len(term) == 1:
        return any_of(phrases(term)) if in_all_spellings else phrase(term)
    # Each Bengali word of a phrase may have an ending, and the words may be written as one.
    return f"{' + '.join(phrase([word]) for word in term)} OR {phrase([''.join(term)])}"


def concepts_of(question: str, glossary: Glossary) -> list[Concept]:
    typed = [word for word in TOKEN.findall(question) if len(term_of(word)) == 1]
    words = term_of(" ".join(typed))
    is_short = len(words) <= _FEW_WORDS
    found: dict[Term, Concept] = {}
    for at, word in enumerate(words):
        for length in range(2, min(LONGEST_TERM, len(words) - at) + 1):
            term = words[at : at + length]
            if term not in found and (glossary.meanings(term) or related_meanings(term)):
                as_typed = " ".join(typed[at : at + length])
                found[term] = _concept(term, as_typed, glossary, at, is_short)
        if word in stop_words() or (len(word) == 1 and not word.isdecimal()):
            continue
        term = (_bengali_stem(word, glossary) if is_bengali_word(word) else word,)
        if term in found:
            found[term].times += 1
        else:
            found[term] = _concept(term, typed[at], glossary, at, is_short)
    if not found and words:  # "to be or not to be" is still a phrase
        return [Concept(words[:_FEW_WORDS], question, Forms(phrase(words[:_FEW_WORDS])))]
    return list(islice(found.values(), _MOST_CONCEPTS))


def only_names_a_subject(concepts: list[Concept]) -> bool:
    """As "estoppel" does. A model makes little of so few words."""
    return count_words(concepts) <= _WORDS_OF_A_SUBJECT


def count_words(concepts: list[Concept]) -> int:
    """The words of a term of several are concepts of their own too."""
    return sum(len(concept.words) == 1 for concept in concepts)


def _bengali_stem(word: str, glossary: Glossary) -> str:
    """Its ending is cut off, since the law may have the word with another."""
    candidates = [stem for stem in stems(word) if word.startswith(stem)]
    for meanings_of in (glossary.meanings, related_meanings):
        if meanings := meanings_of((word,)):
            return next(stem for stem in reversed(candidates) if meanings_of((stem,)) == meanings)
    return next((stem for stem in reversed(candidates) if len(stem) > _SHORT_BENGALI), word)


def _concept(term: Term, typed: str, glossary: Glossary, place: int, is_short: bool) -> Concept:
    in_bengali = is_bengali_word(term[0])
    synonyms, translations = _sides(glossary.meanings(term), in_bengali)
    related, related_translations = _sides(related_meanings(term), in_bengali)
    seen = {term}
    forms = Forms(
        own=expression(term, is_short),
        synonyms=_new_expressions(synonyms, seen),
        translations=_new_expressions(translations, seen),
        related=_new_expressions([*related, *related_translations], seen),
        is_translated=bool(translations or related_translations),
    )
    translated_as = list(dict.fromkeys([*translations, *related_translations]))
    is_idiom = len(term) > 1 and bool(forms.related or forms.synonyms)
    return Concept(term, typed, forms, translated_as, place, is_idiom=is_idiom)


def _sides(meanings: list[Meaning], in_bengali: bool) -> tuple[list[str], list[str]]:
    """The terms of these meanings in the word's own language, and those in the other."""
    english = [term for meaning in meanings for term in meaning.english]
    bengali = [term for meaning in meanings for term in meaning.bengali]
    return (bengali, english) if in_bengali else (english, bengali)


def _new_expressions(written_terms: list[str], seen: set[Term]) -> tuple[str, ...]:
    expressions = []
    for term in map(term_of, written_terms):
        if term and term not in seen:
            seen.add(term)
            expressions.append(expression(term))
    return tuple(expressions)


def is_question(text: str) -> bool:
    return bool(_ASKS.search(text))


def term_asked_for(question: str) -> str | None:
    """The X of "what is X?", "define X" or "X কাকে বলে?"."""
    if len(question) >= _LONG_QUESTION:
        return None
    found = _ASKS_MEANING.fullmatch(question.strip(" ?।."))
    return (found["english"] or found["before"] or found["bengali"]) if found else None
