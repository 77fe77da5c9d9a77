"""A page's bytes to text."""

import re

from bdlaw.model import limits
from bdlaw.model.encodings import encoding_of, windows_1252
from bdlaw.model.failures import Fault, Reason

_WESTERN = re.compile(rb"""charset=["']?(?:windows-1252|iso-8859-1|latin-?1|cp1252)""", re.I)


def decode_page(body: bytes) -> str:
    """The page's text. No byte is ever replaced or skipped."""
    if len(body) > limits.PAGE_BYTES:
        raise Fault(Reason.CONTENT_OVER_LIMIT, f"over {limits.PAGE_BYTES // limits.MB} MB")
    encoding = encoding_of(body)
    try:
        return body.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise Fault(Reason.CONTENT_TRUNCATED, "the page ends inside a character") from None
        if encoding == "utf-8" and _WESTERN.search(body, 0, 4096):
            return windows_1252(body)
        raise Fault(
            Reason.CONTENT_UNDECODABLE, f"byte {error.start} is not valid {error.encoding}"
        ) from None


def is_plain_utf8(body: bytes, text: str) -> bool:
    """Whether the body is UTF-8 without a BOM. Read as Windows-1252, it would be no shorter."""
    return encoding_of(body) == "utf-8" and len(text) < len(body)
