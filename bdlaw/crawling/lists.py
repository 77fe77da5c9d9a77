"""Reads the site's lists of acts: the chronological index, and volumes."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bdlaw.crawling.clock import Clock
from bdlaw.crawling.index_check import IndexCheck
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


class UnreadListError(StoppedError):
    """A list of acts could not be read, even after retries."""

    @classmethod
    def of(cls, name: str, fault: Fault) -> "UnreadListError":
        if fault.reason is Reason.ROWS_MISMATCH:
            return cls(f"Cannot believe {name}: {fault.detail}. Try again later.")
        return cls(f"Cannot read {name} ({fault}).")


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
        self, number: int, most_retries: int | None = None, check: IndexCheck | None = None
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
            setback = self._take_setback()
            if (
                check
                and number in self.acts
                and (doubt := await check.doubt(self.acts[number].keys()))
            ):
                del self.acts[number]
                setback = self._job.policy().setback(tries, doubt, self._clock.now())
            if setback is None:
                continue
            if number and setback.fault.reason is Reason.ACT_NOT_FOUND:
                raise NoSuchVolumeError(f"The site has no volume {number}. Nothing was queued.")
            if setback.retry_at is None or tries.retries == most_retries:
                raise UnreadListError.of(name, setback.fault)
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
        self.acts[target.number or INDEX] = acts
        self._pacer.end(target.number or INDEX)

    def failed(self, target: FetchTarget, setback: Setback) -> None:
        self._setback = setback
        self._pacer.end(target.number or INDEX)
