import unicodedata

import pytest

from bdlaw.query.library import Library
from bdlaw.query.search.exact import search
from bdlaw.store.derived.index import SearchFilters
from bdlaw.store.folder import Store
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
    diff = Library(store).effects.diff(75)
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
    assert {str(number) for number in range(390, 396)} <= set(diff.changed) and not diff.removed
    assert "54" in diff.changed and {"33", "123"} <= set(diff.moved) - set(diff.changed)
    assert all(
        Library(store).effects.diff(act_id).sections == [] for act_id in (46, 370, 804, 835, 1023)
    )
    assert Library(store).effects.diff(1023).repeal


def test_show_and_search(real, tmp_path):
    cli = Commands(tmp_path)
    cli.env["BDLAW_DATA_DIR"] = str(real / "older")
    assert cli.run("show", "11", "302") == cli.run("show", "Penal Code", "302")
    assert cli.json("show", "V of 1898", "54(1)")["act_id"] == 75

    def found(query):
        return frozenset(
            (hit.act_id, hit.key) for hit in search(Store(real / "older"), query, SearchFilters())
        )

    assert len({found("মাল"), found("মূল"), found("মিল")}) == 3
    assert found("আ\u09dfকর") == found(unicodedata.normalize("NFC", "আ\u09dfকর")) != frozenset()


def cited(section):
    return {(r.act_id, r.section) for r in section.references if r.via == "number"}


def test_the_procedure_code_cites_the_penal_code_and_not_itself(newer, real):
    act = newer(75)
    for key, penal in {
        "44": "121 302 460",
        "45": "302 489D",
        "94": "403 408 421 477A",
        "165": "403 424",
        "195": "193 211 228 463",
        "196": "127",
        "260": "447 457 504 506",
    }.items():
        found = cited(act.section(key))
        assert {(11, number) for number in penal.split()} <= found
        assert not {(75, number) for number in penal.split()} & found
    assert (75, "175") not in cited(act.section("480"))
    citers = Library(Store(real / "both")).cited_by(11)["302"]
    assert {(75, "44"), (75, "45")} <= {(citer.act_id, citer.key) for citer in citers}


def test_other_laws_sections_are_not_the_acts_own(older):
    for act_id, key in ((220, "19"), (65, "10"), (135, "10")):
        assert all(target != act_id for target, _ in cited(older(act_id).section(key)))
    assert (788, "212") in cited(older(273).section("38"))
    assert (12, "12") in cited(older(1324).section("6"))
    assert older(549).repeal_notice.amendment.act_id == 1024


def test_numbers_that_the_page_hides(newer):
    assert [newer(75).section(key).key for key in ("after-389", "after-389-6")] == ["390", "395"]
    assert newer(950).section("57").former_keys == ["after-53-4"]
    assert newer(88).section("32").status == newer(12).section("41").status == "repealed"
    assert newer(11).section("after-498").belongs_to == "499"


def test_statuses_and_languages(newer):
    def statuses(*places):
        return {newer(act_id).section(key).status for act_id, key in places}

    assert statuses((758, "13"), (737, "2"), (750, "8")) == {"active"}
    assert statuses((60, "7"), (58, "2"), (132, "16"), (88, "30-31")) == {"repealed"}
    assert newer(1554).language == newer(1627).language == "bn"


def test_a_misnumbered_section_that_was_amended_is_changed(real):
    diff = Library(Store(real / "both")).effects.diff(1429)
    assert "173" in diff.changed and "173" not in diff.added and "3-2" not in diff.removed


def test_records_from_a_sections_own_text_and_from_as_amended_by(newer):
    records = [newer(11).section(key).amendments[0] for key in ("58", "59", "226")]
    assert {(r.action, r.number, r.year) for r in records} == {("omitted", 41, 1985)}
    assert [newer(567).notes_by_number()[n].amendment.number for n in (14, 15)] == [48, 48]
