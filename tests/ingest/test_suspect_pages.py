"""Pages that are well formed and wrong. A crawl and an import judge them by the same code."""

import re

import pytest

from bdlaw.demo.site import sample_sources
from bdlaw.ingest.importing import import_folder
from bdlaw.query.library import Library
from tests.support.acts import HEAD, bring_in, parse_pages, save, text_page
from tests.support.parts import PAGES
from tests.support.servers import without_later_rows

TEXT, CONTENTS = "act-details-9001.html", "act-9001.html"
WHOLE = PAGES[f"/{TEXT}"]
NO_ROWS = re.sub(r'<div class="row lineremoves">.*</div></div>\n', "", WHOLE, flags=re.S)


def imported(store, pages):
    folder = store.folder.with_name(f"saved-{len(list(store.folder.parent.iterdir()))}")
    folder.mkdir()
    for name, html in pages.items():
        (folder / name).write_text(html, "utf-8")
    return import_folder(store, folder)


def as_section_page(html, box="boxed-layout masterContent", title="The Act | 1. Short title"):
    one_row = without_later_rows(without_later_rows(without_later_rows(html)))
    return re.sub("<title>.*?</title>", f"<title>{title}</title>", one_row).replace(
        "boxed-layout", box
    )


@pytest.mark.parametrize("page", [without_later_rows(WHOLE), NO_ROWS], ids=["half", "none"])
def test_a_page_that_lacks_rows_never_replaces_the_text(samples, page):
    report = imported(samples, {TEXT: page, CONTENTS: PAGES[f"/{CONTENTS}"]})
    assert re.match(
        r"rows_mismatch: .* lists \d+ rows, and the text has [0-5] ", report.failed[9001]
    )
    act = Library(samples).read(9001).act_with_caveats()
    assert len(act.sections) == 9 and "rows_mismatch" in act.warnings[-1]
    assert imported(samples, {TEXT: page}).failed[9001].startswith("rows_mismatch")


def test_without_a_contents_page_the_earlier_capture_is_the_witness(store):
    source = HEAD + "".join(f"row: H\n{n}. Every boat needs rule {n}.\n" for n in range(1, 13))
    bring_in(store, {1: source}, "2025-01-01")
    report = imported(store, {"act-details-1.html": without_later_rows(text_page(source))})
    assert "stops after 6 of the 12 sections" in report.failed[1]


def test_without_any_other_witness_the_notes_are_one(store):
    rows = "".join(f"row: H\n{n}. {{{n}}}[Every boat] needs rule {n}.\n" for n in range(1, 9))
    page = text_page(HEAD + rows + "note: Substituted.\n" * 8)
    assert imported(store, {"act-details-1.html": without_later_rows(page)}).failed[1] == (
        "rows_mismatch: the page has lost its end: its last 4 notes belong to rows that it does"
        " not have (kept as suspect capture 1)"
    )
    assert imported(store, {"act-details-1.html": page}).failed == {}


def test_another_acts_text_under_the_right_link_is_told_by_the_contents_page(store):
    other = PAGES["/act-details-9002.html"].replace("act-print-9002", "act-print-9001")
    report = imported(store, {TEXT: other, CONTENTS: PAGES[f"/{CONTENTS}"]})
    assert report.failed[9001].startswith("wrong_act") and store.captures.act_ids() == []


@pytest.mark.parametrize(
    "page",
    [
        as_section_page(WHOLE),
        as_section_page(WHOLE, title="The Act"),
        as_section_page(WHOLE, box="boxed-layout"),
    ],
    ids=["both signs", "its box", "its title"],
)
def test_the_page_of_one_section_is_not_the_act(store, page):
    report = imported(store, {"saved.html": page})
    assert list(report.unusable.values()) == [
        "it is the page of one section, and not the whole act"
    ]
    assert store.queue.is_empty()
    assert imported(store, {TEXT: page}).failed[9001].startswith("rows_mismatch")
    assert store.captures.history(9001).in_order == []


@pytest.mark.parametrize(
    ("act_id", "name"),
    [
        (9001, "txt-head"),
        (9001, "txt-details"),
        (9001, "lineremoves"),
        (9001, "act-chapter-no"),
        (9001, "act-part-name"),
        (9001, "act-chapter-"),
        (9001, "publish-date"),
        (9001, "bg-act-section"),
        (9001, "act-role-style"),
        (9001, "footnoteList"),
        (9001, "class='footnote"),
        (9002, "bt-act-repealed"),
    ],
)
def test_a_renamed_class_fails_the_act(store, act_id, name):
    page = PAGES[f"/act-details-{act_id}.html"].replace(name, f"{name[:-2]}-new")
    report = imported(store, {f"act-details-{act_id}.html": page})
    assert re.match("content_selector_mismatch|text_mismatch", report.failed[act_id])
    assert store.captures.act_ids() == []


def test_a_renamed_class_is_a_warning_where_no_store_can_fail_it():
    act = parse_pages(9001, WHOLE.replace("txt-head", "margin"))
    assert "markup has changed" in act.warnings[-1] and "'margin'" in act.warnings[-1]


@pytest.mark.parametrize("name", ["act-up-files", "panel-title"])
def test_schedules_are_not_lost_to_a_renamed_class(store, name):
    contents = PAGES[f"/{CONTENTS}"].replace(name, "new")
    assert "links files" in imported(store, {TEXT: WHOLE, CONTENTS: contents}).failed[9001]


def test_a_capture_made_under_a_wrong_clock_gives_way_to_the_next(store):
    bring_in(store, {9001: sample_sources()[9001]})
    store.db.run("UPDATE captures SET captured_at = '2999-01-01T10:00:00.000Z'")
    report = bring_in(store, {9001: sample_sources()[9001].replace("five hundred", "six")})
    assert (report.changed, report.not_current) == ([9001], [])
    assert "five hundred" not in Library(store).read(9001).act.content_raw


def test_half_an_act_is_not_imported_beside_its_whole_print_page(store, tmp_path):
    folder = save(tmp_path / "pages", {9002: sample_sources()[9002]})
    (folder / "act-9002.html").unlink()
    text = folder / "act-details-9002.html"
    text.write_text(without_later_rows(text.read_text("utf-8")), "utf-8")
    assert "the print page has" in import_folder(store, folder).failed[9002]
