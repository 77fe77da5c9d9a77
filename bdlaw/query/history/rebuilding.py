"""One capture of a section, taken back to an earlier day by undoing the later amendments."""

import re
from collections import defaultdict
from typing import NamedTuple

from bdlaw.model.act import Act, Clause, Note, Section
from bdlaw.model.answers.amended import Gap
from bdlaw.model.passage import Anchor
from bdlaw.query.history.amending_words import AmendingWords
from bdlaw.query.history.changes import CreditedChange
from bdlaw.query.history.throughout import swapped_back
from bdlaw.query.replay.draft import NoFitError, Replacement, replaced
from bdlaw.query.replay.notes import (
    brackets_of,
    brackets_of_clause,
    brackets_of_words,
    holds_quoted_words,
    is_repeated,
    words_before,
)
from bdlaw.text.folding import has_phrase, letters
from bdlaw.text.message import Message, joined, say

_NOT_ON_THE_PAGE = say("the earlier words are not on the page")
_CLOSING_MARKS = re.compile(r"[\s\].।৷]*")
# A note whose subject is a whole section: "Section 5A was inserted".
_ABOUT_SECTIONS = re.compile(
    r"""
    \W*(?:the[ ]|new[ ]|ন[ূু]তন[ ]|নতুন[ ])*
    (?:section|article|ধারা|অনুচ্ছেদ)
    (?![ ]\S+[ ]এর[ ](?!পর))    # ধারা ৫ এর ... is a part of section 5, unless it is "after" it
    """,
    re.X | re.I,
)


class _MarkedChange(NamedTuple):
    """A pair of brackets, with the change that put them there."""

    start: int
    end: int
    note: Note
    change: CreditedChange


class _Markers(NamedTuple):
    placed: list[_MarkedChange]  # of changes to undo
    unplaced: dict[int, Message]  # likewise, by offset, each with why its brackets were not found
    staying: list[int]  # the offsets of those of older changes


