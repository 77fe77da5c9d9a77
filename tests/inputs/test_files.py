import pytest

from bdlaw.ingest.documents import read_document
from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.query.names.known_laws import NAMES_FILE, own_names


def prose(data):
    return read_document(data, "The input").text


ENGLISH = ["11", "7\n", "11–15\n", "§§ 3–5", "Café,11\n", "“Kites’ Act”", "s.\xa07", "£5 ½ §7"]
BENGALI = ["১১\n", "১১\r\n২৬\r\n", "৭ ধারা", "ঘুড়ি উড্ডয়ন আইনের ৭ ধারা প্রযোজ্য।\n" * 20]


@pytest.mark.parametrize("text", ENGLISH + BENGALI, ids=lambda text: text[:8])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_with_a_mark_is_read_however_short(text, encoding):
    assert prose(f"\ufeff{text}".encode(encoding)) == text


@pytest.mark.parametrize("text", ENGLISH + BENGALI, ids=lambda text: text[:8])
def test_unicode_without_a_mark_is_read(text):
    assert prose(text.encode()) == text
    for encoding in ("utf-16-le", "utf-16-be"):
        assert prose(f"id\n{text}".encode(encoding)) == f"id\n{text}"


@pytest.mark.parametrize("text", [*ENGLISH, "11\n" * 100_000 + "é"], ids=lambda text: text[:8])
def test_windows_1252_is_read_however_little_tells_it(text):
    assert prose(text.encode("cp1252")) == text


@pytest.mark.parametrize("text", ["৭ ধারা", "ঘুড়ি উড্ডয়ন আইন " * 50, "Kites’ Act", "§ 7"], ids=len)
@pytest.mark.parametrize("stray", [b"\x92", b"\xff", b"\xe0\xa6"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_in_utf_8_spoils_nothing_else(text, stray, encoding):
    read = prose(f"{text}\r\n".encode(encoding) + stray + f" {text}".encode())
    assert read == f"{text}\r\n{stray.decode('cp1252')} {text}"


def test_text_saved_from_a_terminal_loses_its_colours():
    assert prose(b"\x1b[1;32mSection 7\x1b[0m applies") == "Section 7 applies"


def test_a_document_over_its_limit_is_refused():
    with pytest.raises(InputError, match="The input is over the limit of 32 MB"):
        prose(b"a" * (limits.CHECKED_FILE_BYTES + 1))


def test_a_names_file_over_its_limit_is_refused(tmp_path):
    (tmp_path / NAMES_FILE).write_bytes(b"\n" * (limits.NAMES_FILE_BYTES + 1))
    with pytest.raises(InputError, match=r"names\.txt is over the limit of 1 MB"):
        own_names(tmp_path)
