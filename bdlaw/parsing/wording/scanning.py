"""A quicker search of long texts, for a pattern that starts with one of a few characters."""

import re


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
