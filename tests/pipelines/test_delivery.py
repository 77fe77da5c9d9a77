import threading

from bdlaw.crawling.targets import Tries
from bdlaw.delivery.sender import Sender
from bdlaw.demo.receiver import Receiver
from bdlaw.items import AttemptItem
from bdlaw.pipelines.delivery import DeliveryPipeline
from bdlaw.pipelines.store import StorePipeline
from tests.support.acts import captured
from tests.support.commands import wait_until
from tests.support.parts import Bench, result
from tests.support.servers import GoBetween
from tests.support.workers import assert_holds_the_store, statuses


def test_an_items_act_is_batched_at_once_while_the_worker_lags(tmp_path, monkeypatch):
    with Receiver() as worker, GoBetween(worker.url) as between:
        monkeypatch.setenv("BDLAW_CALLBACK_BASE", between.url)
        monkeypatch.setenv("BDLAW_CALLBACK_TOKEN", worker.start_job())
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delattr(Sender, "_from_store")  # so the nodes can come from the items alone
        answer = threading.Event()
        between.once("unitStart", lambda pass_on: answer.wait(60) and pass_on())
        bench = Bench(tmp_path)
        store, delivery = bench.build(StorePipeline), bench.build(DeliveryPipeline)
        delivery.begin([9001, 9002], "2025-09005")
        wait_until(lambda: delivery.courier.version)
        for act_id in (9001, 9002):
            record = result(
                store.process_item(AttemptItem(act_id, Tries(), capture=captured(act_id)))
            )
            assert result(delivery.process_item(record)) is record and record.stored is None
        assert worker.batch_sizes == []
        answer.set()
        result(delivery.close_spider())
    assert statuses(worker) == ["completed"] and len(worker.batch_sizes) == 2
    assert_holds_the_store(worker, bench.job.store)
    bench.close()


def test_without_a_worker_items_pass(bench):
    delivery = bench.build(DeliveryPipeline)
    delivery.begin([9001], None)
    assert result(delivery.process_item(item := {"act_id": 9001})) is item
    assert delivery.courier is None
