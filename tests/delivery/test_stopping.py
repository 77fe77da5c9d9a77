import signal
import threading

import pytest

from bdlaw.demo.receiver import Receiver
from tests.support.commands import PATIENCE
from tests.support.servers import GoBetween


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
def test_a_signal_stops_a_delivery_cleanly_and_the_same_token_finishes_it(cli, samples, number):
    reached, released = threading.Event(), threading.Event()

    def hang(pass_on):
        reached.set()
        released.wait(PATIENCE)

    with Receiver() as worker, GoBetween(worker.url) as between:
        between.once("insertNodeBatch", hang, nth=3)
        cli.deliver_to(between.url, worker.start_job())
        delivery = cli.start("deliver")
        assert reached.wait(PATIENCE)
        delivery.send_signal(number)
        said = cli.finish(delivery, status=130)
        released.set()
        assert "Left to deliver: " in said and "Interrupted. Nothing is lost" in said
        assert "Left to deliver: 0." in cli.run("deliver")
