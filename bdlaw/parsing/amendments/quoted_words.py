"""The words that an amending provision quotes, told apart from its own.

Quotation marks face either way, nest, and are often missing. So a quotation ends at the mark
after which the provision goes on in its own voice: `” শব্দগুলির পরিবর্তে`, `” shall be omitted`.
"""

import re
from bisect import bisect_left
from typing import NamedTuple

from bdlaw.model.act import Section
from bdlaw.model.passage import Span
from bdlaw.model.verbs import ORDER

WORDS = "\ue000"  # stands for each character of a quotation inside a sentence
BLOCK = "\ue001"  # and for each of a quotation that has paragraphs of its own

_MARK = re.compile(
    r"""
    [“”"‘’'`]
    (?:
        (?<=‘)‘ | (?<=’)’ | (?<=')' | (?<=`)` | (?<=”)” | (?<=“)“    # typed twice
      | (?<=[“”"‘])
      | (?<=['’]) (?: (?<![A-Za-z].) | (?![A-Za-z]) )               # but no apostrophe
    )
    """,
    re.X,
)
# What an amending provision says just after a quotation: "the words", "shall be omitted".
_OWN_VOICE = re.compile(
    rf"""
    [ ,\u200c\u200d]{{0,3}}
    (?:
        (?:শব্দ|সংখ্যা|কমা|চিহ্ন|বন্ধনী|বর্ণ|অক্ষর|অভিব্যক্তি|হাইফেন|সেমি|কোলন|দাঁ|দাড|ফুল|শিরোনা|এন্ট্রি)
      | (?:এর[ ](?:পর|পূর্বে|স্থলে)|বলি|যে[ ]যে[ ]স্থানে)
      | (?:the[ ](?:words?|figures?|commas?|letters?|brackets?|semi|colon|full|following))
      | (?:wherever|occurring|at[ ]the[ ]end|and[ ]for[ ])
      | {ORDER}
    )
    """,
    re.X,
)
_NEXT_IN_LIST = re.compile(r",? ?(?:(?:ও|এবং|বা|and|or) )?[“\"‘]")
# An amending verb and then a new clause, which no quotation inside a sentence runs past.
_NEXT_INSTRUCTION = re.compile(rf"{ORDER}[;,]?(?: এবং| and)?\n\(")
_ENDS_PARAGRAPH = re.compile(r"[;.।৷ ]*(?:and|এবং)?\n")
_LONGEST = 4000


class Masked(NamedTuple):
    """A section's text, and the same with all that it quotes hidden."""

    text: str
    outside: str
    quoted: dict[int, str]  # the words of each quotation inside a sentence, by its offset

    @classmethod
    def of(cls, section: Section) -> "Masked":
        text = section.text
        outside = _hidden(text, section.quotations, BLOCK)
        marks = list(_MARK.finditer(outside))
        starts = [mark.start() for mark in marks]
        spans, quoted, at = [], {}, 0
        while at < len(marks):
            opening = marks[at]
            closing = _closing(outside, opening, marks[at + 1 : at + 80])
            if closing is None:
                at += 1
                continue
            spans.append(Span(opening.start(), closing.end() - opening.start()))
            quoted[opening.start()] = text[opening.end() : closing.start()].strip()
            at = bisect_left(starts, closing.end())
        return cls(text, _hidden(outside, spans, WORDS), quoted)


def _hidden(text: str, spans: list[Span], filler: str) -> str:
    pieces, done = [], 0
    for span in spans:
        pieces += [text[done : span.offset], filler * span.length]
        done = span.end
    return "".join(pieces) + text[done:]


def _closing(text: str, opening: re.Match[str], later: list[re.Match[str]]) -> re.Match[str] | None:
    limit = opening.end() + _LONGEST
    if resumed := _NEXT_INSTRUCTION.search(text, opening.end(), limit):
        limit = resumed.start()
    later = [mark for mark in later if mark.start() < limit]
    goes_on = text.startswith(" ", opening.end()) and _OWN_VOICE.match(text, opening.end())
    if not later or goes_on or _ENDS_PARAGRAPH.match(text, opening.end()):
        return None  # it is a closing mark, whose partner is missing
    nearest = later[0]
    in_paragraph = "\n" not in text[opening.end() : nearest.start()]
    if in_paragraph and _NEXT_IN_LIST.match(text, nearest.end()) and nearest[0] != "“":
        return nearest
    # A mark inside the quotation, as around a defined term, has no such words after it.
    for mark in later:
        if mark[0] != "“" and _OWN_VOICE.match(text, mark.end()):
            return mark
        if mark is nearest and in_paragraph and opening[0] == "“" and mark[0] == "”":
            break
    return nearest if in_paragraph else None
