"""Names and citations: the right act, or a refusal that says why."""

import pytest

import bdlaw
from bdlaw import InputError
from bdlaw.inputs.names_file import LawNumber, read_names
from bdlaw.model import limits
from bdlaw.query.names.known_laws import built_in_names
from tests.support.acts import bring_in


@pytest.mark.parametrize(
    ("typed", "act_id", "way"),
    [
        ("Labour Act", 2, "name"),
        ("Bangladesh Labor Act of 2006", 2, "name"),
        ("শ্রম আইন", 2, "title"),
        ("দন্ডবিধি", 1, "name"),
        ("Penal Code, 1860 (Act XLV of 1860)", 1, "number"),
        ("২০০৬ সনের ৪২ নং আইন", 2, "number"),
        ("Ghuri Utshob Ain 2013", 6, "sound"),
        ("Ghuri Utsab Act", 6, "sound"),
        ("Kite Festival Act", 6, "citations"),
        ("Reeds Act [1930]", 7, "title"),
        ("Reeds Act, enacted in 1930", 7, "title"),
        ("bdlaws.minlaw.gov.bd/print_sections_all.php?id=5", 5, "id"),
    ],
)
def test_a_law_opens_by_any_of_its_names(kites, typed, act_id, way):
    citation = kites.resolve(typed)
    assert (citation.act_id, citation.matched_by) == (act_id, way)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("u/s 8 Penal Code", (1, "8", "")),
        ("Penal Code, 1860 (s. 8)", (1, "8", "")),
        ("8-B Penal Code", (1, "8B", "")),
        ("clause (b) of sub-section (2) of section no. 8 of the Penal Code", (1, "8", "(2)(b)")),
        ("দণ্ডবিধির ৮খ ধারায়", (1, "8B", "")),
        ("দণ্ডবিধির ৮(২)(ক) ধারা", (1, "8", "(2)(a)")),
        ("Labour Act 2006 s. 3A", (2, "3ka", "")),
        ("শ্রম আইনের ধারা ২ এর দফা (খ)", (2, "2", "(খ)")),
        ("দণ্ডবিধির ৮বি ধারা", (1, "8B", "")),
        ("দণ্ডবিধির ৮-বি ধারায়", (1, "8B", "")),
        ("দণ্ডবিধির ৮(বি) ধারা", (1, "8B", "")),
        ("শ্রম আইনের ৩এ ধারা", (2, "3ka", "")),
        ("proviso to section 8(1) of the Penal Code", (1, "8", "(1)")),
        ("Explanation 2 to s. 7 Penal Code", (1, "7", "")),
        ("section 8 Part II of the Penal Code", (1, "8", "")),
        ("8 Part II Penal Code", (1, "8", "")),
        ("section 8 (Part I) Penal Code", (1, "8", "")),
        ("section 7, exception 4, Penal Code", (1, "7", "")),
        ("XLV of 1860 7", (1, "7", "")),
    ],
)
def test_one_string_names_act_section_and_clause(kites, typed, expected):
    found = kites.section(typed)
    assert (found.act_id, found.key, found.clause_labels) == expected


def test_a_letter_in_brackets_is_taken_for_the_sections_own_with_a_warning(kites):
    found = kites.section("দণ্ডবিধির ৮খ ধারা")
    assert found.key == "8B" and "request" not in [caveat.kind for caveat in found.caveats]
    found = kites.section("শ্রম আইনের ৩(ক) ধারা")
    assert found.key == "3ka"
    assert "has no such clause" in found.warnings[0]


@pytest.mark.parametrize(
    ("typed", "expected", "warning"),
    [
        ("section 8(B) Penal Code", ("8B", ""), "It also fits a clause of 8."),
        ("দণ্ডবিধির ৮(খ) ধারা", ("8B", ""), "It also fits a clause of 8."),
        ("section 8(b) Penal Code", ("8", "(2)(b)"), "It also fits 8B."),
    ],
)
def test_a_letter_that_fits_a_section_and_a_clause_names_the_other(kites, typed, expected, warning):
    found = kites.section(typed)
    assert (found.key, found.clause_labels) == expected
    assert found.warnings[0].endswith(warning)
    assert kites.find(typed)[0].key == expected[0]


