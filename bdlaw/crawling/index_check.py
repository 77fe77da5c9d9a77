"""Holds the site's index against what is known, and against the site's volumes."""

import itertools
import logging
from collections.abc import Set
from typing import Any

from scrapy.crawler import Crawler

from bdlaw.crawling.config import RunConfig
from bdlaw.crawling.fetching import CONTENT, download
from bdlaw.crawling.targets import FetchTarget
from bdlaw.model.act_lists import named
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
