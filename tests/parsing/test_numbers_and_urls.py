import pytest
from hypothesis import given
from hypothesis import strategies as st

from bdlaw.model.errors import InputError
from bdlaw.model.urls import PageKind, Site, act_named_by, attachment_path, join
from bdlaw.text.numbers import CONSONANTS, SectionIndex, UniqueKeys, roman, section_key
from tests.support.acts import parse

SITE = Site.at("http://127.0.0.1:8801")
BENGALI = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")


@pytest.mark.parametrize(
    ("opening", "number", "key"),
    [
        ("9A. Text", "9A", "9A"),
        ("265-I.(1) Text", "265-I", "265I"),
        ("{1}[{1}[3. Text", "3", "3"),
        ("২৬৷ লেখা", "২৬", "26"),
        ("[ ২৩ ক। লেখা", "২৩ক", "23ka"),
        ("23 and 24. [Repealed.]", "23 and 24", "23-24"),
        ("26-35. [Omitted.]", "26-35", "26-35"),
        ("3. to 35. Rep. by a law.", "3. to 35", "3-35"),
        ("A stray heading 2. Text", "2", "2"),
        ("2 (1) Text without a stop", "2", "2"),
        ("[***]", None, "after-1"),
    ],
)
def test_a_row_gives_its_number_and_key(opening, number, key):
    section = parse(f"row: A\n1. One.\nrow: B\n{opening}").sections[1]
    assert (section.number, section.key) == (number, key)


@pytest.mark.parametrize(
    "opening",
    [
        "(2) More.",
        "Exception 2. More.",
        "Subject to section 2. More.",
        "1.5 metres is enough.",
        "(2) [Omitted by a law.]",
    ],
)
def test_a_row_without_a_number_continues_its_section(opening):
    (section,) = parse(f"row: A\n1. One.\nrow: Beside\n{opening}").sections
    assert section.text == f"1. One.\n{opening}"
    assert (section.side_headings[1].text, section.side_headings[1].offset) == ("Beside", 8)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("1. [Fees.- Omitted by the Fees Act, 1960.]", "omitted"),
        ("1. [Fees.] Rep. by the Fees Act, 1960.", "repealed"),
        ("১৷ [ফি- ফি আইন, ১৯৯০ এর ২ ধারাবলে বিলুপ্ত।]", "omitted"),
        ("1. The Fees Act, 1940 is hereby repealed.", "active"),
        ("1. [***] This Act applies to all.", "active"),
    ],
)
def test_only_an_editors_remark_makes_a_section_gone(text, status):
    assert parse(f"row: Fees\n{text}").sections[0].status == status


@given(st.integers(1, 999), st.text(CONSONANTS, max_size=3), st.sampled_from(".।৷"))
def test_a_bengali_number_has_an_ascii_key_by_which_it_is_found(value, letters, stop):
    number = str(value).translate(BENGALI) + letters
    section = parse(f"row: A\n{number}{stop} লেখা").sections[0]
    assert section.number == number
    assert section.key.isascii() and section.key == section_key(f"{value}{letters}")
    assert SectionIndex([(section.key, number)]).find(f"{value}{letters}") == section.key


@given(st.lists(st.sampled_from(["1", "2", "1-2", "1-3", "2-2"]), max_size=12))
def test_no_key_is_handed_out_twice(wanted):
    keys = UniqueKeys()
    assert len({keys.claim(key) for key in wanted}) == len(wanted)


def test_a_number_inside_a_range_is_found_and_a_repeated_one_is_not():
    index = SectionIndex([("3-9", "3-9"), ("10", "10"), ("10-2", "10")])
    assert [index.find(n) for n in ("3", "5", "9", "10", "11")] == ["3-9", "3-9", "3-9", None, None]


def test_roman_numerals_must_be_well_formed():
    assert [roman(n) for n in ("XLI", "iii", "CXLIX", "VIIII", "")] == [41, 3, 149, None, None]


@given(
    st.integers(1, 999_999),
    st.sampled_from(["http://", "HTTPS://www."]),
    st.sampled_from(
        ["act-{}.html", "ACT-DETAILS-{}.HTML", "act-print-{}.html", "act-{}/section-77.html"]
    ),
    st.sampled_from(["", "?lang=bn", "#top"]),
)
def test_an_official_url_names_its_act_whatever_the_base(act_id, scheme, path, tail):
    url = f"{scheme}BDLaws.minlaw.gov.bd/{path.format(act_id)}{tail}"
    assert act_named_by(url, SITE.origin) == act_id


@given(st.text(max_size=40))
def test_no_link_leads_off_the_origin_or_the_page(href):
    url = join(SITE.url(PageKind.FULL_TEXT, 11), href)
    if SITE.allows(url, PageKind.FULL_TEXT, 11):
        assert url.lower().startswith("http://127.0.0.1:8801/act-details-11.html")


@pytest.mark.parametrize(
    ("href", "allowed"),
    [
        ("ACT-DETAILS-11.html#x", True),
        ("/a/../act-details-11.html;jsessionid=1?lang=en", True),
        ("/act-details-12.html", False),
        ("https://127.0.0.1:8801/act-details-11.html", False),
        ("//127.0.0.1:8802/act-details-11.html", False),
        ("//user@127.0.0.1:8801/act-details-11.html", False),
        ("//localhost:8801/act-details-11.html", False),
        ("mailto:someone", False),
        ("javascript:void(0)", False),
        ("file:///act-details-11.html", False),
        ("http://[bad", False),
    ],
)
def test_only_the_very_page_is_allowed(href, allowed):
    assert SITE.allows(join(SITE.origin + "/x.html", href), PageKind.FULL_TEXT, 11) == allowed


@pytest.mark.parametrize("path", ["/upload/", "/upload/%2e%2e/a.pdf", "/other/a.pdf"])
def test_what_is_not_an_uploaded_file_is_no_attachment(path):
    assert attachment_path(SITE.origin + path) is None


@pytest.mark.parametrize(
    "base", ["ftp://127.0.0.1", "127.0.0.1:1", "http://127.0.0.1/laws", "http://127.0.0.1:x"]
)
def test_a_base_url_must_be_an_origin(base):
    with pytest.raises(InputError, match="BDLAW_BASE_URL"):
        Site.at(base)
