"""What one run of the crawler was asked to do. It is checked once, and never changes."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from scrapy.settings import BaseSettings

from bdlaw.crawling.retry.browser import launch_options
from bdlaw.crawling.run import jobdir
from bdlaw.crawling.run.arguments import Arguments, read_arguments
from bdlaw.crawling.run.jobdir import JobState
from bdlaw.delivery.target import Target
from bdlaw.ingest.upgrade import open_store
from bdlaw.model.batch_retry import BatchRetry
from bdlaw.model.errors import InputError
from bdlaw.model.settings import RANGES
from bdlaw.model.urls import OFFICIAL_ORIGIN, Site
from bdlaw.store.folder import Store, data_folder

_OUTAGE_SECONDS = 120
_SYNC_DAYS = 30
_TUNING = {"pace", "render", *RANGES}  # these may be given anew to a job that is resumed
_DONE_ONCE = ("refresh", "sync", "retry_failed", "strategy", "force", "queue")


@dataclass(frozen=True)
class RunConfig:
    site: Site
    folder: Path
    worker: Target | None
    arguments: Arguments
    timeout: float
    outage_seconds: int
    sync_days: int  # within which a daily sync looks at every act
    browser_options: Mapping[str, Any] | None
    jobdir: Path | None
    state: JobState  # of the job that this run goes on with, or of a new one

    @classmethod
    def read(
        cls, settings: BaseSettings, typed: Mapping[str, object], retry: BatchRetry | None = None
    ) -> "RunConfig":
        """Checks all that can be checked without the site. It makes no data folder."""
        site = Site.at(_setting(settings, "BDLAW_BASE_URL") or OFFICIAL_ORIGIN)
        worker = Target.configured(partial(_setting, settings))
        folder = data_folder(_setting(settings, "BDLAW_DATA_DIR"))
        job_folder = Path(settings["JOBDIR"]) if settings["JOBDIR"] else None
        # Scrapyd adds arguments of its own, such as `_job`.
        given = {name: str(value) for name, value in typed.items() if not name.startswith("_")}
        state = _job_state(
            open_store(folder),
            JobState(arguments=given, retry=retry),
            jobdir.recall(job_folder) if job_folder else None,
        )
        arguments = read_arguments(state.arguments, site.origin)
        arguments = replace(arguments, retry=state.retry or arguments.retry)
        timeout = settings.getfloat("DOWNLOAD_TIMEOUT")
        if arguments.retry:
            timeout *= arguments.retry.retry_configuration.retry_timeout_multiplier
        sync_days = _whole_number(settings, "BDLAW_SYNC_DAYS", _SYNC_DAYS)
        if sync_days < 1:
            raise InputError("BDLAW_SYNC_DAYS, or --days, must be at least 1.")
        chromium = _setting(settings, "BDLAW_CHROMIUM")
        return cls(
            site=site,
            folder=folder,
            worker=worker,
            arguments=arguments,
            timeout=timeout,
            outage_seconds=_whole_number(settings, "BDLAW_OUTAGE_SECONDS", _OUTAGE_SECONDS),
            sync_days=sync_days,
            browser_options=launch_options(chromium) if arguments.render else None,
            jobdir=job_folder,
            state=state,
        )


def _setting(settings: BaseSettings, name: str) -> str | None:
    """A Scrapy setting, or else the environment variable of that name."""
    value = settings.get(name)
    return str(value) if value not in (None, "") else os.environ.get(name) or None


def _whole_number(settings: BaseSettings, name: str, default: int) -> int:
    value = (_setting(settings, name) or str(default)).strip()
    if not value.isdecimal() or len(value) > 9:
        raise InputError(f"{name} must be a whole number; got {value!r}")
    return int(value)


def _job_state(store: Store, asked: JobState, recalled: JobState | None) -> JobState:
    """Goes on with the job in JOBDIR, or else the last batch, if it is unfinished and the same."""
    batch = store.batches.get(recalled.batch_id if recalled else None)
    asks_for_no_new_work = set(asked.arguments) <= _TUNING
    if recalled and asks_for_no_new_work:
        arguments = recalled.arguments | asked.arguments
        if batch is None:  # the JOBDIR is of another store
            return JobState(arguments=arguments)
        if batch.finished:  # a finished refresh or retry is not begun again
            return JobState(arguments=_without(arguments, _DONE_ONCE))
        if store.batches.acts(batch.batch_id) or batch.batch_id in store.batches.open_intakes():
            arguments = _without(arguments, ("queue", "refresh"))  # the store has both by now
        return recalled.model_copy(update={"arguments": arguments})
    if batch is None or batch.finished:
        return asked
    arguments = asked.arguments
    if asks_for_no_new_work and "sync" in batch.arguments and "attachments" in batch.arguments:
        arguments = {"attachments": batch.arguments["attachments"]} | arguments
    if asks_for_no_new_work or _without(arguments, _TUNING) == _without(batch.arguments, _TUNING):
        kept = {"arguments": arguments, "retry": asked.retry, "batch_id": batch.batch_id}
        return (recalled or asked).model_copy(update=kept)
    return asked


def _without(arguments: dict[str, str], names: Collection[str]) -> dict[str, str]:
    return {name: value for name, value in arguments.items() if name not in names}
