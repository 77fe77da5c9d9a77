"""Timelines, the text on a day, and the causes in a diff."""

import pytest

import bdlaw
from tests.support.acts import bring_in
from tests.support.kites import (
    BLUE_TAIL,
    BY_1985,
    BY_1990,
    OF_1990,
    PRINCIPAL,
    amending,
    law,
    notes,
)

BY_2020 = "by section 2 of the Kites (Amendment) Act, 2020 (Act No. XC of 2020)"


@pytest.fixture
def corpus(store):
    bring_in(store, {1: PRINCIPAL, 2: OF_1990}, "2019-01-01")
    return bdlaw.open(store.folder)


@pytest.fixture
def section_with(store):
    def on(day, text, *told, laws=None):
        principal = law("Kites", 1940, text, rest=notes(*told))
        bring_in(store, {1: principal, **(laws or {})}, "2021-01-01")
        return bdlaw.open(store.folder).text_on(1, 2, day)

    return on


@pytest.mark.parametrize(
    ("section", "day", "basis", "text"),
    [
        (
            "2",
            "1990-06-01",
            "rebuilt",
            "2. No kite shall fly above [ninety] feet [or near a mast].",
        ),
        ("2", "1990-05-31", "rebuilt", "2. No kite shall fly above fifty feet [or near a mast]."),
        ("2", "1984-12-31", "rebuilt", "2. No kite shall fly above fifty feet."),
        ("2", "1985-07-01", "unknown", None),  # the law is dated only to its year
        ("3", "1980-01-01", "rebuilt", "3. The Reeve may at night seize a kite."),
        ("4", "1980-01-01", "unknown", None),  # the note does not give the old sub-section
        ("5", "1950-01-01", "rebuilt", "5. The Reeve keeps a register."),
        ("5", "2018-06-01", "captured", "5. The Reeve keeps a register."),
        ("5A", "1990-05-31", "absent", None),
        ("5", "1940-05-31", "absent", None),
        ("5", "2999-01-01", "unknown", None),
    ],
)
def test_the_text_on_a_day(corpus, section, day, basis, text):
    found = corpus.text_on(1, section, day)
    assert (found.basis, found.text) == (basis, text)
    assert bool(found.reason) == (text is None)


def test_what_was_undone_is_listed_newest_first(corpus):
    undone = corpus.text_on(1, 2, "1950-01-01").undone
    assert [(step.note, step.by_act_id) for step in undone] == [(1, 2), (2, None)]


def test_an_unknown_text_comes_with_the_reason_and_the_nearest(corpus):
    found = corpus.text_on(1, 4, "1980-01-01")
    assert "Ordinance 91 of 1985 (note 4): the note does not give the earlier" in found.reason
    assert (found.nearest_date, found.nearest_basis) == ("1985-12-31", "rebuilt")
    assert "of silk" in found.nearest_text


def test_after_an_outstanding_amendment_the_captured_text_is_not_the_answer(store, corpus):
    bring_in(store, {3: amending(2020, BLUE_TAIL)}, "2021-01-01")
    assert corpus.text_on(1, 4, "2020-05-31").basis == "captured"
    found = corpus.text_on(1, 4, "2020-06-01")
    assert (found.basis, "blue tail" in found.text, len(found.outstanding)) == (
        "consolidated",
        True,
        0,
    )


def test_an_earlier_capture_has_what_no_note_gives(store, corpus):
    later = law("Kites", 1940, "Nil.", "Nil.", rest="row: Tails\n{1}[4. Any tail will do.]\n")
    bring_in(store, {1: later + notes(f"Section 4 was substituted {BY_2020}.")}, "2021-01-01")
    found = corpus.text_on(1, 4, "2019-12-31")
    assert (found.basis, found.captured_at[:10]) == ("captured", "2019-01-01")
    assert corpus.text_on(1, 4, "2020-06-01").basis == "unknown"
    assert corpus.text_on(1, 4, "2021-01-01").text == "[4. Any tail will do.]"


def test_an_earlier_amending_act_has_what_no_note_gives(section_with):
    replace = "for section 2, the following shall be substituted, namely:-\n“2. Height.- {}”"
    laws = {
        2: amending(1990, replace.format("Fly low.")),
        3: amending(2020, replace.format("Fly high.")),
    }
    principal = law("Kites", 1940, rest="row: Height\n{1}[2. Fly high.]\n")
    laws[1] = principal + notes(f"Section 2 was substituted {BY_2020}.")
    found = section_with("2000-01-01", "", laws=laws)
    assert (found.basis, found.text) == ("rebuilt", "2. Fly low.")


def test_a_proviso_goes_with_its_colon(section_with):
    note = (
        "The colon (:) was substituted for the full stop (.) and thereafter the"
        f" proviso was added {BY_1990}."
    )
    found = section_with("1980-01-01", "Fly low {1}[:\nProvided that it is dry.]", note)
    assert found.text == "2. Fly low."


