import asyncio

import pytest

from bdlaw.crawling.targets import FetchTarget
from bdlaw.middlewares.withdrawal import WithdrawalMiddleware
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind


def stop(context):
    context.stop.request()


def hurry(context):
    context.stop.hurry()


def outage(context):
    context.health.trouble = Fault(Reason.SITE_UNAVAILABLE, "HTTP 503")


@pytest.mark.parametrize(
    ("event", "withdrawn"),
    [
        (stop, {"text", "probe"}),
        (outage, {"text", "contents"}),
        (hurry, {"text", "probe", "contents", "sent"}),
    ],
)
def test_requests_that_are_no_longer_wanted_are_taken_back(bench, monkeypatch, event, withdrawn):
    monkeypatch.setattr("bdlaw.crawling.run.stop.GRACE_SECONDS", 3600)
    kinds = {
        "text": PageKind.FULL_TEXT,
        "sent": PageKind.FULL_TEXT,
        "contents": PageKind.CONTENTS,
        "probe": PageKind.ROBOTS,
    }

    async def download(name):
        request = bench.request(FetchTarget(kinds[name], 9001))
        bench.build(WithdrawalMiddleware).process_request(request)
        if name == "sent":
            bench.context.traffic.mark_sent(request)
        await asyncio.Event().wait()

    async def crawl():
        downloads = {asyncio.ensure_future(download(name)): name for name in kinds}
        await asyncio.sleep(0)
        event(bench.context)
        await asyncio.wait(downloads, return_when=asyncio.FIRST_COMPLETED)
        return {name for task, name in downloads.items() if task.cancelling()}

    assert asyncio.run(crawl()) == withdrawn
