"""What a crawl's thread and the courier's thread share: the acts to send, and when to stop."""

import threading
from collections import deque
from collections.abc import Iterable

from bdlaw.delivery.job import BatchedUnit

_MOST_IN_MEMORY = 8  # units; the acts behind them wait in the store


class Handover:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._awaited: set[int] = set()  # acts that the crawl has yet to settle
        self._ready: deque[int] = deque()
        self._in_memory: dict[int, BatchedUnit] = {}
        self.is_crawling = False
        self.is_stopping = False

    # For the crawl's thread

    def begin_crawl(self, awaited: Iterable[int]) -> None:
        self.is_crawling = True
        self._awaited = set(awaited)

    def has_room_for(self, act_id: int) -> bool:
        with self._changed:
            return act_id in self._awaited and len(self._in_memory) < _MOST_IN_MEMORY

    def submit(self, act_id: int, unit: BatchedUnit | None) -> None:
        with self._changed:
            if act_id in self._awaited:
                if unit:
                    self._in_memory[act_id] = unit
                self._awaited.remove(act_id)
                self._ready.append(act_id)
                self._changed.notify()

    def end_crawl(self) -> None:
        with self._changed:
            self.is_crawling = False
            self._ready.extend(sorted(self._awaited))
            self._awaited.clear()
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self.is_stopping = True
            self._changed.notify()

    # For the courier's thread

    @property
    def next_act(self) -> int | None:
        """None if no act is ready, or the courier is to stop."""
        with self._changed:
            return self._ready[0] if self._ready and not self.is_stopping else None

    def take(self) -> tuple[int, BatchedUnit | None]:
        """The next act, with its unit if the crawl has rendered one."""
        with self._changed:
            act_id = self._ready.popleft()
            return act_id, self._in_memory.pop(act_id, None)

    def put_first(self, act_ids: Iterable[int]) -> None:
        with self._changed:
            self._ready.extendleft(sorted(act_ids, reverse=True))

    def put_last(self, act_id: int) -> None:
        with self._changed:
            self._ready.append(act_id)

    def wait_for_act(self, seconds: float | None) -> bool:
        """Until an act is ready, or none will come. Returns False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(
                lambda: bool(self._ready) or not self.is_crawling or self.is_stopping, seconds
            )

    def wait_for_crawl(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.is_crawling or self.is_stopping)
            self._ready.clear()  # the store has them all by now

    def pause(self, seconds: float) -> None:
        """A stop cuts it short."""
        with self._changed:
            self._changed.wait_for(lambda: self.is_stopping, seconds)
