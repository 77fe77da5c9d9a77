"""Schedules and authentic texts: telling a whole file from an error page, and keeping it."""

import hashlib
import re
import unicodedata
from urllib.parse import unquote

from bdlaw.model import urls
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Fault, Reason
from bdlaw.parsing.page import Page
from bdlaw.store.folder import Store


def missing_files(store: Store, act_id: int, origin: str) -> list[str]:
    """The URLs of an act's attachments that are on the site, and not on disk."""
    current = store.captures.history(act_id).current
    if current is None:
        return []
    held = {
        u for u, (_, _, f) in store.captures.files(act_id).items() if (store.folder / f).is_file()
    }
    listed = dict.fromkeys(file.url for file in store.captures.act(current).attachments)
    return [url for url in listed if url and url not in held and urls.is_on_site(url, origin)]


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
    return f"{sha256[:12]}{plain and '-'}{plain}.{suffix.lower() if known else 'bin'}"


def keep_file(store: Store, act_id: int, url: str, body: bytes) -> None:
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
    store.captures.add_file(act_id, url, sha256, len(body), name)
