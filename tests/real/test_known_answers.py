import unicodedata

import pytest

from bdlaw.corpus.diff import diff_act
from bdlaw.corpus.library import Library
from bdlaw.corpus.search import search
from bdlaw.store.folder import Store
from bdlaw.store.index import Filters
from tests.support.commands import Commands


@pytest.fixture
def older(real):
    return lambda act_id: Library(Store(real / "older")).read(act_id).act


@pytest.fixture
def newer(real):
    return lambda act_id: Library(Store(real / "both")).read(act_id).act


def facts(notice):
    a = notice.amendment
    return a.action, a.kind, a.number, a.year, a.act_id


def test_titles_and_unnumbered_sections(older):
    act = older(1)
    assert (act.title, [section.number for section in act.sections]) == (
        "The Districts Act, 1836",
        [None],
    )
    for constitution in map(older, (367, 957)):
        assert (constitution.number_line, constitution.date, constitution.section_term) == (
            None,
            None,
            "article",
        )


def test_the_penal_code(older):
    act = older(11)
    assert act.section("302").heading == "Punishment for murder"
    assert len({r.section for r in act.section("40").references if r.act_id == 11}) > 30
    assert [clause.label for clause in act.section("21").clauses[:3]] == [
        "First",
        "Second",
        "Third",
    ]


def test_continued_rows_and_stray_words(newer):
    act = newer(46)
    assert len(act.section("1").side_headings) == 2
    assert all(act.section(key).number_span.offset > 0 for key in ("8", "125"))


def test_the_code_of_criminal_procedure(newer, older):
    act = newer(75)
    assert (sum(len(section.side_headings) for section in act.sections), len(act.notes)) == (
        594,
        599,
    )
    assert (act.section("265I").number, older(75).section("265I").number) == ("265I", "265-I")
    assert (act.section("438").text, act.section("438").status) == ("[***]", "omitted")
    assert len(act.section("345").tables) == 2
    note = act.notes_by_number()[74]
    assert 74 in act.section("54").note_numbers()
    assert (*facts(note), note.amendment.section) == (
        "substituted",
        "ordinance",
        41,
        2025,
        1554,
        "5",
    )


def test_bengali_numbers_notes_and_repeal(newer):
    labour = newer(952)
    assert (labour.section("26").number, labour.section("26").text[:3], len(labour.notes)) == (
        "২৬",
        "২৬৷",
        397,
    )
    assert not any(r.via == "link" for note in labour.notes for r in note.references)
    assert facts(labour.notes_by_number()[75]) == ("substituted", "act", 30, 2013, None)
    assert newer(1023).repealed and facts(newer(1023).repeal_notice)[:4] == (
        "repealed",
        "ordinance",
        62,
        2025,
    )
    note = newer(1429).notes_by_number()[28]
    assert (*facts(note)[:4], note.amendment.effective) == ("omitted", "act", 5, 2024, "2024-07-01")


def test_the_sources_mistakes_are_kept_with_a_warning(newer, older):
    assert newer(1517).sections[3].number == "8" and "look-alike" in newer(1517).warnings[0]
    assert (
        newer(1584).section("2").text.startswith("১") and "contents page" in newer(1584).warnings[0]
    )
    assert newer(1600).section("29-2").number == "২৯" and "repeated" in newer(1600).warnings[0]
    customs = older(354)
    assert (len(customs.anchors()), len(customs.notes)) == (
        469,
        470,
    ) and "no marker" in customs.warnings[0]
    assert any(
        d.number.text == "Part [XIIA]" and d.number.anchors for d in newer(90).divisions if d.number
    )


def test_dates(older):
    assert all(
        act.date is None and "date" in act.warnings[0] for act in map(older, (239, 300, 638, 759))
    )
    assert (older(375).date, older(813).date) == ("1972-03-04", "1997-03-13")


def test_what_changed_between_the_archives(real):
    store = Store(real / "both")
    diff = diff_act(store, 75)
    assert diff.added == [
        "46A",
        "46B",
        "46C",
        "46D",
        "46E",
        "54A",
        "67A",
        "167A",
        "173A",
        "173B",
        "264A",
    ]
    assert diff.removed == [str(number) for number in range(390, 396)]
    assert "54" in diff.changed and {"33", "123"} <= set(diff.moved) - set(diff.changed)
    assert all(diff_act(store, act_id).sections == [] for act_id in (46, 370, 804, 835, 1023))
    assert diff_act(store, 1023).repeal


def test_show_and_search(real, tmp_path):
    cli = Commands(tmp_path)
    cli.env["BDLAW_DATA_DIR"] = str(real / "older")
    assert cli.run("show", "11", "302") == cli.run("show", "Penal Code", "302")
    assert cli.json("show", "V of 1898", "54(1)")["act_id"] == 75

    def found(query):
        return frozenset(
            (hit.act_id, hit.key) for hit in search(Store(real / "older"), query, Filters())
        )

    assert len({found("মাল"), found("মূল"), found("মিল")}) == 3
    assert found("আ\u09dfকর") == found(unicodedata.normalize("NFC", "আ\u09dfকর")) != frozenset()
