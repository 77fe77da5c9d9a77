import zlib

import pytest

from bdlaw.store.records.compression import compress, decompress

CONTENT = "<p>১। এই আইন</p>".encode() * 100


def test_what_this_version_and_schema_1_stored_is_read_alike():
    assert decompress(compress(CONTENT)) == decompress(zlib.compress(CONTENT, 1)) == CONTENT


@pytest.mark.parametrize(
    "data", [None, "text", b"", b"\0", compress(CONTENT)[:-5], zlib.compress(CONTENT)[:-5]]
)
def test_a_damaged_value_has_no_content(data):
    assert decompress(data) is None
