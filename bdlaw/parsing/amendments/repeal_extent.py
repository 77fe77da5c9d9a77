"""How much of each law a sentence repeals: all of it, some provisions, or only for some purposes.

In "the X Act and sections 5 and 6 of the Y Act", the sections are the Y Act's alone. A limit that
follows the last name, such as "in so far as they relate to ferries", holds for all of them.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bdlaw.model.amendment import Instruction
from bdlaw.parsing.amendments.targets import EXCEPT, Place
from bdlaw.text.folding import either_spelling

# Words that limit a repeal to some matters or places.
_LIMIT = re.compile(
    either_spelling(
        rf"""
        so[ ]far[ ]as|to[ ]the[ ]extent|in[ ]relation[ ]to|in[ ]respect[ ]of|so[ ]much[ ]of
      | application[ ]to(?![ ]\[?Bangladesh)|in[ ](?:an|any|that|such|those)[ ]areas?
      | provisions?[ ]of[ ]the
      | যতটুকু|যতদূর|অংশ|(?:ক্ষে|তেগ|ৰে)ত্রে|এলাকায়|{EXCEPT}
        """
    ),
    re.X,
)
_DIVISION_WORD = re.compile(
    either_spelling(r"\b(?i:Chapter|Part|Schedule)s?\b|অধ্যায়|ত[ফপ][সশ]িল|(?<!সং)বিধান(?!\))")
)
# "The provisions of the X Act are hereby repealed" leaves none.
_ALL_PROVISIONS = re.compile(r"^[\]), ]*এর (?:সকল )?বিধান\S* +(?=এত\S+ *$|$)")
# What stands before an English name, and is a part of that law.
_OF_THE_LAW = re.compile(
    r"""
    (?<!under[ ])\b(?i:sub-?sections?|clauses?|sections?|articles?|chapters?|parts?|schedules?)\b
    (?:(?![ ]this[ ])[^;\n]){0,160}[ ](?:of|to)[ ](?:[Tt]he[ ])?\[?\Z
    """,
    re.X,
)
# "On the establishment of the Board under section 3" repeals no section 3.
_UNDER_A_SECTION = re.compile(r"under (?:sub-section \S+ of )?(?:section|[Aa]rticle) \d\w*")


class Extent(NamedTuple):
    place: Place
    is_limited: bool  # in another way than to that place


def extents(gaps: list[str]) -> list[Extent]:
    """`gaps` are the words before the first law's name, between the names, and after the last."""
    leading = [found[0] if (found := _OF_THE_LAW.search(gap)) else "" for gap in gaps[:-1]]
    lead_in, *trailing = (
        gap.removesuffix(words) for gap, words in zip(gaps, [*leading, ""], strict=True)
    )
    trailing[-1] = _ALL_PROVISIONS.sub("", trailing[-1])
    own = [extent_in(f"{before} {after}") for before, after in zip(leading, trailing, strict=True)]
    is_all_limited = bool(_LIMIT.search(lead_in) or _DIVISION_WORD.search(lead_in))
    if own[-1].is_limited and not Place().narrowed(trailing[-1]).sections:
        is_all_limited = True
    return [Extent(place, is_limited or is_all_limited) for place, is_limited in own]


def extent_in(words: str) -> Extent:
    words = _UNDER_A_SECTION.sub("", words)
    if re.search(EXCEPT, words):
        return Extent(Place(), is_limited=True)
    place, divisions = Place().narrowed(words), len(_DIVISION_WORD.findall(words))
    if divisions > (place.kind in ("division", "schedule")) and not _is_only_sections(place, words):
        return Extent(Place(), is_limited=True)
    return Extent(place, is_limited=bool(_LIMIT.search(words)))


def _is_only_sections(place: Place, words: str) -> bool:
    """As in "the provisions of section 5", where no chapter or schedule is repealed besides."""
    return place.kind == "section" and set(_DIVISION_WORD.findall(words)) == {"বিধান"}


def within(extent: Extent, whole: Instruction) -> Iterator[Instruction]:
    """What the repeal of a whole act comes to."""
    place = extent.place
    if extent.is_limited:
        whole = replace(whole, action="repealed_in_part", whole=False)
    if place.kind in ("section", "division"):
        for first, last in place.sections:
            yield replace(whole, place=place.kind, section=first, through=last, clause=place.clause)
    elif place.kind in ("schedule", "preamble", "title"):
        yield replace(whole, place=place.kind)
    else:
        yield whole
