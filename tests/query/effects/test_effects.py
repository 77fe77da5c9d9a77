"""Effects, their states, and repeal by another act's text."""

import json

import pytest

import bdlaw
from tests.support.acts import bring_in
from tests.support.kites import (
    BLUE_TAIL,
    BY_1990,
    KITES,
    OF_1990,
    ON_NOTIFICATION,
    PRINCIPAL,
    amending,
    law,
    notes,
)

REPEAL = f"{KITES} is hereby repealed."


@pytest.fixture
def corpus_of(store):
    def bring(laws, principal=PRINCIPAL, captured="2021-01-01"):
        bring_in(store, {1: principal}, captured)
        if laws:
            bring_in(store, laws, "2022-01-01")
        return bdlaw.open(store.folder)

    return bring


def states(corpus, by):
    return [(e.section, e.state, e.outstanding) for e in corpus.effects(by) if e.by_act_id == by]


def test_a_change_of_some_words_is_not_told_as_one_of_the_whole(corpus_of):
    note = f"The word “Old” was omitted {BY_1990}."
    principal = law(
        "Kites", 1940, "Fly.", rest="preamble: WHEREAS {1}[***] kites fly;\n" + notes(note)
    )
    (effect,) = corpus_of({}, principal).effects(1)
    assert effect.summary.startswith("Words in the preamble omitted by")


def test_a_sentence_names_a_bengali_section_as_it_is_printed(corpus_of):
    order = f"{KITES} এর ধারা ৫ এর পর নিম্নরূপ ধারা ৫কক সন্নিবেশিত হইবে, যথা:-\n“৫কক। ঘুড়ি উড়িবে।”"
    (effect,) = corpus_of({2: law("Kites (Amendment)", 2020, order)}).effects(2)
    assert (effect.section, effect.subject) == ("5kaka", "section ৫কক")


def test_an_effect_that_the_page_credits_is_applied(corpus_of):
    corpus = corpus_of({2: OF_1990})
    first = corpus.effects(2)[0]
    assert (first.section, first.state, first.source, first.notes) == (
        "2",
        "applied",
        "instruction",
        (1,),
    )
    assert (first.old_words, first.new_words, first.effective) == ("fifty", "ninety", "1990-06-01")
    assert corpus.section(1, 2).outstanding == []


@pytest.mark.parametrize(
    ("captured", "options", "state"),
    [
        ("2021-01-01", {}, "not_applied"),
        ("2020-06-01", {}, "not_applied"),
        ("2020-05-31", {}, "capture_older"),
        ("2021-01-01", {"commences": ON_NOTIFICATION}, "not_commenced"),
        (
            "2021-01-01",
            {"commences": "It shall come into force when the rains end."},
            "not_commenced",
        ),
        (
            "2021-01-01",
            {"commences": "It shall come into force on the 1st day of May, 2999."},
            "not_commenced",
        ),
    ],
)
def test_an_effect_that_the_page_lacks_is_outstanding_on_its_section(
    corpus_of, captured, options, state
):
    corpus = corpus_of({2: amending(2020, BLUE_TAIL, **options)}, captured=captured)
    assert states(corpus, 2) == [("4", state, True)]
    (effect,) = corpus.section(1, 4).outstanding
    assert "“blue tail” shall be substituted" in effect.wording
    assert corpus.section(1, 5).outstanding == []
    assert corpus.status().outstanding_by_state == {state: 1}


@pytest.mark.parametrize(
    ("commences", "state"),
    [(ON_NOTIFICATION, "not_commenced"), ("It shall come into force at once.", "not_applied")],
)
def test_a_law_may_commence_with_another(corpus_of, commences, state):
    together = "It shall come into force on the date on which the Winds Act, 2020 comes into force."
    laws = {
        2: amending(2020, BLUE_TAIL, commences=together),
        3: law("Winds", 2020, "Winds blow.", number="XCI", commences=commences),
    }
    assert states(corpus_of(laws), 2) == [("4", state, True)]


