"""`scrapy crawl`, with errors in one line, a closing summary, and an exit status that is true."""

import argparse
import gc
import json
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from scrapy.commands import crawl
from scrapy.crawler import Crawler

from bdlaw.crawling.run import feeds
from bdlaw.crawling.run.config import RunConfig
from bdlaw.crawling.run.job import CrawlJob, require_work
from bdlaw.crawling.run.stop import Stop
from bdlaw.crawling.run.summary import exit_status, record_error, summarise
from bdlaw.extensions.log import configure, terminal
from bdlaw.ingest.embedding import keep_current
from bdlaw.model.batch_retry import BatchRetry, StoppedError, error_response
from bdlaw.model.errors import BdlawError, Exit
from bdlaw.pipelines.delivery import DeliveryPipeline
from bdlaw.spiders.laws import LawsSpider
from bdlaw.text.display import printable, printable_json

log = logging.getLogger("bdlaw")

# Settings through which `bdlaw retry` passes its request, and asks for the response as JSON.
RETRY_REQUEST = "BDLAW_RETRY_REQUEST"
RETRY_JSON = "BDLAW_RETRY_JSON"
_SECONDS_AFTER_SECOND_SIGNAL = 3


class Command(crawl.Command):
    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        self._typed: list[str] = list(opts.spargs)
        super().process_options(args, opts)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if args != [LawsSpider.name]:
            self._say(["Usage: scrapy crawl bdlaw [-a NAME=VALUE]..."], error=True)
            self.exitcode = Exit.USAGE
            return
        configure(self.settings)
        # Scrapy keeps only the last of two `-a acts=`, which would drop acts in silence.
        named = [word.removeprefix("acts=") for word in self._typed if word.startswith("acts=")]
        if len(named) > 1:
            opts.spargs["acts"] = ",".join(named)
        text = self.settings[RETRY_REQUEST]
        request = BatchRetry.model_validate_json(text) if text else None
        try:
            feeds.require_writable(self.settings)
            config = RunConfig.read(self.settings, opts.spargs, request)
            if config.arguments.dry_run:
                self._dry_run(config, opts.spargs)
                return
            job = CrawlJob(config)
        except BdlawError as error:
            self._say([str(error)], error=True)
            self._answer(error_response(error, request))
            self.exitcode = error.status
        except KeyboardInterrupt:  # while an older store was being upgraded
            self.exitcode = Exit.INTERRUPTED
        else:
            self._crawl(job, request)

    def _dry_run(self, config: RunConfig, arguments: dict[str, str]) -> None:
        """It opens no job, and so takes no lock."""
        assert self.crawler_process is not None
        require_work(config)
        stop = Stop()
        _stop_on_signals(stop)
        self.crawler_process.crawl(LawsSpider.name, _stop=stop, **arguments)
        self.crawler_process.start(install_signal_handlers=False)
        self.exitcode = exit_status(stop, is_complete=True)

    def _crawl(self, job: CrawlJob, request: BatchRetry | None) -> None:
        assert self.crawler_process is not None
        config = job.config
        stop = Stop()
        _stop_on_signals(stop)
        log.info("Crawling %s into %s (batch %s).", config.site.origin, config.folder, job.batch_id)
        for line in config.arguments.skipped_lines:
            log.info("Taken for a heading of the queue file: %s", line)
        # The parser's thread must not keep the downloads' thread waiting for long.
        sys.setswitchinterval(0.001)
        # Nor must the collector, by walking all that was imported each time a long act is parsed.
        gc.freeze()
        gc.set_threshold(10_000)
        crawler = self.crawler_process.create_crawler(LawsSpider.name)
        self.crawler_process.crawl(crawler, _opened_job=job, _stop=stop)
        self.crawler_process.start(install_signal_handlers=False)
        if job.is_open:
            stop.request(RuntimeError("The crawl could not start."))
            job.close(stop.outcome)
            self.exitcode = Exit.BUG
            return
        if unwritten := feeds.failure(crawler):
            stop.request(unwritten)
        self._report(crawler, job, stop, request)
        self._embed(job, stop)

    def _embed(self, job: CrawlJob, stop: Stop) -> None:
        """What a stop leaves undone here, the next run does."""

        def go_on(done: int, total: int) -> None:
            if stop.interrupted:
                raise InterruptedError

        with suppress(InterruptedError):
            if line := keep_current(job.store, go_on):
                self._say([line], error=True)

    def _report(
        self, crawler: Crawler, job: CrawlJob, stop: Stop, request: BatchRetry | None
    ) -> None:
        assert isinstance(crawler.spider, LawsSpider)
        response = crawler.spider.dispatcher.retry_response
        delivery = crawler.get_item_pipeline(DeliveryPipeline)
        courier = delivery.courier if delivery else None
        record_error(job, stop, courier)
        lines, self.exitcode = summarise(job, stop, courier, response)
        self._say(lines)
        cause = stop.error or StoppedError("Interrupted.")
        self._answer(response or error_response(cause, request))

    def _say(self, lines: list[str], error: bool = False) -> None:
        assert self.settings is not None
        stdout_taken = self.settings.getbool(RETRY_JSON) or feeds.uses_stdout(self.settings)
        print(printable("\n".join(lines)), file=sys.stderr if error or stdout_taken else sys.stdout)
        if self.settings["LOG_FILE"]:  # all that a Scrapyd job shows
            log.warning("\n".join(lines))

    def _answer(self, response: dict[str, Any]) -> None:
        if self.settings is not None and self.settings.getbool(RETRY_JSON):
            print(printable_json(json.dumps(response, indent=2, ensure_ascii=False)))


def _stop_on_signals(stop: Stop) -> None:
    """Scrapy's own handler would close its scheduler to the acts that are about to finish."""

    def on_signal(number: int, frame: object) -> None:
        if stop.interrupted:
            stop.hurry()
            last_resort = threading.Timer(_SECONDS_AFTER_SECOND_SIGNAL, _exit_at_once)
            last_resort.daemon = True
            last_resort.start()
        stop.request()

    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)


def _exit_at_once() -> None:
    """As safe for the store as a kill is."""
    terminal.show_cursor()
    os._exit(Exit.INTERRUPTED)
