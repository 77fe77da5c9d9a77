"""Seeded sequences of site edits, syncs, stops, kills, clock jumps, imports, removals and exports.

After any of them, a full export plus its increments must equal a new full export, and a sync that
was broken and resumed must leave what an unbroken one leaves.
"""

import datetime
import itertools
import random
import shutil
import time
from contextlib import closing, suppress

import pytest
import time_machine

from bdlaw.crawling.run.stop import Stop
from bdlaw.ingest import queueing, review
from bdlaw.model.batch_retry import StoppedError
from bdlaw.model.errors import InputError
from bdlaw.query.status import read_status
from bdlaw.store.folder import Store
from tests.sequences.changing_site import ChangingSite
from tests.sequences.subscriber import FORMATS, Subscriber
from tests.support.acts import bring_in
from tests.support.forms import long_form
from tests.support.in_process import InProcessCrawl, Killed, TravellingClock

START = datetime.datetime(2026, 3, 1, 6, 17, 3, tzinfo=datetime.UTC)
STEPS = 16
DAY = 86_400


def outcome(folder):
    """All that a sync decides, without its times and its count of attempts."""
    store = Store(folder)
    with closing(store.db):
        status = read_status(store)
        return {
            "queue": [(e.act_id, e.state, e.reason, e.wanted_as) for e in store.queue.entries()],
            "captures": {
                act_id: [capture.document for capture in store.captures.history(act_id).in_order]
                for act_id in store.captures.act_ids()
            },
            "index": [(a.act_id, bool(a.left_at), a.news) for a in store.listing.known().values()],
            "status": status.model_dump(include={"scope", "passed_over", "is_complete"}),
        }


