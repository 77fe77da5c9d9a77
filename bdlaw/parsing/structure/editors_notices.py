"""What the site's editors say of a whole act above its sections, outside the repeal notice.

Such a line has no markup of its own, so it is known by its words. It stays in its passage.
"""

import re
from collections.abc import Iterator

from bdlaw.model.act import Act, EditorsNotice, Label
from bdlaw.model.passage import Passage
from bdlaw.text.folding import either_spelling, letters, one_line, words

# Matched against letters alone, since the site splits words with spaces and invisible marks.
_LAPSE = re.compile(
    either_spelling(
        r"""
        (?:^|এইঅধ্যাদেশ.{0,100})কার্যক(?:র|ারি)তালোপ(?:পাইয়াছে|পেয়েছে|হইয়াছে|হয়েছে)
      | thisordinance(?:has)?(?:lapsed|ceasedtohaveeffect)
        """
    ),
    re.X,
)
_BRACKETS_OR_PARAGRAPH = re.compile(r"\[[^\[\]]{1,600}\]|[^\n]+?(?=\[[^\[\]]{20,600}\]|$)", re.M)
_SET_APART = re.compile(r"\[.*\]|\*.*\*", re.S)
_TELLS_OF_THE_ACT = re.compile(
    either_spelling(
        r"""
        \W*This[ ](?:Act|Ordinance|Order|Regulation)[ ](?:has|was|is|stands)\b
      | \W*এই[ ](?:আইন|অধ্যাদেশ|আদেশ)ট[িী]
      | .*(?:হইয়াছে|হয়েছে|পাইয়াছে|পেয়েছে|রহিয়াছে)।\W*$        # a sentence on what has happened
        """
    ),
    re.X,
)
_RECITAL = re.compile(r"(?i)\W*(?:and |এবং )?(?:whereas|যেহেতু|সেহেতু)")
# "Amendments are incorporated in the original law" says nothing against the text.
_HARMLESS = re.compile(r"incorporated in|মূল আইন.*অন্তর্ভ[ূু]ক্ত")
_FEWEST_WORDS = 3
_ARTICLE_93 = re.compile(r"(?i:article) 93(?!\d)|(?<!\d)৯৩(?: ?\(\d\))? ?অনুচ্ছেদ|অনুচ্ছেদ ৯৩(?!\d)")


def is_lapse_line(text: str) -> bool:
    return bool(_LAPSE.search(letters(text))) and not _RECITAL.match(text)


def cites_article_93(*recitals: Passage | None) -> bool:
    """The site prints some preambles in the place of the long title."""
    return any(passage and _ARTICLE_93.search(passage.text) for passage in recitals)


def read_editors_notices(act: Act) -> list[EditorsNotice]:
    masthead = [label for label in (Label(act.title, []), act.number_line, act.date_raw) if label]
    front = [passage for passage in (act.long_title, act.preamble, *act.other_text) if passage]
    notices = [
        EditorsNotice("lapse", line)
        for holder in (*masthead, *front, *_above_the_first_section(act))
        for _, line in _lines(holder)
        if is_lapse_line(line)
    ]
    notices += [
        EditorsNotice("unread", line)
        for passage in front
        for offset, line in _lines(passage)
        if not is_lapse_line(line) and _is_the_editors(passage, offset, line)
    ]
    return notices


def _above_the_first_section(act: Act) -> Iterator[Label | Passage]:
    for first in act.sections[:1]:
        for division in act.divisions:
            if division.first_section == first.key:
                yield from division.labels
        if first.number is None:
            yield first


def _lines(holder: Label | Passage) -> Iterator[tuple[int, str]]:
    for found in _BRACKETS_OR_PARAGRAPH.finditer(holder.text):
        yield found.start(), one_line(found[0])


def _is_the_editors(passage: Passage, offset: int, line: str) -> bool:
    """Words in brackets that follow a footnote's marker are the law's own, as amended."""
    is_marked = any(abs(anchor.offset - offset) <= 1 for anchor in passage.anchors)
    opens_paragraph = passage.text[:offset].rstrip(" ")[-1:] in ("", "\n")
    if is_marked or not opens_paragraph or len(words(line)) < _FEWEST_WORDS:
        return False
    if _RECITAL.match(line) or _HARMLESS.search(line):
        return False
    return bool(
        _TELLS_OF_THE_ACT.match(line) or (_SET_APART.fullmatch(line) and not passage.anchors)
    )
