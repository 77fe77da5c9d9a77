"""`read-pdfs`: failures, limits, resuming and OCR; and what the store does with its results."""

import sys
import zlib

import pytest

import bdlaw
from bdlaw.ingest.pdf import reading
from bdlaw.ingest.pdf.steps import require_extra
from bdlaw.ingest.recover import recover
from bdlaw.ingest.reparse import reparse
from bdlaw.ingest.verify import verify
from bdlaw.model import limits
from bdlaw.model.errors import MissingExtraError
from tests.support import pdfs, stores
from tests.support.pdfs import Pdf


def with_content(stream):
    """A page whose compressed content is these bytes."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>",
        b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(stream), stream),
    ]
    body, table = b"%PDF-1.4\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    return body + table + b"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % len(body)


def long_file(pages):
    pdf = Pdf()
    for number in range(pages):
        pdf.line(f"Mooring number {number + 1} is for gourds.").page()
    return pdf.bytes()


@pytest.mark.parametrize(
    ("make", "limit", "reason"),
    [
        (lambda: b"%PDF-1.4 and no more %%EOF", {}, "damaged"),
        (lambda: with_content(b"not compressed at all " * 9), {}, "damaged"),
        (lambda: Pdf(encrypt="a password").line("Secret").bytes(), {}, "encrypted"),
        (lambda: long_file(6), {"PDF_STEP_SECONDS": 0}, "out_of_time"),
        (
            lambda: with_content(zlib.compress(bytes(300 * limits.MB), 1)),
            {"PDF_MEMORY_BYTES": 300 * limits.MB},
            "out_of_memory",
        ),
        (lambda: long_file(limits.PDF_PAGES + 1), {}, "too_large"),
    ],
)
def test_a_bad_pdf_is_a_recorded_failure(samples, attach, read, monkeypatch, make, limit, reason):
    attach(make())
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    assert [(file.act_id, file.reason) for file in read().failed] == [(9001, reason)]
    corpus = bdlaw.open(samples.folder)
    assert corpus.files(9001)[0].failure.startswith(reason)
    assert corpus.status().is_complete and corpus.section(9001, 1).text


def test_a_failure_stops_no_other_file_and_is_tried_again_only_on_request(cli, attach):
    attach(b"%PDF-1.4 and no more %%EOF")
    attach(pdfs.translation(), 9003)
    report = cli.json("read-pdfs", status=3)
    assert (report["pages_read"], report["failed"][0]["reason"]) == (2, "damaged")
    assert cli.json("read-pdfs", status=3)["pages_read"] == 0
    assert "1 stored file not read" in cli.run("export", "attachments", "-o", "pages.jsonl")


def test_again_reads_a_file_that_failed(attach, read, monkeypatch):
    attach(long_file(2))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "PDF_STEP_SECONDS", 0)
        read()
    assert read().failed
    report = read(again=True)
    assert (report.failed, report.pages_read) == ([], 2)


def test_a_file_that_is_gone_is_read_once_it_is_back(samples, attach, read):
    attach(long_file(1))
    next((samples.folder / "attachments").rglob("*.pdf")).unlink()
    assert read().failed[0].reason == "missing"
    attach(long_file(1))
    assert read().pages_read == 1


def test_reading_goes_on_where_it_stopped(samples, attach, read):
    def stop_after_a_step(done, total):
        if done:
            raise KeyboardInterrupt

    attach(long_file(45))
    with pytest.raises(KeyboardInterrupt):
        reading.read_pdfs(samples, reading.ReadOptions(), stop_after_a_step)
    assert bdlaw.open(samples.folder).files(9001)[0].state == "partly_read"
    assert read().pages_read == 25
    pages = bdlaw.open(samples.folder).file(9001, 1).pages
    assert [page.text.split()[2] for page in pages] == [str(n) for n in range(1, 46)]


def test_ocr_is_labelled_and_outlives_every_rebuild(
    tesseract, cli, samples, attach, read, tmp_path, monkeypatch
):
    def cormorants(folder):
        with bdlaw.open(folder) as corpus:
            return [(h.file.page, h.file.method) for h in corpus.search("cormorant", files=True)]

    attach(pdfs.schedule())
    assert read().pages == {"text_layer": 2, "ocr": 0, "unreadable": 1}
    assert cormorants(samples.folder) == []
    assert read(ocr=True).pages_read == 1
    assert "[OCR]" in cli.run("find", "cormorant")
    assert "read by machine" in cli.run("files", 9001, 1, "--page", 3)
    reparse(samples)
    monkeypatch.setattr(reading, "READER_VERSION", reading.READER_VERSION + 1)
    assert read().pages_read == 3
    recover(samples.folder, tmp_path / "recovered")
    assert cormorants(samples.folder) == cormorants(tmp_path / "recovered") == [(3, "ocr")]
    assert verify(samples).store_problems == []


def test_verify_finds_a_wrong_index_and_reparse_mends_it(samples, both_read):
    samples.db.run("DELETE FROM pdf_passages WHERE page = 2")
    assert "reparse" in verify(samples).store_problems[0]
    reparse(samples)
    assert verify(samples).store_problems == []
    assert bdlaw.open(samples.folder).section(9003, 4).english.heading == "Fine"


def test_what_is_lacking_is_named(cli, samples, monkeypatch):
    cli.env["PATH"] = str(cli.folder)
    assert "apt-get install tesseract-ocr" in cli.run("read-pdfs", "--ocr", status=2)
    monkeypatch.setitem(sys.modules, "pdfplumber", None)
    with pytest.raises(MissingExtraError, match=r"\[pdf\]"):
        require_extra()


def test_the_files_of_a_released_store_can_be_read(cli):
    stores.unpack(stores.STORES / "schema-1.tar.xz", cli.folder)
    assert cli.json("files", 9001)[0]["state"] == "unread"
    assert cli.json("search", "mooring", "--files") == cli.lines("attachments") == []
    assert "official English text" in cli.run("show", 9003, 3, "--language", "en", status=2)
    # The sample site's file has no page in it.
    assert cli.json("read-pdfs", 9001, status=3)["failed"][0]["reason"] == "damaged"
