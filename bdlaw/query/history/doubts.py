"""Signs that a text was changed at a time that its notes do not give.

A note tells only of the last change to its words, and the site has adapted old acts without any.
"""

import re

from bdlaw.model.act import Act, Section
from bdlaw.parsing.wording.laws import find_laws
from bdlaw.query.effects.evidence import Evidence
from bdlaw.query.history.changes import CreditedChange

_OPENS = re.compile(r" ?\[")
_STARS_ALONE = re.compile(r"\[[* ]+\]")
# No law has these words before these days.
_FIRST_USED = (
    (re.compile(r"(?:Central|Provincial) Government"), "1937-04-01"),
    (re.compile(r"Pakistan|East Bengal"), "1947-08-14"),
    (re.compile(r"Bangladesh|High Court Division|\b[Tt]aka\b"), "1971-03-26"),
)
_AMOUNT = re.compile(
    r"""
    \d,\d\d | \d[ ]?%
  | taka|rupees|thousand|la[ck]h?\b|per[ ]cent
  | টাকা|হাজার|শতাংশ    # taka, thousand, per cent
    """,
    re.X | re.I,
)


def unexplained_mark(act: Act, section: Section) -> str | None:
    notes = act.notes_by_number()
    for anchor in section.anchors:
        note = notes.get(anchor.note)
        if (note is None or not note.amendments) and _OPENS.match(section.text, anchor.offset):
            return f"note {anchor.note} marks a change, and names no law or date"
    if section.amendments:
        return None  # a remark in its text dates the omission
    marked = {anchor.offset for anchor in section.anchors}
    for stars in _STARS_ALONE.finditer(section.text):
        if marked.isdisjoint(range(stars.start() - 2, stars.start() + 2)):
            return "words were omitted from it, and no note says when"
    return None


def anachronism(text: str, day: str) -> str | None:
    for pattern, since in _FIRST_USED:
        if day < since and (found := pattern.search(text)):
            return f"it would say “{found[0]}” before {since}, so some change has no note"
    for mention in find_laws(text):
        year = mention.law and (mention.law.title_year or mention.law.year)
        if year and year > int(day[:4]):
            return f"it would name a law of {year}, so some change has no note"
    return None


def revised_amount(
    evidence: Evidence, act_id: int, later: list[CreditedChange], day: str
) -> str | None:
    """Amounts are raised again and again. A law between, whose words are not here, may have."""
    amounts = [change for change in later if _AMOUNT.search(change.record.old_words or "")]
    for change in amounts:
        for by, _, credit in evidence.credits_in(act_id):
            year = credit.record.year or 0
            is_between = int(day[:4]) < year < (change.record.year or 0)
            if is_between and by not in evidence.catalogue.acts:
                return f"{change.describe()}: a law of {year} may have changed that amount before"
    return None
