import pytest

from bdlaw.demo.receiver import Receiver
from tests.support.servers import GoBetween
from tests.support.shared import tool


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    """For deliveries in this process. The call that follows a unit's `progress` confirms it."""
    monkeypatch.setattr("bdlaw.delivery.sender.SAVING_SECONDS", 0)
    monkeypatch.setattr("bdlaw.delivery.courier.BACKOFF_SECONDS", (0.01,) * 3)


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
