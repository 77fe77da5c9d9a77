"""A footnote as a step back: its brackets are the address, and it quotes the earlier words."""

import re
from difflib import SequenceMatcher

from bdlaw.model.act import Note, Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.passage import Anchor
from bdlaw.query.replay.draft import NoFitError, Replacement
from bdlaw.text.folding import letters, squeeze, words
from bdlaw.text.message import say

_OPENS = re.compile(r" ?\[")
_BRACKET = re.compile(r"[\[\]]")
_STARS = re.compile(r"[\[\]*\s.।৷]*\*[\[\]*\s.।৷]*")  # all that the page shows of omitted words.
_FIRST_LABEL = re.compile(r"\(?[1১]\)?")
_LABEL = re.compile(r"\([^()\s]{1,5}\)")
# "for the full stop", in either language.
_STOP = re.compile(r"(?i)for (?:the|a) full.?stop|দাঁ?.{1,2}ি[^“\"]{0,24}পরিবর্তে")
_SAME_BUT_FOR_SLIPS = 0.85


def brackets_of(text: str, anchor: Anchor, note: Note, place: str) -> tuple[int, int]:
    """Where the brackets of one marker open and close."""
    opens = _OPENS.match(text, anchor.offset)
    if opens is None:
        raise NoFitError(say("the page does not mark the words that it changed"))
    start = opens.end()
    span = note.amendments[0].span
    if span and span.place == place and span.offset == start and not span.last_key:
        return start - 1, span.end + 1
    # A note with several markers has no span, and neither has one among unpaired brackets.
    end = text.find("]", start)
    enclosed, new = text[start:end], note.amendments[0].new_words
    is_quoted = new is not None and squeeze(enclosed) == squeeze(new)
    if end > 0 and "[" not in enclosed and (is_quoted or _STARS.fullmatch(enclosed)):
        return start - 1, end + 1
    raise NoFitError(say("the page does not show where the changed words end"))


def brackets_of_clause(section: Section, anchor: Anchor, note: Note) -> tuple[int, int] | None:
    """Among unpaired brackets, a pair is still sure if it holds just the clause that is named."""
    text = section.text
    opens, named = _OPENS.match(text, anchor.offset), _LABEL.findall(note.text, 0, 30)
    if opens is None or len(named) != 1:
        return None
    for clause in section.all_clauses():
        if opens.start() <= clause.offset <= opens.end() and clause.label == named[0]:
            depth = 0
            for bracket in _BRACKET.finditer(text, opens.start(), clause.end + 2):
                depth += 1 if bracket[0] == "[" else -1
                if not depth:
                    ends_clause = not letters(text[bracket.end() : clause.end])
                    return (opens.end() - 1, bracket.end()) if ends_clause else None
    return None


def brackets_of_words(text: str, anchor: Anchor, given: list[str]) -> tuple[int, int] | None:
    """A pair is also sure if it holds no other, and just the words that the amending act gives."""
    opens = _OPENS.match(text, anchor.offset)
    closes = _BRACKET.search(text, opens.end()) if opens else None
    if opens is None or closes is None or closes[0] != "]":
        return None
    enclosed = letters(text[opens.end() : closes.start()])
    if enclosed and enclosed in map(letters, given):
        return opens.end() - 1, closes.end()
    return None


def holds_quoted_words(note: Note, enclosed: str) -> bool:
    """Whether the brackets hold exactly the new words that their note quotes."""
    held = letters(enclosed)
    return bool(held) and held == letters(note.amendments[0].new_words or "")


def words_before(note: Note, enclosed: str, has_later_changes: bool) -> str:
    """What stood where a note's brackets now enclose these words."""
    first, *others = note.amendments
    actions = {record.action for record in note.amendments}
    if actions <= {"inserted", "added"} and not first.old_words:
        if first.new_words and not others and not has_later_changes:
            _require_alike(enclosed, first.new_words)
        if _STARS.fullmatch(enclosed) and not has_later_changes:
            raise NoFitError(say("the words that it inserted are no longer on the page"))
        return ""
    if actions == {"renumbered"}:
        return _label_before(note, enclosed)
    if actions == {"omitted"} and not others and first.old_words:
        if not _STARS.fullmatch(enclosed):
            raise NoFitError(say("the page still shows words where it omitted some"))
        return first.old_words
    old = None
    if actions == {"substituted"} and others:
        old = _old_words_of_several(note, enclosed)
    elif first.action in ("substituted", "inserted", "added"):
        if not others:
            old = _old_words_of_one(first, enclosed, has_later_changes)
        elif {record.action for record in others} <= {"inserted", "added"}:
            old = _old_words_before_addition(note, enclosed)
    if not old:
        raise NoFitError(say("the note does not give the earlier words"))
    return old


def _old_words_of_several(note: Note, enclosed: str) -> str | None:
    """For a note that says "A and B, for C and D respectively"."""
    fitting = [r for r in note.amendments if letters(r.new_words or "") == letters(enclosed)]
    return fitting[0].old_words if len(fitting) == 1 else None


def _old_words_of_one(record: Amendment, enclosed: str, has_later_changes: bool) -> str | None:
    if not record.old_words:
        return None
    if record.new_words and not has_later_changes:
        _require_alike(enclosed, record.new_words)
    elif not record.new_words and len(enclosed) > 3 * len(record.old_words) + 200:
        raise NoFitError(say("the note quotes only a part of what it replaced"))
    return record.old_words


def _old_words_before_addition(note: Note, enclosed: str) -> str | None:
    """Such as where a stop became a colon, and a proviso was added."""
    first = note.amendments[0]
    old = first.old_words
    if not old and _STOP.search(note.text):
        old = "." if enclosed.isascii() else "।"
    opens_with_new_words = letters(enclosed).startswith(letters(first.new_words or "-"))
    return old if old and (len(old) == 1 or opens_with_new_words) else None


def _require_alike(enclosed: str, quoted: str) -> None:
    ours, theirs = letters(enclosed), letters(quoted)
    if ours != theirs and SequenceMatcher(None, ours, theirs, False).ratio() < _SAME_BUT_FOR_SLIPS:
        raise NoFitError(say("the words in its brackets are not those that the note quotes"))


def _label_before(note: Note, enclosed: str) -> str:
    """A section that became its sub-section (1) had no label. Else the note names both labels."""
    label = enclosed.strip()
    others = {found for found in _LABEL.findall(note.text.split(" by ")[0][:60]) if found != label}
    if _FIRST_LABEL.fullmatch(label) and all(map(_FIRST_LABEL.fullmatch, others)):
        return ""
    if _LABEL.fullmatch(label) and label in note.text and len(others) == 1:
        return str(others.pop())
    raise NoFitError(say("the note does not give the earlier numbering"))


def is_repeated(text: str, step: Replacement) -> bool:
    """Whether the words put back stand beside the brackets too, as when those are misplaced."""
    own = words(step.words)
    before, after = words(text[: step.start][-400:]), words(text[step.end :][:400])
    return len(own) > 1 and own in (before[-len(own) :], after[: len(own)])