class Sequence:
    def __init__(self, seed, store, traveller):
        self.rng = rng = random.Random(seed)
        self.store, self.traveller = store, traveller
        self.site = ChangingSite(rng)
        self.asked_for = set(rng.sample(sorted(self.site.laws), rng.choice([2, 4, 6])))
        self.has_been_whole = False
        store.settings.change({"max_retry_attempts": 1, "retry_base_delay_ms": 2000})
        bring_in(store, {i: self.site.laws[i].source() for i in self.asked_for}, "2025-07-01")
        self.subscribers = [Subscriber(store.folder, name) for name in rng.sample(FORMATS, 3)]

    def run(self):
        steps = {
            self.change_the_site: 8,
            self.sync: 2,
            self.break_a_sync_and_resume: 3,
            self.abandon_a_sync: 1,
            self.let_the_clock_jump: 3,
            self.import_a_page: 1,
            self.remove_acts: 1,
            self.add_an_act: 1,
            self.change_the_scope: 1,
            self.judge_a_capture: 0.5,
        }
        for step in self.rng.choices(list(steps), steps.values(), k=STEPS):
            self.traveller.shift(61)
            print(step.__name__)  # shown if the sequence fails
            step()
            if step != self.change_the_site and self.rng.random() < 0.6:
                self.export()
        self.finish()

    def crawl(self, folder, arguments, before_write=lambda count, stop: None):
        """Returns whether it ran to its end."""
        stop, writes = Stop(), itertools.count()
        clock = TravellingClock(self.traveller)
        guard = Store._before_write

        def counted(store):
            before_write(next(writes), stop)
            guard(store)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Store, "_before_write", counted)
            try:
                ending = InProcessCrawl(folder, self.site, clock, stop, **arguments).run()
            except Killed:
                return False
            except InputError as error:
                assert "Nothing is queued" in str(error)
                return True
        assert stop.error is None or isinstance(stop.error, StoppedError), stop.error
        return ending != "interrupted"

    def a_sync(self):
        arguments = {"sync": "1"}
        chance = self.rng.random()
        if chance < 0.15:
            arguments["acts"], self.has_been_whole = "all", True
        elif chance < 0.35:
            arguments["acts"] = str(self.an_act_to_ask_for())
        return arguments

    def an_act_to_ask_for(self):
        self.asked_for.add(act_id := self.rng.choice(list(self.site.laws)))
        return act_id

    def a_mishap(self):
        """A stop or a kill before some write, and an export before another."""
        is_kill, at, export_at = self.rng.random() < 0.5, *self.rng.choices(range(20), k=2)

        def before_write(count, stop):
            if count >= at and is_kill:
                raise Killed
            if count == at:
                stop.request()
            if count == export_at:
                self.export()

        return before_write

    def change_the_site(self):
        self.site.change()

    def sync(self):
        self.site.is_down = self.rng.random() < 0.1
        self.crawl(self.store.folder, self.a_sync())
        self.site.is_down = False

    def break_a_sync_and_resume(self):
        folder, arguments, started = self.store.folder, self.a_sync(), time.time()
        self.store.db.close()
        unbroken = shutil.copytree(folder, folder.with_name("unbroken"))
        self.crawl(unbroken, arguments)
        self.traveller.move_to(started)
        for _ in range(self.rng.randint(1, 3)):
            if self.crawl(folder, arguments, self.a_mishap()):
                break
        else:
            self.crawl(folder, arguments)
        assert outcome(folder) == outcome(unbroken)
        shutil.rmtree(unbroken)

    def abandon_a_sync(self):
        self.crawl(self.store.folder, self.a_sync(), self.a_mishap())

    def let_the_clock_jump(self):
        is_ahead = time.time() - START.timestamp() > 300 * DAY
        self.traveller.shift(self.rng.choice([1, 1, 4, 31, -2, -365 if is_ahead else 365]) * DAY)

    def import_a_page(self):
        act_id = self.an_act_to_ask_for()
        source = self.site.laws[act_id].source()
        source = self.rng.choice([source, source.replace("extends to all", "extends to some")])
        bring_in(self.store, {act_id: source}, self.rng.choice([None, "2025-01-01", "2026-01-01"]))

    def remove_acts(self):
        queued = self.store.queue.ids()
        count = min(len(queued), self.rng.choice([1, 1, 4]))
        queueing.remove_acts(self.store, self.rng.sample(queued, count))

    def add_an_act(self):
        queueing.add_acts(self.store, [self.an_act_to_ask_for()])

    def change_the_scope(self):
        scope = self.rng.choice(["whole_site", "chosen"])
        self.has_been_whole |= scope == "whole_site"
        queueing.change_scope(self.store, scope)

    def judge_a_capture(self):
        with suppress(InputError):  # the act may have none
            verdict = self.rng.choice([review.accept, review.reject])
            verdict(self.store, self.rng.choice(list(self.site.laws)))

    def export(self):
        for subscriber in self.subscribers:
            subscriber.catch_up_and_check()

    def finish(self):
        """On a mended site, a sync after a whole period must leave just what the scope says."""
        self.site.faults.clear()
        self.traveller.move_to(max(time.time(), START.timestamp()) + 1000 * DAY)
        self.crawl(self.store.folder, {"sync": "1"})
        self.export()
        members = set(self.store.queue.members())
        left_out = set(self.store.scope.left_out())
        if self.store.scope.get() == "whole_site":
            assert self.site.listed - left_out <= members
        elif not self.has_been_whole:
            assert all(self.site.laws[i].changes_a_law for i in members - self.asked_for)
        assert not read_status(self.store).has_work_left


@pytest.mark.parametrize(
    "seeds",
    [
        *(range(first, first + 4) for first in range(0, 20, 4)),
        *(pytest.param(range(first, first + 20), marks=long_form) for first in range(20, 1000, 20)),
    ],
    ids=str,
)
def test_increments_add_up_and_a_resumed_sync_equals_an_unbroken_one(tmp_path, empty_folder, seeds):
    for seed in seeds:
        print(f"Seed {seed}")
        store = Store(shutil.copytree(empty_folder, tmp_path / str(seed) / "data"))
        with time_machine.travel(START, tick=False) as traveller, closing(store.db):
            Sequence(seed, store, traveller).run()
        shutil.rmtree(store.folder.parent)
