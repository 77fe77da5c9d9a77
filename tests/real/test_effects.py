"""Known effects, repeals and earlier texts of real acts."""

import csv
from collections import Counter

import pytest

import bdlaw
from bdlaw.query.search.definitions import terms_used
from bdlaw.text.folding import letters
from tests.support.acts import ROOT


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
    assert (provision.standing.name, provision.standing.life[-1].act_id) == (standing, by)
    successors = [law.act_id for law in provision.standing.successors[:1]]
    assert successors == ([] if standing == "repealed_in_part" else [by])


def test_a_law_known_only_from_notes(corpus):
    found = [effect for effect in corpus.effects("Ordinance XLI of 1985") if effect.act_id == 11]
    assert len({note for effect in found for note in effect.notes}) == 86


def test_earlier_texts(corpus):
    captured = corpus.text_on(75, 54, "2025-08-01")
    assert (captured.basis, captured.captured_at[:10]) == ("captured", "2025-07-16")
    assert letters(captured.text) == letters(corpus.section(75, 54, as_of="2025-08-01").text)
    assert corpus.text_on(75, "46A", "2025-08-01").basis == "absent"
    assert corpus.text_on(46, 141, "2026-02-20").basis == "consolidated"


def test_edits_of_the_site_s(corpus):
    assert sum(change.cause == "site_edit" for change in corpus.diff(1532).sections) > 12
    causes = {change.key: change.cause for change in corpus.diff(75).sections}
    assert {causes[key] for key in ("54", "46A", "46E", "390", "395")} == {"amendment"}


def test_the_outstanding_pairs_are_those_that_were_read_and_found_true(corpus):
    lines = (ROOT / "benchmarks/data/outstanding_pairs.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
    true = {
        (int(r["act"]), int(r["by"])): int(r["effects"]) for r in rows if r["verdict"] == "true"
    }
    assert Counter((effect.act_id, effect.by_act_id) for effect in corpus.effects()) == true


def test_what_the_words_of_other_laws_do_not_say(corpus):
    assert corpus.section(144, 26).warnings == []
    assert [e for e in corpus.effects(1538) if e.action == "repealed" and e.section] == []
    (spared,) = [i for i in corpus.act(1518).instructions if i.excepted]
    assert (spared.place, spared.excepted) == ("throughout", ["73"])


def test_a_change_of_one_word_throughout_is_no_edit_of_the_sites(corpus):
    causes = {change.key: change.cause for change in corpus.diff(952).sections}
    keys = ["59", "79", "87", "91", "94", "109", "287", "351"]
    assert {causes[key] for key in keys} == {"amendment"}


def test_a_misprinted_number_makes_no_second_law(corpus):
    laws = [event.by_law for event in corpus.history(367) if event.kind == "amendment"]
    assert len(laws) == len(set(laws)) and not any("…" in law for law in laws)
    assert corpus.resolve("Ordinance 54 of 2025").act_id == 1567


@pytest.mark.parametrize(
    ("act_id", "key", "term"),
    [(24, "25", "Offence"), (75, "54", "Court"), (952, "26", "মাসিক মজুরী")],
)
def test_a_definition_for_another_place_is_not_offered(corpus, act_id, key, term):
    provision = corpus.section(act_id, key)
    defined = {d.term for section in provision.act.sections for d in section.definitions}
    offered = {used.definition.term for used in terms_used(provision.act, provision.section)}
    assert term in defined - offered


def test_a_table_cites_the_penal_code(corpus):
    assert (75, "345") in {(citer.act_id, citer.key) for citer in corpus.section(11, 420).cited_by}


def test_only_the_ordinances_since_martial_law_await_parliament(corpus):
    acts = [corpus.reading(act.act_id) for act in corpus.acts(kind="ordinance")]
    older = [r.act.act_id for r in acts if r.act.under_article_93 and not r.standing.provisional]
    assert older == [498, 502, 503, 504, 505, 594]
    assert sum(reading.standing.provisional for reading in acts) == 107
    assert not any(reading.standing.stage("presumed_lapsed") for reading in acts)
