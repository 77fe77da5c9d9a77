"""Repeats a step that the Worker has failed: all through a crawl, and for a short while after."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from bdlaw.delivery.client import DeliveryStoppedError, WorkerCallError
from bdlaw.delivery.handover import Handover
from bdlaw.delivery.sender import require_time
from bdlaw.delivery.target import Target

log = logging.getLogger("bdlaw")

_PATIENCE_SECONDS = 60  # for calls that each take long to fail
Result = TypeVar("Result")


class Backoff:
    def __init__(self, target: Target, handover: Handover, pauses: Sequence[float]) -> None:
        """`pauses` are the seconds between tries. While a crawl runs, the last one is repeated."""
        self._target = target
        self._handover = handover
        self._pauses = pauses

    def repeat(self, step: Callable[[], Result]) -> Result:
        failures = 0
        started = time.monotonic()
        while not self._handover.is_stopping:
            try:
                return step()
            except WorkerCallError as error:
                has_no_try_left = failures >= len(self._pauses)
                has_no_time_left = time.monotonic() - started > _PATIENCE_SECONDS
                if (has_no_try_left or has_no_time_left) and not self._handover.is_crawling:
                    raise DeliveryStoppedError(str(error)) from None
                if failures == 1:  # a single slip is not worth a line
                    log.warning("Delivery: %s. Trying again.", error)
            self._handover.pause(self._pauses[min(failures, len(self._pauses) - 1)])
            failures += 1
            require_time(self._target)
        raise DeliveryStoppedError("interrupted")
