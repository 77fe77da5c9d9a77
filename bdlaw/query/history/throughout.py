"""A change of words "throughout the act", which the site often makes with one note and no markers.

The amending act's own pairs of words are read backwards. That is right only if the act did not
use the new words before, so any sign that it did leaves the earlier text unknown.
"""

import re
from typing import NamedTuple

from bdlaw.model.act import Act, Section
from bdlaw.model.amendment import Position
from bdlaw.model.answers.effect import Effect
from bdlaw.model.credits import Credit, law_key
from bdlaw.query.effects.wording import quoted_in
from bdlaw.query.replay.draft import Draft
from bdlaw.query.replay.operations import ChangeWords
from bdlaw.text.folding import has_phrase, letters, words


class Swap(NamedTuple):
    """Words that a law put in throughout an act."""

    new: str
    old: str | None  # None if they cannot be taken back


def swaps_of(act: Act, section: Section, credit: Credit, ordered: list[Effect]) -> list[Swap]:
    """What a note about the whole act may have put into a section. An omission puts in nothing.

    `ordered` are the effects that the credited law's own words have on the act.
    """
    record = credit.record
    if record.action != "substituted":
        return []
    pairs = {(e.old_words, e.new_words) for e in ordered if e.place == "throughout"}
    if record.new_words:
        new_words = [record.new_words]
    elif pairs and all(new for _, new in pairs):
        new_words = sorted({new for _, new in pairs if new})
    else:
        note = act.notes_by_number().get(credit.note or 0)
        new_words = quoted_in(note.text) if note else []

    swaps = []
    for new in new_words:
        olds = [old for old, other in pairs if letters(other or "") == letters(new)]
        old = olds[0] if len(olds) == 1 else None
        # "Government" for "Provincial Government" says nothing of the other governments.
        if old and (has_phrase(old, new) or _may_be_older(new, act, section, credit)):
            old = None
        swaps.append(Swap(new, old))
    return swaps


def _may_be_older(new: str, act: Act, section: Section, credit: Credit) -> bool:
    """Whether the new words may stand in the section for another reason than this change."""
    # A page that marks the places of a change has left the other places unmarked on purpose.
    if len(credit.sections) > 1 or section.key in credit.sections:
        return True
    older = [section.text[named.offset : named.end] for named in section.references]
    for record in act.amendments():
        if not record.throughout and (record.year or 0) <= (credit.record.year or 0):
            older.append(record.old_words or "")
            if law_key(record) != law_key(credit.record):
                older.append(record.new_words or "")
    return any(has_phrase(words, new) for words in (act.title, *older))


def swapped_back(text: str, swaps: list[Swap]) -> str | None:
    """None if any of the new words are part of a longer word, or would be left."""
    known = sorted((swap for swap in swaps if swap.old), key=lambda swap: -len(swap.new))
    if any(re.search(rf"\S-{new}|{new}-\S", text) for new in (re.escape(s.new) for s in known)):
        return None
    draft = Draft(text)
    for new, old in known:
        back = ChangeWords(None, new, old, Position(occurrence="every"), may_miss=True)
        draft = back.apply(draft)
    left = f" {' '.join(words(draft.text))}"
    if any(f" {' '.join(words(swap.new))}" in left for swap in known):
        return None
    return None if any(has_phrase(draft.text, swap.new) for swap in swaps) else draft.text