class Rebuilder:
    """`later` are those of the section's `changes` that came after the day."""

    def __init__(
        self,
        act: Act,
        section: Section,
        changes: list[CreditedChange],
        later: list[CreditedChange],
        amending: AmendingWords,
    ) -> None:
        self._section, self._changes, self._later = section, changes, later
        self._notes, self._amending = act.notes_by_number(), amending
        self.gaps: list[Gap] = []  # in `text`, once that is made

    def text(self) -> str | None:
        """None if the section had not been inserted."""
        section = self._section
        if inserted := next(filter(self._inserts, self._later), None):
            # An older note on its chapter speaks only for the sections that the chapter had then.
            is_marked = section.key in inserted.credit.sections
            older = [c for c in self._changes if c not in self._later and not c.record.throughout]
            if any(section.key in c.credit.sections or not is_marked for c in older):
                raise NoFitError(
                    say("{change}, yet the section has an older note", change=inserted.describe())
                )
            return None
        for change in self._later:
            if self._replaces(change):
                if text := self._amending.enacted_before(None):
                    return text
                raise NoFitError(change.describe(), _NOT_ON_THE_PAGE)
        text = self._undone(section.text, section.anchors, "section")
        for change in self._later:
            if change.record.throughout:
                earlier = swapped_back(text, change.swaps) if change.swaps else None
                if earlier is None:
                    raise NoFitError(change.describe(), say("the page does not mark each place"))
                text = earlier
        if text != section.text and len(letters(text)) <= len(letters(section.number or "")):
            raise NoFitError(say("undoing its notes leaves no text"))
        return text

    def heading(self) -> str | None:
        """None where it may have been another, as when the whole section was replaced."""
        section = self._section
        if any(self._replaces(change) or self._opens(change) for change in self._later):
            return None
        swapped = [swap.new for change in self._later for swap in change.swaps]
        if any(has_phrase(section.heading or "", words) for words in swapped):
            return None
        side = section.side_headings[0] if section.side_headings else None
        undone = {change.credit.note for change in self._later}
        if side is None or undone.isdisjoint(anchor.note for anchor in side.anchors):
            return section.heading
        try:
            return self._undone(side.text, side.anchors, "side_heading") or None
        except NoFitError:
            return None

    def _opens(self, change: CreditedChange) -> bool:
        """Whether its marker stands before the section's number."""
        section = self._section
        early = {anchor.note for anchor in section.anchors if anchor.offset < section.body_offset}
        return not change.is_of_words and change.credit.note in early

    def _inserts(self, change: CreditedChange) -> bool:
        """Whether the change put in this very section, alone or among others."""
        note = self._notes.get(change.credit.note or 0)
        if change.record.action not in ("inserted", "added") or change.is_of_words:
            return False
        if note is None or len(note.amendments) > 1:
            return False
        is_covered = self._section.key in change.credit.covered
        return is_covered or (self._opens(change) and bool(_ABOUT_SECTIONS.match(note.text)))

    def _replaces(self, change: CreditedChange) -> bool:
        """Whether it replaced or omitted text that has no marker of its own here."""
        if change.record.throughout:
            return False
        if change.credit.told_in == "remark":
            if self._section.status == "active":  # it is about a part, which no other act gives
                raise NoFitError(change.describe(), _NOT_ON_THE_PAGE)
            return True
        is_gone = self._section.status != "active" and not change.is_of_words
        spans_sections = bool(change.record.span and change.record.span.last_key)
        return is_gone or spans_sections or self._section.key in change.credit.covered

    def _undone(self, text: str, anchors: list[Anchor], place: str) -> str:
        """Where brackets nest, the outermost decide: undoing them takes out all that they hold."""
        markers = self._sorted_markers(text, anchors, place)
        steps: list[Replacement] = []
        for each in sorted(markers.placed, key=lambda each: (each.start, -each.end)):
            if steps and each.start < steps[-1].end:
                continue
            try:
                steps.append(self._step(text, each, markers))
            except NoFitError as refusal:
                if place != "section":
                    raise
                reason = joined([each.change.describe(), refusal.message], ": ")
                gap = Gap.numbered(len(self.gaps) + 1, reason)
                self.gaps.append(gap)
                steps.append(Replacement(each.start, each.end, gap.mark))
        for offset, reason in markers.unplaced.items():
            if not any(step.start < offset < step.end for step in steps):
                raise NoFitError(reason)
        return replaced(text, steps)

    def _sorted_markers(self, text: str, anchors: list[Anchor], place: str) -> _Markers:
        by_note: dict[int | None, list[CreditedChange]] = defaultdict(list)
        for change in self._changes:
            by_note[change.credit.note].append(change)
        markers = _Markers(placed=[], unplaced={}, staying=[])
        for anchor in anchors:
            own = by_note[anchor.note]
            undone = [change for change in own if change in self._later]
            if not undone:
                if own:
                    markers.staying.append(anchor.offset)
                continue
            try:
                if len(undone) < len(own):
                    raise NoFitError(say("the note does not give the words between its two laws"))
                start, end = self._brackets(text, anchor, place, undone[0])
                markers.placed.append(
                    _MarkedChange(start, end, self._notes[anchor.note], undone[0])
                )
            except NoFitError as refusal:
                reason = joined([undone[0].describe(), refusal.message], ": ")
                markers.unplaced.setdefault(anchor.offset, reason)
        return markers

    def _step(self, text: str, marked: _MarkedChange, markers: _Markers) -> Replacement:
        start, end = marked.start, marked.end
        undone_at = [*(other.start for other in markers.placed), *markers.unplaced]
        words = self._words(text, marked, any(start < at < end for at in undone_at))
        if not words and any(start < at < end for at in markers.staying):
            raise NoFitError(say("its brackets enclose the marker of an older amendment"))
        if not is_repeated(text, Replacement(start, end, words)):
            return Replacement(start, end, words)
        if holds_quoted_words(marked.note, text[start:end]):
            return Replacement(start, end, "")  # the site left the old words beside the new
        raise NoFitError(say("the earlier words also stand beside its brackets"))

    def _brackets(
        self, text: str, anchor: Anchor, place: str, change: CreditedChange
    ) -> tuple[int, int]:
        note = self._notes[anchor.note]
        try:
            return brackets_of(text, anchor, note, place)
        except NoFitError:
            if place == "section" and (found := brackets_of_clause(self._section, anchor, note)):
                return found
            if found := brackets_of_words(text, anchor, self._amending.put_in_by(change)):
                return found
            raise

    def _words(self, text: str, marked: _MarkedChange, has_later_changes: bool) -> str:
        """What stood in the place of the brackets: by the note, or else by an amending act."""
        enclosed = text[marked.start + 1 : marked.end - 1]
        try:
            return words_before(marked.note, enclosed, has_later_changes)
        except NoFitError:
            if words := self._words_from_amending_acts(text, marked, enclosed):
                return words
            raise

    def _words_from_amending_acts(
        self, text: str, marked: _MarkedChange, enclosed: str
    ) -> str | None:
        change, amending = marked.change, self._amending
        if len(marked.note.amendments) > 1:
            return None
        if change.record.action == "omitted":
            is_sure = not letters(enclosed) and self._is_only_omission(change)
            return amending.omitted_by(change) if is_sure else None
        if change.record.action != "substituted":
            return None
        if words := amending.replaced_by(change, enclosed):
            return words
        if change.is_of_words or text is not self._section.text:
            return None
        if self._opens(change) and _CLOSING_MARKS.fullmatch(text, marked.end):
            return amending.enacted_before(None)
        clause = _clause_enclosed(self._section.clauses, marked)
        return amending.enacted_before(clause) if clause else None

    def _is_only_omission(self, change: CreditedChange) -> bool:
        others = (other for other in self._changes if other is not change)
        return not any(c.law == change.law and c.record.action == "omitted" for c in others)


def _clause_enclosed(clauses: list[Clause], marked: _MarkedChange) -> str | None:
    """The labels, such as `(1)(b)`, of the one clause that the brackets enclose and no more."""
    for clause in clauses:
        if abs(clause.offset - marked.start) <= 1 and abs(clause.end - marked.end) <= 2:
            return clause.label
        if clause.offset <= marked.start < clause.end:
            inner = _clause_enclosed(clause.children, marked)
            return clause.label + inner if inner else None
    return None
