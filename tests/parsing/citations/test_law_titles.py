import pytest

from bdlaw.parsing.citations.laws import find_laws


@pytest.mark.parametrize(
    ("before", "title"),
    [
        ("as defined in the ", "Ferry Tolls Act, 1901"),
        ("for the words “", "Village self-Government Act, 1901"),
        ("under the ", "Ferries (Tolls and other dues) Act, 1901"),
        ("by section 2 and Schedule of the ", "Ferry Laws (Amendment) Ordinance, 1981"),
        ("under the ", "Code of Ferry Procedure, 1901"),
        ("the Ferries Act, 1901 (V of 1901), the ", "Bridges Act, 1902"),
        ("clause (7), of the ", "Bridges Act, 1902"),
        ("a boat (see the ", "Bridges Act, 1902"),
        ("by section 5 of the Ferry Pay and Leave) ", "(Amendment) Act, 2010"),
        ("Keeper of Tolls\n", "Bridges Act, 1902"),
        ("এই আইনের উদ্দেশ্যে, ", "Bridges Act, 1902"),
    ],
)
def test_an_english_title_starts_after_the_last_word_that_cannot_be_in_it(before, title):
    text = before + title
    mention = find_laws(text)[-1]
    assert text[mention.start : mention.end] == title


def test_a_bengali_title_may_reach_back_as_far_as_a_stop():
    text = "টোল দিতে হইবে। খেয়াঘাট আইন, ২০০১"
    assert text[find_laws(text)[0].reach :] == " খেয়াঘাট আইন, ২০০১"
