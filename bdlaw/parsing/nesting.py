"""Refuses a page that is nested too deeply, before a parser spends quadratic time on it."""

import re
from itertools import accumulate

from bdlaw.model import limits
from bdlaw.model.failures import Fault, Reason

# Elements that a parser closes by itself cannot pile up.
_TAG = re.compile(
    r"<(/?)(?!(?:p|li|a|br|hr|img|input|meta|link|col|wbr|area|base|option|t[dhr]|tbody|d[dt])"
    r"[\s/>])([a-z][\w:-]{0,30})",
    re.I,
)
_SAMPLE = 8192


def too_deep() -> Fault:
    return Fault(Reason.CONTENT_OVER_LIMIT, f"elements nest more than {limits.NESTING} deep")


def refuse_deep_nesting(html: str) -> None:
    """A count of opening and closing tags. The walk over the tree makes the exact test."""
    # Counting costs a tenth of a scan, and clears nearly every real page.
    opened = (
        html.count("<", at, at + _SAMPLE) - 2 * html.count("</", at, at + _SAMPLE)
        for at in range(0, len(html), _SAMPLE)
    )
    if max(accumulate(opened, _never_below_zero), default=0) <= 2 * limits.NESTING:
        return
    open_tags: dict[str, int] = {}
    depth = 0
    for tag in _TAG.finditer(html):
        name = tag[2].lower()
        step = -min(1, open_tags.get(name, 0)) if tag[1] else 1
        open_tags[name] = open_tags.get(name, 0) + step
        depth += step
        if depth > 5 * limits.NESTING:
            raise too_deep()


def _never_below_zero(total: int, step: int) -> int:
    return max(0, total + step)
