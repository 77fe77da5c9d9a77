"""Clauses as targets, rows that stand apart, and numbers that only another capture has."""

import pytest

from bdlaw import Corpus
from tests.support.acts import BENGALI_HEAD, HEAD, bring_in

FILLER = "long title: " + "A title long enough to count as an act. " * 3 + "\n"
CLAUSES = "row: Nets\n1. (1) Nets are-\n(a) small;\n(b) large;\n(c) torn:\n"
CLAUSES += "Provided that they dry.\n(2) Oars.\n"
BENGALI_CLAUSES = "row: জাল\n১। (১) জাল হইবে-\n(ক) ছোট;\n(খ) বড়।\n(২) দাঁড়।\n"
STRAY = (
    "row: H\n1. Text.\nchapter: II | NETS\nrow: Oars\nFirst Exception.-Not oars.\n"
    "row: Nets\n2. Nets are banned.\nSecond Exception.-Not small ones.\n"
    "heading: Boats\nrow: H\nA loose sentence.\nrow: H\n3. Text.\n"
)


def corpus_of(store, *versions, head=HEAD):
    for month, rows in enumerate(versions, 1):
        bring_in(store, {1: head + FILLER + rows}, f"2025-0{month}-01")
    return Corpus(store)


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ("section 1(1)(b)", ["(1)(b)"]),
        ("clause (b) of sub-section (1) of section 1", ["(1)(b)"]),
        ("clause (b) of section 1", ["(1)(b)"]),
        ("section 1, sub-section (1), clause (a)", ["(1)(a)"]),
        ("sub-sections (1) and (2) of section 1", ["(1)", "(2)"]),
        ("clauses (a) to (c) of sub-section (1) of section 1", ["(1)(a)", "(1)(b)", "(1)(c)"]),
        ("the proviso to sub-section (1) of section 1", ["(1)Provided"]),
        ("section 1, sub-section (2) of section 2", []),
        ("section 1(3)", []),
        ("section 1(2)(a)", []),
        ("ধারা ১ এর উপ-ধারা (১) এর দফা (ক) ও (খ)", ["(১)(ক)", "(১)(খ)"]),
        ("১ ধারার (২) উপ-ধারা", ["(২)"]),
        ("ধারা ১(১)(অ)", []),
    ],
)
def test_a_reference_reaches_the_clauses_that_it_names(store, citation, expected):
    head, rows = (HEAD, CLAUSES) if citation.isascii() else (BENGALI_HEAD, BENGALI_CLAUSES)
    corpus = corpus_of(store, f"{rows}row: H\n2. {citation} ...", head=head)
    reference = corpus.section(1, 2).section.references[0]
    assert (reference.section, ["".join(way) for way in reference.clauses]) == ("1", expected)


def test_a_clause_says_which_sections_cite_just_it(store, cli):
    citing = (
        "row: H\n2. See section 1.\nrow: H\n3. See section 1(1)(b).\nrow: H\n4. See section 1(2)."
    )
    corpus = corpus_of(store, CLAUSES + citing)
    for typed, keys in {"1": [], "1(1)": ["3"], "1(1)(b)": ["3"], "1(1)(a)": []}.items():
        provision = corpus.section(1, typed)
        assert [citer.key for citer in provision.cited_by] == ["2", "3", "4"]
        assert [citer.key for citer in provision.clause_cited_by] == keys
    assert cli.json("show", "1", "1(2)")["clause_cited_by"][0]["clauses"] == [["(2)"]]
    naming, others = cli.run("show", "1", "1(2)").split("Cited by")[1:]
    assert "(act 1): 4\n" in naming and "(act 1): 2, 3\n" in others


def test_a_row_printed_apart_is_shown_with_its_section_or_warned_of_on_both(store, cli):
    corpus = corpus_of(store, STRAY)
    shown = cli.run("show", "1", "2")
    assert shown.index("Not oars") < shown.index("Nets are banned")
    assert [row["key"] for row in cli.json("show", "1", "2")["detached_rows"]] == ["after-1"]
    assert "section 2, unnumbered part" in corpus.section(1, "after-1").citation
    assert all(
        "may be part of" in corpus.section(1, key).warnings[0] for key in ("2", "after-2", "3")
    )
    assert corpus.section(1, 1).caveats == []
    assert [caveat.kind for caveat in corpus.about(1).caveats] == ["source"]


def test_a_joined_row_that_fits_the_next_section_better_is_warned_of_on_both(store):
    rows = "row: H\n1. (1) One.\n(2) Two.\nrow: Side\n(2) Again.\nrow: H\n2. (1) One.\n"
    corpus = corpus_of(store, rows)
    assert "may be part of section 2" in corpus.section(1, 1).warnings[0]
    assert "under section 1" in corpus.section(1, 2).warnings[0]


def numbered(*numbers):
    return "".join(f"row: Heading {n}\n{n}. The text of number {n}.\n" for n in numbers)


def test_an_omitted_row_takes_its_number_from_an_earlier_capture(store):
    last = "row: H\n4. Text.\n"
    gone = "row: [Omitted]\n[***]\n"
    corpus = corpus_of(store, numbered(1, 2, 3) + last, numbered(1) + gone * 2 + last)
    bring_in(
        store,
        {
            2: HEAD.replace("XC", "V").replace("Test", "Other")
            + FILLER
            + "row: H\n1. See section 3 of Act XC of 1950."
        },
    )
    third = corpus.section(1, 3)
    assert (third.section.status, third.section.number_from) == ("omitted", "earlier_capture")
    assert corpus.section(1, "after-1-2").key == "3"
    assert [(citer.act_id, citer.key) for citer in third.cited_by] == [(2, "1")]
    assert (corpus.diff(1).changed, corpus.diff(1).removed) == (["2", "3"], [])


def test_one_row_in_the_place_of_two_sections_takes_neither_number(store):
    corpus = corpus_of(
        store, numbered(1, 2, 3, 4), numbered(1) + "row: [Omitted]\n[***]\n" + numbered(4)
    )
    assert [section.key for section in corpus.act(1).sections] == ["1", "after-1", "4"]


def test_a_misprinted_number_put_right_is_a_change_and_not_a_new_section(store):
    row = "row: Paying the toll\n{}. Each boat pays a toll of {} taka at the bridge.\n"
    old, new = (
        numbered(1, 2, 3, 11) + row.format(*told) + numbered(13)
        for told in ((2, "five"), (12, "ten"))
    )
    diff = corpus_of(store, old, new).diff(1)
    assert (diff.added, diff.removed, diff.changed) == ([], [], ["12"])
    assert diff.sections[0].old_key == "2-2"


def test_a_remark_on_a_clause_does_not_read_as_the_sections_omission(store, cli):
    corpus_of(store, "row: H\n1. (1) Boats float.\n(2) [Omitted by Act II of 1960.]")
    assert "(2): Omitted by Act 2 of 1960" in cli.run("show", "1", "1")
    assert "Omitted by Act 2" not in cli.run("show", "1", "1(1)")
