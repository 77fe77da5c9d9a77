"""A look-up in a long act reads a part of it, and must answer as if it had read the whole."""

import copy
import dataclasses
import pickle
import shutil

import pytest

import bdlaw
from bdlaw.corpus import excerpt_of
from bdlaw.store.folder import Store
from tests.support.acts import HEAD, bring_in

FILLER = "".join(
    f"row: Wind {number}\n{number}. {'The wind may blow as section 1 allows. ' * 30}\n"
    for number in range(20, 45)
)
LONG_ACT = f"""{HEAD}row: Kites
1. (1) A kite may be flown-
(a) by day; and
(b) by {{1}}[night].
row: Night kites
1A. A kite under section 1(1)(b) shall carry a lamp.
row: Lamps
(2) The lamp shall be red.
row: [Repealed]
2-4. [Repealed by the Kites (Amendment) Act, 1951 (Act No. XC of 1951).]
row: Strings
5. A string shall be of cotton.
row: Strings again
5. No string shall be of {{2}}[wire].
{FILLER}note: 1 | The word "night" was substituted for the word "dusk" by Act No. XC of 1951.
note: 2 | The word "wire" was substituted for the word "glass" by Act No. XC of 1951.
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("long") / "data")
    bring_in(store, {1: LONG_ACT}, "2025-01-01")
    store.db.close()
    return store.folder


def from_the_whole_act(folder, typed):
    with bdlaw.open(folder) as corpus:
        corpus.source(1)  # reads the whole act, and keeps it
        return corpus.section(1, typed)


@pytest.mark.parametrize("typed", ["1", "1(1)(b)", "1(A)", "১ক", "3", "5", "5-2", "30"])
def test_a_part_of_the_act_gives_the_answer_that_the_whole_gives(folder, typed):
    expected = from_the_whole_act(folder, typed)
    with bdlaw.open(folder) as corpus:
        found = corpus.section(1, typed)
        assert len(excerpt_of(found).sections) < 10 < len(excerpt_of(expected).sections)
        assert found.to_dict() == expected.to_dict()
        assert found.notes == expected.notes
        assert found == expected


def test_it_is_copied_and_pickled_with_its_whole_act(folder):
    expected = from_the_whole_act(folder, "1")
    assert [note.number for note in expected.notes] == [1]
    with bdlaw.open(folder) as corpus:
        assert pickle.loads(pickle.dumps(corpus.section(1, 1))) == expected
        assert copy.deepcopy(corpus.section(1, 1)) == expected
        assert dataclasses.replace(corpus.section(1, 1)) == expected
        assert dataclasses.asdict(corpus.section(1, 1)) == dataclasses.asdict(expected)


def test_its_act_needs_no_store_once_the_corpus_is_closed(folder, tmp_path):
    with bdlaw.open(shutil.copytree(folder, tmp_path / "copy")) as corpus:
        found = corpus.section(1, 5)
    shutil.rmtree(tmp_path / "copy")
    assert found.act == from_the_whole_act(folder, "5").act


def test_its_act_is_the_capture_that_the_section_is_from(store):
    bring_in(store, {1: LONG_ACT}, "2025-01-01")
    with bdlaw.open(store.folder) as corpus:
        found = corpus.section(1, 1)
        bring_in(store, {1: LONG_ACT.replace("cotton", "silk")}, "2025-02-01")
        assert "silk" in corpus.section(1, 5).text
        assert "cotton" in found.act.section("5").text
