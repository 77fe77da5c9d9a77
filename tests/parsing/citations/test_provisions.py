"""The one scanner of citations, in both its modes. No store is needed."""

import time

import pytest

from bdlaw.parsing.citations.grammar import LOOSE, STRICT
from bdlaw.parsing.citations.provisions import find_citations
from bdlaw.parsing.citations.typed.one_citation import readings, without_section_word
from bdlaw.parsing.citations.typed.provisions_in_brief import provisions_in

in_both_modes = pytest.mark.parametrize("grammar", [STRICT, LOOSE], ids=["strict", "loose"])


def cited(text, grammar):
    return " ".join(
        "/".join([number.number, *way])
        for citation in find_citations(text, grammar)
        for number in citation.numbers
        for way in number.clauses or [[]]
    )


@in_both_modes
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sections 4, 5A, and 7 to 9 (both inclusive), 12", "4 5A 7 9 12"),
        ("ধারা ৪, ৫ক, বা ৭ অথবা ৯", "৪ ৫ক ৭ ৯"),
        ("sub-section (5)] of [section 7", "7/5"),
        ("clauses (b)(i), (b)(ii) and (c) of Article-2(1)", "2/1/b/i 2/1/b/ii 2/1/c"),
        ("ধারা ৭-এর উপ-ধারা (৩), (৪)(ক)ও (খ)", "৭/3 ৭/4/ক ৭/4/খ"),
        ("৭ অনুচ্ছেদের (৩) দফা", "৭/3"),
        ("section 4, clauses (a) and (b), shall apply", "4/a 4/b"),
        ("the proviso of sub-section (2) of section 7", "7/2/proviso"),
        ("section 7 এর Explanation এর", "7/explanation"),
        ("ধারা ৭ এর শর্তাংশে", "৭/proviso"),
        # A part beside one number may be the next one's.
        ("section 1, sub-section (2) of section 3", "1 3/2"),
        ("clause (a) of section 1, clause (b) or clause (c) of section 3", "1/a 3/c"),
        # What only looks like a number of the list.
        ("section 5, 30 days later", "5"),
        ("section 3 and 2nd Schedule", "3"),
        ("sections 5 and 6 permit it", "5 6"),
        ("ধারা ৫, ২৫ মে ২০২১", "৫"),
        ("৬ ধারা ১লা বৈশাখ হইতে", "৬"),
        ("অন্যান্য ধারাসমূহ ১লা জুলাই, ১৯৯১", ""),
        ("ধারা ২ জনমত আইন", "২"),
        ("sub-section 2 of the Act", ""),
    ],
)
def test_both_modes_read_the_same_wording_alike(text, expected, grammar):
    assert cited(text, grammar) == expected


@pytest.mark.parametrize(
    ("text", "strictly", "loosely"),
    [
        ("U/S 7 r/w 9", "", "7 9"),
        ("sections 1,2,304/34", "1", "1 2 304 34"),
        ("১২০বি ধারায়", "", "১২০বি"),
        ("section 8(1) and (9)", "8/1", "8/1 8/9"),
        ("clauses (a) to (c) of section 8", "8/a 8/b 8/c", "8/a 8/c"),
        ("the following sections of the Code, namely, 7, 9", "7 9", ""),
    ],
)
def test_the_modes_differ_by_their_words(text, strictly, loosely):
    assert (cited(text, STRICT), cited(text, LOOSE)) == (strictly, loosely)


@pytest.mark.parametrize(
    ("typed", "provisions"),
    [
        ("Clauses (a) and (b) of section 8(2) of Kites Act", ["8(2)(a)", "8(2)(b)"]),
        ("Kites Act 3/3", ["3"]),
        ("section 7/section 9 Kites Act", ["7", "9"]),
        ("Kites Act ৫৬১ এ ধারা", ["561এ"]),
        ("clause (a) of the proviso to s. 5(2), Kites Act", ["5(2)"]),
        ("s. 29-2 Kites Act", ["29-2"]),
    ],
)
def test_a_citation_typed_alone_is_read_as_it_is_in_a_brief(typed, provisions):
    reading = readings(typed)[-1]
    assert (reading.name, reading.provisions) == ("Kites Act", provisions)


def test_the_word_for_a_section_is_taken_off_a_number_or_a_key():
    typed = ["cl. (b) of s. 54(1)", "section after-58", "start"]
    assert [without_section_word(each) for each in typed] == ["54(1)(b)", "after-58", "start"]


def test_a_sub_section_alone_is_not_taken_for_a_section_that_cannot_be_read():
    (provision,) = provisions_in("sub-section 2 of the Kites Act", [])
    assert not provision.unread.is_section


@in_both_modes
@pytest.mark.parametrize(
    "piece",
    ["1, ", "(a) ", "(a), ", "ধারা ", "1 ধারা ", "clause (a) of ", "section 1 ", "[* ", "namely 1 "],
)
def test_a_long_run_of_one_piece_is_read_in_good_time(piece, grammar):
    started = time.process_time()
    find_citations(f"sections 1 {piece * 20_000} ধারা section 2", grammar)
    assert time.process_time() - started < 5


@pytest.mark.parametrize("piece", ["1 ও ", "1 , ", "1a/", "1(a) to "])
def test_a_long_list_with_no_word_is_passed_over_in_good_time(piece):
    started = time.process_time()
    provisions_in(piece * 5_000, [])
    assert time.process_time() - started < 5
