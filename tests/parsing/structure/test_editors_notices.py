"""What the editors say above an act's sections, and what kind of ordinance it is."""

import pytest

from bdlaw.model.capture import SavedPage
from bdlaw.model.urls import PageKind
from bdlaw.parsing.pages import parse_saved_pages
from tests.support.acts import parse, text_page
from tests.support.kites import LAPSE_LINE, law, notes, ordinance

LONG_TITLE = "An Ordinance for kites."
SOURCE = ordinance("Kites", 2020, "Fly.", rest=f"long title: {LONG_TITLE}\n")
SPLIT = LAPSE_LINE.replace("সংবিধানের", "<a href='/act-957.html'>সংবিধানের</a>").replace(
    "কার্যকরতা", "<span>কার্য</span><span>করতা</span>"
)
BOX = '<section><div class="act-role-style">'


def parsed(html):
    return parse_saved_pages(1, [SavedPage(PageKind.FULL_TEXT, "", "", {}, html.encode())])


@pytest.mark.parametrize(
    ("before", "markup"),
    [
        (LONG_TITLE, f"<p>{SPLIT}</p>"),
        (LONG_TITLE, f"{SPLIT} "),
        (LONG_TITLE, f"<p>{SPLIT[1:-1]}</p>"),
        (LONG_TITLE, f"<p>{LAPSE_LINE.replace(' এই', '<br>এই')}</p>"),
        (LONG_TITLE, "<p>[This Ordinance has ceased to have effect.]</p>"),
        (BOX, f"<div class='row'><p>{SPLIT}</p></div>"),
        (BOX, f"<p class='text-style-repealed'>{SPLIT}</p>"),
        (BOX, f"<section class='bt-act-repealed'>{SPLIT}</section>"),
        ("In exercise", f"<p>{SPLIT}</p>"),
        ("</h3>", " [কার্যকরতা লোপ পাইয়াছে]"),
        ('<div class="txt-head">Short', f"<p class='act-section-head'>{SPLIT}</p>"),
    ],
)
def test_the_lapse_line_is_read_wherever_it_stands_above_the_sections(before, markup):
    found = parsed(text_page(SOURCE).replace(before, markup + before, 1))
    act = found.act
    assert [notice.kind for notice in act.editors_notices] == ["lapse"]
    assert LONG_TITLE not in act.lapse_line and act.under_article_93
    assert (act.repealed, act.warnings, found.doubt) == (False, [], None)


@pytest.mark.parametrize(
    "line",
    [
        "[আদালতের আদেশে স্থগিত]",
        "*** Stayed until further orders ***",
        "এই অধ্যাদেশটি আদালত কর্তৃক অবৈধ ঘোষিত হইয়াছে।",
        "This Ordinance was declared void.",
        "(এই অধ্যাদেশটি বর্তমানে কার্যকর নাই)",
        LAPSE_LINE.replace("পাইয়াছে", "পাইবে"),
    ],
)
def test_a_notice_that_cannot_be_read_is_kept_as_one(line):
    act = parsed(text_page(SOURCE).replace(LONG_TITLE, f"<p>{line}</p>{LONG_TITLE}")).act
    assert [(notice.kind, notice.text) for notice in act.editors_notices] == [("unread", line)]


@pytest.mark.parametrize(
    "front",
    [
        "long title: {1}[An Act for kites and tops.]\n" + notes("The title was substituted."),
        "long title: *** Amendments are incorporated in the original law ***\n",
        "preamble: [WHEREAS kites fly, it is enacted:-]\npreamble: [* * *]\n",
        "preamble: যেহেতু এই অধ্যাদেশের পূর্বের অধ্যাদেশটির কার্যকরতা লোপ পাইয়াছে।\n",
    ],
)
def test_the_laws_own_words_are_no_notice(front):
    assert parse("", law("Kites", 2020, "Fly.", rest=front)).editors_notices == []


def test_an_ordinance_whose_number_line_calls_it_an_act_is_an_ordinance():
    act = parse("", SOURCE.replace("Ordinance NO.", "ACT NO."))
    assert (act.kind, act.number, act.under_article_93) == ("ordinance", 90, True)
    assert "number line" in act.warnings[0]


def test_only_its_preamble_makes_an_ordinance_one_of_article_93():
    assert not parse("", SOURCE.replace("article 93(1)", "Article 193")).under_article_93
