import shutil

import pytest

from bdlaw.ingest.attachments import keep_file
from bdlaw.ingest.pdf.reading import ReadOptions, read_pdfs
from bdlaw.model.urls import OFFICIAL_ORIGIN
from tests.support import pdfs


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


@pytest.fixture
def both_read(attach, read):
    attach(pdfs.schedule())
    attach(pdfs.translation(), 9003)
    read()


@pytest.fixture
def tesseract():
    pdfs.needs(shutil.which("tesseract"), "tesseract-ocr tesseract-ocr-ben")
