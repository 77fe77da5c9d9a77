"""The Constitution's twin, and an official English text, reach every face."""

import json

import lxml.etree
import lxml.html
import pytest
from markdown_it import MarkdownIt

from bdlaw import Corpus
from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.urls import OFFICIAL_ORIGIN
from tests.support import pdfs
from tests.support.acts import bring_in
from tests.support.constitution import CONSTITUTIONS
from tests.web.reader.browsing import Visitor, said, words

FARES = [["No.", "Passenger", "Fare"], ["1.", "A goat, with or without a rope", "2 taka"]]


@pytest.fixture
def twins(store):
    bring_in(store, CONSTITUTIONS, "2025-01-01")
    return store


@pytest.fixture
def translated(samples):
    pdf = pdfs.Pdf().line("Dated the 2nd March, 2024")
    pdf.line("1. *Short title.*—This Act may be called the Ferry Lanterns Act, 2021.")
    pdf.line("3. *Lanterns.*—The fares for a <lantern> are these:").table(FARES).page()
    pdf.line("*THE FIRST SCHEDULE*").line("A wick shall be of twisted jute.").page()
    pdf.line("*THE SECOND SCHEDULE*").line("A lantern shall be of brass.").page()
    keep_file(samples, 9003, OFFICIAL_ORIGIN + pdfs.TRANSLATION_PATH, pdf.bytes())
    read_pdfs(samples, ReadOptions())
    return samples


def test_each_article_is_paired_both_ways_in_the_order_of_its_alphabet(twins):
    corpus = Corpus(twins)
    for english, bengali in {"1": "1", "2": "2", "2A": "2ka", "2B": "2kha"}.items():
        assert corpus.section(21, english).counterpart.key == bengali
        assert corpus.section(22, bengali).counterpart.key == english
    assert (corpus.twin(21), corpus.twin(22)) == (22, 21)
    assert corpus.section(22, 1).why_no_english is None


def test_show_gives_an_article_in_the_language_that_is_asked_for(twins, cli):
    assert "A whirlpool is not." in cli.run("show", 22, "২খ", "--language", "en")
    assert "পাক স্বাধীন নহে" in cli.run("show", 21, "2B", "--language", "bn")
    assert "পাক স্বাধীন নহে" in cli.run("show", 22, "২খ", "--language", "bn")
    assert cli.json("show", 22, "২(২)", "--language", "en")["clause"]["text"].endswith("delayed.")
    assert "Whirlpools" in cli.run("show", 22, "--language", "en")
    assert "equal" in cli.run("show", 22, 2, "--language", "en", "--on", "2025-01-01")


def test_the_reader_has_the_twin_beside_each_article_with_its_own_notes(twins):
    visitor = Visitor(twins)
    page = visitor.open("/act/22/section/2ka")
    assert "An eddy is free." in said(page, "//*[@id='english']")
    assert page.xpath("//*[@id='english']//sup/a/@href") == ["/act/21/section/2A#note-1"]
    assert len(visitor.open("/act/21/text").xpath("//*[@class='other-language']")) == 4
    assert "ঘূর্ণি" not in said(visitor.open("/act/21/text?beside=no"))


def test_chunks_and_markdown_lead_to_the_article_in_the_other_language(twins, cli):
    cli.run("export", "markdown", "-o", "laws")
    assert "article 2A](act-21.md#2A)" in (cli.folder / "laws/act-22.md").read_text("utf-8")
    cli.run("export", "chunks", "-o", "chunks.jsonl")
    rows = map(json.loads, (cli.folder / "chunks.jsonl").read_text("utf-8").splitlines())
    (row,) = (row for row in rows if row["id"] == "22/2ka/0")
    assert (row["counterpart"]["act_id"], row["counterpart"]["key"]) == (21, "2A")


def test_a_cited_schedule_leads_to_its_own_page_of_the_english(translated):
    page = Visitor(translated).open("/search?q=Second Schedule of খেয়া লণ্ঠন আইন, ২০২১")
    assert "THE SECOND SCHEDULE" in said(page) and "FIRST" not in said(page)
    assert "are not on its page" in said(page)


def test_akoma_ntoso_has_two_expressions_of_one_work(twins, cli):
    cli.run("export", "akn", "-o", "laws")
    english, bengali = (lxml.etree.parse(cli.folder / f"laws/act-{i}.xml") for i in (21, 22))

    def uri(xml, level):
        return xml.find(f".//{{*}}{level}/{{*}}FRBRuri").get("value")

    assert uri(english, "FRBRWork") == uri(bengali, "FRBRWork")
    assert uri(bengali, "FRBRExpression") == f"{uri(english, 'FRBRWork')}/ben@2025-01-01"
    ids = [[each.get("eId") for each in xml.iter("{*}article")] for xml in (english, bengali)]
    assert ids[0] == ids[1] == ["art_1", "art_2", "art_2A", "art_2B"]


@pytest.mark.parametrize("rest", ["/section/3", "/chapter/2", "/text"])
def test_the_english_is_wherever_its_bengali_is_and_its_table_is_one(translated, rest):
    page = Visitor(translated).open(f"/act/9003{rest}")
    english = "//*[contains(@class, 'other-language')]"
    assert "The fares for a <lantern>" in said(page, english)
    assert words(page, f"{english}//tr[2]/td") == FARES[1]


def test_a_section_that_has_no_english_says_why(samples, request):
    why = "//*[contains(@class, 'no-english')]"
    page = Visitor(samples).open("/act/9003/section/3")
    assert said(page, why) == "The official English text of this act: not stored. Open the file."
    assert page.xpath(f"{why}/a/@href")[0].startswith(OFFICIAL_ORIGIN)
    assert not Visitor(samples).open("/act/9001/section/3").xpath(why)
    visitor = Visitor(request.getfixturevalue("translated"))
    for rest in ("/section/3ka", "/chapter/2"):
        assert "pairs with section ৩ক of this act. Its history" in said(
            visitor.open(f"/act/9003{rest}"), why
        )


def test_chunks_and_markdown_have_the_english(translated, cli):
    chunks = {row["id"]: row["english"] for row in cli.lines("chunks")}
    assert chunks["9003/3/0"]["tables"] == [FARES] and chunks["9003/3ka/0"] is None
    cli.run("export", "markdown", "-o", "laws")
    markdown = (cli.folder / "laws/act-9003.md").read_text("utf-8")
    page = lxml.html.fromstring(MarkdownIt().enable("table").render(markdown))
    assert "The fares for a <lantern> are these:" in said(page, "//blockquote")
    assert words(page, "//blockquote//tbody//td") == FARES[1]


def test_schedules_inside_an_english_text_are_listed_and_named(translated, cli):
    assert "THE SECOND SCHEDULE: pages 3 to 3" in cli.run("files", 9003)
    visitor = Visitor(translated)
    (address,) = visitor.open("/act/9003").xpath("//a[.='THE SECOND SCHEDULE']/@href")
    name = "THE SECOND SCHEDULE of the official English text, page 3"
    assert said(visitor.open(address), "//h1").startswith(name)
    assert [hit.file.describe() for hit in Corpus(translated).search("brass", files=True)] == [name]
    assert address in visitor.open("/search?q=Second Schedule of খেয়া লণ্ঠন আইন, ২০২১").xpath(
        "//@href"
    )
