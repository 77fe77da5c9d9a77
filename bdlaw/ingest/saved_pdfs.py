"""Takes saved PDFs in as the files of the acts whose contents pages link them by that name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from bdlaw.ingest.attachments import keep_file, linked_files, require_whole_file
from bdlaw.model import limits, urls
from bdlaw.model.failures import Fault, Reason, Strategy
from bdlaw.store.folder import Store
from bdlaw.text.folding import fold

_COPY_NUMBER = re.compile(r" ?\(\d{1,2}\)(?=\.pdf$)")  # which a browser adds to a second download


@dataclass
class PdfImport:
    taken: int = 0
    replaced: list[int] = field(default_factory=list)  # the acts
    unusable: dict[Path, str] = field(default_factory=dict)
    passed_over: dict[Path, str] = field(default_factory=dict)


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def import_pdfs(store: Store, paths: Iterable[Path], saved_at: str) -> PdfImport:
    links, report = _links_by_name(store), PdfImport()
    copies: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(paths, key=lambda path: _name_key(path.name) not in links):
        name = _name_key(path.name)
        if name not in links:
            name = _COPY_NUMBER.sub("", name)
        if name not in links:
            report.passed_over[path] = "no stored contents page links a file of this name"
        elif len({url for _, url in links[name]}) > 1:
            report.passed_over[path] = "the site has several files of this name"
        else:
            copies[name].append(path)
    for name, saved in copies.items():
        taken: Path | None = None
        for path in saved:
            if taken:
                report.passed_over[path] = f"{taken.name} is taken for the file of this name"
                continue
            try:
                body = _whole_file(path)
            except Fault as fault:
                report.unusable[path] = str(fault)
                continue
            taken = path
            report.taken += 1
            for act_id, url in links[name]:
                held = store.captures.files(act_id).get(url)
                if keep_file(store, act_id, url, body, saved_at):
                    report.replaced.append(act_id)
                if held != store.captures.files(act_id)[url]:
                    store.audit.event("FilesImported", None, {"acts": [act_id], "url": url})
                _settle_failure(store, act_id, url)
    report.replaced = sorted(set(report.replaced))
    return report


def _name_key(name: str) -> str:
    """The same whether a browser has decoded the name or not, and on any file system."""
    return fold(unquote(name)).casefold()


def _links_by_name(store: Store) -> dict[str, list[tuple[int, str]]]:
    links = defaultdict(list)
    for act_id in store.queue.ids():
        for url in dict.fromkeys(file.url for file in linked_files(store, act_id)):
            if url and (path := urls.attachment_path(url)):
                links[_name_key(path.rpartition("/")[2])].append((act_id, url))
    return links


def _whole_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.ATTACHMENT_BYTES:
            limit = limits.ATTACHMENT_BYTES // limits.MB
            raise Fault(Reason.CONTENT_UNDECODABLE, f"it is over the limit of {limit} MB")
        body = path.read_bytes()
    except OSError as error:
        raise Fault(Reason.CONTENT_UNDECODABLE, f"cannot be read: {error.strerror}") from None
    if b"%PDF-" not in body[:1024]:
        raise Fault(Reason.CONTENT_UNDECODABLE, "it is not a PDF")
    require_whole_file(path.name, body)
    return body


def _settle_failure(store: Store, act_id: int, url: str) -> None:
    """An act that failed for want of this file is done, once it has all that it was wanted with."""
    entry = store.queue.entry(act_id)
    if not entry or entry.state != "failed" or not (entry.detail or "").startswith("attachment "):
        return
    kinds, held = store.files.wanted_kinds(act_id), store.captures.files(act_id)
    wanted = [f.url for f in linked_files(store, act_id) if kinds is None or f.kind in kinds]
    if url in (entry.detail or "") and all(link in held for link in wanted if link):
        with store.db.transaction():
            store.audit.attempt(act_id, None, Strategy.STANDARD)
            store.queue.succeed(act_id)
