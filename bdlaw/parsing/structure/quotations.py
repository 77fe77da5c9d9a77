"""Blocks of text that a section quotes, above all what an amending act puts into another."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from bdlaw.model.passage import Span
from bdlaw.model.verbs import action_of, orders_in

_OPENS = re.compile(r"\n[\[ ]{0,4}(?:[“\"‘]|''|``|’’|”)")
_INTRODUCES = re.compile(r"(?:namely|যথা)[ ,:ঃ;\-–—―\uf02d\uf0be]{0,6}\n")
# A closing mark, and perhaps the amending act's own stop and "and".
_CLOSES = re.compile(r"(?:[”\"’“]|'')[\s\].;,।৷:]{0,6}(?:এবং|and|ও)?$")
DOUBLE_QUOTE = re.compile("“|”|\"|‘‘|’’|''|``")
_LEAD_IN = tuple(":ঃ-–—―\uf02d\uf0be")


def amends(text: str) -> bool:
    """Whether the text is worded as a change to some law's text."""
    # "Shall be deemed to be substituted" tells how to read an act's own words (act 130).
    return any("deemed to be " not in order[0] for order in orders_in(text))


def leads_in(text: str, end: int) -> bool:
    """Whether the paragraph that ends at `end` announces what follows."""
    return text[max(0, end - 4) : end].rstrip(" ]").endswith(_LEAD_IN)


def inside_quote_marks(text: str, offset: int) -> bool:
    """Whether an odd number of quotation marks stands before `offset` in its paragraph."""
    floor = max(0, offset - 1000)
    start = max(floor, text.rfind("\n", floor, offset))
    return len(DOUBLE_QUOTE.findall(text, start, offset)) % 2 == 1


def covers(spans: Sequence[Span], offset: int) -> bool:
    """Whether one of some ordered spans, which do not overlap, holds the offset."""
    at = bisect_right(spans, offset, key=lambda span: span.offset)
    return at > 0 and offset < spans[at - 1].end


def find_quotations(text: str) -> list[Span]:
    # The source often leaves out one of the two marks, so words that announce a change count too.
    starts = {found.start() + 1 for found in _OPENS.finditer(text)}
    starts.update(m.end() for m in _INTRODUCES.finditer(text) if _announces(text, m.end()))
    quotations: list[Span] = []
    unclosed = False
    for start in sorted(starts):
        if quotations and start < quotations[-1].end:
            continue
        announced = _announces(text, start)
        if announced or (not unclosed and _left_open(_paragraph(text, start))):
            if (end := _end_of(text, start, announced)) is not None:
                quotations.append(Span(offset=start, length=end - start))
            unclosed = unclosed or end is None
    return quotations


def _paragraph(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start:] if end < 0 else text[start:end]


def _announces(text: str, start: int) -> bool:
    before = text[max(0, start - 80) : start - 1].rpartition("\n")[2]
    # An omission gives no words. বাদ দেওয়া হইবে also leads to a list of deductions (act 1429).
    gives_words = any(action_of(order[1]) != "omitted" for order in orders_in(before))
    return gives_words and leads_in(text, start - 1)


def _left_open(paragraph: str) -> bool:
    """Not a definition, which closes its quotation in the same paragraph."""
    return len(DOUBLE_QUOTE.findall(paragraph)) == 1 and not re.search("['’]", paragraph[2:80])


def _end_of(text: str, start: int, announced: bool) -> int | None:
    at = start
    while at < len(text):
        paragraph = _paragraph(text, at)
        first = at == start
        end = at + len(paragraph)
        marks = len(DOUBLE_QUOTE.findall(paragraph, 3 if first else 0))
        if _CLOSES.search(paragraph[-16:]) and (marks % 2 or not marks):
            return end
        if announced and not first and _resumes(paragraph):
            return at - 1
        at = end + 1
    return len(text) if announced else None


def _resumes(paragraph: str) -> bool:
    """The amending act speaks again, though no mark closed the quotation."""
    if not (paragraph.startswith("(") and amends(paragraph)):
        return False
    return bool(DOUBLE_QUOTE.search(paragraph)) or "নিম্ন" in paragraph or "following" in paragraph