def test_a_bengali_locative_is_no_letter_of_the_section(kites):
    assert kites.find("শ্রম আইনের ধারা ৩ এ কী আছে?")[0].key == "3"


def test_a_part_that_is_cited_by_a_word_is_said_to_be_unchecked(kites):
    assert (
        "'exception 4' was not looked for"
        in kites.section("Penal Code s. 7 exception 4").warnings[0]
    )


def test_hits_for_a_section_of_an_unknown_law_are_not_passed_off_as_it(kites):
    assert "No captured act is called 'IPC'" in kites.find("section 8 IPC")[0].notes[0]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Companies Act", r"Act 18 of 1994\), which is not in the corpus"),
        ("Dowry Prohibition Act", r"(?s)Act 39 of 2018\), which is not in.*4  The Dowry.*repealed"),
        ("Paper Mills Act", r"Act 91 of 1955\), which is not in the corpus"),
        ("Labour Act 2007", r"(?s)another year.*2  বাংলাদেশ"),
        ("Labour Act, 2006 (Amendment)", "No captured act"),
        ("Indian Penal Code", "No captured act"),
        ("Penal Code, 1860 (Act IX of 1908)", "are not those of one act"),
        ("Reeds Ordinance 1990", "another year or kind"),
        ("Labour Ordinance, 2006", "another year or kind"),
        ("Ordinance 42 of 2006", r"(?s)Did you mean.*2  বাংলাদেশ"),
        ("Joutuk Nirodh Ain", "seems, by its sound, to be"),
        ("Paper Act", r"(?s)Did you mean.*3  The Companies"),
        ("Balloons Act 2006", r"called 'Balloons Act 2006'\.$"),
        ("Penal Code s. 7", "only an act is wanted"),
    ],
)
def test_no_other_act_is_opened_in_place_of_the_one_named(kites, typed, message):
    with pytest.raises(InputError, match=message):
        kites.act(typed)


@pytest.mark.parametrize("typed", ["Penal Code 8C", "Penal Code 80", "Penal Code 8(3)"])
def test_an_unknown_provision_is_not_rounded(kites, typed):
    with pytest.raises(InputError, match="has no"):
        kites.section(typed)


def test_the_law_in_use_is_taken_and_its_namesake_is_named(kites):
    act = kites.act("Reeds Act")
    assert act.act_id == 8
    assert "also fits The Reeds Act, 1930 (act 7, repealed)" in act.warnings[-1]
    assert kites.act("Reeds Act 1930").act_id == 7


def test_an_article_or_an_order_is_in_a_schedule(kites):
    citation = kites.resolve("article 5 of the Limitation Act")
    assert citation.provisions == []
    assert citation.schedule.urls == ["http://bdlaws.minlaw.gov.bd/upload/act/5-Schedule.pdf"]
    with pytest.raises(InputError, match="in the First Schedule"):
        kites.section("Limitation Act", "art. 5")
    with pytest.raises(InputError, match="First Schedule of Code of Civil Procedure"):
        kites.resolve("Order VII rule 11")


def test_show_tells_which_act_it_took_in_text_and_in_json(kites_cli):
    assert kites_cli.run("show", "s.", "1", "Reeds", "Act").startswith("Note: Took 'Reeds Act'")
    record = kites_cli.json("show", "Reeds Act", "1")
    assert (record["act_id"], record["resolved"]["others"][0]["act_id"]) == (8, 7)
    assert "not in the corpus" in kites_cli.run("show", "Dowry Act", "--json", status=2)


def test_a_users_names_are_read_and_followed_as_they_change(kites_cli):
    names = kites_cli.data / "names.txt"
    with bdlaw.open(kites_cli.data) as corpus:
        names.write_text("Act 90 of 1930 | Reeds Act | ORA\n", "utf-8")
        assert [corpus.act(name).act_id for name in ("O.R.A.", "Reeds Act")] == [7, 7]
        names.write_text("Act 90 of 1930 | ORA\nAct ninety | NRA\n", "utf-8")
        with pytest.raises(InputError, match=r"names\.txt, line 2"):
            corpus.act("ORA")


