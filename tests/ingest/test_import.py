import email.message
import gzip

import pytest
from bs4 import BeautifulSoup

import bdlaw
from bdlaw.demo.site import sample_sources
from bdlaw.ingest.importing import import_folder
from bdlaw.ingest.verify import VerifyReport, verify
from bdlaw.query.library import Library
from bdlaw.text.folding import squeeze
from tests.support.acts import bring_in, parse_pages, save


def test_pages_are_told_by_content_in_any_folder_under_any_name(cli, site, tmp_path):
    deep = tmp_path / "mirror" / "a" / "b"
    deep.mkdir(parents=True)
    (deep / "page1").write_text(site.pages["/act-details-9001.html"], "utf-16")
    (deep / "act-details-9001.html").write_text(
        site.pages["/act-print-9001.html"].replace("dusk", "noon")
    )
    (deep.parent / "toc.htm").write_text(site.pages["/act-9001.html"])
    (deep / "x.html").write_text(site.pages["/act-print-9002.html"])
    (deep / "volume.html").write_text(site.pages["/volume-1.html"])
    (deep / "section-7.html").write_text(site.pages["/act-details-9003.html"])
    (deep / "logo.png").write_bytes(b"\x89PNG\xff")
    assert "Imported 2 acts" in cli.run("import", tmp_path / "mirror", "--date", "2025-07-16")
    first, second = cli.records().values()
    assert first["cross_checked"] and "dusk" in first["content_raw"]
    assert first["source"]["origin"] == "imported"
    assert first["source"]["captured_at"].startswith("2025-07-16")
    assert [page["url"] for page in first["source"]["pages"]] == [
        "mirror/a/b/page1",
        "mirror/a/toc.htm",
    ]
    assert (second["cross_checked"], second["source"]["selector_strategy"]) == (False, "print_page")
    assert site.log == []


def as_a_browser_saves(html):
    absolute = html.replace("href='/", "href='http://bdlaws.minlaw.gov.bd/")
    return "<!-- saved from url=(0010)http://x/ -->\r\n" + str(BeautifulSoup(absolute, "lxml"))


def as_one_file(html):
    message = email.message.EmailMessage()
    message.set_content(html, subtype="html", cte="quoted-printable")
    return message.as_string()


@pytest.mark.parametrize(
    ("name", "resave"),
    [
        ("a.html", as_a_browser_saves),
        ("a.html", lambda html: html.replace("\n", "\r\n\t\t").replace("><div", ">\n    <div")),
        ("a.html", lambda html: BeautifulSoup(html, "lxml").prettify()),
        ("a.html", lambda html: html.encode("ascii", "xmlcharrefreplace").decode()),
        ("a.mhtml", as_one_file),
    ],
)
@pytest.mark.parametrize("act_id", [9001, 9003])
def test_a_page_as_people_save_it_gives_the_same_act(store, site, tmp_path, name, resave, act_id):
    def gist(act):
        sections = [
            (s.key, squeeze(s.text), [c.label for c in s.all_clauses()]) for s in act.sections
        ]
        cited = [(r.act_id, r.section) for s in act.sections for r in s.references]
        return act.title, act.date, sections, cited, [n.amendment for n in act.notes]

    page = site.pages[f"/act-details-{act_id}.html"]
    (tmp_path / name).write_text(resave(page), "utf-8")
    import_folder(store, tmp_path / name)
    assert gist(Library(store).unresolved(act_id).act) == gist(parse_pages(act_id, page))


def test_a_cut_page_is_a_recorded_failure(cli, site, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / "a.html").write_text(site.pages["/act-details-9001.html"][:-30])
    (tmp_path / "p" / "b.html").write_text(site.pages["/act-9002.html"])
    said = cli.run("import", tmp_path / "p", status=3)
    assert "a contents page of act 9002" in said
    record = cli.records()[9001]
    assert (record["failure_reason"], record["content_raw"]) == ("content_truncated", None)


def test_many_acts_are_imported_by_several_processes(cli, tmp_path):
    save(tmp_path / "p", dict.fromkeys(range(1, 51), sample_sources()[9001]))
    assert cli.json("import", tmp_path / "p")["imported"] == 50
    sound = {"acts": 50, "changed": [], "problems": {}}
    assert cli.json("reparse") == sound and cli.json("verify") == sound | {"store_problems": []}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["nowhere"], "There is no folder"),
        (["."], "No page of an act"),
        ([".", "--date", "16/07/2025"], "YYYY-MM-DD"),
    ],
)
def test_an_import_that_cannot_be_made_says_why(cli, options, message):
    assert message in cli.run("import", *options, status=2)


def test_damaged_and_doubtful_files_are_named(store, site, tmp_path):
    page = site.pages["/act-details-9001.html"]
    (folder := tmp_path / "p").mkdir()
    (folder / "cut.html").write_text(page[:100])
    (folder / "empty.html").touch()
    (folder / "act-details-7.html.gz").write_bytes(gzip.compress(page.encode()))
    report = import_folder(store, folder)
    assert list(report.unusable) == ["p/cut.html", "p/empty.html"]
    assert report.failed == {7: "wrong_act: the page links itself as act 9001"}
    assert store.queue.ids("success") == []


def test_the_same_pages_under_an_earlier_date_are_no_new_version(store):
    source = sample_sources()[9001]
    bring_in(store, {9001: source}, "2025-07-16")
    assert bring_in(store, {9001: source}, "2024-01-01").changed == []
    assert bring_in(store, {9001: source.replace("dusk", "noon")}, "2023-01-01").changed == [9001]


def test_of_two_versions_in_one_import_only_the_current_one_is_searched(store, tmp_path):
    source = sample_sources()[9001]
    save(tmp_path / "pages" / "a", {9001: source})
    save(tmp_path / "pages" / "b", {9001: source.replace("dusk", "noon")})
    import_folder(store, tmp_path / "pages")
    with bdlaw.open(store.folder) as corpus:
        assert corpus.search("noon") and not corpus.search("dusk")
    assert verify(store) == VerifyReport(acts=1)
