"""Whether the site is up, by asking for robots.txt; and what a real robots.txt forbids."""

import asyncio
import math
import time

from protego import Protego
from scrapy.crawler import Crawler

from bdlaw.crawling.asking import Ask, fetch
from bdlaw.crawling.run import Run, log
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.decoding import decode_page

_PROBE_SECONDS = 15
_FIRST_CONTACT_SECONDS = 20


class SiteHealth:
    def __init__(self, crawler: Crawler, run: Run) -> None:
        self._crawler, self._run = crawler, run
        self._turn = asyncio.Lock()
        self._up_at = -math.inf
        self._reached = False
        self._trouble: Fault | None = Fault(Reason.NETWORK_ERROR, "not asked yet")

    @property
    def known_up(self) -> bool:
        return self._trouble is None

    async def is_down(self) -> bool:
        """After a fault: is it the whole site? Faults that come together share one probe."""
        failed_at = time.monotonic()
        async with self._turn:
            if self.known_up and self._up_at < failed_at:
                await self._probe()
            return not self.known_up

    async def wait_until_up(self) -> None:
        started, pause = time.monotonic(), 1.0
        while not self.known_up:
            await self._probe()
            if self._trouble is None:
                break
            waited = time.monotonic() - started
            patience = self._run.outage_seconds
            if not self._reached:
                patience = min(patience, _FIRST_CONTACT_SECONDS)
            if waited >= patience:
                raise StoppedError(self._giving_up(self._trouble, waited))
            if pause == 1:
                log.warning("The site is down (%s). Pausing, and probing it.", self._trouble)
                await self._run.in_store(self._note, "SiteDown", str(self._trouble))
            await self._run.pause(min(pause, patience - waited), "The site is down; probing it")
            pause = min(2 * pause, 15)
        if pause > 1:
            log.info("The site is back.")
            await self._run.in_store(self._note, "SiteUp", "")

    def _note(self, event: str, detail: str) -> None:
        self._run.store.audit.event(event, self._run.batch_id, {"detail": detail})

    def _giving_up(self, trouble: Fault, waited: float) -> str:
        origin = self._run.site.origin
        what = (
            f"{origin} has been down for {waited:.0f} s ({trouble})."
            if self._reached
            else f"Cannot reach {origin} ({trouble}). Check the network and BDLAW_BASE_URL."
        )
        return f"{what} The acts are still queued: run the same command again later."

    async def _probe(self) -> None:
        url, timeout = self._run.site.url(PageKind.ROBOTS), min(_PROBE_SECONDS, self._run.timeout)
        try:
            body = (await fetch(self._crawler, url, Ask(PageKind.ROBOTS), timeout)).body
            rules = decode_page(body)
            # The site answers with its own 404 page, which is HTML and has no rules.
            self._run.robots = None if rules.lstrip().startswith("<") else Protego.parse(rules)
        except Fault as fault:
            self._reached |= fault.reason not in (Reason.NETWORK_ERROR, Reason.DOM_TIMEOUT)
            if fault.reason.strains_site:
                self._trouble = fault
                return
        self._trouble, self._reached, self._up_at = None, True, time.monotonic()
