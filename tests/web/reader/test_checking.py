"""The page that checks a document, on a public server."""

import pytest
from starlette.testclient import TestClient

from bdlaw.model import limits
from bdlaw.web.app import make_app
from bdlaw.web.hosting.settings import Hosting
from tests.support.acts import bring_in
from tests.support.kites import PRINCIPAL


@pytest.fixture
def public(store):
    bring_in(store, {1: PRINCIPAL}, "2025-01-01")
    return TestClient(make_app(store, "http://127.0.0.1:9", "x" * 16, Hosting(is_loopback=False)))


def test_a_read_only_server_checks_a_text_and_keeps_nothing_of_it(public, store):
    def files():
        return {file: file.read_bytes() for file in store.folder.rglob("*") if file.is_file()}

    before = files().keys()
    answer = public.post("/check", data={"text": "<b>Hush</b>: section 99 of the Kites Act"})
    assert (answer.status_code, answer.headers["cache-control"]) == (200, "no-store")
    assert "&lt;b&gt;Hush" in answer.text
    assert "has no section" in answer.text
    assert "bdlaw show" not in answer.text
    assert files().keys() == before
    assert not any(b"Hush" in content for content in files().values())


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"data": {"text": " "}}, "Paste a text"),
        ({"files": {"file": ("brief.docx", b"PK\x03\x04")}}, "brief.docx is damaged"),
        ({"headers": {"content-length": str(2 * limits.CHECKED_FILE_BYTES)}}, "over the limit"),
    ],
)
def test_what_cannot_be_checked_gets_the_form_again_with_the_cause(public, sent, cause):
    answer = public.post("/check", **sent)
    assert (answer.status_code, cause in answer.text, "<textarea" in answer.text) == (
        400,
        True,
        True,
    )
