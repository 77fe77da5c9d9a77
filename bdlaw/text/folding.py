"""Ways to compare text. Stored text is never passed through any of them."""

import re
import unicodedata

_BENGALI_DIGITS = "০১২৩৪৫৬৭৮৯"
_TO_ASCII = str.maketrans(_BENGALI_DIGITS, "0123456789")
_TO_BENGALI = str.maketrans("0123456789", _BENGALI_DIGITS)
_BENGALI_LETTER = re.compile("[অ-হ]")
_LATIN_LETTER = re.compile("[A-Za-z]")

INVISIBLE = "\u200b\u200c\u200d\u00ad\ufeff"
# `\w` leaves out Bengali vowel signs, and so would cut words apart.
LETTER = "A-Za-z\u0980-\u09e3\u09f0\u09f1"
_WORD = re.compile(f"[{LETTER}0-9]+")
_FOLDS = (
    ("ত্\u200d", "ৎ"),
    *((mark, "") for mark in INVISIBLE),
    ("৷", "।"),
    *zip(_BENGALI_DIGITS, "0123456789", strict=True),
)
# NFC splits these three letters in two. The site nearly always has the one-character form.
_NUKTA_LETTERS = {"\u09dc": "ড\u09bc", "\u09dd": "ঢ\u09bc", "\u09df": "য\u09bc"}


def ascii_digits(text: str) -> str:
    return text.translate(_TO_ASCII)


def bengali_digits(text: str) -> str:
    return text.translate(_TO_BENGALI)


def squeeze(text: str) -> str:
    """Without any white space."""
    return "".join(text.split())


def one_line(text: str) -> str:
    return " ".join(text.split())


def fold(text: str) -> str:
    """One spelling for what looks the same: used on the search index and on queries alike."""
    if text.isascii():
        return text
    for old, new in _FOLDS:
        text = text.replace(old, new)
    return unicodedata.normalize("NFC", text)


def words(text: str) -> list[str]:
    """The folded, lower-case words of a text."""
    return _WORD.findall(fold(text).lower())


def letters(text: str) -> str:
    """Its words run together, to compare two texts whatever their spaces, stops and brackets."""
    return "".join(words(text))


def has_phrase(text: str, phrase: str) -> bool:
    """Whether the text has these whole words in this order."""
    return f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "


def either_spelling(pattern: str) -> str:
    """Let a pattern match য়, ড় and ঢ় in both their Unicode forms, outside character classes."""
    pattern = unicodedata.normalize("NFC", pattern)
    for joined, split in _NUKTA_LETTERS.items():
        pattern = pattern.replace(split, f"(?:{joined}|{split})")
    return pattern


def is_bengali(text: str) -> bool:
    """Whether the text opens with more Bengali letters than Latin ones."""
    sample = text[:400]
    if sample.isascii():
        return False
    return len(_BENGALI_LETTER.findall(sample)) > len(_LATIN_LETTER.findall(sample))