def test_a_definition_comes_with_its_outstanding_effects(store, cli):
    terms = "In this Act,-\n(a) “tail” means a red ribbon;\n(b) “reel” means a spool."
    order = "in section 2, in clause ({}), for the word “{}” the word “{}” shall be substituted."
    later = amending(2020, order.format("a", "red", "blue"), order.format("b", "spool", "drum"))
    bring_in(store, {1: law("Kites", 1940, terms), 2: later}, "2021-01-01")
    (reel,) = cli.json("define", "reel")
    assert [effect["clause"] for effect in reel["outstanding"]] == ["(b)", "(a)"]
    shown = cli.run("define", "reel")
    assert shown.index("OUTSTANDING") < shown.index("“drum”") < shown.index("means a spool")


def test_a_change_throughout_reaches_the_sections_that_hold_the_words(corpus_of):
    words = "throughout the Act, for the word “Reeve” the word “Warden” shall be substituted."
    corpus = corpus_of({2: amending(2020, words)})
    assert [section for section, _, _ in states(corpus, 2)] == [None, "3", "5"]


def test_words_that_happen_to_stand_in_the_section_do_not_make_an_effect_applied(corpus_of):
    words = (
        "in section 2, after the word “feet” the words “kite shall fly above ninety”"
        " shall be inserted."
    )
    assert states(corpus_of({2: amending(2020, words)}), 2) == [("2", "not_applied", True)]


def test_an_effect_whose_note_a_later_law_has_replaced_is_no_warning(corpus_of):
    words = (
        "in section 4, in sub-section (2), for the word “jute” the word “wool” shall"
        " be substituted."
    )
    assert states(corpus_of({2: amending(1970, words)}), 2) == [("4", "not_applied", False)]


def test_a_section_that_the_page_does_not_have_yet_is_told_of(corpus_of):
    words = "after section 5A, the following shall be inserted, namely:-\n“5B. No kite shall glow.”"
    corpus = corpus_of({2: amending(2020, words)})
    inserted = corpus.section(1, "5B")
    assert (inserted.text, inserted.as_amended.text) == ("", "5B. No kite shall glow.")
    assert "Section 5B inserted by The Kites" in inserted.warnings[0]
    assert [event.kind for event in corpus.history(1, "5B")] == ["enacted", "amendment", "capture"]


def test_a_law_known_only_from_notes_has_effects(corpus_of):
    found = corpus_of({2: OF_1990}).effects("Ordinance XCI of 1985")
    assert [(e.by_act_id, e.act_id, e.section, e.action) for e in found] == [
        (None, 1, "2", "inserted"),
        (None, 1, "4", "substituted"),
    ]
    with pytest.raises(bdlaw.InputError):
        corpus_of({}).effects("Act XCI of 1985")


def test_a_note_may_speak_for_sections_that_have_no_marker(corpus_of):
    rows = "row: A\n{1}[2A. One.\nrow: B\n2B. Two.\nrow: C\n2C. Three.\nrow: D\n3. Four.\n"
    note = "Sections 2A to 2C were inserted after section 2 by Ordinance No. XCI of 1985."
    corpus = corpus_of({}, principal=law("Kites", 1940, "Nil.", rest=rows + notes(note)))
    assert [effect.section for effect in corpus.effects(1)] == ["2A", "2B", "2C"]


def test_a_note_on_a_chapter_speaks_for_its_sections(corpus_of):
    rows = "chapter: {1}[CHAPTER II | OF TAILS\nrow: A\n3. One.\nrow: B\n4. Two.]\n"
    note = "The “CHAPTER II” was substituted by Ordinance No. XCI of 1985."
    corpus = corpus_of({}, principal=law("Kites", 1940, "Nil.", rest=rows + notes(note)))
    assert [effect.section for effect in corpus.effects(1)] == ["3", "4"]
    assert corpus.text_on(1, 4, "1980-01-01").basis == "unknown"


@pytest.mark.parametrize(
    ("word", "numbers", "subject"),
    [
        ("CHAPTER {}", "I II III IV", "Chapters I, II and III were substituted for Chapter I"),
        ("CHAPTER {}", "I II III IV", "Chapters I to III were substituted"),
        ("{} পরিচ্ছেদ", "১ম ২য় ৩য় ৪র্থ", "প্রথম, ২\u09df ও ৩য় পরিচ্ছেদ প্রতিস্থাপিত"),
    ],
)
def test_a_note_on_several_chapters_speaks_for_each(corpus_of, word, numbers, subject):
    rows = "".join(
        f"chapter: {'{1}' if key == 3 else ''}{word.format(number)} | TAILS\nrow: A\n{key}. Fly.\n"
        for key, number in enumerate(numbers.split(), 3)
    )
    principal = law("Kites", 1940, "Nil.", rest=rows + notes(f"{subject} {BY_1990}."))
    assert [effect.section for effect in corpus_of({}, principal).effects(1)] == ["3", "4", "5"]


