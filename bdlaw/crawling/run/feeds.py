"""Scrapy's `-O` and `-o`. It would only log a feed that cannot be written."""

import os
from pathlib import Path

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from bdlaw.model.errors import InputError, StoreError


def require_writable(settings: BaseSettings) -> None:
    for feed in map(str, settings.getdict("FEEDS")):
        if not _is_file(feed):
            continue
        path = Path(feed).absolute()
        nearest = next(place for place in (path, *path.parents) if place.exists())
        # The feed itself must be no folder, and what stands above it must be one.
        is_in_the_way = nearest.is_dir() if nearest == path else not nearest.is_dir()
        if is_in_the_way or not os.access(nearest, os.W_OK):
            raise InputError(f"Cannot write {feed}: {nearest} is in the way, or is not writable.")


def only_append(settings: BaseSettings) -> bool:
    """Whether there are feeds, and each is a file that keeps what an earlier run wrote (`-o`)."""
    feeds = settings.getdict("FEEDS")
    return bool(feeds) and all(
        _is_file(str(feed)) and Path(feed).exists() and not options.get("overwrite")
        for feed, options in feeds.items()
    )


def _is_file(feed: str) -> bool:
    return "://" not in feed and not feed.startswith("stdout")


def uses_stdout(settings: BaseSettings) -> bool:
    return any(str(feed).startswith("stdout") for feed in settings.getdict("FEEDS"))


def failure(crawler: Crawler) -> StoreError | None:
    if any(name.startswith("feedexport/failed_count") for name in crawler.stats.get_stats()):
        return StoreError("The feed could not be written. The acts are in the store all the same.")
    return None
