"""One try at one act: its text, its contents page, or else its attachments."""

import time

from scrapy.crawler import Crawler
from scrapy.http import Response

from bdlaw.corpus.attachments import keep_file, missing_files
from bdlaw.corpus.capture import Capture, contents_of, make_capture
from bdlaw.crawling.asking import Ask, fetch
from bdlaw.crawling.health import SiteHealth
from bdlaw.crawling.run import Run, log
from bdlaw.items import AttemptItem
from bdlaw.model import clock, urls
from bdlaw.model.capture import SavedPage
from bdlaw.model.errors import BdlawError
from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.store.queue import Entry


class Attempt:
    def __init__(self, crawler: Crawler, run: Run, health: SiteHealth, entry: Entry) -> None:
        self._crawler, self._run, self._health, self._entry = crawler, run, health, entry
        self._settings = run.settings()
        self._is_last = entry.retries >= self._settings.max_retry_attempts
        self._ask = Ask(
            PageKind.FULL_TEXT,
            entry.act_id,
            Strategy.BROADER if entry.is_retry and entry.reason else Strategy.STANDARD,
            self._settings.minimum_content_threshold,
        )

    async def make(self) -> AttemptItem:
        item = AttemptItem(self._entry.act_id, self._entry.is_retry)
        try:
            if self._entry.wants_text:
                item.capture = await self._capture()
            else:
                await self._download_files()
        except Fault as fault:
            item.fault = fault
            item.during_outage = fault.reason.strains_site and await self._health.is_down()
            if not self._is_last and not fault.reason.permanent:
                item.retry_at = time.time() + self._settings.backoff(self._entry.retries)
        except BdlawError:
            raise
        except Exception as error:
            log.exception("Act %s met a bug in bdlaw.", item.act_id)
            item.fault = Fault(Reason.INTERNAL_ERROR, repr(error)[:300])
        item.strategy = item.capture.strategy if item.capture else self._ask.strategy
        return item

    async def _fetch(self, url: str, ask: Ask) -> Response:
        return await fetch(self._crawler, url, ask, self._run.timeout)

    async def _page(self, ask: Ask) -> SavedPage:
        response = await self._fetch(self._run.site.url(ask.kind, ask.number), ask)
        headers = {str(name): value for name, value in response.headers.to_unicode_dict().items()}
        return SavedPage(ask.kind, response.url, clock.now(), headers, response.body)

    async def _capture(self) -> Capture:
        pages = [await self._page(self._ask), *await self._contents()]
        return await self._run.in_store(make_capture, self._entry.act_id, pages, self._ask.strategy)

    async def _contents(self) -> list[SavedPage]:
        """A passing fault fails the attempt. On the last, the act is taken without the page."""
        for _ in range(2):
            try:
                page = await self._page(Ask(PageKind.CONTENTS, self._entry.act_id))
                await self._run.in_store(contents_of, page.body)
            except Fault as error:
                fault = Fault(error.reason, f"contents page: {error.detail}")
                if fault.reason.permanent:
                    return []
                if not self._is_last or (
                    fault.reason.strains_site and await self._health.is_down()
                ):
                    raise fault from error
            else:
                return [page]
        log.warning("Act %s is taken without its %s.", self._entry.act_id, fault.detail)
        return []

    async def _download_files(self) -> None:
        run, act_id = self._run, self._entry.act_id
        faults = []
        for url in await run.in_store(missing_files, run.store, act_id, run.site.origin):
            try:
                address = run.site.origin + (urls.attachment_path(url) or "")
                response = await self._fetch(address, Ask(PageKind.ATTACHMENT, act_id))
                await run.in_store(keep_file, run.store, act_id, url, response.body)
            except Fault as fault:
                gone = fault.reason is Reason.ACT_NOT_FOUND
                reason = Reason.ATTACHMENT_NOT_FOUND if gone else fault.reason
                faults.append(Fault(reason, f"attachment {url}: {fault.detail}"))
        if faults:
            raise min(faults, key=lambda fault: fault.reason.permanent)
