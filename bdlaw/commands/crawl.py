"""`scrapy crawl`, with errors in one line, a closing summary, and an exit status that is true."""

import argparse
import json
import sys
from typing import Any

from scrapy.commands import crawl

from bdlaw.crawling import feeds
from bdlaw.crawling.run import Run, log
from bdlaw.crawling.summary import summarise
from bdlaw.extensions.log import configure
from bdlaw.model.batch_retry import BatchRetry, StoppedError, error_response
from bdlaw.model.errors import BdlawError, Exit
from bdlaw.spiders.laws import LawsSpider

# Settings through which `bdlaw retry` passes its request, and asks for the response as JSON.
RETRY_REQUEST = "BDLAW_RETRY_REQUEST"
RETRY_JSON = "BDLAW_RETRY_JSON"


class Command(crawl.Command):
    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        self._typed: list[str] = list(opts.spargs)
        super().process_options(args, opts)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        assert self.crawler_process is not None
        if args != [LawsSpider.name]:
            self._say(["Usage: scrapy crawl bdlaw [-a NAME=VALUE]..."], error=True)
            self.exitcode = Exit.USAGE
            return
        configure(self.settings)
        # Scrapy keeps only the last of two `-a acts=`, which would drop acts in silence.
        if len(named := [a.partition("=")[2] for a in self._typed if a.startswith("acts=")]) > 1:
            opts.spargs["acts"] = ",".join(named)
        text = self.settings[RETRY_REQUEST]
        request = BatchRetry.model_validate_json(text) if text else None
        try:
            feeds.require_writable(self.settings)
            run = Run(self.settings, opts.spargs, request)
        except BdlawError as error:
            self._say([str(error)], error=True)
            self._answer(error_response(error, request))
            self.exitcode = error.status
            return
        log.info("Crawling %s into %s (batch %s).", run.site.origin, run.store.folder, run.batch_id)
        for line in run.arguments.skipped_lines:
            log.info("Taken for a heading of the queue file: %s", line)
        # The parser's thread must not keep the downloads' thread waiting for long.
        sys.setswitchinterval(0.001)
        crawler = self._create_crawler(LawsSpider.name)
        self.crawler_process.crawl(crawler, _run=run)
        self.crawler_process.start()
        if self.crawler_process.bootstrap_failed:
            run.fail(RuntimeError("The crawl could not start."))
        elif not run.closed:
            run.interrupted = True  # a second Ctrl-C ends the process without closing the spider
        elif unwritten := feeds.failure(crawler):
            run.fail(unwritten)
        run.close()
        lines, self.exitcode = summarise(run)
        self._say(lines)
        stopped = run.error or StoppedError("Interrupted.")
        self._answer(run.retry_response or error_response(stopped, request))

    def _say(self, lines: list[str], error: bool = False) -> None:
        assert self.settings is not None
        stdout_taken = self.settings.getbool(RETRY_JSON) or feeds.uses_stdout(self.settings)
        print(*lines, sep="\n", file=sys.stderr if error or stdout_taken else sys.stdout)
        if self.settings["LOG_FILE"]:  # all that a Scrapyd job shows
            log.warning("\n".join(lines))

    def _answer(self, response: dict[str, Any]) -> None:
        if self.settings is not None and self.settings.getbool(RETRY_JSON):
            print(json.dumps(response, indent=2, ensure_ascii=False))
