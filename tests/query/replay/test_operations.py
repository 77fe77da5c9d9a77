"""From the words of an amending section to the changed text, and back."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bdlaw
from bdlaw.model.amendment import Position
from bdlaw.query.effects.wording import heading_and_text
from bdlaw.query.replay.draft import Draft, NoFitError
from bdlaw.query.replay.operations import ChangeWords, InsertProvision, Renumber, operation_of
from tests.support.acts import bring_in
from tests.support.kites import amending, law

TAILS = (
    "(1) A kite needs a red tail and a red string.\n"
    "(2) A tail may be made of-\n(a) silk;\n(b) paper:\n"
    "Provided that the paper is dry.\n"
    "Explanation.- Card is paper."
)
FOLLOWING = "the following {} shall be {}, namely:-\n“{}”"


@pytest.fixture
def as_amended(store):
    def read(act, amending_act, key="2"):
        bring_in(store, {1: act, 2: amending_act}, "2021-01-01")
        with bdlaw.open(store.folder) as corpus:
            return corpus.reading(1).as_amended[key]

    return read


@pytest.mark.parametrize(
    ("order", "old", "new"),
    [
        (
            "for the word “red”, wherever occurring, the word “blue” shall be substituted.",
            "red tail and a red",
            "blue tail and a blue",
        ),
        (
            "for the word “red”, occurring for the second time, the word “blue” shall be"
            " substituted.",
            "red string",
            "blue string",
        ),
        (
            "in sub-section (1), after the word “kite”, the words “or a glider” shall be inserted.",
            "kite",
            "kite or a glider",
        ),
        (
            "in sub-section (1), before the word “string”, the word “jute” shall be inserted.",
            "string",
            "jute string",
        ),
        (
            "in sub-section (1), the words “and a red string” shall be omitted.",
            " and a red string",
            "",
        ),
        (
            "in sub-section (2), in the proviso, for the word “paper” the word “sheet” shall be"
            " substituted.",
            "the paper",
            "the sheet",
        ),
        (
            "in the Explanation, for the word “paper” the word “silk” shall be substituted.",
            "is paper",
            "is silk",
        ),
        (
            "in sub-section (2), for clause (a), "
            + FOLLOWING.format("clause", "substituted", "(a) wool;"),
            "silk",
            "wool",
        ),
        (
            "in sub-section (2), after clause (a), "
            + FOLLOWING.format("clause", "inserted", "(aa) wool;"),
            "silk;",
            "silk;\n(aa) wool;",
        ),
        ("in sub-section (2), clause (a) shall be omitted.", "(a) silk;", "[***]"),
    ],
)
def test_an_order_changes_its_own_place_and_no_other(as_amended, order, old, new):
    found = as_amended(law("Kites", 1940, TAILS), amending(2020, f"in section 2, {order}"))
    assert (found.text, found.gaps) == (f"2. {TAILS.replace(old, new)}", [])


def test_a_section_is_renumbered_and_given_a_second_part(as_amended):
    order = (
        "section 2 shall be renumbered as sub-section (1) of that section, and after sub-section"
        " (1) as so renumbered, " + FOLLOWING.format("sub-section", "added", "(2) It lands.")
    )
    found = as_amended(law("Kites", 1940, "A kite flies."), amending(2020, order))
    assert found.text == "2. (1) A kite flies.\n(2) It lands."


@pytest.mark.parametrize(
    ("quoted", "heading"),
    [
        ("2. Tails.- A kite has a tail.", "Tails"),
        ("2. Tails, etc. of kites. A kite has a tail.", "Tails, etc. of kites"),
        ("2-Tails.- A kite has a tail.", "Tails"),
    ],
)
def test_a_quoted_heading_goes_to_the_margin(as_amended, quoted, heading):
    order = "for section 2, " + FOLLOWING.format("section", "substituted", quoted)
    found = as_amended(law("Kites", 1940, "Fly."), amending(2020, order))
    assert (found.heading, found.text) == (heading, "2. A kite has a tail.")


@pytest.mark.parametrize(
    ("quoted", "heading", "text"),
    [
        ("2. Under the Winds Act (Act No. I of 1930), kites fly.", None, None),
        ("2. A fee of Tk. 50 shall be paid.", None, None),
        ("২। বার্ষিক প্রতিবেদন।(১) ঘুড়ি উড়িবে।", "বার্ষিক প্রতিবেদন", "২। (১) ঘুড়ি উড়িবে।"),
        ("২ক৷ লাটাই৷- ঘুড়ি উড়িবে৷", "লাটাই", "২ক৷ ঘুড়ি উড়িবে৷"),
    ],
)
def test_only_a_heading_is_taken_from_a_quoted_section(quoted, heading, text):
    assert heading_and_text(quoted) == (heading, text or quoted)


def test_new_words_that_run_into_the_next_order_are_not_put_in():
    words = "(খ) লাটাই;” এবং দফা (গ) এর পর নিম্নরূপ দফা “(ঘ) সুতা;"
    change = SimpleNamespace(
        action="added", clause=None, old_words=None, new_words=words, position=None
    )
    with pytest.raises(NoFitError, match="where its new words end"):
        operation_of(change)


def test_words_that_stand_twice_leave_a_gap_and_the_other_change_is_made(as_amended):
    orders = (
        "in section 2, for the word “red” the word “blue” shall be substituted.",
        "in section 2, for the word “silk” the word “wool” shall be substituted.",
    )
    found = as_amended(law("Kites", 1940, TAILS), amending(2020, *orders))
    [gap] = found.gaps
    assert found.text == f"2. {TAILS.replace('silk', 'wool')} {gap.mark}"
    assert "“red” stand there 2 times" in gap.reason


@pytest.mark.parametrize(
    ("text", "old", "new", "changed"),
    [
        ("২। বোর্ডের সভা বসিবে।", "বোর্ড", "কমিটি", "২। কমিটির সভা বসিবে।"),
        ("২। কমিটির সভা বসিবে।", "কমিটি", "বোর্ড", "২। বোর্ডের সভা বসিবে।"),
        ("২। সরকারী ঘুড়ি উড়িবে।", "সরকারি", "রঙিন", "২। রঙিন ঘুড়ি উড়িবে।"),
        ("2. A [red] tail hangs.", "tail", "string", "2. A [red] string hangs."),
    ],
)
def test_endings_spellings_and_brackets_hide_no_word(text, old, new, changed):
    assert ChangeWords(None, old, new, Position()).apply(Draft(text)).text == changed


def test_a_part_of_a_word_is_not_that_word():
    with pytest.raises(NoFitError, match="not there"):
        ChangeWords(None, "red", "blue", Position()).apply(Draft("2. A hundred kites."))


WORDS = ["kite", "tail", "mast", "wind", "reed", "ঘুড়ি", "লাটাই", "সুতা", "আকাশ"]
NEW_WORDS = st.lists(st.sampled_from(["blue", "long", "নীল", "লম্বা"]), min_size=1, unique=True)


@st.composite
def sections_and_operations(draw):
    """Each sub-section has some of the same words, in an order of its own."""
    clause = st.lists(st.sampled_from(WORDS), min_size=2, max_size=6, unique=True)
    clauses = draw(st.lists(clause, min_size=2, max_size=4))
    text = "7. " + "\n".join(f"({n}) {' '.join(own)}." for n, own in enumerate(clauses, 1))
    at = draw(st.integers(1, len(clauses)))
    address, word = f"({at})", draw(st.sampled_from(clauses[at - 1]))
    new, side = " ".join(draw(NEW_WORDS)), draw(st.sampled_from(["before", "after"]))
    operations = [
        ChangeWords(address, word, new, Position()),
        ChangeWords(None, word, new, Position(occurrence="every")),
        ChangeWords(address, None, new, Position(side=side, words=word)),
        ChangeWords(address, *clauses[at - 1][1:2], None, Position("after", clauses[at - 1][0])),
        InsertProvision(f"({at}A)", f"({at}A) {new}.", Position(side="after", clause=address)),
        Renumber(f"({len(clauses)})", f"({len(clauses)}A)"),
    ]
    return Draft(text), draw(st.sampled_from(operations))


@given(sections_and_operations())
def test_an_operation_that_is_undone_gives_the_text_back(case):
    draft, operation = case
    changed = operation.apply(draft)
    assert changed != draft
    assert operation.inverse().apply(changed) == draft
