"""Writes an attempt to the store, in one transaction, and passes on the act's record."""

import time
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from bdlaw.corpus.attachments import missing_files
from bdlaw.corpus.capture import Change, keep
from bdlaw.corpus.library import Library, Record
from bdlaw.crawling.component import RunComponent
from bdlaw.crawling.run import log
from bdlaw.model.errors import BdlawError
from bdlaw.store.queue import Entry


class StorePipeline(RunComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._library = Library(self.run.store)

    async def process_item(self, item: Any) -> Any:
        attempt = ItemAdapter(item)
        if "extraction_status" in attempt:
            return item  # a record, yielded from the store
        try:
            record = await self.run.in_store(self._record, attempt)
        except BdlawError as error:
            self.run.fail(error)
            record = None
        if record is None:
            raise DropItem("not the act's last attempt")
        return record

    def _record(self, attempt: ItemAdapter) -> Record | None:
        store, act_id = self.run.store, attempt["act_id"]
        with store.db.transaction():
            if before := store.queue.entry(act_id):  # it may have been removed meanwhile
                self._write(attempt, before)
        entry = store.queue.entry(act_id)
        if entry is None or entry.state == "pending":
            return None
        self._library.take_in(act_id)
        return self._library.record(entry)

    def _write(self, attempt: ItemAdapter, entry: Entry) -> None:
        run, store, act_id = self.run, self.run.store, entry.act_id
        fault, retry_at = attempt["fault"], attempt["retry_at"]
        if attempt["capture"]:
            change, fault = keep(store, attempt["capture"], "crawled")
            if change is Change.NEW_VERSION:
                run.changed.append(act_id)
        store.batches.add_acts(run.batch_id, [act_id])
        store.audit.attempt(act_id, fault, attempt["strategy"], run.batch_id, attempt["is_retry"])
        if attempt["during_outage"]:
            return  # the site's fault and not the act's, so it costs no retry
        if fault:
            store.queue.fail(act_id, fault, retry_at)
            then = "No retry is left." if not fault.reason.permanent else "It is not retried."
            if retry_at:
                then = (
                    f"Retry #{entry.retries + 1} is due in {max(0, retry_at - time.time()):.0f} s."
                )
            log.warning("Act %s: %s. %s", act_id, str(fault).rstrip("."), then)
        elif (
            attempt["capture"]
            and entry.wants_files
            and missing_files(store, act_id, run.site.origin)
        ):
            store.queue.text_done(act_id)
        else:
            store.queue.succeed(act_id)
            if entry.retries:
                log.info(
                    "Act %s succeeded on Retry #%s (%s).",
                    act_id,
                    entry.retries,
                    attempt["strategy"],
                )
