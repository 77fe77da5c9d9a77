import random
from dataclasses import replace
from datetime import timedelta

import pytest

from bdlaw.crawling.sync.plan import QueuedAct, SyncFacts, Why, plan_sync
from bdlaw.model import clock
from bdlaw.model.capture import ListedAct
from bdlaw.store.records.listing import KnownAct

NOW = "2026-03-01T06:00:00.000Z"


def ago(days):
    return clock.shifted(NOW, -timedelta(days=days))


def facts(count=60, **changes):
    """Acts 1 to `count`, of which act 1 is the longest unchecked."""
    acts = range(1, count + 1)
    base = SyncFacts(
        now=NOW,
        period_days=30,
        index=dict.fromkeys(acts, ListedAct(2000)),
        known={},
        queue={act_id: QueuedAct(ago(20 - act_id / count)) for act_id in acts},
    )
    return replace(base, **{name: merged(base, name, value) for name, value in changes.items()})


def merged(base, name, value):
    return getattr(base, name) | value if isinstance(value, dict) else value


def test_a_sync_takes_a_days_share_of_the_longest_unchecked_and_makes_up_for_missed_days():
    assert plan_sync(facts()).due == {1: Why.UNCHECKED, 2: Why.UNCHECKED}
    assert len(plan_sync(facts(last_sync=ago(5), first_sync=ago(5))).due) == 10
    assert len(plan_sync(facts(period_days=1)).due) == 60