def test_the_outer_of_two_amendments_decides(section_with):
    found = section_with(
        "1980-01-01",
        "Fly low {1}[and {2}[very slowly]].",
        f"The words “and fast” were inserted {BY_1985}.",
        f"Certain words were substituted {BY_1990}.",
    )
    assert found.text == "2. Fly low."


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            "Fly {1}[low and never at night].",
            f"The word “low” was substituted for the word “high” {BY_1990}.",
        ),
        ("Fly {1}low.", f"The word “low” was substituted for the word “high” {BY_1990}."),
        ("Fly {1}[low].", "The word “low” was substituted for the word “high”."),
        ("Fly {1}[***] low.", f"Some words were omitted {BY_1990}."),
        ("Fly [***] low {1}.", "See the rules."),
        (
            "The {1}[Warden] may warn a Warden.",
            "Throughout this Act, the word “Warden” was substituted for the word “Reeve”"
            f" {BY_1990}.",
        ),
    ],
)
def test_what_cannot_be_undone_exactly_is_unknown(section_with, text, note):
    found = section_with("1980-01-01", text, note)
    assert (found.basis, found.text) == ("unknown", None)


@pytest.mark.parametrize("words", ["over Bangladesh", "as the Winds Act, 1960 allows"])
def test_a_text_that_cannot_be_of_its_day_is_unknown(section_with, words):
    assert section_with("1950-01-01", f"Fly {words}.").basis == "unknown"
    assert section_with("1980-01-01", f"Fly {words}.").basis == "rebuilt"


def test_an_amount_is_not_taken_back_past_a_law_that_is_not_here(section_with):
    told = (
        f"The words “nine taka” were substituted for the words “six taka” {BY_1990}.",
        f"The word “yearly” was inserted {BY_1985}.",
    )
    text = "Pay {1}[nine taka] {2}[yearly]."
    assert section_with("1986-01-01", text, *told).text == "2. Pay six taka [yearly]."
    assert section_with("1980-01-01", text, *told).basis == "unknown"


def throughout(old, new):
    """The note on the title, and the law of 1990 that orders the change."""
    note = (
        f"Throughout this Act, the words “{new}” were substituted for the words “{old}” {BY_1990}."
    )
    order = f"throughout the Act, for the words “{old}” the words “{new}” shall be substituted."
    return note, {2: amending(1990, order)}


def test_a_change_throughout_is_undone_by_the_amending_act_s_words(section_with):
    note, laws = throughout("Reeve", "Warden")
    found = section_with("1980-01-01", "The Warden may warn a Warden.", note, laws=laws)
    assert (found.basis, found.text) == ("rebuilt", "2. The Reeve may warn a Reeve.")
    assert "it is taken that each “Warden” was “Reeve”" in found.undone[0].summary


@pytest.mark.parametrize(
    ("old", "text", "older_notes"),
    [
        ("Chief Warden", "The Warden may warn.", []),
        ("Reeve", "The Warden may warn the Wardens.", []),
        ("Reeve", "The Warden may warn a Sub-Warden.", []),
        ("Reeve", "The {1}[Warden] may warn a Warden.", []),
        (
            "Reeve",
            "The Warden {2}[or a Warden] may warn.",
            [f"The words “or a Warden” were inserted {BY_1985}."],
        ),
    ],
)
def test_words_that_may_be_older_than_a_change_throughout_stay_unknown(
    section_with, old, text, older_notes
):
    note, laws = throughout(old, "Warden")
    assert section_with("1987-01-01", text, note, *older_notes, laws=laws).basis == "unknown"


def test_a_law_that_is_not_here_is_no_older_than_a_lower_number_of_its_year(section_with):
    note = (
        "The word “low” was substituted for the word “high” by section 2 of the Winds Act, 1990"
        " (Act No. XCV of 1990)."
    )
    laws = {2: law("Strings", 1990, number="XCIV", day="1st September")}
    assert section_with("1990-08-31", "Fly {1}[low].", note, laws=laws).text == "2. Fly high."
    assert section_with("1990-09-01", "Fly {1}[low].", note, laws=laws).basis == "unknown"


def test_old_words_that_the_site_left_standing_are_not_doubled(section_with):
    note = f"The words “any red kite” were substituted for the words “any kite” {BY_1990}."
    found = section_with("1980-01-01", "Fly any kite {1}[any red kite] low.", note)
    assert found.text == "2. Fly any kite low."


def test_among_unpaired_brackets_the_amending_act_shows_what_it_inserted(section_with):
    order = "in section 2, after the word “low”, the words “and slow” shall be inserted."
    found = section_with(
        "1980-01-01",
        "Fly low {1}[and slow] by day].",
        f"Certain words were inserted {BY_1990}.",
        laws={2: amending(1990, order)},
    )
    assert found.text == "2. Fly low by day]."


