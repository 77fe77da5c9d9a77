"""What an assistant is told of words that come from a PDF."""

import bdlaw
from bdlaw.mcp_server import finding, reading
from bdlaw.model.answers.file_caveats import FROZEN_LABEL
from tests.support import pdfs


def test_words_from_a_pdf_come_with_its_link_and_its_warnings(samples, both_read):
    with bdlaw.open(samples.folder) as corpus:
        hit = finding.hits(corpus, "light one lantern", limit=1, offset=0).page(1)
        section = reading.section(corpus, "act 9003 section 3").page(1)
    assert pdfs.TRANSLATION_PATH in hit
    assert hit.count(FROZEN_LABEL) == 1
    assert "amended since this translation" in hit
    assert section.index("amended since this translation") < section.index("light one lantern")
