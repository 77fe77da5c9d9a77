"""Saved pages on disk: finding them, and telling which page of which act each is."""

import email
import gzip
import io
import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.markup.page import EXCERPT, Page

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_SITE_NAME = re.compile(r"act-(details-|print-|)0*([1-9][0-9]{0,5})\.html?", re.I)
# A mirror of the site has a page for each section too, which must not pass for the whole act.
_EXCERPT_NAME = re.compile(r"(?:section|part|chapter)-(?:details-)?[0-9]+\.html?", re.I)
_SITE_KINDS = {"details-": PageKind.FULL_TEXT, "print-": PageKind.PRINT, "": PageKind.CONTENTS}
_PRINT_HEADER = re.compile(rb'<div +id="printheader">')
_ROW = re.compile(rb'<div class="col-sm-9 txt-details"')
_MARKUP = re.compile(rb"<\0?[!a-zA-Z]")


class SavedFile(NamedTuple):
    path: Path
    kind: PageKind | None = None
    act_id: int | None = None
    problem: str | None = None


def files_under(folder: Path) -> list[Path]:
    if folder.is_file():
        return [folder]
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    found = []
    for parent, folders, names in os.walk(folder, onerror=_cannot_list):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.is_file())


def _cannot_list(error: OSError) -> None:
    raise InputError(f"Cannot read the folder {error.filename}: {error.strerror}.")


def page_bytes(path: Path) -> bytes:
    """A file's page: the file itself, or what gzip or a browser's one-file archive holds."""
    try:
        with path.open("rb") as file:
            # Asking for the limit at once would allocate all of it for every file.
            body = file.read(min(path.stat().st_size, limits.PAGE_BYTES + 1))
    except OSError as error:
        raise Fault(Reason.CONTENT_UNDECODABLE, f"cannot be read: {error.strerror}") from None
    if body.startswith(b"\x1f\x8b"):
        try:
            return gzip.GzipFile(fileobj=io.BytesIO(body)).read(limits.PAGE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Fault(Reason.CONTENT_UNDECODABLE, f"cannot be decompressed: {error}") from None
    if path.suffix.lower() in (".mhtml", ".mht") and len(body) <= limits.PAGE_BYTES:
        for part in email.message_from_bytes(body).walk():
            payload = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(payload, bytes):
                return payload
    return body


def _is_plainly(kind: PageKind, body: bytes) -> bool:
    """Whether a page is what its name says, where that shows without parsing it."""
    if kind is PageKind.PRINT:
        return bool(_PRINT_HEADER.search(body))
    is_full_text = kind is PageKind.FULL_TEXT and _ROW.search(body)
    return bool(is_full_text) and b"printheader" not in body and b"hide-bod" not in body


def identify(path: Path) -> SavedFile:
    """The kind comes from the content, and so does the act unless the name is the site's own."""
    file_name = path.name.lower().removesuffix(".gz")
    if _EXCERPT_NAME.fullmatch(file_name):
        return SavedFile(path)
    name = _SITE_NAME.fullmatch(file_name)
    named_kind = _SITE_KINDS[name[1]] if name else None
    named_id = int(name[2]) if name else None
    is_page = file_name.endswith(_PAGE_SUFFIXES)
    try:
        body = page_bytes(path)
        if named_kind and _is_plainly(named_kind, body):
            return SavedFile(path, named_kind, named_id)
        if not is_page and (body.startswith(b"%PDF-") or not _MARKUP.search(body, 0, 2000)):
            return SavedFile(path)
        page = Page.read(body)
        if page.is_excerpt():
            raise Fault(Reason.ROWS_MISMATCH, EXCERPT)
        if (kind := page.kind()) is None:
            if not page.html.strip() or "<html" in page.html[:20_000].lower():
                page.require_whole()  # it may be an act's page that was cut before the act
            if named_kind is PageKind.CONTENTS:
                return SavedFile(path, problem="it holds no table of contents")
            return SavedFile(path, named_kind, named_id)
    except Fault as fault:
        if named_kind in (PageKind.FULL_TEXT, PageKind.PRINT):
            return SavedFile(path, named_kind, named_id)  # reading it will record the failure
        return SavedFile(path, problem=fault.detail if is_page or fault.detail == EXCERPT else None)
    # Under the site's own name, the page of another act is that name's failure, as in a crawl.
    act_id = named_id if kind is named_kind else page.own_act(kind) or named_id
    if act_id is None:
        return SavedFile(path, problem="neither the page nor its name says which act it is")
    return SavedFile(path, kind, act_id)
