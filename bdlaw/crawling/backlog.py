"""The pages that have arrived and whose acts are not stored yet."""

from collections import Counter

# A page and its parsed tree take several times the page's size. This much lets downloads go on
# while the longest act is being parsed (act 1429, whose text is 4 MB as the site sends it).
MOST_BYTES = 6_000_000


class Backlog:
    """No act begins while it is full, so a busy machine slows the crawl and does not swell it."""

    def __init__(self) -> None:
        self._bytes_by_act: Counter[int] = Counter()

    def add(self, act_id: int, page_bytes: int) -> None:
        self._bytes_by_act[act_id] += page_bytes

    def release(self, act_id: int) -> None:
        self._bytes_by_act.pop(act_id, None)

    @property
    def is_full(self) -> bool:
        return self._bytes_by_act.total() >= MOST_BYTES
