import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.acts import parse


def section_of(*paragraphs):
    return parse("row: A\n" + "\n".join(paragraphs)).sections[0]


def outline(clauses):
    return " ".join(c.label + (f"{{{outline(c.children)}}}" if c.children else "") for c in clauses)


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (
            "1. (1) x-|(a) x|(aa) x|(b) x-|(i) x|(ii) x|[(1A) x]|(2) x",
            "(1){(a) (aa) (b){(i) (ii)}} (1A) (2)",
        ),
        ("1. x|(g) x|(h) x|(i) x|(j) x", "(g) (h) (i) (j)"),
        ("1. x|(h) x-|(i) x|(ii) x|(i) x|(j) x", "(h){(i) (ii)} (i) (j)"),
        ("1. x|(u) x-|(i) x|(ii) x|(iii) x|(iv) x|(v) x|(v) x", "(u){(i) (ii) (iii) (iv) (v)} (v)"),
        ("1. (1) (a) x|(b) x|(3) x", "(1){(a) (b)} (3)"),
        (
            "1. (1) x|(a) x:|Provided that x|(b) x:|Provided further x|(2) x",
            "(1){(a){Provided} (b) Provided further} (2)",
        ),
        (
            "1. x|First.- x|Secondly.- x|Exception 1.- x|Illustrations|(a) x|Exception 2.- x",
            "First Secondly Exception 1{Illustrations{(a)}} Exception 2",
        ),
        (
            "১। (১) ক-|(ক) ক-|(অ) ক|(আ) ক|(খ) ক|তবে শর্ত থাকে যে ক|(১ক) ক|ব্যাখ্যা।- ক",
            "(১){(ক){(অ) (আ)} (খ) তবে শর্ত থাকে} (১ক){ব্যাখ্যা}",
        ),
        ("1. x|(a) this shall be inserted, namely:-|“(1) x|(2) x.”;|(b) x", "(a) (b)"),
        ("1. this shall be substituted, namely:-|(1) x|(2) x", ""),
        ("1. x|table: (a) x|table: (b) x|(1) x", "(1)"),
        ("1. x|“word” means-|(a) x|(b) x", "(a) (b)"),
        ("1. x|First class fares rise.|Explanation of this is due.", ""),
    ],
)
def test_labels_nest_by_their_order(paragraphs, expected):
    assert outline(section_of(*paragraphs.split("|")).clauses) == expected


def test_closing_words_belong_to_what_holds_the_series():
    section = section_of("1. (1) Whoever-", "(a) runs; or", "(b) jumps,", "shall pay.", "(2) Fine.")
    first = section.clauses[0]
    assert section.text[first.offset : first.end].endswith("shall pay.")
    assert section.text[first.children[1].offset : first.children[1].end] == "(b) jumps,"
    assert [clause.kind for clause in first.walk()] == ["subsection", "clause", "clause"]


LABELS = "(1) (2) (2A) (a) (b) (h) (i) (ii) (v) (A) (১) (ক) (খ) (অ) Secondly Provided Explanation.-"


@given(
    st.lists(
        st.tuples(st.sampled_from(LABELS.split()), st.sampled_from(["x-", "x;", "x,\ny"])),
        max_size=30,
    )
)
def test_any_run_of_labels_gives_spans_that_nest_in_order(paragraphs):
    section = section_of("1. x", *(f"{label} {words}" for label, words in paragraphs))

    def check(clauses, start, end):
        for clause in clauses:
            assert start <= clause.offset < clause.end <= end
            assert section.text.startswith(clause.label, clause.offset)
            check(clause.children, clause.offset + 1, clause.end)
            start = clause.end

    check(section.clauses, 0, len(section.text))
    assert len(list(section.all_clauses())) == len(paragraphs)
