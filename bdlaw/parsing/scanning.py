"""Quicker searches.

`re` skips through a text only if each alternative of the pattern opens with a fixed character. A
pattern that opens with `\\b`, a group or a letter in either case is tried at every character, which
takes ten to fifty times as long.
"""

import re
import sys


def ends_of(word: str, text: str) -> list[int]:
    """Where the word ends, each time that the text has it. `find` is quicker than any pattern."""
    ends = []
    end = 0
    while (start := text.find(word, end)) >= 0:
        end = start + len(word)
        ends.append(end)
    return ends


def any_of(words: str) -> re.Pattern[str]:
    """Any of some words, each in small letters, with a capital or in capitals."""
    spellings = [
        spelling
        for word in words.split()
        for spelling in dict.fromkeys((word, word.capitalize(), word.upper()))
    ]
    return re.compile("|".join(spellings))


class Keywords:
    """A pattern whose every match starts with one of some words, which are looked for first."""

    def __init__(self, words: str, pattern: str, flags: int = 0) -> None:
        self._any_word = any_of(words)
        self._pattern = re.compile(pattern, flags)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        while word := self._any_word.search(text, start, end):
            if found := self._pattern.match(text, word.start(), end):
                return found
            start = word.start() + 1
        return None

    def matches(self, text: str) -> list[re.Match[str]]:
        """The same as `finditer` gives."""
        matches: list[re.Match[str]] = []
        start = 0
        while found := self.search(text, start):
            matches.append(found)
            start = found.end()
        return matches


class Scanner:
    """`re` skips to a fixed first character ten times faster than to one of a set.

    So the text is searched once for each of the characters that it has.
    """

    def __init__(self, first_characters: str, rest: str, flags: int = 0) -> None:
        self._patterns = [
            (first, re.compile(re.escape(first) + rest, flags)) for first in first_characters
        ]
        self.pattern = re.compile(f"[{re.escape(first_characters)}]{rest}", flags)

    def matches(self, text: str) -> list[re.Match[str]]:
        """The same as `pattern.finditer` gives."""
        found: list[re.Match[str]] = []
        for first, pattern in self._patterns:
            if first in text:
                found += pattern.finditer(text)
        if len(found) > 1:
            found.sort(key=re.Match.start)
            end = 0
            for match in found:
                if match.start() < end:  # only one search of the whole can tell which to keep
                    return list(self.pattern.finditer(text))
                end = match.end()
        return found