@pytest.mark.parametrize("interval", [1, 2, 7])
def test_every_act_is_seen_within_the_period(interval):
    rng, state, longest = random.Random(interval), facts(200), 0
    seen = dict.fromkeys(state.queue, NOW)
    for run in range(1, 100 // interval):
        now = clock.shifted(NOW, timedelta(days=run * interval, minutes=rng.randint(-20, 20)))
        due = plan_sync(state := replace(state, now=now)).due
        assert len(due) <= 200 * (interval + 1) / 15
        longest = max(longest, *(clock.days_between(at, now) for at in seen.values()))
        seen |= dict.fromkeys(due, now)
        queue = state.queue | dict.fromkeys(due, QueuedAct(now))
        state = replace(state, queue=queue, last_sync=now, first_sync=state.first_sync or now)
    assert longest <= 30 + interval + 0.1  # the first sync comes an interval after the start


def test_a_whole_corpus_gains_every_new_act_but_none_that_was_removed():
    index = {500: ListedAct(1950), 501: ListedAct(2026), 502: ListedAct(2026)}
    for whole in (facts(scope="whole_site", index=index), facts(120, index=index)):
        assert plan_sync(replace(whole, left_out={502})).acts(Why.NEW) == [500, 501]


def test_neither_laws_on_trial_nor_size_make_a_chosen_corpus_the_whole_site():
    on_trial = dict.fromkeys(range(14, 121), QueuedAct(None, is_on_trial=True))
    plan = plan_sync(facts(120, queue=on_trial))
    assert (plan.scope, plan.acts(Why.CANDIDATE)) == ("chosen", list(on_trial))
    assert plan_sync(facts(120, scope="chosen")).scope == "chosen"


def test_a_chosen_corpus_tries_recent_laws_and_newly_listed_ones_once():
    index = {500: ListedAct(1950), 501: ListedAct(2025), 502: ListedAct(2026)}
    first = plan_sync(facts(index=index))
    assert (first.scope, first.acts(Why.CANDIDATE, Why.NEW)) == ("chosen", [501, 502])
    known = {501: KnownAct(501, None, False, "passed_over"), 502: KnownAct(502, None, False, None)}
    later = facts(index=index, known=known, first_sync=ago(1))
    assert plan_sync(later).acts(Why.CANDIDATE) == [500, 502]


@pytest.mark.parametrize(
    ("is_marked", "was_marked", "is_repealed", "due"),
    [
        (True, None, False, True),
        (True, False, False, True),
        (True, True, False, False),  # it was fetched for that mark already
        (True, None, True, False),
        (False, None, True, False),  # this index may have no marks at all
        (False, True, True, True),
    ],
)
def test_a_changed_repeal_mark_is_followed_once(is_marked, was_marked, is_repealed, due):
    state = facts(
        index={50: ListedAct(2000, is_marked)},
        known={50: KnownAct(50, None, was_marked, None)},
        queue={50: QueuedAct(ago(1), is_repealed=is_repealed)},
    )
    assert (50 in plan_sync(state).acts(Why.REPEAL_MARK)) is due


@pytest.mark.parametrize(
    ("law_age", "checked", "due"),
    [(2, 1, True), (2, 0.1, False), (40, 5, False), (40, 11, True), (400, 11, False)],
)
def test_an_outstanding_effect_is_looked_for_less_often_as_time_passes(law_age, checked, due):
    state = facts(queue={50: QueuedAct(ago(checked), outstanding_since=ago(law_age))})
    assert (plan_sync(state).due.get(50) is Why.OUTSTANDING) is due


def test_failures_are_tried_again_a_share_at_a_time_and_missing_acts_in_their_turn():
    queue = {i: QueuedAct(ago(40), ago(1 + i / 100), has_failed=True) for i in range(50, 55)}
    queue[55] = QueuedAct(None, ago(1), has_failed=True, is_stuck=True, missing_since=ago(200))
    plan = plan_sync(facts(queue=queue))
    assert (plan.acts(Why.FAILED), plan.acts(Why.UNCHECKED)) == ([53, 54], [1, 2])
    assert 55 not in plan.due


@pytest.mark.parametrize(
    ("missing_for", "tried", "due"), [(1, 1, True), (4, 1, True), (20, 2, False), (20, 6, True)]
)
def test_a_listed_act_without_a_page_is_looked_for_daily_at_first(missing_for, tried, due):
    act = QueuedAct(
        None, ago(tried), has_failed=True, is_stuck=True, missing_since=ago(missing_for)
    )
    assert (50 in plan_sync(facts(queue={50: act})).due) is due


def test_a_capture_that_is_older_than_a_change_to_it_is_fetched_at_once_and_whole():
    act = QueuedAct(ago(0.1), outstanding_since=ago(400), has_older_capture=True)
    plan = plan_sync(facts(queue={50: act}, named=[50]))
    assert (plan.due[50], plan.conditional) == (Why.OLDER_CAPTURE, [])


@pytest.mark.parametrize(("checked", "conditional"), [(2, [50]), (29.5, []), (-365, [])])
def test_the_sites_word_will_do_only_within_the_period(checked, conditional):
    act = QueuedAct(ago(checked), ago(1), outstanding_since=ago(3))
    plan = plan_sync(facts(queue={50: act}))
    assert (plan.due[50], plan.conditional) == (Why.OUTSTANDING, conditional)


def test_an_act_that_has_left_the_index_is_named_and_not_fetched():
    plan = plan_sync(facts(queue={99: QueuedAct(ago(300))}))
    assert plan.unlisted == [99] and 99 not in plan.due
    assert plan_sync(facts(queue={99: QueuedAct(ago(300))}, named=[99])).due[99] is Why.NAMED


def test_a_check_dated_by_a_wrong_clock_does_not_shelter_its_act():
    assert 50 in plan_sync(facts(queue={50: QueuedAct(ago(-365))})).due


@pytest.mark.parametrize(
    ("met", "checked", "is_due"), [(200, 201, True), (200, 5, False), (8, 3, True), (8, 1, False)]
)
def test_an_ordinance_is_looked_at_once_parliament_has_met_and_then_ever_less(met, checked, is_due):
    queue = {60: QueuedAct(ago(checked), parliament_met=ago(met))}
    assert plan_sync(facts(queue=queue)).acts(Why.PARLIAMENT) == ([60] if is_due else [])
