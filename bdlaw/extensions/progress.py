"""Progress: a live display on a terminal, and elsewhere a line now and then."""

import asyncio
import contextlib
import time

from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text
from scrapy.crawler import Crawler

from bdlaw import signals
from bdlaw.crawling.run.context import CrawlComponent
from bdlaw.crawling.run.job import CrawlJob
from bdlaw.extensions.log import log, terminal
from bdlaw.model.errors import BdlawError
from bdlaw.store.records.batches import Activity
from bdlaw.store.records.queue import Counts
from bdlaw.text.display import printable

_LINE_SECONDS = 15


def _figures(counts: Counts) -> Text:
    return Text.assemble(
        (f"{counts.succeeded:,} succeeded", "green"),
        ", ",
        (f"{counts.failed:,} failed", "bold red" if counts.failed else ""),
        f", {counts.retried:,} retried, {counts.pending:,} pending",
    )


class ProgressReport(CrawlComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._live = Live(console=terminal, transient=True, auto_refresh=False)
        self._activity = Activity()
        crawler.signals.connect(self._start, signals.job_opened)
        crawler.signals.connect(self._note, signals.activity_changed)
        crawler.signals.connect(self._finish, signals.job_closing)

    def _start(self, job: CrawlJob) -> None:
        self._task = asyncio.ensure_future(self._report(job))

    def _note(self, activity: Activity) -> None:
        self._activity = activity

    def _finish(self) -> None:
        self._task.cancel()
        self._live.stop()

    async def _report(self, job: CrawlJob) -> None:
        live = terminal.is_terminal and self.crawler.settings.getbool("LOG_ENABLED")
        if live:
            self._live.start()
        with contextlib.suppress(BdlawError):  # the heartbeat reports a failing store
            while True:
                await asyncio.sleep(0.25 if live else _LINE_SECONDS)
                counts = job.store.queue.counts()
                doing = self._activity.describe(time.time())
                if live:
                    done = counts.queued - counts.pending
                    bar = ProgressBar(
                        counts.queued or 1, done, width=40, finished_style="bar.complete"
                    )
                    self._live.update(
                        Group(_figures(counts), Text(printable(doing)), bar), refresh=True
                    )
                else:
                    log.info("%s. %s", _figures(counts).plain, doing)