@pytest.mark.parametrize(
    "text",
    [
        "Act 90 of 1930 | ORA | Old Reeds",
        "My names\n\ncitation,name,other\r\nAct No. XC of 1930,ORA,Old Reeds\r\n",
        '"১৯৩০ সনের ৯০ নং আইন";"ORA";"Old Reeds";;',
        "| Citation | Name |\n|---|---|\n| Act 90 of 1930 | ORA | Old Reeds |",
        "ORA\tAct 90/1930\tOld Reeds",
        "No,Status,Year,Citation,Short name,Title\n1,checked,1930,Act 90 of 1930,ORA,Old Reeds",
        'citation,name,notes,alias\nAct 90 of 1930,ORA,"ask; or\nsee | later",Old Reeds',
        "Act 90 of 1930,ORA,Old Reeds,2024-01-31,https://example.invalid/reeds;1",
    ],
)
def test_a_names_file_reads_alike_however_it_was_saved(text):
    (law,) = read_names(text, "names.txt")
    assert (law.number, law.names) == (LawNumber("act", 90, 1930), ["ORA", "Old Reeds"])


def test_a_line_added_to_a_names_file_may_have_another_separator():
    laws = read_names("Act 90 of 1930,ORA\nAct 91 of 1930,NRA\nAct 92 of 1930 | Nets, old", "f")
    assert [law.names for law in laws] == [["ORA"], ["NRA"], ["Nets, old"]]


def test_a_stray_quotation_mark_swallows_no_law():
    with pytest.raises(InputError, match="line 1: a quotation mark is not closed"):
        read_names('Act 90 of 1930 | "ORA\nAct 91 of 1930 | "NRA', "names.txt")


def test_a_law_with_a_schedule_and_no_name_is_refused():
    with pytest.raises(InputError, match="line 1: expected a citation and then names"):
        read_names("Act 90 of 1930 | order in First Schedule", "names.txt")


def test_a_names_file_with_only_its_header_has_no_names():
    assert read_names("citation,name\n", "names.txt") == []


def test_a_long_line_of_a_names_file_is_refused():
    with pytest.raises(InputError, match="over the limit"):
        read_names("x" * (limits.NAMES_LINE_CHARACTERS + 1), "names.txt")


def test_the_built_in_names_list_each_law_once():
    numbers = [law.number for law in built_in_names()]
    assert len(set(numbers)) == len(numbers) > 150


@pytest.mark.parametrize(
    "typed",
    [
        "Final Act",
        "Deed Act",
        "Rape Act",
        "Rape’s Act",
        "Trade–Act 2013",
        "Space Act",
        "Trade Act 2013",
        "Libraries Act",
        "Dividend Act",
        "Barred Act",
        "Servants Act",
        "suspicious",
    ],
)
def test_english_words_are_not_taken_for_a_name_by_chance_or_by_a_synonym(kites, typed):
    with pytest.raises(InputError, match="No captured act is called"):
        kites.resolve(typed)


def test_a_name_that_differs_from_the_title_by_a_plural_gets_a_note(kites):
    assert kites.resolve("Limitation Act").note is None
    assert "Took 'Limitations Act' for The Limitation" in kites.resolve("Limitations Act").note


def test_the_constitution_is_cited_with_its_year_though_its_page_has_none(store):
    title = "title: The Constitution of the People's Republic of Bangladesh"
    bring_in(store, {1: f"{title}\nrow: Kites\n1. Kites are free.\n"}, "2025-01-01")
    with bdlaw.open(store.folder) as corpus:
        assert corpus.resolve("article 1 of the Constitution of Bangladesh, 1972").act_id == 1
        with pytest.raises(InputError, match="another year"):
            corpus.resolve("Constitution, 1956")


def test_a_list_of_sections_may_be_typed_apart_from_its_act(kites):
    assert kites.resolve("Penal Code", "7/8").provisions == ["7", "8"]
