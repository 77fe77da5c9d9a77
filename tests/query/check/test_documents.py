"""`bdlaw check` on files of each kind."""

import io
import zipfile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from selectolax.lexbor import LexborHTMLParser

from bdlaw import InputError
from bdlaw.model import limits
from tests.support.pdfs import Pdf

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def word_file():
    document = docx.Document()
    document.add_heading("Advice", 1)
    paragraph = document.add_paragraph("See section 7")
    for xml in (
        '<w:r {}><w:footnoteReference w:id="2"/></w:r>',
        "<w:del {}><w:r><w:delText> and 77</w:delText></w:r></w:del>",
        '<w:ins {}><w:r><w:t xml:space="preserve"> of the Penal Code.</w:t></w:r></w:ins>',
    ):
        paragraph._p.append(parse_xml(xml.format(nsdecls("w"))))
    table = document.add_table(2, 2)
    for cell, words in zip(table._cells, ["Law", "Section", "দণ্ডবিধি", "৮"], strict=True):
        cell.text = words
    notes = (
        f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2"><w:p><w:r>'
        "<w:t>Limitation Act, s. 99.</w:t></w:r></w:p></w:footnote></w:footnotes>"
    )
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
    part = Part(PackURI("/word/footnotes.xml"), kind, notes.encode(), document.part.package)
    document.part.relate_to(part, f"{OFFICE}/footnotes")
    document.save(file := io.BytesIO())
    return file.getvalue()


def verdicts(document):
    return [(c.status, c.act_id, c.provision) for c in document.citations]


def test_a_word_file_is_read_with_its_tables_changes_and_footnotes(kites):
    expected = [("found", 1, "7"), ("found", 1, "8"), ("unknown", 5, "99")]
    assert verdicts(kites.check_document(word_file())) == expected


def test_a_citation_goes_on_past_a_footnote_and_over_the_page_of_a_pdf(kites):
    pdf = Pdf().lines("The Penal Code applies to him.\nHe was late, but is saved by section 5 of")
    pdf.footnote("1 See the Reeds Act, 1990, s. 9.").page().line("the Limitation Act, 1908.")
    document = kites.check_document(pdf.bytes())
    assert verdicts(document) == [("found", 1, None), ("found", 5, "5"), ("unknown", 8, "9")]
    assert document.citations[1].place == "page 1"


def test_a_page_that_cannot_be_read_is_never_passed_over(kites):
    pdf = Pdf().line("See section 7 of the Penal Code.").page().scan_of(Pdf().line("s. 99"))
    found, unread = kites.check_document(pdf.bytes()).citations
    assert (found.status, unread.status, unread.page) == ("found", "unchecked", 2)
    in_part = Pdf().line("See section 7 of the Penal Code.").running_head()
    assert kites.check_document(in_part.bytes()).status == "unchecked"
    with pytest.raises(InputError, match=r"no sound text layer.*Bijoy"):
        kites.check_document(Pdf().running_head().bytes())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "cannot be opened as a PDF"),
        (b"PK\x03\x04 and no more", "not a Word file"),
        (b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(kites, data, cause):
    with pytest.raises(InputError, match=cause):
        kites.check_document(data)


def test_a_word_file_that_unpacks_to_too_much_is_refused(kites):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * (limits.UNPACKED_DOCUMENT_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to more than"):
        kites.check_document(file.getvalue())


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("Section 7 of the Penal Code", 0, "1 citation: 1 found."),
        ("Section 1 of the Reeds Act, 1930", 3, "Repealed by"),
        ("Section 7 of the Penal Code says “Whoever cuts the tail of another's kite”", 3, "“tail”"),
        ("Section 7 of the Penal Code. Section 7 of the deed.", 4, "1 found, 1 unchecked"),
        ("In India, section 7 of the Penal Code applies.", 4, "1 doubtful"),
        ("Kites are pretty.", 4, "No citation found."),
    ],
)
def test_the_exit_status_is_0_only_if_every_citation_is_found(
    kites_cli, tmp_path, text, status, said
):
    (brief := tmp_path / "brief.txt").write_text(text, "utf-16")
    assert said in kites_cli.run("check", brief, status=status)


def test_a_report_has_the_whole_document_as_text_with_each_citation_marked(kites_cli, tmp_path):
    text = "<script>alert(1)</script> See section 7 of the Penal Code, and section 99."
    (brief := tmp_path / "brief.html").write_text(text)
    assert "would replace" in kites_cli.run("check", brief, "-o", brief, status=2)
    kites_cli.run("check", brief, "-o", tmp_path / "report.html", status=3)
    page = LexborHTMLParser((tmp_path / "report.html").read_text("utf-8"))
    marks = [(a.attributes["class"], a.css_first("mark").text()) for a in page.css(".document a")]
    assert marks == [("found", "section 7 of the Penal Code"), ("unknown", "section 99")]
    assert page.css_first(".document").text().startswith("<script>")
    assert page.css("script, link") == []
    assert page.css_first(".citations a[href^=http]").attributes["href"].endswith("-1.html")
