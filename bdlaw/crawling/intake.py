"""Brings a run's acts into the queue, reading the site's lists where the run asks for them."""

from scrapy.crawler import Crawler

from bdlaw.corpus.attachments import missing_files
from bdlaw.crawling.asking import Ask, fetch
from bdlaw.crawling.health import SiteHealth
from bdlaw.crawling.run import Run, log
from bdlaw.delivery.versions import edition_of
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.contents import read_listing
from bdlaw.parsing.decoding import decode_page


class Intake:
    def __init__(self, crawler: Crawler, run: Run, health: SiteHealth) -> None:
        self._crawler, self._run, self._health = crawler, run, health

    async def queue_acts(self) -> list[int]:
        """Queue all of them or none. Returns those that were named and need no request."""
        run, arguments = self._run, self._run.arguments
        named: dict[int, int | None] = dict.fromkeys(arguments.acts)
        if arguments.all_acts:
            named |= (index := await self._listing(PageKind.INDEX, None))
            run.edition = edition_of(index.items())
        for volume in arguments.volumes:
            named |= await self._listing(PageKind.VOLUME, volume)
        return await run.in_store(self._queue, named)

    def _queue(self, named: dict[int, int | None]) -> list[int]:
        run, arguments, store = self._run, self._run.arguments, self._run.store
        scope = list(named) or store.queue.ids()
        # Reading every act takes a while, so it is done before the store is locked for writing.
        lacking = [i for i in scope if self._may_lack_files(i)] if arguments.attachments else []
        with store.db.transaction():
            store.queue.add(named)
            # A batch that has its acts is being resumed: what it has refreshed stays done.
            if arguments.refresh and not store.batches.acts(run.batch_id):
                store.queue.refresh(scope)
            store.queue.want_files(lacking)
            pending = store.queue.ids("pending")
            store.batches.add_acts(run.batch_id, run.retrying.act_ids if run.retrying else pending)
            store.batches.add_acts(run.batch_id, named)
        busy = {*pending, *(run.retrying.act_ids if run.retrying else ())}
        if spent := sorted(set(store.queue.ids("failed")).intersection(named) - busy):
            listed = ", ".join(map(str, spent[:20])) + ", ..." * (len(spent) > 20)
            log.info("Failed in an earlier run, and left for retry_failed=1: %s", listed)
        return sorted(act_id for act_id in named if act_id not in busy)

    def _may_lack_files(self, act_id: int) -> bool:
        run = self._run
        entry = run.store.queue.entry(act_id)
        if entry is None or entry.state != "success" or run.arguments.refresh:
            return True  # its contents page is yet to be read
        return bool(missing_files(run.store, act_id, run.site.origin))

    async def name_edition(self) -> None:
        """A delivery's version is named after the newest law in the site's index."""
        try:
            index = await self._listing(PageKind.INDEX, None, retries=1)
            self._run.edition = edition_of(index.items())
        except _Unlisted as error:
            log.warning("%s The version is named after the stored acts instead.", error)

    async def _listing(
        self, kind: PageKind, number: int | None, retries: int | None = None
    ) -> dict[int, int | None]:
        run, tried = self._run, 0
        name = f"volume {number}" if number else "the chronological index"
        while True:
            await self._health.wait_until_up()
            try:
                ask = Ask(kind, number)
                response = await fetch(self._crawler, run.site.url(kind, number), ask, run.timeout)
                return await run.in_store(read_listing, decode_page(response.body))
            except Fault as fault:
                if number and fault.reason is Reason.ACT_NOT_FOUND:
                    raise InputError(
                        f"The site has no volume {number}. Nothing was queued."
                    ) from None
                if fault.reason.strains_site and await self._health.is_down():
                    continue
                settings = run.settings()
                if fault.reason.permanent or tried >= (retries or settings.max_retry_attempts):
                    raise _Unlisted(f"Cannot read {name} ({fault}).") from None
                await run.pause(settings.backoff(tried), f"Waiting to ask for {name} again")
                tried += 1


class _Unlisted(StoppedError):
    """A list of acts could not be read, even after retries."""
