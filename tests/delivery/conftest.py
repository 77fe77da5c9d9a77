import pytest

from bdlaw.demo.receiver import Receiver
from tests.support.servers import GoBetween
from tests.support.shared import tool


@pytest.fixture(params=["receiver", "strict"])
def worker(request):
    with (
        Receiver()
        if request.param == "receiver"
        else tool("strict_worker").StrictWorker() as running
    ):
        yield running


@pytest.fixture
def between(worker):
    with GoBetween(worker.url) as running:
        yield running
