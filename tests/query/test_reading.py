import pytest
from hypothesis import given
from hypothesis import strategies as st

from bdlaw.demo.site import sample_sources
from bdlaw.model.errors import InputError
from bdlaw.query.library import Library
from bdlaw.query.names.citation import resolve
from bdlaw.query.provisions.lookup import find_provision
from bdlaw.query.search.exact import search
from bdlaw.store.derived.index import SearchFilters
from bdlaw.text.folding import squeeze
from bdlaw.text.word_diff import word_diff
from tests.support.acts import bring_in

GARDENS = sample_sources()[9001]


@pytest.mark.parametrize(
    "typed",
    [
        "9001",
        "৯০০১",
        "floating gardens act",
        "The Floating Gardens Act, 1921",
        "XC of 1921",
        "Act No. 90 of 1921",
        "bdlaws.minlaw.gov.bd/act-9001.html",
    ],
)
def test_an_act_is_found_by_id_title_citation_or_url(samples, typed):
    assert resolve(Library(samples), typed).act_id == 9001


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gardens", r"(?s)2 acts.*9001.*9004"),
        ("Floting Gardens Act", r"(?s)Did you mean.*9001"),
        ("7", "no capture"),
    ],
)
def test_an_unclear_name_lists_the_candidates(samples, typed, message):
    with pytest.raises(InputError, match=message):
        resolve(Library(samples), typed)


@pytest.mark.parametrize(
    ("act_id", "typed", "key", "labels"),
    [
        (9001, "s. 4(1)(b)", "4", ["(1)", "(b)"]),
        (9001, "6a", "6A", []),
        (9002, "4", "3-4", []),
        (9003, "৩ক", "3ka", []),
        (9003, "2(2)(খ)(আ)", "2", ["(২)", "(খ)", "(আ)"]),
    ],
)
def test_a_provision_is_found_in_either_script(samples, act_id, typed, key, labels):
    section, clauses = find_provision(Library(samples).read(act_id).act, typed)
    assert (section.key, [clause.label for clause in clauses]) == (key, labels)


def test_show_prints_a_section_with_all_that_is_known_of_it(samples, cli):
    said = cli.run("show", "Floating Gardens Act", "4")
    for part in (
        "    (a) the Warden",
        "³ Sub-section (2) was",
        "Act 90 of 2019, with effect",
        "(act 9003): ৩",
        "2025-01-01",
        "act-details-9001",
    ):
        assert part in said
    assert "REPEALED" in cli.run("show", "9002") and "Night licence" in cli.run("show", "9002")
    record = cli.json("show", "9001", "4(1)(a)")
    assert (record["key"], record["clause"]["text"]) == (
        "4",
        "(a) the Warden has granted a licence; and",
    )
    assert "It has: (1) (2) (3)" in cli.run("show", "9001", "4(9)", status=2)


def found(store, query, **filters):
    return {(hit.act_id, hit.key) for hit in search(store, query, SearchFilters(**filters))}


def test_bengali_words_stay_whole_and_match_in_both_spellings(samples):
    assert found(samples, "মাল") == {(9003, "2")}
    assert found(samples, "মূল") == {(9003, "3")}
    assert found(samples, "মিল") == {(9003, "3ka"), (9005, "3")}
    assert found(samples, "আ\u09dfকর") == found(samples, "আয\u09bcকর") == found(samples, "মিল")


def test_phrases_and_filters_narrow_a_search(samples):
    assert found(samples, '"make good"') == {(9001, "6A"), (9004, "4")}
    assert found(samples, '"good make"') == set()
    assert found(samples, "make good", amending=False) == {(9001, "6A")}
    assert found(samples, "lanterns", repealed=True, ended={9002}, years=(1961, 1961)) == {
        (9002, "1"),
        (9002, "2"),
    }
    assert found(samples, "lantern", language="bn") == {(9003, "5")}
    assert found(samples, "lantern", act_id=9001) == {(9001, "4"), (9001, "6A")}