CLAUSE_B = "in section 2, in sub-section (1), "
NEW_CLAUSE_B = CLAUSE_B + "for clause (b), the following shall be substituted, namely:-\n“(b) {}.”"


@pytest.mark.parametrize(
    ("order", "action", "shown"),
    [
        (NEW_CLAUSE_B.format("a bell"), "substituted", "(b) a bell."),
        (CLAUSE_B + "clause (b) shall be omitted.", "omitted", "***"),
    ],
)
def test_an_inner_clause_comes_from_the_act_that_enacted_it(section_with, order, action, shown):
    found = section_with(
        "2000-01-01",
        f"(1) A kite needs-\n(a) a tail;\n{{1}}[{shown}]\n(2) It needs no more.",
        f"Clause (b) was {action} {BY_2020}.",
        laws={2: amending(1990, NEW_CLAUSE_B.format("a lamp")), 3: amending(2020, order)},
    )
    assert found.text == "2. (1) A kite needs-\n(a) a tail;\n(b) a lamp.\n(2) It needs no more."


def test_a_section_is_absent_before_its_insertion_into_a_chapter_with_an_older_note(store):
    rows = (
        "row: Humming\n{1}[2. No kite shall hum.\n"
        "row: Whistling\n{2}[2A. No kite shall whistle.]\n"
        "row: Singing\n3. No kite shall sing.]\n"
    )
    told = notes(f"Sections 2 to 3 were inserted {BY_1985}.", f"Section 2A was inserted {BY_1990}.")
    bring_in(store, {1: law("Kites", 1940, rest=rows + told)}, "2021-01-01")
    assert bdlaw.open(store.folder).text_on(1, "2A", "1987-01-01").basis == "absent"


def test_an_amendment_that_left_no_note_is_not_passed_over(section_with):
    words = (
        "in section 2, for the words “as high as it likes” the words “no higher than"
        " a mast” shall be substituted."
    )
    found = section_with(
        "1960-01-01",
        "Fly no higher than a mast {1}[by day].",
        f"The words “by day” were inserted {BY_1990}.",
        laws={2: amending(1970, words)},
    )
    assert (found.basis, found.text) == ("rebuilt", "2. Fly as high as it likes.")


@pytest.mark.parametrize(
    ("text", "note", "earlier"),
    [
        ("A {1}[Warden]may fly.", "“Warden” was substituted for the word “Reeve”", "A Reeve may"),
        ("A{1}[Warden] may fly.", "“Warden” was substituted for the word “Reeve”", "A Reeve may"),
        ("A Reeve{1}[***]may fly.", "“too” was omitted", "A Reeve too may"),
        ("A Reeve{1}[ too ]may fly.", "“too” was inserted", "A Reeve may"),
    ],
)
def test_words_that_only_a_bracket_parts_stay_apart(section_with, text, note, earlier):
    found = section_with("1980-01-01", text, f"The word {note} {BY_1990}.")
    assert found.text == f"2. {earlier} fly."


OMISSION = f"The words “by the old mill” were omitted {BY_1985}."
LOW_FOR_HIGH = f"The word “low” was substituted for the word “high” {BY_1990}."


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Fly [low].", []),
        ("Fly {1}[low].", [OMISSION]),
        ("Fly {1}[low].", [f"The words “by the old mill” were inserted {BY_1985}."]),
    ],
)
def test_a_bracket_with_no_fitting_note_is_a_change_of_unknown_date(section_with, text, told):
    found = section_with("2020-12-31", text, *told)
    assert (found.basis, found.nearest_date) == ("unknown", "2021-01-01")
    assert "“low” in an editor's brackets" in found.reason


def test_a_note_on_the_same_words_elsewhere_dates_a_bracket(store, cli):
    principal = law("Kites", 1940, "Fly [low].", "Glide {1}[low].", rest=notes(LOW_FOR_HIGH))
    bring_in(store, {1: principal}, "2021-01-01")
    corpus = bdlaw.open(store.folder)
    before = corpus.text_on(1, 2, "1989-01-01")
    assert (before.basis, before.nearest_date) == ("unknown", "1990-12-31")
    assert corpus.text_on(1, 2, "1991-01-01").basis == "rebuilt"
    assert "Note 1 says of the same words" in cli.run("show", 1, 2, "--on", "1991-01-01")
    assert corpus.text_on(1, 2, "2021-01-01").warnings == []


@pytest.mark.parametrize(
    "text", ["Use the form.\n[See section 3]", "Say “I, [A], will fly”.", "ঘুড়ি [Kite] উড়িবে।"]
)
def test_the_law_s_own_brackets_are_no_change(section_with, text):
    found = section_with("1980-01-01", text, LOW_FOR_HIGH)
    assert found.basis == "rebuilt"
    assert [caveat.kind for caveat in found.caveats] == ["rebuilt"]


