"""The job that a run works on: its store, held under the lock, and its batch."""

import time
from contextlib import ExitStack
from typing import Literal

from bdlaw.crawling.retry.batches import RetryRounds
from bdlaw.crawling.retry.policy import LONGEST_BACKOFF_SECONDS, RetryPolicy
from bdlaw.crawling.run import jobdir
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.intake import queue_intake
from bdlaw.crawling.sync.steps import is_planned
from bdlaw.ingest.upgrade import open_store
from bdlaw.model.batch_retry import error_response
from bdlaw.model.errors import BdlawError, InputError
from bdlaw.model.settings import CrawlSettings
from bdlaw.query.status import HOW_TO_QUEUE
from bdlaw.store.records.batches import Intake


class CrawlJob:
    def __init__(self, config: RunConfig) -> None:
        """Takes the data folder's lock, and opens a batch or goes on with one."""
        self.config = config
        require_work(config)
        self.store = open_store(config.folder, create=True)
        with ExitStack() as held:
            held.enter_context(self.store.locked())
            self.retry = self._plan_retry()
            self.batch_id = self._open_batch()
            batch = self.store.batches.get(self.batch_id)
            # Also if it goes on with a sync, or makes one that an earlier run was asked for.
            self.is_sync = config.arguments.sync or bool(batch and "sync" in batch.arguments)
            self.save_state()
            self._held = held.pop_all()
        self.is_open = True

    def _plan_retry(self) -> RetryRounds | None:
        arguments = self.config.arguments
        if (request := arguments.retry) is None:
            return None
        self.store.queue.add(dict.fromkeys(arguments.acts))
        request = request.model_copy(
            update={"failed_items": request.failed_items or arguments.acts}
        )
        resumed = self.config.state.batch_id
        tried = self.store.batches.tried_acts(resumed) if resumed else []
        try:
            return RetryRounds(self.store, request, tried)
        except BdlawError as error:
            self.store.audit.event("RetryFailed", request.batch_id, error_response(error, request))
            raise

    def _open_batch(self) -> str:
        """What the run must queue is stored before any request, so that no stop can forget it."""
        state, batches = self.config.state, self.store.batches
        with self.store.db.transaction():
            batch_id = state.batch_id or batches.open(state.arguments)
            batches.resume(batch_id)
            intake = batches.open_intakes().get(batch_id) or self._intake(batch_id)
            intake.all_acts |= self.config.arguments.all_acts  # it may have been undone meanwhile
            batches.set_intake(batch_id, intake)
            # No retry waits so long, unless its time was set by a clock that was wrong.
            now = time.time()
            self.store.queue.bring_forward(later_than=now + LONGEST_BACKOFF_SECONDS, due_at=now)
        if not intake.lists:
            queue_intake(self.store, batch_id, intake, self.config.site.origin)
        return batch_id

    def _intake(self, batch_id: str) -> Intake:
        arguments = self.config.arguments
        return Intake(
            acts=arguments.acts,
            all_acts=arguments.all_acts,
            volumes=arguments.volumes,
            # A batch that has its acts is being resumed: what it has refreshed stays done.
            refresh=arguments.refresh and not self.store.batches.acts(batch_id),
            attachments=arguments.attachments,
            file_kinds=arguments.file_kinds,
            sync=arguments.sync and not is_planned(self.store, batch_id),
        )

    def settings(self) -> CrawlSettings:
        """Read anew each time, so that `bdlaw settings` reaches a running crawl."""
        return self.store.settings.read().model_copy(update=self.config.arguments.overrides)

    def policy(self) -> RetryPolicy:
        return RetryPolicy(self.settings(), has_browser=self.config.arguments.render)

    def save_state(self, **changes: object) -> None:
        if self.config.jobdir:
            state = self.config.state.model_copy(update={"batch_id": self.batch_id, **changes})
            jobdir.remember(self.config.jobdir, state)

    def close(self, outcome: Literal["finished", "interrupted", "stopped"]) -> None:
        if self.is_open:
            self.is_open = False
            with self._held:
                self.store.batches.close(self.batch_id, outcome)


def require_work(config: RunConfig) -> None:
    store = open_store(config.folder)
    is_asked = config.arguments.names_acts or store.scope.get() == "whole_site"
    if not (is_asked or store.batches.open_intakes()) and store.queue.is_empty():
        raise InputError(HOW_TO_QUEUE)
