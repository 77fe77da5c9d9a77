"""A place in a store's log of changes, as `next_since` gives it and `--since` takes it."""

import re
from dataclasses import dataclass

from bdlaw.model import clock

PLACE = r"([0-9]{4}-[0-9]{2}-[0-9]{2})\.([0-9]{1,15})\.([0-9a-f]{1,8})"


@dataclass(frozen=True)
class Place:
    day: str  # on which it was taken, since an amendment commences with no change to the store
    number: int = 0  # of the last change before it; 0 is before the log began
    mark: str = "0"

    def __str__(self) -> str:
        return f"{self.day}.{self.number}.{self.mark}"


Since = Place | str  # or else a timestamp


def since_of(typed: str) -> Since:
    if found := re.fullmatch(PLACE, typed.strip()):
        return Place(clock.start_of(found[1])[:10], int(found[2]), found[3])
    return clock.moment_of(typed)
