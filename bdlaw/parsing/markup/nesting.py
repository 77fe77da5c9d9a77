"""Refuses a page that is nested too deeply, before a parser spends quadratic time on it."""

import re

from bdlaw.model import limits
from bdlaw.model.failures import Fault, Reason

# Elements that a parser closes by itself cannot pile up.
_TAG = re.compile(
    r"<(/?)(?!(?:p|a|br|hr|img|input|meta|link|col|wbr|area|base|option|t[dhr]|tbody|li|d[dt])"
    r"[\s/>])([a-z][\w:-]{0,30})",
    re.I,
)
_HARMLESS_TAGS = 20_000  # so few are parsed in a moment, however they nest


def too_deep() -> Fault:
    return Fault(Reason.CONTENT_OVER_LIMIT, f"elements nest more than {limits.NESTING} deep")


def refuse_deep_nesting(html: str) -> None:
    """A rough count of open tags. The walk over the tree makes the exact test."""
    if len(html) < 3 * _HARMLESS_TAGS or html.count("<") < _HARMLESS_TAGS:
        return
    open_tags: list[str] = []
    for tag in _TAG.finditer(html):
        closes, name = tag[1], tag[2].lower()
        if not closes:
            open_tags.append(name)
            if len(open_tags) > 2 * limits.NESTING:
                raise too_deep()
        elif open_tags and open_tags[-1] == name:
            open_tags.pop()
        elif name in ("div", "section", "table") and name in open_tags:
            while open_tags.pop() != name:  # these close whatever was left open inside them
                pass
        elif name in open_tags[-8:]:
            del open_tags[-1 - open_tags[::-1].index(name)]
