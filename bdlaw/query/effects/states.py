"""Holds the instructions of other acts against one act's page, and gives each its state."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bdlaw.model.amendment import Instruction
from bdlaw.model.answers.effect import State
from bdlaw.model.credits import law_key
from bdlaw.model.verbs import REMOVALS
from bdlaw.query.effects.dates import Timing
from bdlaw.query.effects.evidence import Credited, Evidence, Order
from bdlaw.text.folding import LETTER, fold, letters
from bdlaw.text.numbers import SectionIndex

_OVERTAKEN = "The page shows a later change to this text, which may have replaced the note."
_LEFT_OUT = "The page credits this law elsewhere, and does not show this change."
_READS_SO = "The page has these words, with no note."
_SCHEDULE = "The page credits the law. The schedule itself is not on the page."
_NOT_ON_THE_PAGE = "This part of the act is not on its page."
_OTHER_NOTICE = "The site's repeal notice names another law."
_FEWEST_LETTERS = 15  # fewer may stand in a section by chance


class Verdict(NamedTuple):
    state: State
    outstanding: bool
    remark: str | None = None
    credits: tuple[Credited, ...] = ()


class AmendedPage:
    """The captured page of an act that other acts change."""

    def __init__(self, evidence: Evidence, act_id: int, today: str) -> None:
        self._evidence, self._act_id, self._today = evidence, act_id, today
        self._letters: dict[str, str] = {}
        self._of_law: dict[int, tuple[list[Credited], bool]] = {}

    @cached_property
    def _index(self) -> SectionIndex:
        return self._evidence.resolver.sections(self._act_id)

    @cached_property
    def _credits(self) -> list[Credited]:
        credits = self._evidence.credits_in(self._act_id)
        return [credited for credited in credits if credited.credit.told_in != "notice"]

    @cached_property
    def _in_section(self) -> dict[str, list[Credited]]:
        found = defaultdict(list)
        for credited in self._credits:
            for key in credited.credit.keys:
                found[key].append(credited)
        return found

    @cached_property
    def _texts(self) -> dict[str, str]:
        return self._evidence.texts(self._act_id)

    @cached_property
    def _last_seen(self) -> str:
        return self._evidence.last_seen(self._act_id)

    def sections_of(self, order: Order) -> list[str | None]:
        """The keys of the sections that an instruction changes. None stands for the act."""
        instruction = order.instruction
        first, last = instruction.section, instruction.through
        if instruction.place == "throughout":
            spared = {self._index.find(number) for number in instruction.excepted or ()}
            return [None, *(key for key in self._holding_the_words(order) if key not in spared)]
        if first is None:
            return [None]
        if instruction.place == "division":
            return [None, *self._replaced_with_division(order, first)]
        numbers = [first, *self._index.between(first, last), last] if last else [first]
        return list(dict.fromkeys(self._index.find(number) or number for number in numbers))

    def verdict(self, order: Order, key: str | None, timing: Timing) -> Verdict:
        instruction = order.instruction
        if instruction.place == "act" and instruction.action.startswith("repealed"):
            return self._repeal(order, timing)
        of_law, has_later = self._credits_of(order.by_act_id)
        near = self._in_section.get(key, []) if key else of_law
        if own := tuple(c for c in near if self._is_by(c, order)):
            if key is None:
                own = tuple(c for c in own if not c.credit.keys)
            remark = _SCHEDULE if instruction.place == "schedule" else None
            return Verdict("applied", False, remark, own)
        state = self._state(timing, instruction)
        if self._evidence.has_notice(self._act_id) and key is None:
            return Verdict(state, False)
        # Until the editors have reached this law, no likeness of words shows that it is applied.
        if not of_law and not has_later:
            return Verdict(state, True)
        if key is None:
            is_elsewhere = instruction.place in ("schedule", "act")
            return Verdict(state, False, _NOT_ON_THE_PAGE if is_elsewhere else _OVERTAKEN)
        if self._shows(instruction, key):
            return Verdict("applied" if of_law else state, False, _READS_SO)
        later = [c for c in near if self._is_later(c, order.by_act_id)]
        is_gone = key not in self._texts or not self._letters_of(key).strip("0123456789")
        if (is_gone and has_later) or (later and not self._has_old_words(instruction, key, later)):
            return Verdict(state, False, _OVERTAKEN)
        return Verdict(state, True, _LEFT_OUT if of_law and state == "not_applied" else None)

    def _state(self, timing: Timing, instruction: Instruction) -> State:
        if instruction.conditional or timing.latest > self._today:
            return "not_commenced"
        since = max(timing.latest, timing.enacted or "")
        return "not_applied" if self._last_seen >= since else "capture_older"

    def _repeal(self, order: Order, timing: Timing) -> Verdict:
        state = self._state(timing, order.instruction)
        if not self._evidence.has_notice(self._act_id):
            return Verdict(state, True)
        notices = self._evidence.credits_in(self._act_id, only_notice=True)
        if own := tuple(c for c in notices if self._names(c, order.by_act_id)):
            return Verdict("applied", False, None, own)
        # A notice that came with an emptied page, or that cannot be read, names no law here.
        if order.instruction.whole and not any(c.law for c in notices) and state == "not_applied":
            return Verdict("applied", False)
        return Verdict(state, False, _OTHER_NOTICE)

    def _credits_of(self, by: int) -> tuple[list[Credited], bool]:
        """The page's credits of a law, and whether it credits any later one."""
        if by not in self._of_law:
            self._of_law[by] = (
                [c for c in self._credits if c.by_act_id in (by, None) and self._names(c, by)],
                any(self._is_later(c, by) for c in self._credits),
            )
        return self._of_law[by]

    def _names(self, credited: Credited, by: int) -> bool:
        if credited.by_act_id is not None:
            return credited.by_act_id == by
        record, act = credited.credit.record, self._evidence.catalogue.acts[by]
        return bool(act.number) and law_key(record) == (act.kind, act.number, act.year)

    def _is_by(self, credited: Credited, order: Order) -> bool:
        """A note with a mistyped number still agrees in its kind of law, year and section."""
        if self._names(credited, order.by_act_id):
            return True
        record, act = credited.credit.record, self._evidence.catalogue.acts[order.by_act_id]
        said = record.kind, record.year, record.section
        is_unknown = credited.by_act_id is None and bool(self._credits_of(order.by_act_id)[0])
        return is_unknown and said == (act.kind, act.year, order.instruction.by_section)

    def _is_later(self, credited: Credited, by: int) -> bool:
        record, act = credited.credit.record, self._evidence.catalogue.acts[by]
        if not record.year or not act.year or record.year != act.year:
            return (record.year or 0) > (act.year or 9999)
        return record.kind == act.kind and (record.number or 0) > (act.number or 9999)

    def _letters_of(self, key: str) -> str:
        if key not in self._letters:
            self._letters[key] = letters(self._texts.get(key, ""))
        return self._letters[key]

    def _shows(self, instruction: Instruction, key: str) -> bool:
        """Whether the section reads as the instruction would leave it."""
        text = self._letters_of(key)
        old, new = letters(instruction.old_words or ""), letters(instruction.new_words or "")
        if instruction.whole and instruction.action in ("omitted", "repealed"):
            return not instruction.clause and len(text) <= len(key)
        if instruction.place == "heading" or not text:
            return False
        if instruction.whole and not instruction.clause:
            new = new[len(new) // 3 :]  # the page prints a section's heading apart from its text
        if new and new not in text:
            return False
        if old:
            return old not in (text.replace(new, " ") if new else text)
        return len(new) >= _FEWEST_LETTERS

    def _has_old_words(self, instruction: Instruction, key: str, later: list[Credited]) -> bool:
        """Whether the words to be replaced still stand, and no later law has put them there."""
        old, new = letters(instruction.old_words or ""), letters(instruction.new_words or "")
        text = self._letters_of(key)
        records = [credited.credit.record for credited in later]
        elsewhere = all(
            (r.old_words or r.new_words) and old not in letters(r.new_words or "") for r in records
        )
        return elsewhere and len(old) > _FEWEST_LETTERS and old in text and new not in text

    def _holding_the_words(self, order: Order) -> Iterator[str]:
        """The sections where a note credits the change, and those that still have the old words."""
        instruction = order.instruction
        old, new = fold(instruction.old_words or ""), fold(instruction.new_words or "")
        of_law, _ = self._credits_of(order.by_act_id)
        credited = {
            key
            for c in of_law
            if letters(c.credit.record.old_words or "") == letters(old)
            or (new and letters(c.credit.record.new_words or "") == letters(new))
            for key in c.credit.keys
        }
        # With one note for the whole act, the words that are left are those that it spares.
        is_done = any(c.credit.record.throughout for c in of_law)
        searched = self._folded if old and not is_done else {}
        for key, text in searched.items():
            is_newer = any(
                self._is_later(c, order.by_act_id) for c in self._in_section.get(key, ())
            )
            if not is_newer and _has_words(text.replace(new, " ") if old in new else text, old):
                credited.add(key)
        yield from (key for key in self._index.keys if key in credited)

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {key: fold(text) for key, text in self._texts.items()}

    def _replaced_with_division(self, order: Order, step: str) -> list[str]:
        """Where the editors have taken a chapter out, what they kept of it is no part of that."""
        instruction = order.instruction
        if not instruction.whole or instruction.action not in ("substituted", *REMOVALS):
            return []
        keys = self._in_division(step)
        shown = {key for c in self._credits_of(order.by_act_id)[0] for key in c.credit.keys}
        if instruction.action in REMOVALS and shown.intersection(keys):
            return [key for key in keys if key in shown]
        return keys

    def _in_division(self, step: str) -> list[str]:
        divisions = self._evidence.divisions(self._act_id)
        named = [division for division in divisions if f"/{division.key}".endswith(f"/{step}")]
        if len(named) != 1:
            return []
        _, start, sections = named[0]
        return self._index.keys[start : start + sections]


def _has_words(text: str, words: str) -> bool:
    """As whole words, perhaps with the editors' brackets between them."""
    spaced = r"[\s\[\]]+".join(map(re.escape, words.split()))
    return bool(re.search(f"(?<![{LETTER}]){spaced}(?![{LETTER}])", text))