def test_a_stray_bracket_goes_with_the_amendment_around_it(section_with):
    told = f"Certain words were inserted {BY_1990}."
    assert section_with("1980-01-01", "Fly {1}[very [low] indeed].", told).text == "2. Fly."


def test_the_timeline_does_not_repeat_a_note_that_does_not_fit(store):
    bring_in(store, {1: law("Kites", 1940, "Fly {1}[low].", rest=notes(OMISSION))}, "2021-01-01")
    event = bdlaw.open(store.folder).history(1, 2)[-1]
    assert "does not fit its brackets" in event.summary
    assert (event.date, event.effects[0].action) == (None, "amended")


def test_one_who_asks_for_a_clause_is_told_of_the_whole_section(store, cli):
    text = "(1) Fly low.\n{1}[(2) Fly slowly.]"
    told = notes(f"Sub-section (2) was inserted {BY_1990}.")
    bring_in(store, {1: law("Kites", 1940, text, rest=told)}, "2021-01-01")
    for typed, day, is_there in [
        ("2(1)", "1980-01-01", True),
        ("2(2)", "1980-01-01", False),
        ("2(2)", "2000-01-01", True),
        ("2(9)", "2000-01-01", False),
    ]:
        warning = cli.json("show", 1, typed, "--on", day)["warnings"][0]
        assert "the whole section is given" in warning
        assert ("No such clause" in warning) != is_there
    assert "No such clause" in cli.run("show", 1, "2(9)", "--on", "2000-01-01")


def test_a_letter_in_brackets_may_be_part_of_the_section_s_number(corpus):
    found = corpus.text_on(1, "5(A)", "2019-01-01")
    assert (found.key, found.warnings) == ("5A", [])


def test_a_law_dated_in_the_older_bengali_calendar_commences_within_a_span(section_with):
    commences = "It shall come into force on the 1st day of Baisakh, 1397."
    order = "in section 2, for the word “high” the word “low” shall be substituted."
    laws = {2: amending(1990, order, commences=commences)}
    for day, text in [
        ("1990-04-01", "2. Fly high."),
        ("1990-04-14", None),
        ("1990-05-01", "2. Fly [low]."),
    ]:
        assert section_with(day, "Fly {1}[low].", LOW_FOR_HIGH, laws=laws).text == text


def test_the_timeline_has_amendments_and_captures_in_order(store, corpus):
    bring_in(store, {1: PRINCIPAL.replace("No kite shall fly", "No kite may fly")}, "2021-01-01")
    events = corpus.history(1, 2)
    assert [(event.date, event.kind) for event in events] == [
        ("1940-06-01", "enacted"),
        ("1985", "amendment"),
        ("1990-06-01", "amendment"),
        ("2019-01-01", "capture"),
        ("2021-01-01", "capture"),
    ]
    assert "by the site, with no note" in events[-1].summary
    assert corpus.history(1)[2].by_act_id == 2
    assert len(corpus.history(1, 2, as_of="2020-01-01")) == 4


def test_a_diff_tells_an_amendment_from_an_edit_of_the_site_s(store, corpus, cli):
    later = PRINCIPAL.replace("keeps a register", "keeps a {6}[ledger]").replace(
        "red tail", "rod tail"
    )
    note = f"The word “ledger” was substituted for the word “register” {BY_2020}."
    bring_in(store, {1: later + notes(note)}, "2021-01-01")
    assert [(c.key, c.cause, c.explained_by) for c in corpus.diff(1).sections] == [
        ("4", "site_edit", []),
        ("5", "amendment", ["Substituted by section 2 of Act 90 of 2020"]),
    ]
    assert "An edit of the site's, with no note" in cli.run("diff", 1)


def test_the_commands(corpus, cli):
    shown = cli.run("show", 1, 2, "--on", "1989-01-01")
    assert "REBUILT" in shown
    assert "above fifty feet" in shown
    assert "Substituted by section 2 of Act 90 of 1990 (note 1)" in shown
    assert (
        cli.json("show", "section 5A of the Kites Act", "--on", "1989-01-01")["basis"] == "absent"
    )
    assert "--on" in cli.run("show", 1, 2, "--as-of", "1989-01-01", status=2)
    assert "5 rebuilt, 1 absent" in cli.run("show", 1, "--on", "1989-01-01")
    assert "not a date" in cli.run("show", 1, 2, "--on", "last year", status=2)
    assert [event["kind"] for event in cli.json("history", 1, "5A")] == [
        "enacted",
        "amendment",
        "capture",
    ]
    assert "1990-06-01  amendment" in cli.run("history", "Kites Act")
