"""Batch retry: which acts are tried again, in which rounds, and what came of it.

Nothing here waits or fetches. The crawl takes the steps one by one, and the store has the outcome.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bdlaw.model import clock
from bdlaw.model.batch_retry import BatchRetry, IneligibleError, RetryStrategy, StrategyError
from bdlaw.model.errors import InputError
from bdlaw.store.folder import Store
from bdlaw.store.records.queue import Entry
from bdlaw.text.display import counted

_FIRST_SLICE = 2


class RetryStep(NamedTuple):
    delay: float
    act_ids: list[int]
    round: int


def _finished_rounds(entry: Entry) -> int:
    """A pending act is in the middle of a round that was interrupted."""
    return entry.rounds - 1 if entry.state == "pending" else entry.rounds


class RetryRounds:
    def __init__(self, store: Store, request: BatchRetry, tried: Iterable[int] = ()) -> None:
        """Raises if the request is not eligible. `tried` are the acts of an interrupted run."""
        self._store = store
        request = request.model_copy()
        self.request = request
        self.strategy = request.retry_strategy
        self.tried = dict.fromkeys(tried)
        self._rounds: list[dict[str, Any]] = []
        self._stopped = False
        failures = self._failures()
        eligible = [entry for entry in failures if self._may_retry(entry)]
        if failures and not eligible:
            raise IneligibleError(
                f"None of the {counted(len(failures), 'failed act')} may be retried: each is not on"
                f" the site, or has had {request.limit} rounds and waits for manual review."
                " `bdlaw retry --force` tries them again."
            )
        self.failed = [entry.act_id for entry in eligible]
        self._barred = {entry.act_id for entry in failures}.difference(self.failed)
        if request.batch_id:
            self._batches = [request.batch_id]
        else:
            self._batches = store.batches.of_last_first_tries(self.failed)
            request.batch_id = self._batches[0] if self._batches else None
        if not request.retry_attempt:
            request.retry_attempt = 1 + min(map(_finished_rounds, eligible), default=0)
        self.act_ids = self._scope()

    def _failures(self) -> list[Entry]:
        store, request = self._store, self.request
        if (request.retry_attempt or 0) > request.limit and not request.force:
            raise InputError(
                f"retryAttempt {request.retry_attempt} is over the limit of {request.limit}."
            )
        scope = set(store.queue.ids())
        if request.batch_id:
            if store.batches.get(request.batch_id) is None:
                raise InputError(f"There is no batch {request.batch_id}; see `bdlaw status`.")
            scope &= set(store.batches.acts(request.batch_id))
        if strangers := [act_id for act_id in request.failed_items if act_id not in scope]:
            where = f"batch {request.batch_id}" if request.batch_id else "the queue"
            raise InputError(f"Act {strangers[0]} is not in {where}.")
        scope = set(request.failed_items) or scope
        # An act that is pending after a failure belongs to a retry that was interrupted.
        return [
            entry
            for entry in store.queue.entries()
            if entry.act_id in scope and entry.reason and entry.state != "success"
        ]

    def _may_retry(self, entry: Entry) -> bool:
        if self.request.force or entry.state == "pending":
            return True
        return entry.rounds < self.request.limit and not entry.not_on_site

    def _scope(self) -> list[int]:
        if self.strategy is not RetryStrategy.FULL_BATCH or not (self.failed or self._batches):
            return self.failed
        if not self._batches:
            if not self.request.retry_configuration.strategy_fallback_enabled:
                raise StrategyError("FULL_BATCH needs a batch, and these acts were in no crawl.")
            self.strategy = RetryStrategy.FAILED_ITEMS_ONLY
            return self.failed
        members = {act_id for batch in self._batches for act_id in self._store.batches.acts(batch)}
        still_queued = members.intersection(self._store.queue.ids())
        return sorted((still_queued - self._barred).union(self.failed))

    def steps(self) -> Iterator[RetryStep]:
        """The crawl works each step off before it asks for the next."""
        request = self.request
        act_ids = self.act_ids
        delay = request.retry_delay
        attempt = request.retry_attempt or 1
        while act_ids:
            done: list[int] = []
            for part in self._slices(act_ids):
                yield RetryStep(delay, part, attempt)
                delay = 0
                done += part
                self.tried |= dict.fromkeys(part)
                if self._is_under_threshold(part):
                    break
            self._stopped = len(done) < len(act_ids)
            act_ids = self._end_round(attempt, done)
            if act_ids:  # what the chosen strategy has left goes to the simplest one
                self.strategy = RetryStrategy.FAILED_ITEMS_ONLY
                delay = request.delay_after(len(self._rounds))
                attempt += 1

    def _end_round(self, attempt: int, done: list[int]) -> list[int]:
        """Record a round that has tried the acts in `done`. Returns the acts of the next one."""
        limit = self.request.limit
        left = self._still_failed(done)
        self._rounds.append(
            {"attempt": attempt, "strategy": self.strategy, "items": len(done), "failed": len(left)}
        )
        is_last = attempt >= limit
        self._store.queue.escalate(
            entry.act_id for entry in left if is_last or entry.rounds >= limit
        )
        if is_last or self._stopped or self._is_under_threshold(done):
            return []
        return [entry.act_id for entry in left if entry.rounds < limit and not entry.not_on_site]

    def _is_under_threshold(self, act_ids: list[int]) -> bool:
        return self._rate(act_ids) < self.request.retry_configuration.retry_success_threshold

    def _slices(self, act_ids: list[int]) -> Iterator[list[int]]:
        size = _FIRST_SLICE if self.strategy is RetryStrategy.INCREMENTAL else len(act_ids)
        while act_ids:
            yield act_ids[:size]
            act_ids = act_ids[size:]
            size *= 2

    def _still_failed(self, act_ids: list[int]) -> list[Entry]:
        among = set(act_ids)
        return [entry for entry in self._store.queue.entries("failed") if entry.act_id in among]

    def _rate(self, act_ids: list[int]) -> float:
        """The share of these acts that have succeeded."""
        if not act_ids:
            return 1
        return 1 - len(self._still_failed(act_ids)) / len(act_ids)

    def response(self, seconds: float) -> dict[str, Any]:
        tried = list(self.tried)
        failed = self._still_failed(tried)
        remaining = self._still_failed([*self.act_ids, *self._barred])
        review = [entry.act_id for entry in remaining if entry.manual_review]
        actions = ["HANDLE_REMAINING_FAILURES"] if remaining else []
        if review:
            actions.append("MANUAL_REVIEW")
        result: dict[str, Any] = {
            "processedEntity": "BatchRetry",
            "processingTimestamp": clock.now(),
            "batchId": self.request.batch_id,
            "retryResults": {
                "retryStatus": "STOPPED_BELOW_THRESHOLD" if self._stopped else "COMPLETED",
                "itemsRetried": len(tried),
                "successfulItems": len(tried) - len(failed),
                "stillFailedItems": len(failed),
                "retrySuccessRate": round(self._rate(tried), 3),
                "processingTime": round(seconds, 1),
                "nextRetryScheduled": False,  # further rounds have run before this is written
            },
            "batchStatus": "COMPLETED_WITH_EXCEPTIONS" if remaining else "COMPLETED",
            "nextActions": [*actions, "COMPLETE_BATCH"],
            "manualReview": review,
        }
        if self.request.retry_configuration.retry_metrics_enabled:
            result["metrics"] = {
                "requestedStrategy": self.request.retry_strategy,
                "rounds": self._rounds,
                "itemsNotRetried": len(remaining) - len(failed),
                "failureReasons": dict(Counter(entry.reason for entry in remaining)),
            }
        return {"status": "SUCCESS", "result": result}
