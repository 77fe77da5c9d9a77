"""Spreads work over all cores, with only a few results in memory at a time."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # done, total

_WORTH_A_POOL = 40


def no_progress(done: int, total: int) -> None:
    """For a caller with nothing to show."""


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # an act is many small objects, and none is in a cycle


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_chunk(work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    return [work(task) for task in tasks]


class Workers:
    def __init__(self, pool: ProcessPoolExecutor | None) -> None:
        self._pool = pool

    def map(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], chunk: int = 4
    ) -> Iterator[Result]:
        """Results in the order of the tasks."""
        if self._pool is None:
            yield from map(work, tasks)
            return
        waiting: deque[Future[list[Result]]] = deque()
        for start in range(0, len(tasks), chunk):
            waiting.append(self._pool.submit(_run_chunk, work, tasks[start : start + chunk]))
            if len(waiting) > min(4 * _cores(), 24):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()


@contextmanager
def workers(tasks: int) -> Iterator[Workers]:
    if tasks < _WORTH_A_POOL or _cores() == 1:
        yield Workers(None)
        return
    # Not forked: a forked child would inherit the data folder's lock.
    pool = ProcessPoolExecutor(_cores(), multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield Workers(pool)
    finally:
        pool.shutdown(cancel_futures=True)
