"""Judges whether what a font's glyphs are said to mean is what they show."""

import re
import unicodedata

from bdlaw.text.bijoy import is_bijoy
from bdlaw.text.folding import fold
from bdlaw.text.numbers import CONSONANTS

# Bengali glyphs under Latin codes: the Bijoy family, whose names end in MJ, and its forerunners.
_LEGACY_NAME = re.compile(
    r"""
    [a-z]\s?E?MJ(?![a-z])
  | (?i:sutonn?y|sulekha|boishakhi|bijoy|lekhoni|proshika|adarsha?lipi)
    """,
    re.X,
)
# A Unicode font whose glyphs are mapped to the wrong Bengali letters in every file tried.
_GARBLED_NAME = re.compile("nikosh", re.I)
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_BENGALI_WORD = re.compile("[\u0980-\u09e3\u200c\u200d]+")
_IMPOSSIBLE_BENGALI = re.compile(
    r"""
      ^[\u0981-\u0983\u09bc-\u09d7]        # a sign with no letter before it
    | [\u09be-\u09cd][\u09be-\u09cd]       # two signs on one letter
    | [\u0981-\u0983\u0985-\u0994][\u09be-\u09cc]  # a vowel sign on a vowel, or on a nasal
    """,
    re.X,
)
_COMMON_BENGALI = frozenset(
    map(fold, ("এবং", "বা", "ও", "এই", "কোন", "কোনো", "হইবে", "হবে", "না", "জন্য", "ধারা", "যে"))
)
# The Symbol font's own codes, which Word and Ghostscript hand on as private-use characters.
_SYMBOLS = str.maketrans(
    "\uf8e7\uf0be\uf02d\uf02b\uf03d\uf0b4\uf0b8\uf0a3\uf0b3\uf0b1\uf0b0\uf0b7\uf020",
    "——−+=×÷≤≥±°• ",
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def meaning(glyph: str, font: str) -> str:
    if "symbol" in font.lower():
        return glyph.translate(_SYMBOLS)
    return unicodedata.normalize("NFKC", glyph) if _LIGATURES.match(glyph) else glyph


def is_unmapped(glyph: str) -> bool:
    return not glyph or bool(_UNMAPPED.search(glyph))


def fault_of(font: str, glyphs: list[tuple[str, float]]) -> str | None:
    """Why a font cannot be believed, from its name and from all that a page sets in it.

    Each glyph is what it is said to mean, and its width as a share of the size of the type.
    """
    text = "".join(glyph for glyph, _ in glyphs)
    name = font.rpartition("+")[2]  # without the tag of an embedded subset
    if _LEGACY_NAME.search(name):
        return f"Bengali in a legacy font ({name})"
    if _GARBLED_NAME.search(name):
        return f"a font whose letters come out wrong ({name})"
    mapped, unmapped = _UNMAPPED.subn("", text)
    printed = "".join(mapped.split())
    if unmapped > 3 and unmapped > 0.1 * len(printed):
        return f"a font with no map to Unicode ({name})"
    words = _BENGALI_WORD.findall(fold(mapped))
    if words and (unmapped or _has_two_shapes_for_a_letter(glyphs) or not _is_bengali(words)):
        return f"a font whose Bengali cannot be trusted ({name})"
    if is_bijoy(printed):
        return f"Bengali in a legacy font ({name})"
    if not words and _is_scrambled(printed):
        return f"a font whose letters come out wrong ({name})"
    return None


def _has_two_shapes_for_a_letter(glyphs: list[tuple[str, float]]) -> bool:
    """Then one of them is another letter, or a conjunct, under its name."""
    widths: dict[str, float] = {}
    return any(
        abs(widths.setdefault(glyph, width) - width) > 0.05
        for glyph, width in glyphs
        if len(glyph) == 1 and glyph in CONSONANTS
    )


def _is_bengali(words: list[str]) -> bool:
    """Wrong Bengali looks like the real thing, so a few words are too few to vouch for."""
    impossible = sum(bool(_IMPOSSIBLE_BENGALI.search(word)) for word in words)
    common = sum(word in _COMMON_BENGALI for word in words)
    # Word takes the signs that are written before their letter for that letter: লইদবন for লইবেন.
    has_signs = all(sum(sign in word for word in words) >= 0.08 * len(words) for sign in "িে")
    return len(words) >= 20 and has_signs and not impossible and common >= 0.03 * len(words)


def _is_scrambled(printed: str) -> bool:
    """Two in five English letters are vowels, even in a list of names."""
    letters = [letter for letter in printed.lower() if letter.isalpha()]
    vowels = sum(letter in "aeiou" for letter in letters)
    return len(letters) >= 100 and vowels < 0.24 * len(letters)
