"""The real PDFs. Reading a whole translation takes a minute, and tests/pdf reads invented ones."""

import pytest

import bdlaw
from bdlaw.ingest.importing import import_folder
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.ingest.pdf.steps import ReadingStep, StepRunner
from bdlaw.store.folder import Store
from tests.support.forms import long_form
from tests.support.shared import unpack


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return unpack("pdfs", tmp_path_factory.mktemp("pdfs")).parent


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("*No-12-of-2023.pdf", "unreadable"),
        ("garbled-unicode.pdf", "unreadable"),
        ("bijoy-font.pdf", "unreadable"),
        ("english-act-1014.pdf", "text_layer"),
        ("*Income-tax*", "text_layer"),
    ],
)
def test_text_layers_are_judged_rightly(files, name, method):
    result = StepRunner().run(ReadingStep("", next(files.rglob(name)), [1, 2, 9, 15]))
    assert [page.method for page in result.pages] == [method] * 4


@long_form
def test_the_labour_act_in_english(real, files, tmp_path):
    store = Store(tmp_path / "data")
    (saved := tmp_path / "saved").mkdir()
    for file in (*(real / "2026-02").glob("act*-952.html"), *files.rglob("*Labour*")):
        (saved / file.name).write_bytes(file.read_bytes())
    import_folder(store, saved, "2026-02-20")
    assert read_pdfs(store, ReadOptions()).pages == {"text_layer": 178, "ocr": 0, "unreadable": 1}
    corpus = bdlaw.open(store.folder)
    assert len(corpus.english(952)) == 353
    english = corpus.section(952, 46).english
    assert (english.date, english.page, english.amended_since) == ("2015-09-28", 37, True)
    assert not corpus.section(952, 269).english.amended_since
    tables = [(t.first_page, t.last_page, len(t.rows)) for t in corpus.file(952, 2).tables]
    assert tables == [(170, 171, 67), (173, 175, 37), (179, 179, 4)]
