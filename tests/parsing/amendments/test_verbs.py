"""Each row of the table of verbs is read wherever a verb is."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bdlaw
from bdlaw.model.brackets import brackets_in
from bdlaw.model.verbs import CHANGES, REMOVALS, VERBS, action_of
from bdlaw.parsing.structure.quotations import amends
from tests.support.acts import BENGALI_HEAD, HEAD, parse

KITES = "the Kites Act, 1940 (Act No. XC of 1940)"
GHURI = "ঘুড়ি আইন, ২০০৫ (২০০৫ সনের ৯১ নং আইন)"


def each_verb(voice, actions=(*CHANGES, *REMOVALS)):
    verbs = [verb for verb in VERBS if verb.only in (None, voice) and verb.action in actions]
    return pytest.mark.parametrize("verb", verbs, ids=lambda verb: f"{verb.action}-{verb.word}")


def act_with(verb, english, bengali):
    is_english = verb.word.isascii()
    return parse(
        f"row: H\n{english if is_english else bengali}", HEAD if is_english else BENGALI_HEAD
    )


def test_no_row_is_hidden_by_that_of_another_action():
    assert [action_of(verb.word) for verb in VERBS] == [verb.action for verb in VERBS]


@each_verb("drafters", CHANGES)
def test_a_verb_orders_a_change(verb):
    act = act_with(
        verb,
        f"2. In {KITES}, in section 3, the word “red” shall be {verb.word}.",
        f"২। {GHURI} এর ধারা ৩ এর “লাল” শব্দটি {verb.word} হইবে।",
    )
    assert amends(act.sections[0].text)
    assert [(i.action, i.section) for i in act.instructions] == [(verb.action, "3")]


@each_verb("drafters", ["repealed"])
def test_a_verb_repeals_a_law(verb):
    act = act_with(verb, f"2. {KITES} is hereby {verb.word}", f"২। {GHURI} {verb.word} করা হইল।")
    assert [(i.action, i.place) for i in act.instructions] == [("repealed", "act")]


@each_verb("editors")
def test_a_verb_tells_what_a_note_records(verb):
    act = act_with(
        verb,
        f"1. {{1}}[new]\nnote: Clause (a) was {verb.word} by section 2 of {KITES}.",
        f"১। {{1}}[নূতন]\nnote: দফা (ক) {GHURI} এর ২ ধারাবলে {verb.word}।",
    )
    assert [(r.action, r.section) for r in act.notes[0].amendments] == [(verb.action, "2")]


@each_verb("editors", REMOVALS)
def test_a_verb_makes_a_remark_of_a_section_or_a_clause(verb):
    english = f"[{verb.word.capitalize()} by section 2 of {KITES}.]"
    bengali = f"[{GHURI} এর ২ ধারাবলে {verb.word}।]"
    (whole,) = act_with(verb, f"1. {english}", f"১। {bengali}").sections
    (part,) = act_with(verb, f"1. (1) Fly.\n(2) {english}", f"১। (১) উড়াও।\n(২) {bengali}").sections
    assert (whole.status, part.status) == (verb.action, "active")
    for section in (whole, part):
        assert [record.action for record in section.amendments] == [verb.action]
        assert [bracket.is_remark for bracket in brackets_in(section)] == [True]


def test_a_new_verb_is_one_row(tmp_path):
    """Patterns are made on import, so the tests above are run on a copy that has two more rows."""
    table = shutil.copytree(Path(bdlaw.__file__).parent, tmp_path / "bdlaw") / "model" / "verbs.py"
    rows = 'VERBS = [Verb("omitted", "struck out"), Verb("omitted", "কর্তিত"),'
    table.write_text(table.read_text("utf-8").replace("VERBS = [", rows), "utf-8")
    run_on_the_copy = "import bdlaw, pytest; raise SystemExit(pytest.main())"
    run = subprocess.run(
        [sys.executable, "-c", run_on_the_copy, __file__, "-v", "-k", "test_a_verb and omitted"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout
    assert run.stdout.count("omitted-struck out] PASSED") == 3


@pytest.mark.parametrize(
    "words",
    [
        "shall be submitted",
        "shall be replaced",
        "অন্তর্ভুক্ত হইবে",
        "shall be deemed to be substituted",
    ],
)
def test_a_word_of_everyday_drafting_does_not_make_a_section_an_amending_one(words):
    assert not amends(f"The kite {words}.")


@pytest.mark.parametrize(
    "order", ["shall respectively be substituted", "shall be deemed to have been substituted"]
)
def test_every_form_of_an_order_amends_in_an_act_that_is_about_something_else(order):
    text = f"2. In {KITES}, in section 3, for the word “red” the word “blue” {order}."
    act = parse(f"row: A\n1. Fly.\nrow: B\n{text}\nrow: C\n3. Land.")
    assert [(i.old_words, i.new_words) for i in act.instructions] == [("red", "blue")]


def test_an_order_that_is_run_together_still_announces_a_quotation():
    act = parse(f"row: H\n২। {GHURI} এর ধারা ৩ এ সংযোজিতহইবে, যথা:-\n(ক) লেজ।", BENGALI_HEAD)
    assert act.sections[0].quotations


def test_a_list_of_deductions_is_no_quotation():
    act = parse("row: H\n২। আয় হইতে বাদ দেওয়া হইবে, যথা:-\n(ক) সুতা;\n(খ) কাগজ।", BENGALI_HEAD)
    assert not act.sections[0].quotations


def test_a_remark_on_a_clause_may_open_with_any_earlier_change():
    remark = f"[Added by section 2 of {KITES} and omitted by Act No. XCI of 1941.]"
    (section,) = parse(f"row: H\n1. (1) Fly.\n(2) {remark}").sections
    assert [(r.action, r.year) for r in section.amendments] == [("added", 1940), ("omitted", 1941)]
