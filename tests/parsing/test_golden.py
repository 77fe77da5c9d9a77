import re

import pytest
from bs4 import BeautifulSoup

from bdlaw.model.failures import Fault
from bdlaw.model.serial import from_json, to_json
from bdlaw.parsing.act import parse_act
from bdlaw.parsing.markup.check import check
from bdlaw.parsing.markup.page import CONTAINER, Page
from bdlaw.text.folding import squeeze
from tests.support.acts import FIXTURES, HEAD, all_pages, golden, parse_pages, text_page

PAGES = {act_id: (text, contents) for act_id, text, contents in all_pages()}
each_act = pytest.mark.parametrize("act_id", PAGES)


@each_act
def test_an_act_is_read_as_its_golden_file_says(act_id):
    act = parse_pages(act_id, *PAGES[act_id])
    assert golden(act) == (FIXTURES / "golden" / f"{act_id}.json").read_text("utf-8")
    assert from_json(type(act), to_json(act)) == act


@each_act
def test_each_section_equals_a_baseline_that_just_takes_all_text(act_id):
    soup = BeautifulSoup(PAGES[act_id][0], "html.parser")
    for marker in soup.select("span.footnote"):
        marker.decompose()
    rows = [
        (row.select_one(".txt-head"), row.select_one(".txt-details"))
        for row in soup.select(".lineremoves")
    ]
    for section in parse_pages(act_id, *PAGES[act_id]).sections:
        own = [rows.pop(0) for _ in range(max(1, len(section.side_headings)))]
        baseline = squeeze(
            "".join(cell.get_text() for cells in zip(*own, strict=True) for cell in cells)
        )
        assert (
            squeeze("".join(side.text for side in section.side_headings) + section.text) == baseline
        )
    assert not rows


@each_act
def test_parsing_leaves_the_tree_as_it_was(act_id):
    page = Page.read(PAGES[act_id][0].encode())
    before = page.tree.html
    parse_act(act_id, page.container()[1])
    assert page.tree.html == before


def test_a_print_page_gives_the_same_sections(site):
    full, printed = (
        parse_pages(9001, site.pages[f"/act-{k}-9001.html"]) for k in ("details", "print")
    )
    assert printed.sections == full.sections
    assert not printed.cross_checked
    assert (printed.section("after-4").key, printed.section("5").number_from) == ("5", "note")


def test_a_contents_page_with_other_rows_is_not_used():
    text, contents = PAGES[9101]
    act = parse_pages(9101, text, re.sub(r"<p .*Appeals.*", "", contents))
    assert not act.cross_checked
    assert "lists 7 rows and the full text has 8" in act.warnings[0]


def test_a_contents_page_that_disagrees_wins_with_a_warning():
    text, contents = PAGES[9101]
    act = parse_pages(9101, text, contents.replace("7. Appeals", "8. Appeals"))
    assert act.sections[-1].key == "8"
    assert act.sections[-1].text.startswith("7.")
    assert "The contents page numbers a section 8, and its text is numbered 7." in act.warnings


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda a: setattr(a.sections[1], "text", a.sections[1].text.replace("tub", "tab")),
            "section 2 differs at index 20: page",
        ),
        (lambda a: a.sections.pop(), "section 7 differs"),
        (lambda a: a.notes.pop(), "text after the notes differs"),
        (lambda a: a.divisions.pop(), "heading of 7 differs"),
        (lambda a: setattr(a, "preamble", None), "page 'PreambleWHEREAS"),
        (lambda a: a.title_anchors.clear(), "footnote markers differs"),
        (lambda a: setattr(a, "content_raw", a.content_raw[:-30]), "content_raw differs"),
    ],
)
def test_the_check_names_what_a_parser_lost(damage, message):
    act = parse_pages(9101, *PAGES[9101])
    damage(act)
    with pytest.raises(Fault, match=f"text_mismatch: .*{message}"):
        check(act, PAGES[9101][0], CONTAINER)


def test_rows_that_a_stray_tag_pushes_out_of_the_container_fail_the_check():
    page = text_page(HEAD + "row: A\n1. One.\nrow: B\n2. Two.")
    with pytest.raises(Fault, match="text_mismatch"):
        parse_pages(1, page.replace("One.</div></div>", "One.</div></div></section></div>"))


def test_text_in_no_known_place_is_kept_with_a_warning():
    page = text_page(HEAD + "row: A\n1. One, at some length.\nrow: B\n2. Two, also long.")
    act = parse_pages(1, page.replace('<div class="footnoteListAll">', "<p>Signed</p><div>"))
    assert [passage.text for passage in act.other_text] == ["Signed"]
    assert "other_text" in act.warnings[0]


def test_rows_in_unknown_markup_fail():
    page = text_page(HEAD + "row: A\n1. One.").replace("txt-", "new-").replace("lineremoves", "r")
    with pytest.raises(Fault, match="content_selector_mismatch"):
        parse_pages(1, page)
