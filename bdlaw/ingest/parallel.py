"""Spreads work over all cores, with only a few results in memory at a time.

Each process has a pipe of its own. Those of a ProcessPoolExecutor share one, and it waits for ever
if one of them is killed halfway through sending a large result.
"""

import gc
import multiprocessing
import os
import signal
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TypeVar

from bdlaw.model.errors import KilledProcessError

Task = TypeVar("Task")
Result = TypeVar("Result")

_WORTH_A_POOL = 40


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    gc.set_threshold(50_000)  # an act is many small objects, and none is in a cycle
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            work, tasks = pipe.recv()
            try:
                answer: object = [work(task) for task in tasks]
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = error
            pipe.send(answer)


class Workers:
    def __init__(self, count: int) -> None:
        """With no processes, the work is done in this one."""
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(max(count, 1))  # each waits for one process
        self._processes = []
        # Not forked: a forked child would inherit the data folder's lock.
        context = multiprocessing.get_context("spawn")
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._processes.append(process)
            self._idle.put(ours)

    def map(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], chunk: int = 4
    ) -> Iterator[Result]:
        """Results in the order of the tasks."""
        if not self._processes:
            yield from map(work, tasks)
            return
        waiting: deque[Future[list[Result]]] = deque()
        for start in range(0, len(tasks), chunk):
            waiting.append(self._threads.submit(self._run, work, tasks[start : start + chunk]))
            if len(waiting) > min(4 * len(self._processes), 24):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()

    def _run(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
        pipe = self._idle.get()
        try:
            pipe.send((work, tasks))
            answer: list[Result] | Exception = pipe.recv()
        except (EOFError, OSError):
            raise KilledProcessError(
                "One of bdlaw's parsing processes was killed, perhaps for lack of memory."
                " What was stored stays. Run the same command again."
            ) from None
        finally:
            self._idle.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        for process in self._processes:
            process.kill()  # they only read
            process.join()
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()


@contextmanager
def workers(tasks: int) -> Iterator[Workers]:
    pool = Workers(cores() if tasks >= _WORTH_A_POOL and cores() > 1 else 0)
    try:
        yield pool
    finally:
        pool.close()
