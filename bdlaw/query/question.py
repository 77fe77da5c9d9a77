"""A question or keywords, as the things to look for, each with its other words."""

import re
from dataclasses import dataclass, field
from itertools import islice

from bdlaw.model.text import either_spelling
from bdlaw.query.glossary import LONGEST_TERM, Glossary, Meaning, Term, stems, stop_words, term_of
from bdlaw.query.phrases import TOKEN, is_bengali_word, phrase, phrases, with_endings

_MOST_CONCEPTS = 60
_SHORT_BENGALI = 3  # letters and signs; a longer word is matched by prefix
_FEW_WORDS = 8
_ASKS_MEANING = re.compile(
    either_spelling(
        r"""
        (?:what[ ](?:is|are|constitutes)[ ](?:meant[ ]by[ ]|the[ ](?:meaning|definition)[ ]of[ ])?
          |who[ ]is[ ]|define[ ]|(?:meaning|definition)[ ]of[ ]|what[ ]does[ ]
        )(?:an?[ ]|the[ ]term[ ])?(?P<english>[\w "“”'-]+?)
        (?:[ ]mean)?(?:[ ](?:under|in|according[ ]to|as[ ]per)[ ].*)?
      | (?P<before>[\w -]+)[ ](?:definition|meaning)
      | (?:.*(?:অনুযায়ী|অনুসারে|আইনে),?[ ])?(?P<bengali>.+?)(?:[ ]এর)?[ ]
        (?:ক[িী]|কে|কাকে[ ]বলে|বলতে[ ]ক[িী].*|মানে[ ]ক[িী]|সংজ্ঞা(?:[ ]ক[িী])?)
        """
    ),
    re.X | re.I,
)
_ASKS = re.compile(
    r"\?|\b(?:what|who|how|when|why|can|is|are|does|under)\b|(?<!\S)(?:ক[িী]|কত|ক[িী]ভাবে)(?!\S)",
    re.I,
)


@dataclass
class Concept:
    """One thing that is asked about."""

    words: Term
    typed: str
    own: str  # FTS5 expressions: for the words as typed,
    synonyms: list[str] = field(default_factory=list)  # for the law's words in that language,
    translations: list[str] = field(default_factory=list)  # and for those in the other
    translated_as: list[str] = field(default_factory=list)
    place: int = 0  # among the question's words
    times: int = 1

    @property
    def is_bengali(self) -> bool:
        return is_bengali_word(self.words[0])

    @property
    def expressions(self) -> list[str]:
        return [self.own, *self.synonyms, *self.translations]


def expression(term: Term, in_all_spellings: bool = False) -> str:
    if len(term) == 1 and is_bengali_word(term[0]) and len(term[0]) <= _SHORT_BENGALI:
        return " OR ".join(with_endings(term))
    if not is_bengali_word(term[0]) or len(term) == 1:
        return " OR ".join(phrases(term)) if in_all_spellings else phrase(term)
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
            if meanings := glossary.meanings(term):
                found.setdefault(
                    term, _concept(term, " ".join(typed[at : at + length]), meanings, at, is_short)
                )
        if word in stop_words() or (len(word) == 1 and not word.isdecimal()):
            continue
        term = (_bengali_stem(word, glossary) if is_bengali_word(word) else word,)
        if term in found:
            found[term].times += 1
        else:
            found[term] = _concept(term, typed[at], glossary.meanings(term), at, is_short)
    if not found and words:  # "to be or not to be" is still a phrase
        return [Concept(words[:_FEW_WORDS], question, phrase(words[:_FEW_WORDS]))]
    return list(islice(found.values(), _MOST_CONCEPTS))


def _bengali_stem(word: str, glossary: Glossary) -> str:
    """Its ending is cut off, since the law may have the word with another."""
    candidates = [stem for stem in stems(word) if word.startswith(stem)]
    if glossary.meanings((word,)):
        meanings = glossary.meanings((word,))
        return next(s for s in reversed(candidates) if glossary.meanings((s,)) == meanings)
    return next((s for s in reversed(candidates) if len(s) > _SHORT_BENGALI), word)


def _concept(
    term: Term, typed: str, meanings: list[Meaning], place: int, is_short: bool
) -> Concept:
    concept = Concept(term, typed, expression(term, is_short), place=place)
    for meaning in meanings:
        english, bengali = meaning
        same, other = (bengali, english) if concept.is_bengali else (english, bengali)
        concept.synonyms += [expression(w) for w in map(term_of, same) if w and w != term]
        concept.translated_as += [w for w in other if term_of(w) and w not in concept.translated_as]
    concept.translations = [expression(term_of(other)) for other in concept.translated_as]
    return concept


def is_question(text: str) -> bool:
    return bool(_ASKS.search(text))


def term_asked_for(question: str) -> str | None:
    """The X of "what is X?", "define X" or "X কাকে বলে?"."""
    found = _ASKS_MEANING.fullmatch(question.strip(" ?।.")) if len(question) < 200 else None
    return (found["english"] or found["before"] or found["bengali"]) if found else None
