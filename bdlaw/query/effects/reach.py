"""Which sections of a page an instruction changes, be it of a range, a chapter or a word."""

from collections.abc import Iterator

from bdlaw.model.verbs import REMOVALS
from bdlaw.query.effects.amended_page import AmendedPage
from bdlaw.query.effects.evidence import Order
from bdlaw.query.effects.wording import has_words
from bdlaw.text.folding import fold, letters


def sections_of(page: AmendedPage, order: Order) -> list[str | None]:
    """The keys of the sections that an instruction changes. None stands for the act."""
    instruction = order.instruction
    first, last = instruction.section, instruction.through
    if instruction.place == "throughout":
        spared = {page.index.find(number) for number in instruction.excepted or ()}
        return [None, *(key for key in _holding_the_words(page, order) if key not in spared)]
    if first is None:
        return [None]
    if instruction.place == "division":
        return [None, *_replaced_with_division(page, order, first)]
    numbers = [first, *page.index.between(first, last), last] if last else [first]
    return list(dict.fromkeys(page.index.find(number) or number for number in numbers))


def _holding_the_words(page: AmendedPage, order: Order) -> Iterator[str]:
    """The sections where a note credits the change, and those that still have the old words."""
    instruction = order.instruction
    old, new = fold(instruction.old_words or ""), fold(instruction.new_words or "")
    of_law, _ = page.credits_of(order.by_act_id)
    credited = {
        key
        for c in of_law
        if letters(c.credit.record.old_words or "") == letters(old)
        or (new and letters(c.credit.record.new_words or "") == letters(new))
        for key in c.credit.keys
    }
    # With one note for the whole act, the words that are left are those that it spares.
    is_done = any(c.credit.record.throughout for c in of_law)
    searched = page.folded if old and not is_done else {}
    for key, text in searched.items():
        is_newer = any(page.is_later(c, order.by_act_id) for c in page.credits_in(key))
        if not is_newer and has_words(text.replace(new, " ") if old in new else text, old):
            credited.add(key)
    yield from (key for key in page.index.keys if key in credited)


def _replaced_with_division(page: AmendedPage, order: Order, step: str) -> list[str]:
    """Where the editors have taken a chapter out, what they kept of it is no part of that."""
    instruction = order.instruction
    if not instruction.whole or instruction.action not in ("substituted", *REMOVALS):
        return []
    keys = page.in_division(step)
    shown = {key for c in page.credits_of(order.by_act_id)[0] for key in c.credit.keys}
    if instruction.action in REMOVALS and shown.intersection(keys):
        return [key for key in keys if key in shown]
    return keys
