"""Holds the instructions of other acts against one act's page, and gives each its state."""

from typing import NamedTuple

from bdlaw.model.amendment import Instruction
from bdlaw.model.answers.effect import State
from bdlaw.model.answers.life import holding
from bdlaw.query.effects.amended_page import AmendedPage
from bdlaw.query.effects.dates import Timing
from bdlaw.query.effects.evidence import Credited, Order
from bdlaw.query.effects.repeals import is_marked_in_the_text
from bdlaw.query.effects.wording import is_same_change, nearly_in, without_heading
from bdlaw.text.folding import letters
from bdlaw.text.message import Message, say

_OVERTAKEN = say("The page shows a later change to this text, which may have replaced the note.")
_LEFT_OUT = say("The page credits this law elsewhere, and does not show this change.")
_READS_SO = say("The page has these words, with no note.")
_SCHEDULE = say("The page credits the law. The schedule itself is not on the page.")
_NOT_ON_THE_PAGE = say("This part of the act is not on its page.")
_OTHER_NOTICE = say("The site's repeal notice names another law.")
_UNCHECKED = say(
    "The schedule is not on the page, so it is not known whether the site's copy has it."
)
_AS_THE_ORDINANCE = say("The page credits the ordinance that this law re-enacts in the same words.")
_IN_OTHER_WORDS = say("The page shows the ordinance that this law re-enacts, whose words differ.")
_PARTS_MARKED = say("The page marks the provisions that are repealed.")
_REPEALED_AGAIN = say("The act has been repealed again since.")
_NO_NOTICE = say("The page has no repeal notice.")
_FEWEST_LETTERS = 15  # fewer may stand in a section by chance


class Verdict(NamedTuple):
    state: State
    outstanding: bool
    remark: Message | None = None
    credits: tuple[Credited, ...] = ()


