import pytest

from bdlaw.demo.markup import whole_page
from bdlaw.model import limits
from bdlaw.model.failures import Fault
from bdlaw.parsing.markup.page import Page, decode_page
from tests.support.acts import BENGALI_HEAD, HEAD, parse, parse_pages, text_page

PAGE = text_page(BENGALI_HEAD + "row: নাম\n১। " + "লণ্ঠন " * 30)


def reason(html, broad=False):
    try:
        Page.read(html if isinstance(html, bytes) else html.encode()).require_act(100, broad)
    except Fault as fault:
        return fault.reason
    return None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_the_bytes_decide_the_encoding_and_not_the_meta_tag(encoding, bom):
    assert decode_page((bom + PAGE).encode(encoding)) == PAGE


def test_a_page_that_says_it_is_windows_1252_is_read_so():
    assert "“a”" in decode_page('<meta charset="windows-1252">“a”'.encode("cp1252"))


def test_utf_8_is_never_read_as_the_windows_1252_that_its_page_claims():
    page = '<meta charset="windows-1252">নাম'
    assert decode_page(page.encode()) == page
    assert reason(page.encode() + b"\x92</html>") == "content_undecodable"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (PAGE, None),
        (PAGE + "<!-- Mirrored by a tool -->\n", None),
        (PAGE.replace("</html>", ""), "content_truncated"),
        (PAGE.encode("utf-16")[:-1], "content_truncated"),
        (PAGE.encode().replace("নাম".encode(), b"\xff"), "content_undecodable"),
        ("", "content_empty"),
        (whole_page("An act", '<div class="boxed-layout"> </div>'), "content_empty"),
        (
            whole_page("An act", '<div class="boxed-layout">1. Short.' + " " * 500 + "</div>"),
            "content_below_threshold",
        ),
        (
            whole_page("An act", f'<div class="boxed-layout">{"Be back soon. " * 20}</div>'),
            "content_selector_mismatch",
        ),
        (
            whole_page("Laws of Bangladesh", "1. It is hereby enacted " * 20),
            "content_selector_mismatch",
        ),
        (whole_page("404", "Not found"), "act_not_found"),
        (whole_page("503", "Later"), "site_unavailable"),
        (PAGE.replace("<title>", "<title>404</title><title>"), None),
    ],
    ids=lambda value: value if value and len(value) < 30 else "",
)
def test_each_unready_page_has_one_reason(page, expected):
    assert reason(page) == expected


def test_a_print_page_is_whole_only_with_its_footer(site):
    page = site.pages["/act-print-9001.html"]
    assert reason(page) is None
    assert reason(page[: page.index('<section class="copy-right">')]) == "content_truncated"


def test_a_renamed_container_is_found_only_by_broader_selectors():
    renamed = PAGE.replace("boxed-layout", "new-layout")
    assert reason(renamed) == "content_selector_mismatch"
    assert reason(renamed, broad=True) is None


@pytest.mark.parametrize(
    "body",
    [
        "<span>" * 300 + "deep",
        "<div>" * 200_000,
        "<div></x>" * 200_000,
        '<table><tr><td colspan="99999999999">wide</td></tr></table>',
        "<table>" + '<tr><td colspan="100" rowspan="100">x</td></tr>' * 21 + "</table>",
        "x" * limits.PAGE_BYTES,
    ],
    ids=["spans", "divs", "false closers", "span", "cells", "size"],
)
def test_a_page_past_a_limit_is_refused(body):
    page = text_page(HEAD + "row: A\n1. BODY").replace("BODY", body)
    with pytest.raises(Fault, match="content_over_limit"):
        parse_pages(1, page)


@pytest.mark.parametrize(
    ("printed", "date"),
    [
        ("2nd March ,1961", "1961-03-02"),
        ("[4th March, 1972]", "1972-03-04"),
        ("১৩ মার্চ, ১৯৯৭ ইং", "1997-03-13"),
        ("২১শে মে, ১৯৯১", "1991-05-21"),
        ("জুলাই ১৪, ২০০৯", "2009-07-14"),
        ("13th December, 19822", None),
        ("31st February, 1950", None),
    ],
)
def test_a_date_is_read_or_null_and_never_guessed(printed, date):
    act = parse(f"date: {printed}\nrow: A\n1. One.", head="title: An Act\n")
    assert (act.date, act.date_raw.text) == (date, f"[ {printed} ]")
    assert bool(act.warnings) == (date is None)


@pytest.mark.parametrize(("threshold", "is_enough"), [(59, True), (60, False)])
def test_the_threshold_counts_the_words_of_every_element_and_no_indentation(threshold, is_enough):
    row = '<div class="txt-details">' + "\n   <b>ab</b>cde   " * 10 + "</div>"
    page = Page.read(whole_page("An act", f'<div class="boxed-layout">{row}</div>').encode())
    if is_enough:
        page.require_act(threshold)
    else:
        with pytest.raises(Fault, match="content_below_threshold: 59 characters"):
            page.require_act(threshold)
