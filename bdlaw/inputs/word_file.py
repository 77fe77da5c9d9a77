"""The text of a Word file, with its tables, text boxes, headers and footnotes."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.text.folding import one_line
from bdlaw.text.message import say, verbatim

_SIGNS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Each kind of note, with the letter that its marks have before their numbers.
_NOTES = {"footnote": "", "endnote": "e"}
_MARKS = {qn(f"w:{kind}Reference"): letter for kind, letter in _NOTES.items()}
_PARAGRAPH, _ROW, _CELL, _TABLE = map(qn, ("w:p", "w:tr", "w:tc", "w:tbl"))
# What tracked changes took away, and a text box's second copy, for older programs.
_UNSEEN = (
    qn("w:del"),
    qn("w:moveFrom"),
    qn("w:pPr"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)

Element = Any  # of lxml


def word_text(data: bytes, name: str) -> str:
    """A blank line parts the paragraphs. Headings, tables and notes are as Markdown has them."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > limits.UNPACKED_DOCUMENT_BYTES:
            most = limits.UNPACKED_DOCUMENT_BYTES // limits.MB
            raise InputError(
                say(
                    "{file} unpacks to more than the limit of {most} MB.",
                    file=verbatim(name),
                    most=most,
                )
            )
        return "\n\n".join(filter(None, _blocks_of_file(docx.Document(io.BytesIO(data)))))
    except InputError:
        raise
    except Exception:  # a broken file can make the library raise anything
        raise InputError(
            say("{file} is damaged, or is not a Word file (.docx).", file=verbatim(name))
        ) from None


def _blocks_of_file(document: Any) -> Iterator[str]:
    yield from _blocks(document.element.body)
    for relation in document.part.rels.values():
        kind = relation.reltype.rpartition("/")[2].removesuffix("s")
        if kind in ("header", "footer"):
            yield from _blocks(relation.target_part.element)
        elif kind in _NOTES:
            for note in parse_xml(relation.target_part.blob):
                if words := " ".join(_blocks(note)).strip():
                    yield f"[^{_NOTES[kind]}{note.get(qn('w:id'))}]: {words}"


def _blocks(parent: Element) -> Iterator[str]:
    for element in parent:
        if element.tag == _PARAGRAPH:
            yield _opening(element) + _words(element).strip()
        elif element.tag == _TABLE:
            rows = element.iterchildren(_ROW)
            cells = ([one_line(_words(c)) for c in row.iter(_CELL)] for row in rows)
            yield "\n".join(f"| {' | '.join(row)} |" for row in cells)
        elif element.tag not in _UNSEEN:
            yield from _blocks(element)


def _opening(paragraph: Element) -> str:
    style = "".join(paragraph.xpath("w:pPr/w:pStyle/@w:val"))
    level = style.removeprefix("Heading")
    if level != style and level in list("123456"):
        return f"{'#' * int(level)} "
    return "> " if style.endswith("Quote") else ""


def _words(element: Element) -> str:
    if element.tag == qn("w:t"):
        return str(element.text or "")
    if element.tag in _MARKS:
        return f"[^{_MARKS[element.tag]}{element.get(qn('w:id'))}]"
    if element.tag in _UNSEEN:
        return ""
    words = _SIGNS.get(element.tag) or "".join(map(_words, element))
    if element.find(f"{qn('w:rPr')}/{qn('w:vertAlign')}[@{qn('w:val')}='superscript']") is not None:
        return f"[^{words}]" if words.isdecimal() else words  # a mark that was typed by hand
    return f"\n{words}\n" if element.tag == _PARAGRAPH else words
