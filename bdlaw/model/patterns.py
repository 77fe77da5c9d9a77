"""Regular expressions that are compiled when they are first used."""

import re
from typing import Any, cast


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """In place of `re.compile`, for the modules that a look-up from the shell imports.

    They have over a hundred patterns, and it uses few. Call the result's methods, as in
    `pattern.search(text)`: the functions of `re` do not take it.
    """
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Python asks only for what it does not find, so each method is fetched once."""
        method = getattr(re.compile(*self._arguments), name)
        setattr(self, name, method)
        return method
