"""Text for a message or a terminal."""

import re

# The control characters but for tab and line feed, and those that reorder the text after them.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """With each control character spelled out, so that the site's text cannot steer a terminal."""
    return CONTROL.sub(_spelled_out, text)


def printable_json(document: str) -> str:
    """The same for JSON, which keeps its value. `json.dumps` escapes only those below the space."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", document)


def _spelled_out(character: re.Match[str]) -> str:
    return character[0].encode("unicode_escape").decode()
