"""Texts that are made from a capture and the laws, comparisons, and discrepancies."""

import pytest

import bdlaw
from tests.support.acts import bring_in
from tests.support.kites import BLUE_TAIL, BY_1990, OF_1990, PRINCIPAL, amending, law, notes

BY_2020 = "by section 2 of the Kites (Amendment) Act, 2020 (Act No. XC of 2020)"
WHISTLES = (
    "after section 4, the following section shall be inserted, namely:-\n"
    "“4A. Whistles.- (1) No kite shall carry a whistle.\n(2) A bell is no whistle.”"
)
OF_2020 = amending(2020, BLUE_TAIL, WHISTLES)
PLAIN = law("Kites", 1940, "Fly.", "Land.", "(1) A kite needs a red tail.")


@pytest.fixture
def corpus_of(store):
    def bring(acts, day="2021-01-01"):
        bring_in(store, acts, day)
        return bdlaw.open(store.folder)

    return bring


@pytest.fixture
def corpus(corpus_of):
    return corpus_of({1: PRINCIPAL, 2: OF_1990, 3: OF_2020})


def shown(words):
    note = f"The words “blue tail” were substituted for the words “red tail” {BY_2020}."
    return PLAIN.replace("red tail", f"{{1}}[{words}]") + notes(note)


def test_a_change_that_the_page_lacks_is_made_from_its_day_on(corpus):
    before, after = (corpus.text_on(1, "4", day) for day in ("2020-05-31", "2020-06-01"))
    assert (before.basis, after.basis) == ("captured", "consolidated")
    assert after.text == before.text.replace("red tail", "blue tail") != before.text
    assert [step.by_act_id for step in after.applied] == [3]
    assert "consolidated" in [caveat.kind for caveat in after.caveats]


def test_a_law_that_has_not_commenced_changes_no_text(corpus_of):
    waiting = amending(2020, BLUE_TAIL, commences="It shall come into force on 1st June, 2999.")
    reading = corpus_of({1: PLAIN, 2: waiting}).reading(1)
    assert reading.outstanding and not reading.as_amended


def test_a_day_long_before_any_capture_is_not_called_captured(corpus):
    then = corpus.text_on(1, "5", "1941-01-01")
    assert then.basis == "rebuilt"
    assert "beyond_the_notes" in [caveat.kind for caveat in then.caveats]


def test_a_step_that_cannot_be_made_leaves_the_rest_and_a_gap(corpus):
    then = corpus.text_on(1, "4", "1980-01-01")
    [gap] = then.gaps
    assert (then.basis, then.text) == ("unknown", None)
    assert then.partial_text == f"4. (1) A kite needs a red tail.\n{gap.mark}"


def test_what_the_amending_acts_say_of_an_unknown_text_is_quoted(corpus_of):
    order = "for section 3, the following shall be substituted, namely:-\n“3. Land at dusk.”"
    act = PLAIN.replace("3. Land.", "{1}[3. Land at dusk.]")
    act += notes(f"Section 3 was substituted {BY_2020}.")
    then = corpus_of({1: act, 2: amending(2020, order)}).text_on(1, "3", "2019-01-01")
    assert then.basis == "unknown"
    assert [effect.new_words for effect in then.quoted] == ["3. Land at dusk."]


def test_a_doubt_about_an_amount_still_gives_what_the_notes_give(corpus_of):
    act = law("Kites", 1940, "The fine is {1}[900 taka].", "{2}[Land.]") + notes(
        f"The words “900 taka” were substituted for the words “500 taka” {BY_2020}.",
        f"Section 3 was substituted {BY_1990}.",
    )
    then = corpus_of({1: act}).text_on(1, "2", "1980-01-01")
    assert (then.basis, then.partial_text) == ("unknown", "2. The fine is 500 taka. ⟦gap 1⟧")
    assert "a law of 1990 may have changed that amount" in then.reason


def test_a_further_capture_loses_no_answer(corpus_of):
    first = corpus_of({1: PLAIN}, "2020-01-01").text_on(1, "4", "2019-06-01")
    replaced = PLAIN.replace("(1) A kite needs a red tail.", "{1}[(1) No tail is needed.]")
    later = corpus_of({1: replaced + notes(f"Sub-section (1) was substituted {BY_2020}.")})
    assert later.text_on(1, "4", "2019-06-01").text == first.text is not None


def test_an_inserted_section_is_found_checked_and_dated(corpus):
    best = corpus.find("carry a whistle")[0]
    assert (best.act_id, best.key, best.is_as_amended) == (1, "4A", True)
    [cited] = corpus.check_citations("See section 4A(2) of the Kites Act, 1940.")
    assert cited.status == "found"
    assert corpus.text_on(1, "4A", "2020-05-31").basis == "absent"


def test_a_whole_act_on_a_day_has_each_section_in_its_place(corpus):
    sections = corpus.act_on(1, "2020-12-01").sections
    assert [then.key for then in sections] == ["1", "2", "3", "4", "4A", "5", "5A"]
    assert [then.key for then in sections if then.basis == "consolidated"] == ["4", "4A"]


def test_a_heading_that_the_page_prints_in_the_text_is_no_discrepancy(corpus_of):
    words = "3. Landing.- Land at dusk."
    order = f"for section 3, the following shall be substituted, namely:-\n“{words}”"
    act = PLAIN.replace("3. Land.", f"{{1}}[{words}]") + notes(
        f"Section 3 was substituted {BY_2020}."
    )
    assert corpus_of({1: act, 2: amending(2020, order)}).discrepancies() == []


def test_what_one_law_changed_needs_no_earlier_capture(corpus_of):
    [row] = (
        corpus_of({1: shown("blue tail"), 2: amending(2020, BLUE_TAIL)}).compare(1, by=2).sections
    )
    changed = [
        [text.strip() for text, differs in row.pieces(side) if differs]
        for side in (row.before, row.after)
    ]
    assert changed == [["red"], ["blue"]]
    assert [effect.by_act_id for effect in row.sources] == [2]


def test_a_comparison_of_two_days_has_only_what_changed_between_them(corpus):
    found = corpus.compare(1, start="2000-01-01", end="2020-12-01")
    assert [(row.key, row.before.basis) for row in found.sections] == [
        ("4", "rebuilt"),
        ("4A", "absent"),
    ]
    assert not corpus.compare(1, start="2000-01-01", end="2010-01-01").sections


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"start": "2020-01-01", "end": "2019-01-01"}, "must be before"),
        ({"start": "2020-01-01", "end": "2999-01-01"}, "has not come"),
        ({"by": 1}, "No change by"),
    ],
)
def test_a_comparison_that_cannot_be_made_says_why(corpus, asked, message):
    with pytest.raises(bdlaw.InputError, match=message):
        corpus.compare(1, **asked)


@pytest.mark.parametrize(
    ("printed", "kinds"),
    [("blue tail", []), ("blue taill", ["spelling"]), ("green tail", ["substance"])],
)
def test_a_page_is_held_against_the_law_that_it_credits(corpus_of, printed, kinds):
    found = corpus_of({1: shown(printed), 2: amending(2020, BLUE_TAIL)}).discrepancies()
    assert [(d.kind, d.ordered, d.printed) for d in found] == [
        (kind, "blue tail", printed) for kind in kinds
    ]
