"""Reads the site's index and volumes, and holds them against each other and what is known."""

import itertools
import logging
from collections.abc import AsyncIterator, Set
from dataclasses import replace
from typing import Any

from scrapy.crawler import Crawler

from bdlaw.crawling.fetching import CONTENT, download
from bdlaw.crawling.politeness.pacing import Pacer
from bdlaw.crawling.retry.policy import Setback
from bdlaw.crawling.run.clock import Clock
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.crawling.targets import FetchTarget, Tries
from bdlaw.model.act_lists import named
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.capture import ListedAct
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.store.folder import Store

log = logging.getLogger("bdlaw")

# So many acts, or so large a share of them, may be in one of the site's lists and not in another.
_FEW_ACTS = 2
_FEW_ACTS_SHARE = 0.05
_NEVER_LOST_SHARE = 1 / 3  # the statute book keeps its repealed laws, and does not shrink so
# The volumes are read until one is missing, from the first and again from that of 2024.
_FIRST_VOLUMES = (1, 55)
_LAST_VOLUME = 200
_ACTS_LOOKED_FOR = 3

INDEX = 0  # in the place of a volume's number


class IndexCheck:
    def __init__(
        self, crawler: Crawler, config: RunConfig, store: Store, is_for_sync: bool
    ) -> None:
        self._crawler = crawler
        self._config = config
        self._store = store
        self._is_for_sync = is_for_sync
        self._in_volumes: set[int] | None = None

    async def doubt(self, index: Set[int]) -> Fault | None:
        """Why the index cannot be right. It costs requests only at first, or if acts have gone."""
        known = self._known_to_be_listed()
        lost = known - index
        few = _few_of(max(len(known), len(index)))
        if len(lost) > few and not await self._have_left(lost, known, index):
            return _fault(f"it lacks {named(lost)} of the {len(known):,} that are known")
        if len(lost) <= _FEW_ACTS and self._store.milestones.get("index_read"):
            return None
        in_volumes = await self._acts_of_volumes()
        absent = in_volumes - index
        if len(absent) > _few_of(len(in_volumes)):
            if not await self._have_no_pages(absent):
                return _fault(f"it lacks {named(absent)} that the volumes list")
        elif absent:
            log.warning("The volumes list %s that the index lacks.", named(absent))
        return None

    async def _have_left(self, lost: Set[int], known: Set[int], index: Set[int]) -> bool:
        """A sync runs unwatched, and fetches no such act again, so it needs the volumes' word."""
        if not self._is_for_sync and await self._have_no_pages(lost):
            return True
        if len(lost) > _NEVER_LOST_SHARE * len(known):
            return False
        in_volumes = await self._acts_of_volumes()
        cover_the_index = len(index - in_volumes) <= _few_of(len(index))
        return cover_the_index and len(lost & in_volumes) <= _FEW_ACTS

    def _known_to_be_listed(self) -> set[int]:
        """The acts of the index as it was last read, and those that were stored since."""
        listing = self._store.listing.known()
        gone = {act.act_id for act in listing.values() if act.left_at}
        stored = {act.act_id for act in self._store.index.entries()}
        return (listing.keys() | stored) - gone

    async def _acts_of_volumes(self) -> set[int]:
        if self._in_volumes is None:
            volumes: dict[int, Set[int]] = {}
            for first in _FIRST_VOLUMES:
                for number in range(max(first, max(volumes, default=0) + 1), _LAST_VOLUME):
                    try:
                        volumes[number] = (await self._read(PageKind.VOLUME, number)).keys()
                    except Fault:
                        break
            self._in_volumes = set(itertools.chain(*volumes.values()))
        return self._in_volumes

    async def _have_no_pages(self, act_ids: Set[int]) -> bool:
        """By a few of them, of which the site must call one missing and may send none."""
        step = max(1, len(act_ids) // _ACTS_LOOKED_FOR)
        is_one_missing = False
        for act_id in sorted(act_ids)[step // 2 :: step][:_ACTS_LOOKED_FOR]:
            try:
                await self._read(PageKind.FULL_TEXT, act_id)
            except Fault as fault:
                is_one_missing = is_one_missing or fault.reason is Reason.ACT_NOT_FOUND
            else:
                return False
        return is_one_missing

    async def _read(self, kind: PageKind, number: int) -> Any:
        target, config = FetchTarget(kind, number), self._config
        return (await download(self._crawler, target, config.site, config.timeout)).meta[CONTENT]


def _few_of(count: int) -> float:
    return max(_FEW_ACTS, _FEW_ACTS_SHARE * count)


def _fault(detail: str) -> Fault:
    return Fault(Reason.ROWS_MISMATCH, detail)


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
