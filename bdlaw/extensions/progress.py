"""Progress: a live display on a terminal, and elsewhere a line now and then."""

import asyncio
import contextlib
import time

from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text
from scrapy import signals
from scrapy.crawler import Crawler

from bdlaw.crawling.component import RunComponent
from bdlaw.crawling.run import log
from bdlaw.extensions.log import terminal
from bdlaw.model.errors import BdlawError
from bdlaw.store.queue import Counts

_LINE_SECONDS = 15


def _figures(counts: Counts) -> Text:
    return Text.assemble(
        (f"{counts.succeeded:,} succeeded", "green"),
        ", ",
        (f"{counts.failed:,} failed", "bold red" if counts.failed else ""),
        f", {counts.retried:,} retried, {counts.pending:,} pending",
    )


class ProgressReport(RunComponent):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._live = Live(console=terminal, transient=True, auto_refresh=False)
        crawler.signals.connect(self._start, signals.spider_opened)

    def _start(self) -> None:
        self._task = asyncio.ensure_future(self._report())
        self.run.on_close(self._live.stop)

    async def _report(self) -> None:
        run = self.run
        live = terminal.is_terminal and self.crawler.settings.getbool("LOG_ENABLED")
        if live:
            self._live.start()
        with contextlib.suppress(BdlawError):  # the heartbeat reports a failing store
            while True:
                await asyncio.sleep(0.25 if live else _LINE_SECONDS)
                if run.closed:
                    return
                counts, doing = run.store.queue.counts(), run.activity.describe(time.time())
                if live:
                    done = counts.queued - counts.pending
                    bar = ProgressBar(
                        counts.queued or 1, done, width=40, finished_style="bar.complete"
                    )
                    self._live.update(Group(_figures(counts), Text(doing), bar), refresh=True)
                else:
                    log.info("%s. %s", _figures(counts).plain, doing)