CHAPTERS = (
    "part: PART I | KITES\nchapter: CHAPTER I | TAILS\nrow: A\n3. One.\n"
    "chapter: CHAPTER II | STRINGS\nrow: B\n4. Two.\nrow: C\n5. Three.\n"
    "part: PART II | WINDS\nrow: D\n6. Four.\n"
)


@pytest.mark.parametrize(
    ("division", "keys"), [("Chapter II", "4 5"), ("Part I", "3 4 5"), ("Chapter IX", "")]
)
def test_an_order_on_a_division_reaches_its_sections(corpus_of, division, keys):
    order = amending(2020, f"{division} shall be omitted.")
    corpus = corpus_of({2: order}, law("Kites", 1940, "Nil.", rest=CHAPTERS))
    assert [effect.section for effect in corpus.effects(2)] == [None, *keys.split()]


def test_an_order_on_a_division_reaches_the_sections_that_it_had_then(corpus_of, store):
    order = amending(2020, "Chapter II shall be omitted.")
    corpus = corpus_of({2: order}, law("Kites", 1940, "Nil.", rest=CHAPTERS))
    longer = CHAPTERS.replace("3. One.\n", "3. One.\nrow: E\n3A. Five.\n")
    bring_in(store, {1: law("Kites", 1940, "Nil.", rest=longer)}, "2023-01-01")
    for as_of in (None, "2022-06-01"):
        assert [effect.section for effect in corpus.effects(2, as_of=as_of)] == [None, "4", "5"]


def test_a_law_that_is_older_than_the_act_it_changes_is_doubted_and_not_dated(corpus_of):
    corpus = corpus_of({2: amending(1940, BLUE_TAIL, number="II", day="1st March")})
    (effect,) = corpus.effects(2)
    assert effect.effective is None
    assert "under the wrong law" in effect.warning()
    assert [event.date for event in corpus.history(1, 4) if event.by_act_id == 2] == [None]


def test_as_of_hides_a_law_that_was_captured_later(corpus_of):
    corpus = corpus_of({2: amending(2020, BLUE_TAIL)})
    assert corpus.section(1, 4, as_of="2021-06-01").outstanding == []
    assert len(corpus.section(1, 4, as_of="2022-01-01").outstanding) == 1


@pytest.mark.parametrize(
    ("words", "options", "standing"),
    [
        (REPEAL, {}, "repealed"),
        (REPEAL, {"commences": ON_NOTIFICATION}, "repeal_pending"),
        (f"{KITES}, in so far as it relates to tails, is hereby repealed.", {}, "repealed_in_part"),
    ],
)
def test_only_a_whole_repeal_that_has_commenced_is_filtered_out(
    corpus_of, words, options, standing
):
    corpus = corpus_of({2: law("Gliders", 2020, words, **options)})
    provision, is_repealed = corpus.section(1, 5), standing == "repealed"
    assert (provision.act.repealed, provision.standing.name) == (False, standing)
    assert [effect.by_act_id for effect in provision.outstanding] == [2]
    assert bool(corpus.search("register", repealed=False)) != is_repealed
    assert bool(corpus.search("register", repealed=True)) == is_repealed
    assert corpus.find("register of the Reeve")[0].standing == standing
    assert [act.act_id for act in corpus.acts(repealed=True)] == ([1] if is_repealed else [])
    (checked,) = corpus.check_citations("See section 5 of the Kites Act, 1940.")
    assert checked.status == ("repealed" if is_repealed else "found")
    assert "Gliders" in " ".join(checked.notes)


def test_successors_are_followed_down_the_chain(corpus_of):
    laws = {
        2: law("Gliders", 2000, REPEAL),
        3: law("Drones", 2020, "The Gliders Act, 2000 is hereby repealed."),
    }
    standing = corpus_of(laws).section(1, 2).standing
    assert [(law.act_id, law.effective) for law in standing.successors] == [
        (2, "2000-06-01"),
        (3, "2020-06-01"),
    ]