def test_a_snippet_is_printed_text_with_the_matches_marked(samples):
    (hit,) = search(samples, "৩ক লঙ্ঘন", SearchFilters())
    assert [text for text, matched in hit.pieces() if matched] == ["৩ক", "লঙ্ঘন"]
    assert search(samples, "wardens", SearchFilters())[0].key == "3"


@pytest.mark.parametrize(
    "query", ['"', "a AND", "NEAR(a b)", "text:x*", "-x", "'; DROP TABLE acts", "(", "\0", "\udcff"]
)
def test_no_query_is_a_syntax_error(samples, query):
    assert isinstance(search(samples, query, SearchFilters()), list)


def test_search_as_a_command(samples, cli):
    assert [(hit["act_id"], hit["key"]) for hit in cli.json("search", "-adrift", "flood")] == [
        (9001, "4")
    ]
    assert "over the limit" in cli.run("search", "x" * 501, status=2)


def changed(store, source, saved_on="2025-06-01"):
    report = bring_in(store, {9001: source}, saved_on)
    return report.changed, Library(store).effects.diff(9001)


def test_an_amendment_is_a_new_version_that_is_shown_word_by_word(samples, cli):
    source = GARDENS.replace("five hundred", "nine hundred").replace(
        "row: Form of notice\n8.", "row: New\n9."
    )
    listed, diff = changed(samples, source)
    assert (listed, diff.added, diff.removed, diff.changed) == ([9001], ["9"], ["8"], ["6"])
    assert "[-five-] {+nine+} hundred" in cli.run("diff", "9001")
    assert cli.json("diff", "9001", "2", "2025-03-01")["added"] == ["8"]
    assert "five hundred" in cli.run("show", "9001", "6", "--as-of", "2025-05-31")
    assert "nine hundred" in cli.run("show", "floating", "gardens", "act", "6")
    assert "before 2025-01-01" in cli.run("show", "9001", "--as-of", "2024-01-01", status=2)
    assert {r["extraction_status"] for r in cli.lines("acts", "--as-of", "2024-01-01")} == {
        "pending"
    }


def test_white_space_is_no_new_version(samples):
    listed, diff = changed(samples, GARDENS.replace("five hundred", "five\nhundred"))
    assert (listed, len(diff.versions), diff.changed) == ([], 1, [])


def test_a_new_note_or_repeal_notice_is_a_new_version_but_no_change_of_text(samples):
    source = GARDENS.replace("note: Throughout", "note: A first note.\nnote: Throughout")
    for number in range(5, 0, -1):
        source = source.replace(f"{{{number}}}", f"{{{number + 1}}}")
    listed, diff = changed(samples, source + "repealed: It was repealed.")
    assert (listed, diff.sections, diff.notes_added) == ([9001], [], ["A first note."])
    assert [(edit.op, edit.text.strip()) for edit in diff.repeal] == [("added", "It was repealed.")]


def test_a_row_that_moves_under_another_section_is_no_change_of_text(samples):
    row = "row: Extent\nIt extends to every river, canal and marsh on which a raft will float.\n"
    _, diff = changed(
        samples, GARDENS.replace(row, "").replace("part: Part II", row + "part: Part II")
    )
    assert (diff.moved, diff.sections) == (["1", "2"], [])


def test_older_pages_imported_later_do_not_become_current(samples):
    older = {9001: GARDENS.replace("five hundred", "two")}
    assert bring_in(samples, older, "2020-01-01").not_current == [9001]
    assert "five hundred" in Library(samples).read(9001).act.section("6").text


def test_a_forgotten_date_is_corrected_by_importing_again_with_it(samples):
    older = {9001: GARDENS.replace("five hundred", "two")}
    bring_in(samples, older)
    bring_in(samples, older, "2020-01-01")
    assert "five hundred" in Library(samples).read(9001).act.section("6").text
    assert len(samples.captures.history(9001).versions) == 2


@given(st.text("ab ,\nকি", max_size=40), st.text("ab ,\nকি", max_size=40))
def test_a_word_diff_holds_both_texts(old, new):
    edits = word_diff(old, new)
    assert squeeze("".join(text for op, text in edits if op != "added")) == squeeze(old)
    assert squeeze("".join(text for op, text in edits if op != "removed")) == squeeze(new)
