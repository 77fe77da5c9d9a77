import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bdlaw.parsing.scanning import Keywords, Scanner, ends_of


@settings(derandomize=True)
@given(st.text("'\"“ab", max_size=14))
def test_a_scanner_finds_what_one_pattern_would_even_where_matches_overlap(text):
    rest = r"[^b]{1,3}b"
    found = [match.span() for match in Scanner("'\"“", rest).matches(text)]
    assert found == [match.span() for match in re.finditer(f"['\"“]{rest}", text)]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["by", "By", "BY", "vide", "b", "y", " ", ","]), max_size=10))
def test_keywords_find_what_their_pattern_would(pieces):
    text, pattern = "".join(pieces), r"(?i)\b(?:by|vide)\b,?"
    found = [match.span() for match in Keywords("by vide", pattern).matches(text)]
    assert found == [match.span() for match in re.finditer(pattern, text)]


def test_each_end_of_a_word_is_found():
    assert ends_of("ab", "abab cab") == [2, 4, 8]
    assert ends_of("ab", "ba") == []
