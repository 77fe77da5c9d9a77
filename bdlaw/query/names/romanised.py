"""The sounds of Bengali in either script, so that "Shishu Ain" finds শিশু আইন in any spelling."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from bdlaw.text.folding import is_bengali
from bdlaw.text.titles import SAME_LETTER

# As `plain_word` leaves Bengali: with one sibilant, one n, short vowels and no virama.
_SOUNDS = {
    "k": "কখ", "g": "গঘ", "ng": "ং", "c": "চছ", "j": "জঝয", "n": "ঞন", "t": "টঠতথৎ", "d": "ডঢদধ",
    "p": "পফ", "b": "বভ", "m": "ম", "r": "র", "l": "ল", "s": "স", "h": "হ", "a": "অআওাো",
    "i": "ইঈি", "u": "উঊু", "ri": "ঋৃ", "e": "এে", "ai": "ঐৈ", "au": "ঔৌ",
}  # fmt: skip
_TO_LATIN = {ord(letter): sound for sound, letters in _SOUNDS.items() for letter in letters}
_BENGALI_CLUSTERS = (
    ("য\u09bc", "i"),
    ("ড\u09bc", "r"),
    ("ঢ\u09bc", "r"),
    ("কস", "k"),  # ক্ষ
    ("জঞ", "g"),  # জ্ঞ
)
_LATIN_SPELLINGS = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("tion", "son"),
        ("c(?=[eiy])", "s"),
        ("k+s?h|ks|x|q|ck|c(?!c?h)", "k"),
        ("(?<=[^aeiou])h", ""),
        ("z", "j"),
        ("v", "b"),
        ("f", "p"),
        ("ee|y", "i"),
        ("oo|w", "u"),
        ("o", "a"),
    )
)
# After a consonant, য and ব are mostly silent: বাল্য is "ballo", and স্বত্ব "shotto".
_SILENT = re.compile("[aeiuh\u09bc]|(?<=[^raeiu])j|(?<=[std])b|(?<=n)g")
_REPEATED = re.compile(r"(.)\1+")
_ROMANISED_KIND = re.compile(r"a[ay]?in|ayn|[ao]d+hy?adesh|adesh", re.I)
# Few consonants agree by chance: "rape" has those of "R.P.O.", and "trade" those of তাঁত বোর্ড.
_TELLING_CONSONANTS = 6
_NEARLY_THE_SAME = 0.9

# A single word has too few sounds to be told by those above. These keep its breaths, as capitals.
_FINE_SOUNDS = {
    "K": "খ",
    "G": "ঘ",
    "T": "ঠথ",
    "D": "ঢধ",
    "P": "ফ",
    "B": "ভ",
    "o": "অওো",
    "oi": "ঐৈ",
}
_TO_FINE_LATIN = _TO_LATIN | str.maketrans("", "", "্ঁঃ\u09bc")
_TO_FINE_LATIN |= {ord(letter): s for s, letters in _FINE_SOUNDS.items() for letter in letters}
_AS_SPOKEN = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("[ডঢ]\u09bc", "র"),
        ("ক্ষ", "খ"),
        ("জ্ঞ", "গ"),
        ("অ্যা", "এ"),
        ("(?<=[^র])্য$", "ো"),
        ("(?<=[^র])্য|(?<=[^মর])্ব", ""),
        ("([ক-হ])(?=[ক-হং])|(্[ক-হ])$", "\\1\\2ো"),  # the vowel that is not written
        ("য\u09bcো?", "ই"),
        ("c(?=[ei])|sh", "s"),
        ("x", "ks"),
        ("q|c(?!c?h)", "k"),
        ("c+h+", "c"),
        ("k+h", "K"),
        ("gh", "G"),
        ("t+h", "T"),
        ("d+h", "D"),
        ("ph|f", "P"),
        ("bh|v", "B"),
        ("z|jh", "j"),
        ("ee|y", "i"),
        ("oo", "u"),
        ("w", "o"),
    )
)
_GLIDE = re.compile("(?<=[aeou])i(?=[aeou])")


@lru_cache(maxsize=20_000)
def pronounced(word: str) -> str:
    """Of one folded word, in either script."""
    for pattern, spoken in _AS_SPOKEN:
        word = pattern.sub(spoken, word)
    word = word.translate(SAME_LETTER).translate(_TO_FINE_LATIN)
    return _REPEATED.sub(r"\1", _GLIDE.sub("", word))


def sound(letters: str) -> str:
    """Of the `letters` of a name's key, in either script."""
    if letters.isascii():
        for pattern, plain in _LATIN_SPELLINGS:
            letters = pattern.sub(plain, letters)
        return letters
    for cluster, plain in _BENGALI_CLUSTERS:
        letters = letters.replace(cluster, plain)
    return letters.translate(_TO_LATIN)


@lru_cache(maxsize=20_000)
def consonants(letters: str) -> str:
    """What all spellings share. Bengali does not write its commonest vowel, so vowels go."""
    spoken = re.sub("[aeiuh\u09bc]", "", sound(letters))
    return _REPEATED.sub(r"\1", _SILENT.sub("", spoken).replace("s", "c"))


def likeness(first: str, second: str) -> float:
    """From 0 to 1, by the vowels too, which tell apart names that have the same consonants."""
    one, other = (_REPEATED.sub(r"\1", sound(name).replace("a", "")) for name in (first, second))
    return SequenceMatcher(None, one, other).ratio()


def is_surely_bengali(name: str) -> bool:
    """By its script, or by a last word such as "Ain"."""
    return is_bengali(name) or bool(_ROMANISED_KIND.fullmatch(name.rpartition(" ")[2]))


def is_beyond_chance(first: str, second: str) -> bool:
    """Whether words that may be English sound so like Bengali ones that they are the same."""
    if consonants(first) != consonants(second):
        return False
    is_long = len(consonants(first)) >= _TELLING_CONSONANTS
    return is_long or likeness(first, second) >= _NEARLY_THE_SAME
