"""One capture of a section, taken back to an earlier day by undoing the later amendments."""

import re
from collections import defaultdict
from typing import NamedTuple

from bdlaw.model.act import Act, Anchor, Note, Section
from bdlaw.model.text import has_phrase, letters
from bdlaw.query.history.amending_words import AmendingWords
from bdlaw.query.history.changes import CannotUndoError, Change
from bdlaw.query.history.undoing import (
    Step,
    apply,
    brackets_of,
    brackets_of_clause,
    is_repeated,
    words_before,
)

_CLOSING_MARKS = re.compile(r"[\s\].।৷]*")
_LABEL = re.compile(r"\[*(\([^()\s]{1,6}\))")
_ABOUT_SECTIONS = re.compile(
    r"(?i)\W*(?:the |new |ন[ূু]তন |নতুন )*(?:section|article|ধারা|অনুচ্ছেদ)(?! \S+ এর (?!পর))"
)


class _Marked(NamedTuple):
    start: int
    end: int
    note: Note
    change: Change


class Rebuilder:
    """`later` are those of the section's `changes` that came after the day."""

    def __init__(
        self,
        act: Act,
        section: Section,
        changes: list[Change],
        later: list[Change],
        amending: AmendingWords,
    ) -> None:
        self._section, self._changes, self._later = section, changes, later
        self._notes, self._amending = act.notes_by_number(), amending

    def text(self) -> str | None:
        """None if the section had not been inserted."""
        section = self._section
        if inserted := next(filter(self._inserts, self._later), None):
            if any(c not in self._later and not c.record.throughout for c in self._changes):
                raise CannotUndoError(f"{inserted.describe()}, yet the section has an older note")
            return None
        for change in self._later:
            if self._replaces(change):
                if text := self._amending.enacted_before(None):
                    return text
                raise CannotUndoError(f"{change.describe()}: the earlier words are not on the page")
        text = self._undone(section.text, section.anchors, "section")
        for change in self._later:
            words = change.words_throughout
            if change.record.throughout and (not words or any(has_phrase(text, w) for w in words)):
                raise CannotUndoError(f"{change.describe()}: the page does not mark each place")
        if text != section.text and len(letters(text)) <= len(letters(section.number or "")):
            raise CannotUndoError("undoing its notes leaves no text")
        return text

    def heading(self) -> str | None:
        """None where it may have been another, as when the whole section was replaced."""
        section = self._section
        if any(self._replaces(change) or self._opens(change) for change in self._later):
            return None
        if any(
            has_phrase(section.heading or "", w) for c in self._later for w in c.words_throughout
        ):
            return None
        side = section.side_headings[0] if section.side_headings else None
        undone = {change.credit.note for change in self._later}
        if side is None or undone.isdisjoint(anchor.note for anchor in side.anchors):
            return section.heading
        try:
            return self._undone(side.text, side.anchors, "side_heading") or None
        except CannotUndoError:
            return None

    def _opens(self, change: Change) -> bool:
        """Whether its marker stands before the section's number."""
        section = self._section
        early = {anchor.note for anchor in section.anchors if anchor.offset < section.body_offset}
        return not change.is_of_words and change.credit.note in early

    def _inserts(self, change: Change) -> bool:
        """Whether the change put in this very section, alone or among others."""
        note = self._notes.get(change.credit.note or 0)
        if change.record.action not in ("inserted", "added") or change.is_of_words:
            return False
        if note is None or len(note.amendments) > 1:
            return False
        is_covered = self._section.key in change.credit.covered
        return is_covered or (self._opens(change) and bool(_ABOUT_SECTIONS.match(note.text)))

    def _replaces(self, change: Change) -> bool:
        """Whether it replaced or omitted text that has no marker of its own here."""
        if change.record.throughout:
            return False
        if change.credit.told_in == "remark":
            if self._section.status == "active":  # it is about a part, which no other act gives
                raise CannotUndoError(f"{change.describe()}: the earlier words are not on the page")
            return True
        is_gone = self._section.status != "active" and not change.is_of_words
        spans_sections = bool(change.record.span and change.record.span.last_key)
        return is_gone or spans_sections or self._section.key in change.credit.covered

    def _undone(self, text: str, anchors: list[Anchor], place: str) -> str:
        """Where brackets nest, the outermost decide: undoing them takes out all that they hold."""
        by_note: dict[int | None, list[Change]] = defaultdict(list)
        for change in self._changes:
            by_note[change.credit.note].append(change)
        marked, unplaced, staying = [], [], []
        for anchor in anchors:
            own = by_note[anchor.note]
            undone = [change for change in own if change in self._later]
            if not undone:
                staying += [anchor.offset] if own else []
                continue
            try:
                if len(undone) < len(own):
                    raise CannotUndoError("the note does not give the words between its two laws")
                start, end = self._brackets(text, anchor, place)
                marked.append(_Marked(start, end, self._notes[anchor.note], undone[0]))
            except CannotUndoError as refusal:
                unplaced.append((anchor.offset, f"{undone[0].describe()}: {refusal}"))
        undone_at = [each.start for each in marked] + [offset for offset, _ in unplaced]
        steps: list[Step] = []
        for each in sorted(marked, key=lambda each: (each.start, -each.end)):
            if steps and each.start < steps[-1].end:
                continue
            try:
                words = self._words(text, each, any(each.start < at < each.end for at in undone_at))
                if not words and any(each.start < at < each.end for at in staying):
                    raise CannotUndoError("its brackets enclose the marker of an older amendment")
                if is_repeated(text, Step(each.start, each.end, words)):
                    raise CannotUndoError("the earlier words also stand beside its brackets")
            except CannotUndoError as refusal:
                raise CannotUndoError(f"{each.change.describe()}: {refusal}") from None
            steps.append(Step(each.start, each.end, words))
        for offset, reason in unplaced:
            if not any(step.start < offset < step.end for step in steps):
                raise CannotUndoError(reason)
        return apply(text, steps)

    def _brackets(self, text: str, anchor: Anchor, place: str) -> tuple[int, int]:
        note = self._notes[anchor.note]
        try:
            return brackets_of(text, anchor, note, place)
        except CannotUndoError:
            if place == "section" and (found := brackets_of_clause(self._section, anchor, note)):
                return found
            raise

    def _words(self, text: str, marked: _Marked, has_later_changes: bool) -> str:
        enclosed = text[marked.start + 1 : marked.end - 1]
        try:
            return words_before(marked.note, enclosed, has_later_changes)
        except CannotUndoError:
            change, words = marked.change, None
            action = change.record.action if len(marked.note.amendments) == 1 else None
            if action == "omitted" and not letters(enclosed) and self._is_only_omission(change):
                words = self._amending.omitted_by(change)
            elif action == "substituted":
                words = self._amending.replaced_by(change, enclosed)
            is_whole = action == "substituted" and not change.is_of_words
            if not words and is_whole and text is self._section.text:
                is_all = self._opens(change) and _CLOSING_MARKS.fullmatch(text, marked.end)
                if is_all:
                    words = self._amending.enacted_before(None)
                elif label := self._one_top_clause(marked):
                    words = self._amending.enacted_before(label)
            if words:
                return words
            raise

    def _is_only_omission(self, change: Change) -> bool:
        others = (other for other in self._changes if other is not change)
        return not any(c.law == change.law and c.record.action == "omitted" for c in others)

    def _one_top_clause(self, marked: _Marked) -> str | None:
        """The label of the clause that the brackets enclose, if it is all that they do."""
        inside = [c for c in self._section.clauses if marked.start - 1 <= c.offset < marked.end]
        label = _LABEL.match(self._section.text, marked.start)
        is_one = len(inside) == 1 and label and label[1] == inside[0].label
        return inside[0].label if is_one and inside[0].end <= marked.end + 2 else None
