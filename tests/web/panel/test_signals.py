import re
import signal

import httpx
import pytest

from tests.support.commands import wait_until


def heed_hangup():
    """The tests themselves may be running under `nohup`."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM], ids=lambda number: number.name)
def test_a_crawl_stops_with_its_server(cli, site, store, number):
    store.queue.add({9001: None, 9002: None})
    store.settings.change({"extraction_delay_ms": 30000})
    server = cli.start("serve", "--port", "0", preexec_fn=heed_hangup)
    server.stdout.readline()
    link = re.search(r"http://\S+", server.stdout.readline())[0]
    httpx.post(link.replace("/crawl", "/crawl/start"), trust_env=False, timeout=60)
    wait_until(lambda: store.queue.count("success"))
    server.send_signal(number)
    server.wait(120)
    assert store.batches.get().outcome == "interrupted"
    assert store.queue.ids("pending") == [9002]
    store.require_unlocked()
