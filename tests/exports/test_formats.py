import csv
import json
import os
import subprocess
import sys

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator

from bdlaw import Corpus
from bdlaw.demo.site import sample_sources
from bdlaw.exports.documents import akn_files
from bdlaw.exports.formats import export
from bdlaw.exports.view import ExportView
from bdlaw.ingest.capture import keep
from bdlaw.model.errors import InputError, MissingExtraError
from bdlaw.model.failures import Fault, Reason
from bdlaw.query.library import Library
from bdlaw.render.chunks import pieces as cut
from bdlaw.text.folding import squeeze
from tests.support.acts import HEAD, bring_in, captured, parse
from tests.support.readback import assert_akn_holds, shown_text

FORMATS = [
    "acts",
    "sections",
    "chunks",
    "csv",
    "parquet",
    "markdown",
    "akn",
    "warc",
    "nodes",
    "audit",
]


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("name", FORMATS)
def test_every_export_names_the_failed_and_pending_acts(samples, tmp_path, name):
    samples.queue.add({7: None, 8: None})
    samples.queue.fail(7, Fault(Reason.DOM_TIMEOUT, "slow"), None)
    export(Corpus(samples), name, tmp_path / "out" / "x")
    (file,) = (tmp_path / "out").rglob("*manifest.json")
    manifest = json.loads(file.read_text("utf-8"))
    assert [(act["act_id"], act["reason"]) for act in manifest["failed"]] == [(7, "dom_timeout")]
    assert (manifest["pending"], manifest["complete"], manifest["imported_acts"]) == ([8], False, 6)
    assert "publisher" in manifest["rights"] and manifest["limits"]


def test_an_export_that_fails_leaves_the_earlier_file(samples, tmp_path, monkeypatch):
    def broken(view):
        yield {"act_id": 1}
        raise KeyboardInterrupt

    (path := tmp_path / "out" / "acts.jsonl").parent.mkdir()
    path.write_text("earlier")
    monkeypatch.setattr(ExportView, "records", broken)
    with pytest.raises(KeyboardInterrupt):
        export(Corpus(samples), "acts", path)
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [
        ("acts.jsonl", "earlier")
    ]


def test_chunks_cover_each_section_and_start_at_clauses(samples, tmp_path):
    export(Corpus(samples), "sections", tmp_path / "s")
    export(Corpus(samples), "chunks", tmp_path / "c", chunk_size=250)
    chunks = lines(tmp_path / "c")
    for section in lines(tmp_path / "s"):
        own = [c for c in chunks if (c["act_id"], c["key"]) == (section["act_id"], section["key"])]
        assert "".join(chunk["text"] for chunk in own) == section["text"]
    licence = [chunk for chunk in chunks if chunk["id"].startswith("9001/4/")]
    assert [chunk["text"][:4] for chunk in licence] == ["4. (", "[(2)", "(3) "]
    assert licence[1]["clauses"] == ["(2)"]
    assert licence[1]["citation"] == "The Floating Gardens Act, 1921, section 4"
    assert licence[1]["headings"][1:] == ["Chapter I LICENCES", "Licence to moor"]


@given(
    st.lists(st.sampled_from(["\n(a) ", "\n(1) ", "word ", "কি" * 20, ". ", "\n"]), max_size=60),
    st.integers(5, 80),
)
def test_chunks_are_never_over_the_limit_and_leave_no_gap(pieces, limit):
    section = parse("row: A\n1. " + "".join(pieces)).sections[0]
    spans = [(piece.start, piece.end) for piece in cut(section, limit)]
    assert len({piece.name for piece in cut(section, limit)}) == len(spans)
    assert all(0 < end - start <= limit for start, end in spans)
    assert "".join(section.text[start:end] for start, end in spans) == section.text


