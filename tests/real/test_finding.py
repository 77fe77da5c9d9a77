"""Names, citations and `find` on both archives."""

from collections import Counter

import pytest

import bdlaw
from benchmarks.citations import by_own_names, judged


@pytest.fixture(scope="module")
def corpus(real):
    with bdlaw.open(real / "both") as opened:
        yield opened


def test_each_written_citation_opens_what_it_should(corpus):
    assert [typed for typed, outcome in judged(corpus) if outcome != "right"] == []


def test_every_act_opens_by_its_title_and_number_or_is_listed_beside_its_twin(corpus):
    outcomes = Counter(outcome for _, _, outcome in by_own_names(corpus))
    assert set(outcomes) == {"right", "listed"}
    assert outcomes["listed"] == 8


@pytest.mark.parametrize(
    ("query", "within", "wanted"),
    [
        ("arrest without warrant", 3, {(75, "54")}),
        ("maternity leave", 10, {(952, "46"), (952, "47"), (952, "48")}),
        ("চুরি করলে কী শাস্তি হয়?", 3, {(11, "379")}),
        ("what is a cheque?", 1, {(46, "6")}),
    ],
)
def test_known_questions_reach_their_sections(corpus, query, within, wanted):
    assert wanted <= {(hit.act_id, hit.key) for hit in corpus.find(query, limit=within)}


def test_search_finds_the_sections_with_a_damaged_word(corpus):
    damaged = {s.key for s in corpus.act(952).sections if "ৰতিপূরণ" in s.text}
    assert damaged
    assert damaged <= {hit.key for hit in corpus.search("ক্ষতিপূরণ", act=952, limit=500)}
