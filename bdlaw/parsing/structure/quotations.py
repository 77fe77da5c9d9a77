"""Blocks of text that a section quotes, above all what an amending act puts into another."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from bdlaw.model.passage import Span
from bdlaw.parsing.scanning import ends_of
from bdlaw.text.folding import either_spelling

_AMENDS = re.compile(r"shall be (?:substituted|inserted|added|omitted|re-?numbered)")
_AMENDS_IN_BENGALI = re.compile(
    either_spelling(r"(?:প্রতি\S{2,5}াপিত|সন\S{1,5}বেশিত|সংযোজিত|বিলুপ্ত|সংখ্যায়িত) হইবে")
)
_END_OF_BENGALI_VERB = "ত হইবে"  # quicker to look for than the verbs before it
_OPENS = re.compile(r"\n[\[ ]{0,4}(?:[“\"‘]|''|``|’’|”)")
_INTRODUCES = {
    word: re.compile(rf"{word}[ ,:ঃ;\-–—―\uf02d\uf0be]{{0,6}}\n") for word in ("namely", "যথা")
}
# A closing mark, and perhaps the amending act's own stop and "and".
_CLOSES = re.compile(r"(?:[”\"’“]|'')[\s\].;,।৷:]{0,6}(?:এবং|and|ও)?$")
DOUBLE_QUOTE = re.compile("“|”|\"|‘‘|’’|''|``")
_LEAD_IN = tuple(":ঃ-–—―\uf02d\uf0be")


def amends(text: str) -> bool:
    """Whether the text is worded as a change to some law's text."""
    if "shall be " in text and _AMENDS.search(text):
        return True
    if _END_OF_BENGALI_VERB not in text:
        return False
    ends = ends_of(_END_OF_BENGALI_VERB, text)
    return any(_AMENDS_IN_BENGALI.search(text, end - 22, end) for end in ends)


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
    if "\n" not in text:
        return []
    # The source often leaves out one of the two marks, so words that announce a change count too.
    starts = {found.start() + 1 for found in _OPENS.finditer(text)}
    for word, pattern in _INTRODUCES.items():
        if word in text:
            starts.update(m.end() for m in pattern.finditer(text) if _announces(text, m.end()))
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
    return amends(before) and leads_in(text, start - 1)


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
