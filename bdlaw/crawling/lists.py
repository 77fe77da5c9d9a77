"""Reads the site's lists of acts: the chronological index, and volumes."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bdlaw.crawling.clock import Clock
from bdlaw.crawling.job import CrawlJob
from bdlaw.crawling.pacing import Pacer
from bdlaw.crawling.policy import Setback
from bdlaw.crawling.targets import FetchTarget, Tries
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.capture import ListedAct
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind

INDEX = 0  # in the place of a volume's number
# So many acts, or so large a share of them, may leave the index between two readings.
_FEW_ACTS = 2
_FEW_ACTS_SHARE = 0.05


class UnreadListError(StoppedError):
    """A list of acts could not be read, even after retries."""


class NoSuchVolumeError(InputError):
    """The site says that it has no volume of that number."""


class ListReader:
    def __init__(self, job: CrawlJob, pacer: Pacer, clock: Clock) -> None:
        self._job = job
        self._pacer = pacer
        self._clock = clock
        self._setback: Setback | None = None
        self.acts: dict[int, dict[int, ListedAct]] = {}  # by list

    async def read(
        self, number: int, most_retries: int | None = None
    ) -> AsyncIterator[FetchTarget]:
        """Yields what to ask for, until the list is in `acts`. A run reads each list once."""
        kind = PageKind.VOLUME if number else PageKind.INDEX
        name = f"volume {number}" if number else "the chronological index"
        tries = Tries()
        while number not in self.acts:
            await self._pacer.wait_until_site_is_up()
            self._pacer.begin(number)
            yield FetchTarget(kind, number or None, tries=tries)
            while self._pacer.under_way:
                await self._pacer.wait()
            if (setback := self._take_setback()) is None:
                continue
            if number and setback.fault.reason is Reason.ACT_NOT_FOUND:
                raise NoSuchVolumeError(f"The site has no volume {number}. Nothing was queued.")
            if setback.retry_at is None or tries.retries == most_retries:
                raise UnreadListError(f"Cannot read {name} ({setback.fault}).")
            if setback.is_free:
                tries = replace(tries, outages=tries.outages + 1)
            else:
                tries = replace(tries, retries=tries.retries + 1)
            wait = setback.retry_at - self._clock.now()
            await self._pacer.pause(wait, f"Waiting to ask for {name} again")

    def _take_setback(self) -> Setback | None:
        setback = self._setback
        self._setback = None
        return setback

    def arrived(self, target: FetchTarget, acts: dict[int, ListedAct]) -> None:
        policy = self._job.policy()
        tries = target.tries or Tries()
        # An index that stays so short is believed in the end, and its lost acts are reported.
        if target.kind is PageKind.INDEX and not policy.is_last(tries):
            before = self._job.store.listing.on_the_site()
            lost = len(before - acts.keys())
            if lost > max(_FEW_ACTS, len(before) * _FEW_ACTS_SHARE):
                fault = Fault(Reason.ROWS_MISMATCH, f"it lacks {lost} acts that it had")
                self.failed(target, policy.setback(tries, fault, self._clock.now()))
                return
        self.acts[target.number or INDEX] = acts
        self._pacer.end(target.number or INDEX)

    def failed(self, target: FetchTarget, setback: Setback) -> None:
        self._setback = setback
        self._pacer.end(target.number or INDEX)
