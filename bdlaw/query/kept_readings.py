"""The acts that were read last, kept so that a second look-up need not read them again."""

from collections import OrderedDict
from typing import Generic, TypeVar

from bdlaw.model.act import Act

Kept = TypeVar("Kept")

# About 35 real acts are this long. They hold a fifth of all sections, and are slow to read.
_LONG_ACT_CHARACTERS = 100_000
_MOST_LONG = 40
_MOST_SHORT = 8


class KeptReadings(Generic[Kept]):
    """Long acts have places of their own, so that a run of short ones does not push them out."""

    def __init__(self) -> None:
        self._long: OrderedDict[int, Kept] = OrderedDict()
        self._short: OrderedDict[int, Kept] = OrderedDict()

    def get(self, act_id: int) -> Kept | None:
        for kept in (self._long, self._short):
            if act_id in kept:
                kept.move_to_end(act_id)
                return kept[act_id]
        return None

    def keep(self, act: Act, reading: Kept) -> None:
        if sum(len(section.text) for section in act.sections) >= _LONG_ACT_CHARACTERS:
            kept, most = self._long, _MOST_LONG
        else:
            kept, most = self._short, _MOST_SHORT
        kept[act.act_id] = reading
        if len(kept) > most:
            kept.popitem(last=False)