def test_csv_has_no_formula_and_no_cell_too_long(store, tmp_path):
    text = "1. " + '=লণ্ঠন, "x" ' * 6000 + "end"
    bring_in(store, {1: f"{HEAD}row: =SUM(A1)\n{text}"})
    export(Corpus(store), "csv", tmp_path / "x.csv")
    assert (tmp_path / "x.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "x.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert table[0]["heading"] == "'=SUM(A1)"
    assert all(
        len(cell) <= 32_767 and cell.lstrip()[:1] != "=" for row in table for cell in row.values()
    )
    assert "".join(row["text"].removeprefix("'") for row in table) == text


def test_parquet_is_read_back_by_duckdb(samples, tmp_path):
    export(Corpus(samples), "parquet", tmp_path / "laws.parquet")
    query = "SELECT count(*), max(notes[1].amendment.effective) FROM read_parquet(?)"
    assert duckdb.execute(query, [str(tmp_path / "laws.parquet")]).fetchone() == (29, "2025-07-01")
    assert "| `page_sha256` |" in (tmp_path / "laws.parquet.README.md").read_text("utf-8")


def test_a_missing_extra_is_named_with_its_install_command(samples, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(MissingExtraError, match=r"pip install '\.\[parquet\]'"):
        export(Corpus(samples), "parquet", tmp_path / "laws.parquet")
    assert not list(tmp_path.glob("laws*"))


def test_markdown_keeps_all_text_and_changes_only_with_the_act(all_fixtures, tmp_path):
    folder = tmp_path / "md"
    export(Corpus(all_fixtures), "markdown", folder)
    before = {file.name: file.read_text("utf-8") for file in folder.glob("*.md")}
    for reading in Library(all_fixtures).readings():
        shown = shown_text(before[f"act-{reading.act.act_id}.md"])
        assert all(squeeze(passage.text) in shown for passage in reading.act.passages())
    (folder / "NOTES.md").write_text(before.setdefault("NOTES.md", "mine"))
    bring_in(all_fixtures, sample_sources())
    all_fixtures.queue.remove([9004])
    del before["act-9004.md"]
    export(Corpus(all_fixtures), "markdown", folder)
    assert {file.name: file.read_text("utf-8") for file in folder.glob("*.md")} == before


def test_akoma_ntoso_is_valid_and_keeps_all_text(all_fixtures, tmp_path):
    export(Corpus(all_fixtures), "akn", tmp_path / "akn")
    for reading in Library(all_fixtures).readings():
        assert_akn_holds(
            (tmp_path / "akn" / f"act-{reading.act.act_id}.xml").read_bytes(), reading.act
        )
    odd = (tmp_path / "akn" / "act-9101.xml").read_text("utf-8")
    for part in (
        "/akn/bd/act/bengal-act/1884/91",
        "⟦U+0002⟧",
        "placeholder-date-unknown",
        "sec_6I__subsec_1__cl_h",
    ):
        assert part in odd


def test_warc_holds_the_original_bytes(cli, site, tmp_path, all_fixtures):
    cli.crawl(acts=9002, refresh=1)
    cli.run("export", "warc", "-o", path := tmp_path / "x.warc.gz")
    checker = [sys.executable, "-c", "from warcio.cli import main; main()", "check", path]
    assert subprocess.run(checker).returncode == 0
    with path.open("rb") as file:
        served = [
            r.content_stream().read() for r in ArchiveIterator(file) if r.rec_type == "response"
        ]
    assert [body.decode("utf-16") for body in served] == [
        site.pages[f"/act-{k}9002.html"] for k in ("details-", "")
    ]


def test_a_304_that_was_stored_as_a_page_is_a_revisit_in_warc(store, tmp_path):
    store.queue.add({9006: None})
    for _ in range(2):
        capture = captured(9006, with_contents=False)
        with store.db.transaction():
            keep(store, capture, "crawled")
    store.db.run("UPDATE pages SET url = 'http://x/', headers = ?", '{"Etag": "1", "Date": "then"}')
    export(Corpus(store), "warc", path := tmp_path / "x.warc")
    with path.open("rb") as file:
        _, response, revisit = ((r.rec_type, r.rec_headers) for r in ArchiveIterator(file))
    assert (response[0], revisit[0]) == ("response", "revisit")
    assert revisit[1]["WARC-Payload-Digest"] == response[1]["WARC-Payload-Digest"]


def test_a_section_that_is_laid_out_in_a_table_keeps_its_number_there(store, tmp_path):
    bring_in(store, {1: f"{HEAD}row: A\ntable: 1. {'Words. ' * 20} | <b>Two</b> <b>words</b>"})
    ((_, xml),) = akn_files(ExportView(Corpus(store).library()))
    assert_akn_holds(xml, Library(store).read(1).act)
    assert b"<b>Two words</b>" in xml


def test_a_folder_export_leaves_a_users_own_manifest_alone(samples, tmp_path):
    (mine := tmp_path / "out" / "manifest.json").parent.mkdir()
    mine.write_text("{}")
    with pytest.raises(InputError, match="not from an export"):
        export(Corpus(samples), "markdown", mine.parent)
    assert [(file.name, file.read_text()) for file in mine.parent.iterdir()] == [(mine.name, "{}")]


def test_a_closed_pipe_is_not_a_bug(samples, cli):
    gone, pipe = os.pipe()
    os.close(gone)
    assert cli.finish(cli.start("export", "acts", "-o", "-", stdout=pipe), status=141) == ""
    os.close(pipe)
