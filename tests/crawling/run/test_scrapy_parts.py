"""What a Scrapy user expects: requests, items, stats, feeds, JOBDIR, and the other commands."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from scrapy import Request, signals
from scrapy.settings import Settings

from bdlaw.pipelines.store import StorePipeline
from bdlaw.spiders.laws import LawsSpider
from tests.crawling.retry.test_batch_retry import crawled
from tests.support.acts import ROOT
from tests.support.commands import wait_until


class Recorder:
    """An extension that writes down the stats, and where the items came from."""

    @classmethod
    def from_crawler(cls, crawler):
        def note_item(response):
            crawler.stats.inc_value(f"items_from/{'callback' if response else 'start'}")

        def write():
            stats = json.dumps(crawler.stats.get_stats(), default=str)
            Path(crawler.settings["STATS_FILE"]).write_text(stats)

        crawler.signals.connect(note_item, signals.item_scraped, weak=False)
        crawler.signals.connect(write, signals.spider_closed, weak=False)
        return cls()


def recording(folder):
    return "-s", f'EXTENSIONS={{"{__name__}.Recorder": 0}}', "-s", f"STATS_FILE={folder / 'stats'}"


def stats_in(folder):
    return json.loads((folder / "stats").read_text())


def acts_in(feed):
    return sorted(json.loads(line)["act_id"] for line in feed.read_text("utf-8").splitlines())


def test_requests_pass_the_scheduler_and_stats_tell_of_failures(cli, site, tmp_path):
    site.fail("9002", "shell")
    cli.crawl(*recording(tmp_path), acts="7777,9001-9003", max_retry_attempts=1, status=3)
    stats = stats_in(tmp_path)
    assert {name: n for name, n in stats.items() if name.startswith(("bdlaw", "retry"))} == {
        "bdlaw/acts_succeeded": 2,
        "bdlaw/acts_failed": 2,
        "bdlaw/failure/act_not_found": 1,
        "bdlaw/failure/content_selector_mismatch": 1,
        "retry/count": 1,
    }
    assert stats["scheduler/dequeued"] == len(site.paths("act"))
    assert stats["items_from/callback"] == stats["item_scraped_count"] == 4


@pytest.mark.parametrize("feed_option", ["-O", "-o"])
def test_a_resumed_job_reports_and_exports_all_of_it(cli, site, samples, tmp_path, feed_option):
    site.pages["/act-details-9001.html"] = site.pages["/act-details-9001.html"].replace(
        "five hundred", "six"
    )
    site.fail("details-9002", "shell", times=1)
    site.fail("details-9006", "hang", times=1)
    feed = tmp_path / "feed.jsonl"
    options = (*recording(tmp_path), "-s", f"JOBDIR={tmp_path / 'job'}", feed_option, feed)
    first = cli.start_crawl(*options, "-s", "DOWNLOAD_TIMEOUT=600", refresh=1)
    wait_until(lambda: site.paths("9006") and samples.queue.ids("pending") == [9006])
    first.send_signal(signal.SIGINT)
    cli.finish(first, status=130)
    assert "Changed on the site: 1 act (9001)" in cli.crawl(*options)
    stats = stats_in(tmp_path)
    assert (stats["bdlaw/acts_succeeded"], stats["retry/count"]) == (6, 1)
    assert (stats["item_scraped_count"], stats["downloader/request_count"]) == (6, len(site.log))
    assert acts_in(feed) == list(range(9001, 9007))


def test_a_feed_has_an_act_once_over_two_rounds_of_batch_retry(cli, site, store, tmp_path):
    site.fail("(details|print)-9001", "shell", times=2)
    site.fail("9002", "shell")
    request = {
        "batchId": crawled(store, [9001, 9002, 9003]),
        "retryAttempt": 1,
        "failedItems": [],
        "retryStrategy": "FAILED_ITEMS_ONLY",
        "retryReason": "test",
        "maxRetryAttempts": 2,
        "retryConfiguration": {"baseRetryDelaySeconds": 0, "retrySuccessThreshold": 0},
    }
    (tmp_path / "r.json").write_text(json.dumps(request))
    quick = ("pace=auto", "max_retry_attempts=1", "retry_base_delay_ms=2000")
    response = cli.json("retry", "r.json", *quick, "-O", "feed.jsonl", status=3)
    assert [r["failed"] for r in response["result"]["metrics"]["rounds"]] == [2, 1]
    assert acts_in(tmp_path / "feed.jsonl") == [9001, 9002, 9003]


def scrapy(cli, *words):
    return cli.finish(cli.start(*words, module="scrapy", cwd=ROOT))


def test_the_shell_opens_an_acts_url_on_the_chosen_site(cli, site):
    url = "http://bdlaws.minlaw.gov.bd/act-details-9001.html"
    code = "response.css('title::text').get()"
    assert "The Floating Gardens Act" in scrapy(cli, "shell", "--spider=bdlaw", url, "-c", code)
    assert site.paths() == ["/robots.txt", "/act-details-9001.html"] and not cli.data.exists()


@pytest.mark.parametrize("path", ["/act-details-9006.html", "/act-9006.html"])
def test_parse_shows_the_act_and_stores_nothing(cli, site, path):
    said = scrapy(cli, "parse", "--nocolour", site.url + path)
    assert "'act_id': 9006" in said and "'cross_checked': True" in said
    assert not cli.data.exists()


def test_a_script_can_run_the_spider(cli, store):
    script = (
        "from scrapy.crawler import CrawlerProcess\n"
        "from scrapy.utils.project import get_project_settings\n"
        "process = CrawlerProcess(get_project_settings())\n"
        "process.crawl('bdlaw', acts='9001-9002', pace='auto')\n"
        "process.start()"
    )
    subprocess.run([sys.executable, "-c", script], env=cli.env, cwd=ROOT, check=True, timeout=240)
    assert store.queue.ids("success") == [9001, 9002] and store.batches.get().finished


class RequestEater:
    async def process_spider_output(self, response, result):
        async for output in result:
            if not isinstance(output, Request):
                yield output


def test_a_middleware_that_drops_a_request_stops_the_crawl_and_does_not_hang_it(cli, store):
    eater = f'SPIDER_MIDDLEWARES={{"{__name__}.RequestEater": 500}}'
    assert "has dropped a request" in cli.crawl("-s", eater, acts=9001, status=3)
    assert store.queue.ids("pending") == [9001]


def test_users_components_stay_and_ours_cannot_be_taken_away():
    boundary = "bdlaw.middlewares.boundary.BoundaryMiddleware"
    settings = Settings()
    settings.setmodule("bdlaw.settings")
    settings.set("DOWNLOADER_MIDDLEWARES", {boundary: None, "my.Middleware": 500}, "cmdline")
    settings.set("ITEM_PIPELINES", {StorePipeline: None, "my.Pipeline": -5}, "cmdline")
    LawsSpider.update_settings(settings)
    middlewares, pipelines = map(settings.getdict, ("DOWNLOADER_MIDDLEWARES", "ITEM_PIPELINES"))
    assert (middlewares[boundary], middlewares["my.Middleware"]) == (130, 500)
    assert [path.rpartition(".")[2] for path in sorted(pipelines, key=pipelines.get)] == [
        "StorePipeline",
        "DeliveryPipeline",
        "Pipeline",
    ]
