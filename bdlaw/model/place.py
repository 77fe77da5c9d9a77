"""A place in a store's log of changes, as `next_since` gives it and `--since` takes it."""

import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass, replace

from bdlaw.model import clock
from bdlaw.model.errors import InputError
from bdlaw.text.message import in_terminal, joined

PLACE = r"([0-9]{4}-[0-9]{2}-[0-9]{2})\.([1-9][0-9]{0,14})\.([0-9a-f]{1,8})(?:\.([0-9a-f]{8}))?"


@dataclass(frozen=True)
class Place:
    day: str  # on which it was taken, since an amendment commences with no change to the store
    number: int = 0  # of the last change before it; 0 is before the log began
    mark: str = "0"
    acts: str | None = None  # a checksum of the acts that it holds for, if not for all

    def __str__(self) -> str:
        return ".".join(filter(None, [self.day, str(self.number), self.mark, self.acts]))

    def only_for(self, act_ids: Collection[int]) -> "Place":
        """Without acts, for all."""
        checksum = f"{zlib.crc32(str(sorted(act_ids)).encode()):08x}"
        return replace(self, acts=checksum if act_ids else None)

    def holds_for(self, act_ids: Collection[int]) -> bool:
        return self.acts is None or self == self.only_for(act_ids)


Since = Place | str  # or else a timestamp


def since_of(typed: str) -> Since:
    if found := re.fullmatch(PLACE, typed.strip()):
        return Place(clock.start_of(found[1])[:10], int(found[2]), found[3], found[4])
    try:
        return clock.moment_of(typed)
    except InputError as error:
        advice = in_terminal("Or give the next_since of an export's manifest.")
        raise InputError(joined([error.message, advice])) from None
