"""Shapes of input that benchmarks/fuzz.py found."""

from bdlaw.parsing.markup.contents import read_contents

LINE = '<p class="act-section-name">'


def link(number):
    return f'<a href="/act-1/section-{number}.html">{number}. Name'


def test_a_contents_line_left_open_does_not_swallow_the_later_lines():
    page = "".join(LINE + link(number) for number in range(1, 301))
    assert read_contents(page).lines == [f"{number}. Name" for number in range(1, 301)]


def test_links_that_share_a_paragraph_are_a_line_each():
    page = LINE + "".join(link(number) + "</a>" for number in range(1, 301)) + "</p>"
    assert read_contents(page).lines == [f"{number}. Name" for number in range(1, 301)]


def test_a_line_keeps_its_words_around_a_marker_and_a_comment():
    marker = '<span class="footnote"><sup>2</sup></span>'
    page = f"{LINE}{link(1)}</a> {marker}[of <b>the</b><!-- x --> ferry]</p>"
    assert read_contents(page).lines == ["1. Name [of the ferry]"]
