import shutil

import pytest

from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.urls import OFFICIAL_ORIGIN
from bdlaw.store.folder import Store
from tests.support import pdfs
from tests.support.acts import copy_into


@pytest.fixture
def attach(samples):
    """Stores a PDF as the schedule of act 9001, or as the English text of act 9003."""

    def keep(body, act_id=9001):
        path = pdfs.SCHEDULE_PATH if act_id == 9001 else pdfs.TRANSLATION_PATH
        keep_file(samples, act_id, OFFICIAL_ORIGIN + path, body)

    return keep


@pytest.fixture
def read(samples):
    return lambda **options: read_pdfs(samples, ReadOptions(**options))


@pytest.fixture(scope="session")
def both_read_folder(tmp_path_factory, samples_file):
    store = Store(tmp_path_factory.mktemp("both-read") / "data")
    copy_into(store, samples_file)
    keep_file(store, 9001, OFFICIAL_ORIGIN + pdfs.SCHEDULE_PATH, pdfs.schedule())
    keep_file(store, 9003, OFFICIAL_ORIGIN + pdfs.TRANSLATION_PATH, pdfs.translation())
    read_pdfs(store, ReadOptions())
    store.db.close()
    return store.folder


@pytest.fixture
def both_read(samples, both_read_folder):
    """Gives `samples` the schedule and the translation, as they were read once for all tests."""
    copy_into(samples, both_read_folder / samples.db.file.name)
    shutil.copytree(both_read_folder / "attachments", samples.folder / "attachments")


@pytest.fixture
def tesseract():
    pdfs.needs(shutil.which("tesseract"), "tesseract-ocr tesseract-ocr-ben")
