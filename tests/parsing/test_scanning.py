import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bdlaw.parsing.wording.scanning import Scanner


@settings(derandomize=True)
@given(st.text("'\"“ab", max_size=14))
def test_a_scanner_finds_what_one_pattern_would_even_where_matches_overlap(text):
    rest = r"[^b]{1,3}b"
    found = [match.span() for match in Scanner("'\"“", rest).matches(text)]
    assert found == [match.span() for match in re.finditer(f"['\"“]{rest}", text)]
