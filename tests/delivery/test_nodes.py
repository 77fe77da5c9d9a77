import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bdlaw.delivery.job import BATCH_BYTES, batches
from bdlaw.exports.view import ExportView
from bdlaw.query.library import Library
from bdlaw.render import markdown
from bdlaw.render.marked import no_links
from bdlaw.text.folding import squeeze
from tests.support.acts import HEAD, parse_pages, text_page
from tests.support.readback import assert_nodes_hold, rendered, shown_text

META = (
    "id source_version_id parent_id level_name level_index sort_order name path"
    " readable_id heading_citation source_url accessed_at"
)


@pytest.fixture
def nodes(all_fixtures):
    return {node["meta"]["path"]: node for node in ExportView(Library(all_fixtures)).nodes()}


def blocks(node):
    return {block["type"]: block["content"] for block in node["content"]["blocks"]}


def test_nodes_form_a_tree_with_parents_first(nodes):
    seen = {None: -2}
    for node in nodes.values():
        meta = node["meta"]
        assert set(meta) == set(META.split()) and meta["path"].isascii()
        assert seen[meta["parent_id"]] < meta["level_index"]
        assert (node["content"] is None) == (meta["level_name"] not in ("section", "preamble"))
        seen[meta["id"]] = meta["level_index"]
    meta = nodes["/act/9001/section/6A"]["meta"]
    assert meta["id"] == "bdlaw/2025-09102-r001/root/act-9001/part-ii/chapter-ii/section-6A"
    assert meta["heading_citation"] == "The Floating Gardens Act, 1921, section 6A"
    assert "/act/9102/chapter/10ka" in nodes


def test_every_section_shows_its_text_and_every_link_works(nodes, all_fixtures):
    assert_nodes_hold(
        list(nodes.values()), [reading.act for reading in Library(all_fixtures).readings()]
    )


def test_a_body_has_bold_labels_indents_tables_markers_and_links(nodes):
    node = nodes["/act/9001/section/4"]
    body = blocks(node)["body"]
    assert "\n\n> **(a)** the Warden" in body and "<sup>3</sup>\\[**(2)** The fee" in body
    assert (
        "| Length of the garden | Fee in taka |  |\n| --- | --- | --- |\n"
        "|  | Dry season | Monsoon |" in body
    )
    assert "[Sections 6](/statutes/bdlaw/act/9001/section/6)" in body
    assert "(/statutes/bdlaw/act/9004)" in blocks(node)["amendments"]
    assert [r["section"] for r in node["content"]["metadata"]["cross_references"]] == ["6", "8"]
    assert set(blocks(nodes["/act/9001/section/2"])) == {"body", "source_credit"}


def test_what_stands_outside_sections_reaches_the_reader(nodes, all_fixtures):
    for reading in Library(all_fixtures).readings():
        act = reading.act
        own = [n for path, n in nodes.items() if path.startswith(f"/act/{act.act_id}/")]
        shown = "".join(
            shown_text(text) for n in own if n["content"] for text in blocks(n).values()
        )
        crossing = [
            division.name for division in act.divisions if division.level == "cross_heading"
        ]
        sides = [side for section in act.sections for side in section.side_headings if side.offset]
        assert all(squeeze(part.text) in shown for part in (*act.passages(), *crossing, *sides))
    assert "9001-Schedule.pdf" in blocks(nodes["/act/9001/preamble"])["see_also"]


def test_a_link_to_an_act_that_is_not_queued_goes_to_the_official_page(samples):
    samples.queue.remove([9002])
    everything = json.dumps(list(ExportView(Library(samples)).nodes()))
    assert "(http://bdlaws.minlaw.gov.bd/act-9002.html)" in everything
    assert "/act/9002" not in everything


TRICKY = [
    *"\\*_[]()`~|<>&$#+-=!.:@ 1aক\"'",
    "***",
    "1. ",
    "---",
    "www.a.bd",
    "http://a.bd/_x_",
    "&amp;",
    "]: ",
]
words = st.lists(st.sampled_from(TRICKY), max_size=6).map(lambda parts: html.escape("".join(parts)))
MARKS = [
    "{}",
    "<b>{}</b>",
    "<a href='/act-2.html'>{}</a>",
    "<p>{}</p>",
    "<table><tr><td>{}</td><td>x</td></tr></table>",
    "{}<span class='footnote'>1</span>",
]


@given(st.lists(st.tuples(st.sampled_from(MARKS), words), max_size=6))
def test_any_text_shows_as_printed(pieces):
    body = "".join(mark.format(text) for mark, text in pieces)
    section = parse_pages(1, text_page(f"{HEAD}row: A\nBODY").replace("BODY", body)).sections[0]
    written = markdown.passage(section, lambda reference: "/x")
    assert shown_text(written) == squeeze(section.text)
    allowed = {
        "html",
        "body",
        "p",
        "strong",
        "a",
        "sup",
        "br",
        "blockquote",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert {element.tag for element in rendered(written).iter()} <= allowed
    assert "$" not in written


def test_bold_that_touches_a_word_is_still_bold():
    section = parse_pages(1, text_page(f"{HEAD}row: A\n1. x\n(a)text")).sections[0]
    assert rendered(markdown.passage(section, no_links)).xpath("//strong/text()") == ["1.", "(a)"]


def test_a_batch_has_at_most_200_nodes_and_a_few_megabytes():
    small, large = [{"content": None}] * 450, [{"content": "x" * 1_400_000}] * 5
    assert [len(json.loads(body)["nodes"]) for body, _ in batches("u", small)] == [200, 200, 50]
    assert [len(body) < BATCH_BYTES for body, _ in batches("u", large)] == [True] * 3