class Verdicts:
    """`orders` are all that other acts have for the page's act."""

    def __init__(self, page: AmendedPage, orders: list[Order], today: str) -> None:
        self._page, self._orders, self._today = page, orders, today

    def of(self, order: Order, key: str | None, timing: Timing) -> Verdict:
        instruction = order.instruction
        state = self._state(timing, instruction)
        if instruction.bears_on_life:
            return self._on_life(order, state)
        return self._by_credits(order, key, state) or self._by_words(order, key, state)

    def _state(self, timing: Timing, instruction: Instruction) -> State:
        if instruction.conditional or timing.latest > self._today:
            return "not_commenced"
        since = max(timing.latest, timing.enacted or "")
        return "not_applied" if self._page.last_seen >= since else "capture_older"

    def _by_credits(self, order: Order, key: str | None, state: State) -> Verdict | None:
        page, by = self._page, order.by_act_id
        of_law, has_later = page.credits_of(by)
        own = [c for c in (page.credits_in(key) if key else of_law) if page.is_by(c, order)]
        if not own:
            return None
        remark = _SCHEDULE if order.instruction.place == "schedule" else None
        if all(page.is_re_enacted(credited, by) for credited in own):
            if self._is_reworded(order, key):
                return None if has_later else Verdict(state, True, _IN_OTHER_WORDS)
            remark = _AS_THE_ORDINANCE
        return Verdict("applied", False, remark, tuple(c for c in own if key or not c.credit.keys))

    def _by_words(self, order: Order, key: str | None, state: State) -> Verdict:
        page, instruction = self._page, order.instruction
        of_law, has_later = page.credits_of(order.by_act_id)
        if page.has_notice and (key is None or instruction.action == "repealed"):
            return Verdict(state, False)
        # Until the editors have reached this law, no likeness of words shows that it is applied.
        if not of_law and not has_later:
            return Verdict(state, True, _UNCHECKED if instruction.place == "schedule" else None)
        if key is None:
            is_elsewhere = instruction.place in ("schedule", "act")
            return Verdict(state, False, _NOT_ON_THE_PAGE if is_elsewhere else _OVERTAKEN)
        if self._shows(instruction, key):
            return Verdict("applied" if of_law else state, False, _READS_SO)
        if any(self._is_overtaken(each, key) for each in (order, *self._in_the_ordinances(order))):
            return Verdict(state, False, _OVERTAKEN)
        is_left_out = any(not page.is_re_enacted(c, order.by_act_id) for c in of_law)
        return Verdict(state, True, _LEFT_OUT if is_left_out and state == "not_applied" else None)

    def _on_life(self, order: Order, state: State) -> Verdict:
        page, instruction, by = self._page, order.instruction, order.by_act_id
        notices = page.evidence.credits_in_notice(page.act_id)
        standing = page.lives.standing(page.act_id)
        if instruction.action == "revived":
            if not page.has_notice:
                return Verdict("applied", False, _NO_NOTICE)
            if standing.has_ended and state != "not_commenced":
                return Verdict(state, False, _REPEALED_AGAIN)
            return Verdict(state, True)
        if own := tuple(credited for credited in notices if page.names(credited, by)):
            return Verdict("applied", False, None, own)
        if not instruction.whole and is_marked_in_the_text(page.evidence, page.act_id, by):
            return Verdict("applied", False, _PARTS_MARKED)
        revival = standing.stage("revived")
        if revival and not any(stage.act_id == by for stage in holding(standing.life)):
            remark = say("{law} has revived the act since.", law=revival.other_in_words)
            return Verdict(state, False, remark)
        if not page.has_notice or standing.undoing:
            return Verdict(state, True)
        # A notice that cannot be read names no law.
        if instruction.whole and not any(c.law for c in notices) and state == "not_applied":
            return Verdict("applied", False)
        return Verdict(state, False, _OTHER_NOTICE)

    def _shows(self, instruction: Instruction, key: str) -> bool:
        """Whether the section reads as the instruction would leave it."""
        text = self._page.letters_of(key)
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

    def _is_overtaken(self, order: Order, key: str) -> bool:
        page, by = self._page, order.by_act_id
        later = [credited for credited in page.credits_in(key) if page.is_later(credited, by)]
        if later and not self._has_old_words(order.instruction, key, later):
            return True
        is_gone = not page.letters_of(key).strip("0123456789")
        _, has_later = page.credits_of(by)
        return has_later and (is_gone or self._is_rewritten(by, key))

    def _has_old_words(self, instruction: Instruction, key: str, later: list[Credited]) -> bool:
        """Whether the words to be replaced still stand, and no later law has put them there."""
        old, new = letters(instruction.old_words or ""), letters(instruction.new_words or "")
        text = self._page.letters_of(key)
        records = [credited.credit.record for credited in later]
        elsewhere = all(
            (r.old_words or r.new_words) and old not in letters(r.new_words or "") for r in records
        )
        return elsewhere and len(old) > _FEWEST_LETTERS and old in text and new not in text

    def _is_rewritten(self, by: int, key: str) -> bool:
        """Whether the section has neither the words that a law replaced there, nor the new ones."""
        text = self._page.letters_of(key)
        for instruction in (order.instruction for order in self._orders if order.by_act_id == by):
            old = instruction.old_words or ""
            if instruction.place != "section" or len(letters(old)) <= _FEWEST_LETTERS:
                continue
            is_here = self._page.index.find(instruction.section or "") == key
            if is_here and not any(nearly_in(w, text) for w in (old, instruction.new_words or old)):
                return True
        return False

    def _is_reworded(self, order: Order, key: str | None) -> bool:
        """Whether an Act orders something else than the ordinance did, whose change is shown."""
        if self._in_the_ordinances(order):
            return False
        instruction = order.instruction
        old, new = letters(instruction.old_words or ""), instruction.new_words or ""
        if key is None or instruction.place == "heading" or not (old or new):
            return bool(self._re_enacted_orders(order.by_act_id))
        if instruction.whole and not instruction.clause:
            new = without_heading(new)
        text = self._page.letters_of(key)
        return letters(new) not in text if new else old in text

    def _in_the_ordinances(self, order: Order) -> list[Order]:
        """The same instruction, in the ordinances that its Act re-enacts."""
        theirs = self._re_enacted_orders(order.by_act_id)
        return [other for other in theirs if is_same_change(order.instruction, other.instruction)]

    def _re_enacted_orders(self, by: int) -> list[Order]:
        ordinances = [stage.act_id for stage in self._page.lives.re_enacted_by(by)]
        return [order for order in self._orders if order.by_act_id in ordinances]
