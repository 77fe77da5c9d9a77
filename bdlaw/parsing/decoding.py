"""Bytes to text, for the site's pages and for files that people saved."""

import codecs
import re

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF16_LE, "utf-16"),
)
_WESTERN = re.compile(rb"""charset=["']?(?:windows-1252|iso-8859-1|latin-?1|cp1252)""", re.I)


def _encoding(data: bytes) -> str:
    """The BOM decides, then the place of the zero bytes. Headers and meta tags are not trusted."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 8 > len(data[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode_page(body: bytes) -> str:
    """The page's text. No byte is ever replaced or skipped."""
    if len(body) > limits.PAGE_BYTES:
        raise Fault(Reason.CONTENT_OVER_LIMIT, f"over {limits.PAGE_BYTES // limits.MB} MB")
    encoding = _encoding(body)
    try:
        return body.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise Fault(Reason.CONTENT_TRUNCATED, "the page ends inside a character") from None
        if encoding == "utf-8" and _WESTERN.search(body, 0, 4096):
            return _windows_1252(body)
        raise Fault(
            Reason.CONTENT_UNDECODABLE, f"byte {error.start} is not valid {error.encoding}"
        ) from None


def is_plain_utf8(body: bytes, text: str) -> bool:
    """Whether the body is UTF-8 without a BOM. Read as Windows-1252, it would be no shorter."""
    return _encoding(body) == "utf-8" and len(text) < len(body)


def decode_file(data: bytes, name: str) -> str:
    """A text file as an editor or a spreadsheet saved it."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = _windows_1252(data) if encoding == "utf-8" else "\0"
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save a spreadsheet as CSV first.")
    return text.replace("\ufeff", "")


def _windows_1252(data: bytes) -> str:
    # As browsers read it: the five bytes that it leaves undefined stand for themselves.
    table = {b: bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(0x80, 0xA0)}
    return data.decode("latin-1").translate(table)
