"""Every face and export has the text as amended, and `compare` writes files that open."""

import csv
import json
import re

import docx
import httpx
import lxml.html
import openpyxl
import pytest

import bdlaw
from bdlaw.demo.site import second_edition
from bdlaw.exports.comparison import write_comparison
from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.answers.amended import UNOFFICIAL
from bdlaw.model.urls import OFFICIAL_ORIGIN
from bdlaw.store.folder import Store
from tests.query.replay.test_on_a_day import PLAIN, WHISTLES
from tests.support import pdfs
from tests.support.acts import bring_in
from tests.support.commands import Commands
from tests.support.kites import BLUE_TAIL, amending

NEW_WORDS = {"4": "A kite needs a blue tail.", "4A": "No kite shall carry a whistle."}
FORMULA = "for section 3, the following shall be substituted, namely:-\n“3. =SUM(A1) is barred.”"


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    commands = Commands(tmp_path_factory.mktemp("amended"))
    store = Store(commands.data)
    bring_in(store, {1: PLAIN, 2: amending(2020, BLUE_TAIL, WHISTLES, FORMULA)}, "2021-01-01")
    store.db.close()
    yield commands
    commands.end_all()


def unmarked(text):
    return re.sub(r"\{\+|\+\}|</?ins>|\\", "", text)


@pytest.mark.parametrize("key", NEW_WORDS)
def test_show_and_mcp_mark_the_new_words(commands, call, key):
    for text in (
        commands.run("show", "1", key),
        call("get_section", citation=f"Kites Act 1940 s. {key}"),
    ):
        assert UNOFFICIAL in text
        assert "{+" in text
        assert NEW_WORDS[key] in unmarked(text)


@pytest.mark.parametrize("key", NEW_WORDS)
def test_the_api_keeps_the_captured_text_apart(client, key):
    record = client.get(f"/api/v1/acts/1/sections/{key}").json()
    assert NEW_WORDS[key] in record["as_amended"]["text"]
    assert NEW_WORDS[key] not in record["text"]


@pytest.mark.parametrize(
    "path", ["/act/1/section/4", "/act/1/section/4A", "/act/1/text", "/act/1/text?on=2020-12-01"]
)
def test_the_reader_says_whose_work_it_is(client, path):
    response = client.get(path)
    assert response.status_code == httpx.codes.OK
    text = " ".join(lxml.html.fromstring(response.text).text_content().split())
    assert NEW_WORDS["4A" if "4A" in path else "4"] in text
    assert "not official" in text


def test_a_whole_act_on_a_day_is_printed_and_served(commands, client):
    printed = json.loads(commands.run("show", "1", "--on", "today", "--json"))
    served = client.get("/api/v1/acts/1/text", params={"on": "today"}).json()
    assert printed["sections"] == served["sections"]
    assert NEW_WORDS["4A"] in served["sections"][-1]["text"]
    assert NEW_WORDS["4A"] in commands.run("show", "1", "--on", "2020-12-01")


@pytest.mark.parametrize("name", ["sections", "chunks"])
def test_rows_have_it(commands, name):
    rows = {row["key"]: row for row in commands.lines(name) if row["act_id"] == 1}
    assert all(words in rows[key]["as_amended"]["text"] for key, words in NEW_WORDS.items())
    assert (rows["4A"]["text"], rows["2"]["as_amended"]) == ("", None)


def test_a_spreadsheet_has_it(commands):
    commands.run("export", "csv", "-o", path := commands.folder / "laws.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        cells = "\n".join(row["as_amended"] for row in csv.DictReader(file))
    assert all(words in cells for words in NEW_WORDS.values())


@pytest.mark.parametrize(("name", "ending"), [("markdown", "md"), ("akn", "xml")])
def test_documents_have_it(commands, name, ending):
    commands.run("export", name, "--act", "1", "-o", folder := commands.folder / name)
    text = unmarked("".join(path.read_text("utf-8") for path in folder.rglob(f"*.{ending}")))
    assert text.count(UNOFFICIAL) == 3
    assert all(words in text for words in NEW_WORDS.values())


def html_rows(path):
    return [[cell.text_content() for cell in row] for row in lxml.html.parse(path).iter("tr")]


def word_rows(path):
    return [[cell.text for cell in row.cells] for row in docx.Document(path).tables[0].rows]


def excel_rows(path):
    rows = list(openpyxl.load_workbook(path).active.iter_rows())
    assert all(cell.data_type != "f" for row in rows for cell in row)
    return [[cell.value for cell in row] for row in rows if row[1].value]


@pytest.mark.parametrize(
    ("ending", "read"), [("html", html_rows), ("docx", word_rows), ("xlsx", excel_rows)]
)
def test_compare_writes_a_table_by_the_files_ending(commands, ending, read):
    commands.run("compare", "1", "--by", "2", "-o", path := commands.folder / f"changes.{ending}")
    head, formula, tail, whistles = ([cell.strip() for cell in row] for row in read(str(path)))
    assert head == ["Section", "Before", "After", "Source"]
    assert formula[2] == "3. =SUM(A1) is barred."
    assert tail[1:3] == ["4. (1) A kite needs a red tail.", "4. (1) A kite needs a blue tail."]
    assert "Kites (Amendment) Act, 2020" in tail[3]
    assert whistles[1] == "Not in the act."


def test_the_official_english_has_a_column_of_its_own(store, tmp_path):
    bring_in(store, second_edition(), "2025-12-01")
    keep_file(store, 9003, OFFICIAL_ORIGIN + pdfs.TRANSLATION_PATH, pdfs.translation())
    read_pdfs(store, ReadOptions())
    write_comparison(bdlaw.Corpus(store).compare(9003, by=9005), path := tmp_path / "changes.docx")
    head, amended, inserted = word_rows(str(path))
    assert (head[-1], inserted[-1]) == ("Official English", "")
    assert "light one lantern" in amended[-1]


def test_compare_and_discrepancies_answer_in_a_terminal(commands):
    assert "3 sections changed" in commands.run("compare", "1", "--from", "2020-01-01")
    assert "0 of substance" in commands.run("discrepancies")
