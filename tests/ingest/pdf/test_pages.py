"""Which text layers are believed, and what is made of them."""

import pytest
from pydantic import TypeAdapter

from bdlaw.ingest.pdf import child, fonts
from bdlaw.model.pdf import PdfPage
from bdlaw.parsing.structure.pdf_tables import joined_tables
from bdlaw.parsing.structure.translation import read_translation
from tests.support import pdfs
from tests.support.pdfs import MOORINGS, Pdf, font_called

ENGLISH = "The boatman shall light a lantern at the prow of the ferry after dusk."
BIJOY = "gvwS mÜ¨vi ci †Lqvq jÉb R¡vjvB‡eb Ges fvov jB‡eb"
BENGALI = "মাঝি সন্ধ্যার পর খেয়ায় লণ্ঠন জ্বালাইবেন এবং কোনো ভাড়া লইবেন না"
GARBLED = "মাবঝ সন্ধ্যার পর বখয়ায় লণ্ঠন জ্বালাইদবন এবাং বকাদনা ভাড়া লইদবন না"


@pytest.fixture
def pages(tmp_path):
    def read(body):
        (path := tmp_path / "file.pdf").write_bytes(body)
        answer = child._read(str(path), [1, 2, 3], by_ocr=False)
        return [TypeAdapter(PdfPage).validate_python(page) for page in answer["pages"]]

    return read


def test_a_sound_page_is_read_without_its_junk_running_head(pages):
    (page,) = pages(Pdf().running_head().line(ENGLISH).bytes())
    assert (page.method, page.text) == ("text_layer", ENGLISH)
    assert "left out: 1 line" in page.remark


@pytest.mark.parametrize(
    ("font", "is_bengali", "text", "why"),
    [
        ("SutonnyMJ", False, "Avgvi bvg gvwS", "legacy font"),
        ("F1", False, BIJOY, "legacy font"),
        ("Nikosh", True, BENGALI, "come out wrong"),
        ("Nameless", True, GARBLED, "cannot be trusted"),
        ("F2", False, "Wkh erdwpdq vkdoo oljkw d odqwhuq dw wkh surz", "come out wrong"),
    ],
)
def test_a_junk_page_is_unreadable_even_with_english_on_it(pages, font, is_bengali, text, why):
    pdf = Pdf().line(ENGLISH).lines(f"{text}\n" * 4, font=font_called(font, is_bengali))
    (page,) = pages(pdf.line(ENGLISH).bytes())
    assert (page.method, page.text) == ("unreadable", "")
    assert why in page.remark


def test_sound_bengali_is_used(pages):
    (page,) = pages(Pdf().lines(f"{BENGALI}\n" * 3, font=font_called("Nameless", True)).bytes())
    assert (page.method, page.text.splitlines()) == ("text_layer", [BENGALI] * 3)


def test_bengali_in_the_order_of_its_glyphs_or_with_a_wrong_map_is_junk():
    sound, misordered = (
        [(letter, 0.5) for letter in f"{text} " * 3]
        for text in (BENGALI, BENGALI.replace("খে", "েখ"))
    )
    assert fonts.fault_of("Vrinda", sound) is None
    assert fonts.fault_of("Vrinda", misordered)
    assert fonts.fault_of("Vrinda", [*sound, ("ব", 0.8)])


def test_one_junk_word_in_a_sound_page_is_marked(pages):
    pdf = Pdf().lines(f"{ENGLISH}\n" * 5)
    pdf.canvas.setFont(font_called("SutonnyMJ"), 11)
    pdf.canvas.drawString(400, pdfs.TOP - pdfs.LEADING, "gvwS")
    (page,) = pages(pdf.bytes())
    assert page.text.splitlines()[1].split() == [*ENGLISH.split(), "\ufffd"]


def test_neither_a_footnote_marker_nor_the_next_cell_runs_into_a_number(pages):
    pdf = Pdf().table([["Boats of 15", "20 taka"]], widths=(60, 90))
    text = pdf.canvas.beginText(72, 600)
    text.textOut("A fine of taka 500")
    text.setFont("Times-Roman", 7)
    text.setRise(4)
    text.textOut("12")
    pdf.canvas.drawText(text)
    (page,) = pages(pdf.bytes())
    assert "15   20 taka" in page.text and page.text.endswith("taka 500¹²")


def test_a_scanners_hidden_text_is_not_a_text_layer(pages):
    pdf = Pdf().scan_of(Pdf().line(ENGLISH))
    hidden = pdf.canvas.beginText(72, 700)
    hidden.setTextRenderMode(3)
    hidden.textLines(f"{ENGLISH}\n" * 9)
    pdf.canvas.drawText(hidden)
    (page,) = pages(pdf.bytes())
    assert (page.method, page.remark) == ("unreadable", "it is a scan")


def test_a_ruled_table_is_joined_across_pages_and_an_unruled_one_keeps_its_columns(pages):
    read = pages(pdfs.schedule())
    (table,) = joined_tables(read)
    assert (table.first_page, table.last_page) == (1, 2)
    assert table.rows == [
        *MOORINGS[:3],
        ["2.", "Iron bollard, by day or by night", "35 taka"],
        ["3.", "Stone jetty", "50 taka"],
    ]
    raft, trellis = read[1].text.splitlines()[-2:]
    assert raft.index("seven") == trellis.index("thirty") > 30
    assert (read[2].method, read[2].remark) == ("unreadable", "no text layer")


@pytest.mark.parametrize(
    "next_page",
    [
        lambda pdf: pdf.line("PART II").table(MOORINGS),
        lambda pdf: pdf.table([["No.", "Boat", "Toll"], *MOORINGS[1:]]),
        lambda pdf: pdf.table(MOORINGS, widths=(120, 140, 90)),
    ],
    ids=["a heading", "another header", "other columns"],
)
def test_another_table_on_the_next_page_stays_apart(pages, next_page):
    read = pages(next_page(Pdf().table(MOORINGS).page()).bytes())
    assert [len(table.rows) for table in joined_tables(read)] == [4, 4]


def test_a_sideways_table_with_a_merged_cell(pages):
    pdf, rows = Pdf(), [*MOORINGS, ["Free on feast days", None, None]]
    pdf.canvas.translate(800, 0)
    pdf.canvas.rotate(90)
    assert joined_tables(pages(pdf.table(rows).bytes()))[0].rows == rows


def test_the_sections_of_a_translation(pages):
    text = read_translation(pages(pdfs.translation()))
    assert text.date == "2024-03-02"
    assert [(s.number, s.heading) for s in text.sections] == [
        ("1", "Short title"),
        ("2", "Definitions"),
        ("3", "Lighting of lanterns"),
        ("4", "Fine"),
        ("5", "Repeal"),
    ]
    definitions, lighting = text.sections[1:3]
    assert definitions.text.endswith("and\n(2) “goods” means anything that is taken aboard.")
    assert lighting.text.endswith("shall light one lantern at the prow of the ferry.")
    assert (lighting.first_page, lighting.last_page) == (1, 2)
    assert text.sections[-1].text.endswith("hereby repealed.")


def test_a_translation_without_a_notification_has_the_date_of_its_gazette(pages):
    assert read_translation(pages(pdfs.translation(dated="NOTICE"))).date == "2024-03-04"


def test_a_schedule_has_no_sections(pages):
    assert read_translation(pages(pdfs.schedule())).sections == []
