import bdlaw
from bdlaw.query.kept_readings import KeptReadings
from tests.support.acts import bring_in
from tests.support.kites import BLUE_TAIL, PRINCIPAL, amending


def test_a_section_that_was_looked_up_before_shows_an_amendment_stored_since(store):
    bring_in(store, {1: PRINCIPAL}, "2021-01-01")
    with bdlaw.open(store.folder) as corpus:
        assert corpus.section(1, 4).outstanding == []
        bring_in(store, {2: amending(2020, BLUE_TAIL)}, "2021-01-01")
        assert len(corpus.section(1, 4).outstanding) == 1


def test_changing_a_whole_act_does_not_change_later_answers(kites):
    before = kites.section(1, 7).text
    kites.act(1).sections[0].text = "Scribbled over."
    assert kites.section(1, 7).text == before


def test_many_short_acts_push_each_other_out_but_not_a_long_one():
    kept = KeptReadings(most_long=1)
    kept.keep(1, "long", is_long=True)
    for act_id in range(2, 100):
        kept.keep(act_id, "short", is_long=False)
    assert [kept.get(act_id) for act_id in (1, 2, 99)] == ["long", None, "short"]
