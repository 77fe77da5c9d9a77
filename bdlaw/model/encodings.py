"""Telling the encoding of bytes, for the site's pages and for files that people saved."""

import codecs

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF16_LE, "utf-16"),
)


def encoding_of(data: bytes) -> str:
    """The BOM decides, then the place of the zero bytes. Headers and meta tags are not trusted."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 8 > len(data[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def windows_1252(data: bytes) -> str:
    # As browsers read it: the five bytes that it leaves undefined stand for themselves.
    table = {b: bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(0x80, 0xA0)}
    return data.decode("latin-1").translate(table)
