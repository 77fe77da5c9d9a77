import asyncio
import random
import resource
import signal

import pytest

from bdlaw.demo.site import sample_sources
from tests.support.commands import Commands, wait_until
from tests.support.resuming import corpus, kill_again_and_again


@pytest.mark.parametrize(
    "signals", [[signal.SIGINT], [signal.SIGINT] * 2, [signal.SIGTERM], [signal.SIGKILL]]
)
@pytest.mark.parametrize("state", ["hang", "backoff"])
def test_jobdir_alone_resumes_after_any_stop(cli, site, store, tmp_path, signals, state):
    site.fail("details-9002", "hang" if state == "hang" else "shell", times=1)
    job = ("-s", f"JOBDIR={tmp_path / 'job'}")
    # Either wait is longer than the test's patience, so a crawl that sat it out would fail here.
    first = cli.start_crawl(
        *job, "-s", "DOWNLOAD_TIMEOUT=600", acts="9001-9003", retry_base_delay_ms=30000
    )
    wait_until(
        lambda: (
            store.queue.count("success") == 2
            and site.paths("9002")
            and (state == "hang" or store.audit.failures())
        )
    )
    for number in signals:
        first.send_signal(number)
    first.communicate(timeout=25)
    assert first.returncode in ((-9,) if signals == [signal.SIGKILL] else (130, -2))
    batch_id = store.batches.get().batch_id
    store.db.run("UPDATE queue SET due_at = 1 WHERE due_at")
    site.log.clear()
    said = cli.crawl(*job, pace=None, retry_base_delay_ms=None, max_retry_attempts=None)
    assert "Complete: 3 of 3" in said and batch_id in said
    assert site.paths("act") == ["/act-details-9002.html", "/act-9002.html"]
    assert cli.records()[9002]["attempts"] == (1 if state == "hang" else 2)


def test_an_interrupted_refresh_goes_on_where_it_was(cli, site, samples):
    site.fail("details-9006", "hang", times=1)
    first = cli.start_crawl(refresh=1)
    wait_until(lambda: site.paths("9006") and samples.queue.ids("pending") == [9006])
    first.send_signal(signal.SIGINT)
    assert "Interrupted" in cli.finish(first, status=130)
    site.log.clear()
    cli.crawl(refresh=1)
    assert site.paths("details") == ["/act-details-9006.html"]


@pytest.mark.parametrize("state", ["finished", "corrupt", "of another store"])
def test_an_old_jobdir_neither_loses_work_nor_repeats_it(cli, site, tmp_path, state):
    job = ("-s", f"JOBDIR={tmp_path / 'job'}")
    (Commands(tmp_path / "other", site.url) if state == "of another store" else cli).crawl(
        *job, acts=9001, refresh=int(state != "of another store")
    )
    if state == "corrupt":
        for name in ("bdlaw.json", "requests.seen", "spider.state", "requests.queue"):
            (tmp_path / "job" / name).write_bytes(b"\x80{")
    cli.run("queue", "add", "9002")
    site.log.clear()
    assert "Complete: 2 of 2" in cli.crawl(
        *job, pace=None, retry_base_delay_ms=None, max_retry_attempts=None
    )
    assert len(site.paths("details")) == (2 if state == "of another store" else 1)


def test_kills_at_random_points_give_the_corpus_of_an_unbroken_run(cli, site, store, tmp_path):
    for act_id in range(1, 25):
        site.add(act_id, sample_sources()[9001 + act_id % 6])
    kill_again_and_again(
        cli, store, lambda: site.paths(), "1-24", random.Random(1), kills=4, most_requests=14
    )
    (tmp_path / "unbroken").mkdir()
    (unbroken := Commands(tmp_path / "unbroken", site.url)).crawl(acts="1-24")
    assert corpus(cli) == corpus(unbroken)


def test_a_full_disk_gives_a_clear_error_and_what_was_stored_stays(cli, site):
    cli.crawl(acts=9001)
    site.add(
        1,
        sample_sources()[9006]
        + "".join(f"row: H\n{n}. {random.Random(n).randbytes(4000).hex()}\n" for n in range(4, 99)),
    )

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    assert "the disk is full" in cli.finish(
        cli.start("crawl", "1", preexec_fn=little_room), status=3
    )
    assert [r["extraction_status"] for r in cli.records().values()] == ["pending", "success"]
    cli.crawl()
    cli.run("verify")


class InterruptingPipeline:
    async def process_item(self, item):
        signal.raise_signal(signal.SIGINT)
        await asyncio.sleep(0.5)
        return item


def test_ctrl_c_while_an_item_is_in_the_pipelines_does_not_hang(cli):
    pipelines = f'ITEM_PIPELINES={{"{__name__}.InterruptingPipeline": 500}}'
    crawl = cli.start_crawl("-s", pipelines, acts="9001-9002", pace=None)
    crawl.wait(timeout=60)
    assert "1 of 2 acts succeeded" in cli.finish(crawl, status=130)


def test_a_crawl_that_scrapy_closes_early_says_so_and_leaves_the_rest_queued(cli, site, store):
    for act_id in range(1, 41):
        site.add(act_id, sample_sources()[9006])
    assert "closespider_itemcount" in cli.crawl(
        "-s", "CLOSESPIDER_ITEMCOUNT=1", acts="1-40", status=3
    )
    assert store.queue.count("pending") > 0 == store.queue.count("failed")
