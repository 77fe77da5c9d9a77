"""Known effects, repeals and earlier texts of real acts."""

import pytest

import bdlaw
from bdlaw.text.folding import letters


@pytest.fixture
def corpus(real):
    return bdlaw.open(real / "both")


@pytest.mark.parametrize(
    ("by", "on", "state"),
    [
        (1627, 46, "not_applied"),
        (1618, 857, "not_applied"),
        (1624, 1052, "not_applied"),
        (1557, 1024, "capture_older"),
        (1615, 727, "capture_older"),
        (1572, 1429, "not_commenced"),
        (1554, 75, "applied"),
    ],
)
def test_states(corpus, by, on, state):
    assert {(e.act_id, e.state) for e in corpus.effects(by) if e.by_act_id == by} == {(on, state)}


def test_the_clause_on_cheque_cases(corpus):
    (effect,) = corpus.section(46, 141).outstanding
    assert (effect.by_act_id, effect.by_section, effect.clause) == (1627, "2", "(c)")


@pytest.mark.parametrize(
    ("act_id", "standing", "by"),
    [
        (519, "repealed", 1449),
        (840, "repealed", 1577),
        (828, "repealed", 1579),
        (810, "repealed", 1613),
        (1030, "repeal_pending", 1458),
        (165, "repealed_in_part", 1349),
        (344, "repealed_in_part", 1349),
        (352, "repealed_in_part", 1349),
    ],
)
def test_repeals_that_have_no_notice(corpus, act_id, standing, by):
    provision = corpus.section(act_id, 1)
    assert not provision.act.repealed
    assert (provision.standing.name, provision.standing.successors[0].act_id) == (standing, by)


def test_a_law_known_only_from_notes(corpus):
    found = [effect for effect in corpus.effects("Ordinance XLI of 1985") if effect.act_id == 11]
    assert len({note for effect in found for note in effect.notes}) == 86


def test_earlier_texts(corpus):
    captured = corpus.text_on(75, 54, "2025-08-01")
    assert (captured.basis, captured.captured_at[:10]) == ("captured", "2025-07-16")
    assert letters(captured.text) == letters(corpus.section(75, 54, as_of="2025-08-01").text)
    assert corpus.text_on(75, "46A", "2025-08-01").basis == "absent"
    assert corpus.text_on(46, 141, "2026-02-20").basis == "unknown"


def test_edits_of_the_site_s(corpus):
    assert sum(change.cause == "site_edit" for change in corpus.diff(1532).sections) > 12
    causes = {change.key: change.cause for change in corpus.diff(75).sections}
    assert {causes[key] for key in ("54", "46A", "46E", "390", "395")} == {"amendment"}
