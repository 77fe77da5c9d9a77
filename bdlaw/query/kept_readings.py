"""The acts that were read last, kept so that a second look-up need not read them again."""

from collections import OrderedDict
from typing import Generic, TypeVar

Kept = TypeVar("Kept")

_MOST_SHORT = 8


class KeptReadings(Generic[Kept]):
    """Long acts have places of their own, so that a run of short ones does not push them out."""

    def __init__(self, most_long: int) -> None:
        self._most_long = most_long
        self._long: OrderedDict[int, Kept] = OrderedDict()
        self._short: OrderedDict[int, Kept] = OrderedDict()

    def get(self, act_id: int) -> Kept | None:
        for kept in (self._long, self._short):
            if act_id in kept:
                kept.move_to_end(act_id)
                return kept[act_id]
        return None

    def keep(self, act_id: int, reading: Kept, is_long: bool) -> None:
        kept, most = (self._long, self._most_long) if is_long else (self._short, _MOST_SHORT)
        kept[act_id] = reading
        if len(kept) > most:
            kept.popitem(last=False)
