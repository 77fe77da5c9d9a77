"""Writes an attempt to the store, in one transaction, and passes on the act's record."""

import logging
from functools import cached_property
from typing import Any

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from bdlaw import signals
from bdlaw.crawling.retry.policy import Setback
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.delivery.versions import StoredAct
from bdlaw.ingest.attachments import missing_files
from bdlaw.ingest.capture import CaptureOutcome, keep
from bdlaw.items import ActRecord, AttemptItem, StoredActItem
from bdlaw.model.failures import Fault
from bdlaw.query.library import Library
from bdlaw.store.records.queue import Entry

log = logging.getLogger("bdlaw")


class StorePipeline(CrawlComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._passed_on: set[int] = set()

    @cached_property
    def _job(self) -> CrawlJob:
        assert self.job is not None
        return self.job

    @cached_property
    def _library(self) -> Library:
        return Library(self._job.store)

    async def process_item(self, item: Any) -> Any:
        if not isinstance(item, AttemptItem | StoredActItem):
            return item
        record = None
        try:
            record = await self.context.in_thread(self._store, item)
        except Exception as error:
            self.context.stop.request(error)
        if isinstance(item, AttemptItem):
            self.crawler.signals.send_catch_log(signals.attempt_stored, act_id=item.act_id)
        if record is None:
            raise DropItem("not the act's last attempt")
        return record

    def _store(self, item: AttemptItem | StoredActItem) -> ActRecord | None:
        store, act_id = self._job.store, item.act_id
        if isinstance(item, AttemptItem):
            with store.db.transaction():
                if before := store.queue.entry(act_id):  # it may have been removed meanwhile
                    self._write(item, before)
            self._library.take_in(act_id)
        entry = store.queue.entry(act_id)
        if entry is None or entry.state == "pending" or act_id in self._passed_on:
            return None
        if entry.state == "failed" and self._job.retry and isinstance(item, AttemptItem):
            return None  # a later round may mend it; the spider yields it after the last one
        if entry.state == "success" and entry.is_on_trial:
            return None  # the spider yields it if it turns out to change an act of the corpus
        self._passed_on.add(act_id)
        record = ActRecord(self._library.record(entry))
        if self.context.config.worker:
            record.stored = StoredAct.of(self._library, act_id)
        return record

    def _write(self, item: AttemptItem, entry: Entry) -> None:
        store = self._job.store
        batch_id = self._job.batch_id
        act_id = item.act_id
        store.batches.add_acts(batch_id, [act_id])
        failure = item.failure
        if item.capture:
            change, doubt = keep(store, item.capture, "crawled")
            if doubt:
                failure = doubt
            elif not self._has_lost_its_contents(item):
                failure = None
            if change is CaptureOutcome.NEW_VERSION:
                store.batches.mark_changed(batch_id, act_id)
        if isinstance(failure, Fault):
            failure = self._job.policy().setback(item.tries, failure, self.context.clock.now())
        fault = failure.fault if failure else None
        store.audit.attempt(
            act_id, fault, item.strategy, batch_id, item.tries.is_retry, item.remark
        )
        origin = self.context.config.site.origin
        if failure:
            self._write_setback(act_id, failure, entry.retries)
        elif item.capture and entry.wants_files and missing_files(store, act_id, origin):
            store.queue.text_done(act_id)
        else:
            store.queue.succeed(act_id)
            if entry.retries:
                log.info(
                    "Act %s succeeded on Retry #%s (%s).", act_id, entry.retries, item.strategy
                )

    def _has_lost_its_contents(self, item: AttemptItem) -> bool:
        """The new text is taken, but the links to the act's files must be fetched again."""
        if not isinstance(item.failure, Setback) or item.failure.fault.permanent:
            return False
        history = self._job.store.captures.history(item.act_id)
        had_contents = any(capture.contents_digest for capture in history.captures)
        return had_contents and history.current is not None and not history.current.contents_digest

    def _write_setback(self, act_id: int, setback: Setback, retries: int) -> None:
        queue = self._job.store.queue
        fault = str(setback.fault).rstrip(".")
        if setback.is_free and setback.retry_at:
            queue.put_back(act_id, setback.retry_at)
            return
        queue.fail(act_id, setback.fault, setback.retry_at)
        if setback.retry_at:
            wait = max(0, setback.retry_at - self.context.clock.now())
            log.warning("Act %s: %s. Retry #%s is due in %.0f s.", act_id, fault, retries + 1, wait)
        elif setback.fault.permanent:
            log.error("Act %s: %s. It is not retried.", act_id, fault)
        else:
            log.error("Act %s: %s. No retry is left.", act_id, fault)
