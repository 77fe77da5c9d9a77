import random
import re
from bisect import bisect_left

import pytest

from bdlaw.crawling.politeness.gate import Gate, Ledger
from bdlaw.demo.site import sample_sources
from tests.support.acts import ROOT
from tests.support.commands import Commands

ORIGIN = "http://laws.example"
SCRAPYS_HANDLER = "scrapy.core.downloader.handlers.http11.HTTP11DownloadHandler"
NO_DELAY = ("-s", "DOWNLOAD_DELAY=0", "-s", "AUTOTHROTTLE_ENABLED=0")


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


def admitted(gate):
    """Every permit that the gate gives at this moment."""
    permits = []
    while isinstance(answer := gate.ask(), str):
        permits.append(answer)
    return permits


@pytest.mark.parametrize("crawls", [1, 3])
def test_no_second_has_more_than_ten_requests_however_late_each_is_written(tmp_path, clock, crawls):
    origins = [ORIGIN, "https://www.laws.example", ORIGIN][:crawls]
    gates = [Gate(origin, Ledger(tmp_path / "ledger.json"), clock) for origin in origins]
    rng, connecting, written = random.Random(crawls), [], []
    for _ in range(300):
        clock.now += 0.05
        for gate in rng.sample(gates, len(gates)):
            connecting += [(clock.now + rng.choice([0, 0, 0.9]), gate, p) for p in admitted(gate)]
        for _, gate, permit in [c for c in connecting if c[0] <= clock.now]:
            gate.mark_sent(permit)
            written.append(clock.now)
        connecting = [c for c in connecting if c[0] > clock.now]
    assert max(bisect_left(written, at + 1) - index for index, at in enumerate(written)) == 10


def test_a_permit_counts_until_a_window_after_its_request_was_written(clock):
    gate = Gate(ORIGIN, Ledger(), clock)
    permits = admitted(gate)
    clock.now += 60
    assert len(permits) == 10 and admitted(gate) == []  # none has been written yet
    gate.mark_sent(permits[3])
    clock.now += 1.05
    assert admitted(gate) == []
    clock.now += 0.1
    assert len(admitted(gate)) == 1


def test_a_dead_crawls_permits_lapse_and_a_living_ones_are_renewed(tmp_path, clock):
    first, second = (Gate(ORIGIN, Ledger(tmp_path / "ledger.json"), clock) for _ in range(2))
    permits = admitted(first)
    clock.now += 4
    first.renew(permits[0])
    assert admitted(second) == []
    clock.now += 2
    assert len(admitted(second)) == 9


def test_another_site_has_a_ceiling_of_its_own(tmp_path, clock):
    ledger = tmp_path / "ledger.json"
    admitted(Gate(ORIGIN, Ledger(ledger), clock))
    assert len(admitted(Gate("http://other.example", Ledger(ledger), clock))) == 10


@pytest.mark.parametrize("content", ["{", "[]", '{"a": 1}', '{"a": ["laws.example:", 9e9, 9e9]}'])
def test_a_damaged_or_stale_ledger_neither_lifts_nor_lowers_the_ceiling(tmp_path, clock, content):
    (tmp_path / "ledger.json").write_text(content)
    assert len(admitted(Gate(ORIGIN, Ledger(tmp_path / "ledger.json"), clock))) == 10


def test_a_ledger_that_cannot_be_written_keeps_the_ceiling(tmp_path, clock):
    (tmp_path / "file").touch()
    assert len(admitted(Gate(ORIGIN, Ledger(tmp_path / "file" / "ledger.json"), clock))) == 10


def test_errors_slow_the_gate_and_successes_free_it(clock):
    gate = Gate(ORIGIN, Ledger(), clock)
    gate.ask()
    waits = []
    for _ in range(4):
        gate.slow_down()
        waits.append(gate.ask())
    assert waits == [0.25, 0.5, 1, 1] and isinstance(gate.ask(is_urgent=True), str)
    for _ in range(9):
        gate.speed_up()
    assert len(admitted(gate)) == 8


def test_a_crawl_delay_holds_for_every_request_and_every_crawl(tmp_path, clock):
    first, second = (Gate(ORIGIN, Ledger(tmp_path / "ledger.json"), clock) for _ in range(2))
    first.set_crawl_delay(3)
    second.set_crawl_delay(3)
    assert first.ask() == pytest.approx(3.1)
    clock.now += 4
    first.mark_sent(first.ask())
    assert first.ask(is_urgent=True) == second.ask() == pytest.approx(3.1)


def assert_within_the_ceiling(site, requests):
    """All requests follow the answer to the first, so no delay at the server can fail this."""
    times = sorted(site.times(""))
    # After the first there are 42: five windows' worth at 10 in each, and four at 11.
    assert len(times) == requests and times[-1] - times[0] >= 4.4


def test_no_setting_lifts_the_ceiling(cli, site):
    for act_id in range(1, 22):
        site.add(act_id, sample_sources()[9006])
    settings = [
        "CONCURRENT_REQUESTS=99",
        "DOWNLOADER_MIDDLEWARES={}",
        f'DOWNLOAD_HANDLERS={{"http": "{SCRAPYS_HANDLER}"}}',
        'ITEM_PIPELINES={"bdlaw.pipelines.store.StorePipeline": null}',
    ]
    cli.crawl(*NO_DELAY, *(word for setting in settings for word in ("-s", setting)), acts="1-21")
    assert_within_the_ceiling(site, 43)


def test_crawls_into_two_folders_share_the_ceiling(cli, site, tmp_path):
    for act_id in range(1, 22):
        site.add(act_id, sample_sources()[9006])
    other = Commands(tmp_path / "other", site.url)
    # Neither gets its robots.txt until both have asked, so the two run side by side.
    site.fail("robots", lambda call: site.wait_for_requests(2))
    crawls = cli.start_crawl(*NO_DELAY, acts="1-11"), other.start_crawl(*NO_DELAY, acts="12-21")
    cli.finish(crawls[0])
    other.finish(crawls[1])
    site.log.pop(0)
    assert_within_the_ceiling(site, 43)


def test_twisted_never_repeats_a_dropped_request_by_itself(cli, site):
    """It would, on the connection that robots.txt has left open."""
    site.fail("details-9001", "drop", times=1)
    cli.crawl(acts=9001)
    attempts = cli.records()[9001]["attempt_history"]
    assert [attempt["reason"] for attempt in attempts] == ["network_error", None]


def test_one_guarded_line_uses_a_private_name_of_scrapy_or_twisted():
    private = re.compile(r"""(?<!self)(?<!spider)(?<!cls)\._[a-z]|getattr\(.*["']_[a-z]""")
    packages = ("spiders", "middlewares", "pipelines", "extensions", "commands", "crawling")
    found = [
        line.strip()
        for package in packages
        for file in (ROOT / "bdlaw" / package).rglob("*.py")
        for line in file.read_text("utf-8").splitlines()
        if private.search(line) and "os._exit" not in line
    ]
    assert found == ['pool: Any = getattr(handler, "_pool", None)']