def test_acts_that_repeal_each_other_end_their_chain(corpus_of):
    principal = law("Kites", 1940, "The Gliders Act, 2000 is hereby repealed.")
    corpus = corpus_of({2: law("Gliders", 2000, REPEAL)}, principal=principal)
    assert corpus.section(1, 2).standing.successors[0].act_id == 2


def test_the_commands_put_the_warning_above_the_text(corpus_of, cli):
    corpus_of({2: amending(2020, BLUE_TAIL), 3: OF_1990})
    shown = cli.run("show", 1, 4)
    assert shown.index("OUTSTANDING") < shown.index("“blue tail”") < shown.index("needs a red tail")
    assert "act-details-2.html" in shown
    assert "OUTSTANDING" not in cli.run("show", 1, 5)
    assert "Sections: 4." in cli.run("show", 1)
    for command in ("find", "search"):
        assert "“blue tail”" in cli.run(command, "needs a red tail", "--limit", 1)
    assert "1 outstanding effect on 1 act: not_applied (1)" in cli.run("status")
    listed = cli.run("effects", 1)
    assert "! not_applied" in listed
    assert "Ordinance 91 of 1985 (not in the corpus)" in listed
    assert [row["section"] for row in cli.json("effects")] == ["4"]


def test_the_exports_carry_it(corpus_of, cli):
    parquet = pytest.importorskip("pyarrow.parquet")
    corpus_of({2: amending(2020, BLUE_TAIL)})

    def rows(name):
        cli.run("export", name, "-o", cli.folder / name)
        return [json.loads(line) for line in (cli.folder / name).read_text("utf-8").splitlines()]

    cli.run("export", "parquet", "-o", cli.folder / "x.parquet")
    table = parquet.read_table(cli.folder / "x.parquet").to_pylist()
    for exported in (rows("sections"), rows("chunks"), table):
        (row,) = [row for row in exported if row["outstanding"]]
        assert (row["act_id"], row["key"], row["standing"]) == (1, "4", "no_known_repeal")
        assert row["outstanding"][0]["new_words"] == "blue tail"
        assert "blue" not in row["text"]
    network = {(r["by_act_id"], r["by_section"], r["section"], r["state"]) for r in rows("effects")}
    assert {(2, "2", "4", "not_applied"), (None, "3", "4", "applied")} <= network
    cli.run("export", "csv", "-o", cli.folder / "x.csv")
    assert "(not_applied)" in (cli.folder / "x.csv").read_text("utf-8")
    cli.run("export", "markdown", "-o", cli.folder / "md")
    text = (cli.folder / "md" / "act-1.md").read_text("utf-8")
    assert text.index("Words in section 4(1) substituted") < text.index("needs a red tail")
    assert "blue" not in json.dumps([n for n in rows("nodes") if "/act/1" in n["meta"]["path"]])


def test_a_law_whose_number_one_note_misprints_is_one_law(corpus_of):
    misprinted = PRINCIPAL.replace("(Act No. XC of 1990)", "(Act XC 1990)", 1)
    events = corpus_of({}, misprinted).history(1)
    assert [e.by_law for e in events if e.kind == "amendment"] == [
        "Ordinance 91 of 1985",
        "Act 90 of 1990",
    ]


def test_a_change_throughout_spares_the_sections_that_it_excepts(corpus_of):
    words = (
        "throughout, except section 3, for the word “Reeve” the word “Warden” shall be substituted."
    )
    corpus = corpus_of({2: amending(2020, words)})
    assert [effect.section for effect in corpus.effects() if effect.section] == ["5"]


def test_a_repeal_of_some_sections_warns_of_nothing_once_the_page_shows_it(corpus_of):
    repeal = f"The Tops Act, 1941 and section 3 of {KITES} are hereby repealed."
    principal = law("Kites", 1940, "Fly.", "[Repealed by the Air Act, 2020 (Act No. XC of 2020).]")
    corpus = corpus_of({2: law("Air", 2020, repeal)}, principal)
    assert (corpus.section(1, 2).warnings, corpus.effects()) == ([], [])


def test_a_change_of_words_that_a_later_text_has_lost_is_overtaken(corpus_of):
    words = "for the words “long green streamers” the words “yellow bows” shall be substituted."
    corpus = corpus_of({2: amending(1980, f"in section 5, {words}")})
    assert states(corpus, 2) == [("5", "not_applied", False)]
