"""Schedules and authentic texts: telling a whole file from an error page, and keeping it."""

import hashlib
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import unquote

from bdlaw.model import clock, urls
from bdlaw.model.act import Attachment
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.pdf import FileKind
from bdlaw.parsing.markup.page import Page
from bdlaw.store.folder import Store
from bdlaw.store.records.attachments import FileVersion


def missing_files(store: Store, act_id: int, origin: str) -> list[str]:
    """The URLs of the files that a queued act is wanted with, and that are yet to be fetched."""
    return files_to_fetch(store, act_id, origin, store.files.wanted_kinds(act_id))


def files_to_fetch(
    store: Store, act_id: int, origin: str, kinds: Collection[FileKind] | None
) -> list[str]:
    """Those that are on the site, and either not on disk or due to be refreshed."""
    current = store.captures.history(act_id).current
    if current is None:
        return []
    stored = store.captures.files(act_id)
    held = {url for url, (_, _, path) in stored.items() if (store.folder / path).is_file()}
    held.difference_update(store.files.due(act_id))
    files = store.captures.act(current).attachments
    listed = dict.fromkeys(file.url for file in files if kinds is None or file.kind in kinds)
    return [url for url in listed if url and url not in held and urls.is_on_site(url, origin)]


def linked_files(store: Store, act_id: int) -> list[Attachment]:
    """Those of the act's latest contents page. A capture without one says nothing of files."""
    history = store.captures.history(act_id)
    latest = (history.current, *reversed(history.captures))
    capture = next((c for c in latest if c and c.contents_digest), None)
    return store.captures.act(capture).attachments if capture else []


def index_files(store: Store, act_id: int) -> None:
    """Note what the act's contents page now calls its stored files, and which it still links."""
    if held := store.captures.files(act_id):
        with suppress(StoreError):  # `verify` names a capture that is damaged
            files = linked_files(store, act_id)
            store.pdf_index.list_files(act_id, [file for file in files if file.url in held])


def require_whole_file(url: str, body: bytes) -> None:
    if b"%PDF-" in body[:1024]:
        if b"%%EOF" not in body[-4096:]:
            raise Fault(Reason.CONTENT_TRUNCATED, "the PDF stops before its end")
        return
    if not body:
        raise Fault(Reason.CONTENT_EMPTY, "the response has no body")
    is_page = re.search(rb"<(?:!doctype|html)", body[:2000].replace(b"\0", b""), re.I)
    if is_page:
        Page.read(body).require_no_error()
    if is_page or url.lower().endswith(".pdf"):
        raise Fault(Reason.CONTENT_UNDECODABLE, "the site sent something other than the file")


def safe_name(url: str, sha256: str) -> str:
    """Letters, digits and a suffix: nothing of the site's choosing can leave the folder."""
    name = unquote((urls.attachment_path(url) or "").rpartition("/")[2])
    stem, _, suffix = unicodedata.normalize("NFKD", name).rpartition(".")
    plain = "-".join(re.findall("[A-Za-z0-9]+", stem))[:80]
    known = suffix.lower() in ("pdf", "doc", "docx", "xls", "xlsx", "jpg", "jpeg", "png")
    safe_stem = f"{sha256[:12]}-{plain}" if plain else sha256[:12]
    return f"{safe_stem}.{suffix.lower() if known else 'bin'}"


def keep_file(
    store: Store, act_id: int, url: str, body: bytes, saved_at: str | None = None
) -> bool:
    """Returns whether it replaces an earlier file at that URL, which stays beside it."""
    sha256 = hashlib.sha256(body).hexdigest()
    name = f"attachments/{act_id}/{safe_name(url, sha256)}"
    path = store.folder / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(body)
        partial.replace(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}. What was stored stays.") from None
    version = FileVersion(act_id, url, sha256, len(body), name, saved_at or clock.now())
    with store.db.transaction():
        is_replaced = store.files.add(version)
        index_files(store, act_id)
    return is_replaced
