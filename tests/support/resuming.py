"""Killing a crawl over and over."""

import signal
import time

from tests.support.commands import wait_until


def corpus(cli):
    """The records, without what differs from one run to the next."""
    return [
        {**record, "attempt_history": None, "source": None} for record in cli.records().values()
    ]


def kill_again_and_again(cli, store, requests, acts, rng, kills, most_requests):
    """Returns how many of the kills met a running crawl."""
    job, met = ("-s", f"JOBDIR={cli.folder / 'job'}"), 0
    for killed in range(kills + 1):
        finished, seen = set(store.queue.ids("success")), len(requests())
        crawl = cli.start_crawl(*job, acts=acts)
        if killed < kills:
            point = seen + rng.randint(1, most_requests)
            wait_until(lambda: len(requests()) >= point or crawl.poll() is not None)  # noqa: B023
            time.sleep(rng.uniform(0, 0.1))  # so that some fall into a parse or a transaction
            crawl.kill()
            crawl.communicate()
            met += crawl.returncode == -signal.SIGKILL
        else:
            cli.finish(crawl)
        assert not {f"/act-details-{act_id}.html" for act_id in finished} & set(requests()[seen:])
    assert all(len(store.captures.history(i).in_order) == 1 for i in store.queue.ids())
    return met
