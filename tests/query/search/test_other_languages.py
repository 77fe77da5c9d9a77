"""Romanised Bengali, the dictionaries, unofficial titles, and what `find` says of its hits."""

import pytest

import bdlaw
from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.urls import OFFICIAL_ORIGIN
from bdlaw.query.names.other_language import unofficial_title
from bdlaw.query.search.dictionary import in_english
from bdlaw.query.search.question import Question
from bdlaw.text.folding import fold
from tests.query.conftest import ACTS
from tests.support import pdfs
from tests.support.acts import bring_in


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("joutuk chaile ki shasti", "যৌতুক চাইলে কি শাস্তি"),
        ("cheque mamla", "cheque মামলা"),
        ("Jowtuk er sasti?", "যৌতুক এর শাস্তি?"),
        ("amar jomi dokhol kore landlord", "আমার জমি দখল করে landlord"),
    ],
)
def test_romanised_bengali_is_read_by_its_sound(typed, read):
    assert Question.of(typed).words == fold(read)


@pytest.mark.parametrize(
    "typed",
    [
        "take a name to the bank",
        "res judicata",
        "kite tail",
        "Can a mare be distrained?",
        "চুরি",
        "42",
    ],
)
def test_other_questions_stay_as_they_are(typed):
    assert Question.of(typed).words == typed


def test_a_word_of_the_acts_is_not_taken_for_bengali():
    assert Question.of("jomi dokhol").words != "jomi dokhol"
    assert Question.of("jomi dokhol", lambda word: True).words == "jomi dokhol"


def test_a_romanised_question_is_answered_and_shown_as_it_was_read(kites):
    found = kites.findings("churir shasti ki")
    assert (found.hits[0].key, found.translated["churir shasti ki"]) == ("8", ["চুরি শাস্তি কি"])


def test_bengali_is_put_into_english_past_endings_compounds_and_damage():
    assert in_english("শ্রমিকগণের ৰতিপূরণ, 5 taka।") == "workers compensation, 5 taka."
    assert in_english("শ্রমিকচুরি ঝঝঝ") == "worker theft"
    assert in_english("পরীক্ষা") != in_english("পরীক্ষা", is_spoken=True)


@pytest.mark.parametrize(
    ("title", "other"),
    [
        ("যৌতুক নিরোধ আইন, ২০১৮", "Dowry Prohibition Act, 2018"),
        (
            "যৌতুক নিরোধ (দ্বিতীয় সংশোধন) অধ্যাদেশ, ২০৩০",
            "Dowry Prohibition (Second Amendment) Ordinance, 2030",
        ),
        ("লবণ চুরি আইন, ২০৩০", "Salt Theft Act, 2030"),
        ("The Evidence Act, 1872", "সাক্ষ্য আইন, ১৮৭২"),
        ("The Penal Code, 1860", "দণ্ডবিধি, ১৮৬০"),
        ("The Kites Act, 1940", None),
    ],
)
def test_a_law_has_an_unofficial_name_in_the_other_language(title, other):
    assert unofficial_title(title) == other


def test_the_list_and_the_hits_use_those_names(kites_cli):
    (act,) = kites_cli.json("list", "labour")
    assert (act["act_id"], act["unofficial_title"]) == (2, "Bangladesh Labour Act, 2006")
    assert "Unofficially: Bangladesh Labour Act, 2006" in kites_cli.run("find", "maternity")


@pytest.mark.parametrize("typed", ["Act XLV, 1860", "Act No. 45, 1860", "Act 45 1860"])
def test_a_number_and_a_year_need_no_of(kites, typed):
    assert kites.resolve(typed).act_id == 1


@pytest.mark.parametrize(
    "typed",
    ["Kites Act chapter II", "chapter 2 of the Kites Act, 1940", "Kites Act দ্বিতীয় অধ্যায়"],
)
def test_a_cited_chapter_gives_its_sections(store, typed):
    act = """title: The Kites Act, 1940
number: ACT NO. XC OF 1940
chapter: Chapter I | Flying
row: Height
1. Fly low.
chapter: Chapter II | Mending
row: Glue
2. Use glue.
row: Paper
3. Use paper.
"""
    bring_in(store, {1: act}, "2025-01-01")
    with bdlaw.open(store.folder) as corpus:
        assert [hit.key for hit in corpus.find(typed)] == ["2", "3"]
        assert "has no chapter IX" in corpus.findings("Kites Act chapter IX").notes[0]


def test_a_definition_in_the_other_language_comes_first(kites):
    hit = kites.find("what is a worker")[0]
    assert (hit.act_id, hit.key, hit.matched) == (2, "2", "definition")


def test_a_schedule_is_pointed_to_until_its_text_is_stored(store):
    def notes():
        with bdlaw.open(store.folder) as corpus:
            return corpus.findings("what is the time limit to sue for a lost kite").notes

    bring_in(store, ACTS, "2025-01-01")
    (note,) = notes()
    assert "First Schedule of the Limitation Act" in note
    assert "acts=5 -a attachments=schedules" in note
    keep_file(store, 5, f"{OFFICIAL_ORIGIN}/upload/act/5-Schedule.pdf", pdfs.schedule())
    read_pdfs(store, ReadOptions())
    assert notes() == []


def test_a_search_within_an_act_takes_in_its_official_english(samples):
    keep_file(samples, 9003, OFFICIAL_ORIGIN + pdfs.TRANSLATION_PATH, pdfs.translation())
    read_pdfs(samples, ReadOptions())
    with bdlaw.open(samples.folder) as corpus:
        hits = corpus.search("boatman", act=9003)
        assert {hit.key for hit in hits} == {"2", "3", "4"}
        assert corpus.count_matches("boatman", act=9003) == 3
        assert corpus.search("boatman", act=9003, offset=2) == hits[2:]
        assert corpus.search("boatman", act=9003, repealed=True) == []
