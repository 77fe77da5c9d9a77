"""Typed words as FTS5 phrases, in each way that the statute book may have written them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bdlaw.text.folding import INVISIBLE
from bdlaw.text.spelling import other_first_syllable

# A word as the index's tokenizer cuts it.
TOKEN = re.compile(f"(?:[^\\W_৷]|[\u0981-\u09e3\u0300-\u036f\ue000-\uf8ff{INVISIBLE}])+")
_PREFIXES = frozenset(["co", "re", "ex", "by", "de", "un", "e", "উপ", "সহ", "ই"])
# "Therein" is not "there in", nor "income" "in come".
_NEVER_A_PART = re.compile(
    "the|and|for|not|any|all|are|was|his|her|its|out|with|[tw]?here|what|who|some|over|under|off"
    "|per|able"
)
_BENGALI_ENDINGS = ("", "র", "ের", "ে", "কে", "তে", "য\u09bc")
_LONG_ENOUGH_FOR_PREFIX = 5
_MOST_WORDS_VARIED = 6


def is_bengali_word(word: str) -> bool:
    return "অ" <= word[0] <= "হ"


def any_of(expressions: Iterable[str]) -> str:
    return " OR ".join(expressions)


def phrase(tokens: Sequence[str]) -> str:
    """A Bengali word matches as a prefix, since endings attach to it."""
    quoted = f'"{" ".join(tokens)}"'
    return f"{quoted}*" if is_bengali_word(tokens[-1]) and len(tokens[-1]) > 1 else quoted


def with_endings(tokens: Sequence[str]) -> list[str]:
    """For a Bengali word so short that it starts many others: itself in its usual cases."""
    return [f'"{" ".join(tokens)}{ending}"' for ending in _BENGALI_ENDINGS]


def phrases(tokens: Sequence[str]) -> list[str]:
    """The words as typed; then joined, parted, or with another first vowel, one at a time."""
    found = [phrase(tokens)]
    for at, word in enumerate(tokens[:_MOST_WORDS_VARIED]):
        before, after = tokens[:at], tokens[at + 1 :]
        if after and _is_compound(word, after[0]):
            found.append(phrase([*before, word + after[0], *after[1:]]))
        found += [phrase([*before, *parts, *after]) for parts in _partings(word)]
        if is_bengali_word(word) and (other := other_first_syllable(word)):
            if after or len(other) >= _LONG_ENOUGH_FOR_PREFIX:
                found.append(phrase([*before, other, *after]))
            elif len(other) > 3 or (other[-1] in "ণন" and not "ক" <= other[0] <= "হ"):
                found += with_endings([*before, other])
    return found


def _partings(word: str) -> Iterator[tuple[str, str]]:
    """A hyphen parts words in the index, so "cooperative" must also look for "co operative"."""
    for at in range(1, min(len(word), 30)):
        if _is_compound(word[:at], word[at:]):
            yield word[:at], word[at:]


def _is_compound(first: str, second: str) -> bool:
    if not first[0].isalpha() or not second[0].isalpha() or first.endswith("্"):
        return False
    if first in _PREFIXES:
        return len(second) > 3 or first == "by"
    return all(len(part) > 2 and not _NEVER_A_PART.fullmatch(part) for part in (first, second))
