"""The page that shows what changed between two versions of an act."""

import pytest

from bdlaw.text.word_diff import word_diff
from bdlaw.web.pages import marked_edits
from tests.query.provisions.test_provisions import corpus_of
from tests.support.acts import BENGALI_HEAD
from tests.web.reader.browsing import said, words

FEES = "row: Fees\n1. The fees are:\ntable: Net | 5\ntable: Oar | 7\nThey are due in May.\n"


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("fourthly, a net", "sixthly, a net", "<del>fourthly</del> <ins>sixthly</ins>, a net"),
        ("a red net.", "a red.", "a red <del>net</del>."),
        ("(b) a net", "(c) a net", "<del>(b)</del> <ins>(c)</ins> a net"),
        ("[five] <taka>", "[ten] <taka>", "[<del>five</del> <ins>ten</ins>] &lt;taka&gt;"),
    ],
)
def test_old_words_are_parted_from_new(old, new, shown):
    assert marked_edits(word_diff(old, new)) == shown


def test_a_rewritten_passage_is_not_cut_up_at_the_words_that_it_keeps_by_chance():
    old, new = "The keeper of a garden pays. " * 8, "The master of a ferry whistles twice. " * 8
    assert [edit.op for edit in word_diff(old, new)] == ["removed", "added"]


def test_one_version_has_nothing_to_compare(samples, visitor):
    assert "One version so far" in said(visitor.open("/act/9001/changes"))


def test_a_table_that_gains_a_row_is_shown_as_it_was_and_as_it_is(store, visitor):
    corpus_of(store, FEES, FEES.replace("table: Oar", "table: Sail | 9\ntable: Oar"))
    page = visitor.open("/act/1/changes")
    assert [len(table.xpath("tr")) for table in page.xpath("//table")] == [2, 3]
    assert (words(page, "//td/del"), words(page, "//td/ins")) == ([], ["Sail", "9"])


def test_a_table_is_folded_if_unchanged_and_marked_if_it_goes(store, visitor):
    without_table = "row: Fees\n1. The fees are: none.\n"
    corpus_of(store, FEES, FEES.replace("May", "June"), without_table)
    page = visitor.open("/act/1/changes?old=1&new=2")
    assert words(page, "//details[not(@open)]//td") == ["Net", "5", "Oar", "7"]
    assert words(page, "//section//ins") == ["June"]
    assert words(visitor.open("/act/1/changes"), "//td/del") == ["Net", "5", "Oar", "7"]
    assert words(visitor.open("/act/1/changes?old=3&new=2"), "//td/ins") == ["Net", "5", "Oar", "7"]


def test_a_removed_section_keeps_its_printed_number_on_both_pages(store, visitor):
    kept = "row: জাল\n১। জাল ছোট হইবে।\n"
    corpus_of(store, kept + "row: দাঁড়\n১ক। দাঁড় লম্বা হইবে।\n", kept, head=BENGALI_HEAD)
    page, latest = visitor.open("/act/1/changes"), visitor.open("/changes")
    for shown in (page, latest):
        assert "Removed: ১ক" in said(shown) and "1ka" not in said(shown)
    (address,) = latest.xpath("//p[@class='changed']/a/@href")
    assert address == "/act/1/changes?old=1&new=2#removed-1ka"
    assert "Removed." in said(page, "//*[@id='removed-1ka']")
