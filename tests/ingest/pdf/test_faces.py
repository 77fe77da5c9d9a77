"""Finding, showing and exporting what was read."""

import re

import httpx
import pytest

import bdlaw
from tests.support import pdfs

CREDIT = "Inserted by the Ferry Lanterns (Amendment) Ordinance, 2025 (Ordinance No. XC of 2025)."


@pytest.fixture
def corpus(samples):
    with bdlaw.open(samples.folder) as opened:
        yield opened


def test_show_gives_the_english_with_its_date_beside_the_bengali(cli, both_read):
    said = cli.run("show", 9003, 3, "--language", "en")
    assert "Official English text of 2024-03-02" in said
    assert "amended since this translation" in said and "Ordinance 90 of 2025" in said
    assert said.index("light one lantern") < said.index("লণ্ঠন জ্বালাইবেন")
    english = cli.json("show", 9003, 4, "--language", "en")["english"]
    assert (english["heading"], english["page"], english["warnings"]) == ("Fine", 2, [])
    assert "Inserted by" in cli.run("show", 9003, "3ka", "--language", "en", status=2)
    assert "Lighting of lanterns" in cli.run("show", 9003, "--language", "en")


def test_a_translation_that_credits_the_amendment_gets_no_warning(corpus, attach, read):
    attach(pdfs.translation("Dated 1 October, 2025", note=CREDIT), 9003)
    read()
    assert corpus.section(9003, "৩ক").english.number == "3A"
    assert not corpus.section(9003, 3).english.amended_since


def test_a_later_date_alone_does_not_vouch_for_a_translation(corpus, attach, read):
    attach(pdfs.translation("Dated 1 October, 2025"), 9003)
    read()
    assert "may lack that" in corpus.section(9003, 3).english.warnings[0]


def test_the_translation_of_another_act_is_not_paired(corpus, attach, read):
    attach(pdfs.translation(year=2025), 9003)
    read()
    assert corpus.section(9003, 1).english is None


def test_find_reaches_pages_and_english_sections(corpus, both_read):
    page = corpus.find("fee for a stone jetty")[0]
    assert (page.act_id, page.key, page.file.kind, page.file.page) == (9001, None, "schedule", 2)
    hits = corpus.find("must a boatman light a lantern at the prow?")
    assert (hits[0].act_id, hits[0].key) == (9003, "3")
    assert "amended since" in " ".join(hits[0].notes)
    assert [(hit.act_id, hit.key) for hit in hits].count((9003, "3")) == 1
    wick = corpus.find("twisted jute")[0]
    assert (wick.key, wick.file.kind, wick.file.page) == (None, "authentic_text", 2)


def test_search_looks_in_files_only_when_asked(cli, both_read):
    assert cli.json("search", "pontoon") == []
    said = cli.run("search", "pontoon", "--files")
    assert "Schedule, page 1" in said and "files 9001 1 --page 1" in said
    assert cli.json("search", "pontoon", "--files", "--act", 9003) == []


def test_show_lists_the_files_first_and_files_prints_them(cli, both_read):
    said = cli.run("show", 9001)
    assert said.index("3 pages: 2 read, 1 unreadable") < said.index("Short title")
    assert "3. | Stone jetty | 50 taka" in cli.run("files", 9001, 1, "--tables")
    assert "no file 2" in cli.run("files", 9001, 2, status=2)
    assert "Pages are numbers" in cli.run("files", 9001, 1, "--page", "5-2", status=2)


def test_the_export_has_a_line_for_each_page(cli, both_read):
    rows = cli.lines("attachments")
    assert [(row["act_id"], row["page"], row["method"]) for row in rows] == [
        (9001, 1, "text_layer"),
        (9001, 2, "text_layer"),
        (9001, 3, "unreadable"),
        (9003, 1, "text_layer"),
        (9003, 2, "text_layer"),
    ]
    assert rows[0]["url"].endswith(pdfs.SCHEDULE_PATH) and rows[2]["text"] == ""
    assert rows[0]["tables"][0]["rows"][-1] == ["3.", "Stone jetty", "50 taka"]
    assert not any("†" in row["text"] for row in rows)


def test_a_hit_in_the_reader_opens_the_stored_pdf_at_its_page(cli, both_read):
    url = re.search(r"http://[\d.:]+", cli.start("serve", "--port", "0").stdout.readline())[0]
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as web:
        found = web.get("/search", params={"q": "jetty", "files": "1"}).text
        path = re.search(r'href="([^"]+)\.pdf#page=2"', found)[1]
        pdf = web.get(f"{path}.pdf")
        assert (pdf.headers["content-type"], pdf.content) == ("application/pdf", pdfs.schedule())
        assert "<td>Stone jetty</td>" in web.get(path, params={"page": 2}).text
        assert web.get(path, params={"page": 9}).status_code == 404
        assert web.get(f"{path.replace('9001', '9003')}.pdf").status_code == 404
        act = web.get("/act/9001").text
        assert act.index(f"{path}.pdf") < act.index('class="contents"')
        section = web.get("/act/9003/section/3").text
        assert "light one lantern" in section and "amended since" in section
