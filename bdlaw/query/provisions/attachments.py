"""An act's files as readers see them: which are stored, how far each is read, and its pages."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from bdlaw.model.act import Act
from bdlaw.model.answers import caveats, file_caveats
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command, crawl_command
from bdlaw.model.paths import file_path
from bdlaw.model.pdf import KIND_NAMES, FileKind, Method, PdfPage, PdfTable, TranslatedSchedule
from bdlaw.model.serial import Record, to_data
from bdlaw.parsing.structure.pdf_tables import joined_tables
from bdlaw.query.library import Library
from bdlaw.store.records.attachments import FileVersion
from bdlaw.text.display import counted
from bdlaw.text.message import AND, Message, in_terminal, joined, say, say_count, verbatim

FileState = Literal["no_link", "not_fetched", "not_pdf", "unread", "partly_read", "read", "failed"]
_METHOD_WORDS: dict[Method, Message] = {
    "text_layer": say("read"),
    "ocr": say("read by OCR"),
    "unreadable": say("unreadable"),
}


class ActFile(BaseModel):
    """One version of a file that an act's contents page links, or once linked."""

    act_id: int
    number: int  # its place among the act's files, from 1
    kind: FileKind
    title: str
    url: str | None
    is_current: bool = True  # False once the site has replaced it, or no longer links it
    state: FileState
    sha256: str | None = None
    file: str | None = None  # its path in the data folder
    fetched_at: str | None = None
    page_count: int | None = None
    methods: dict[Method, int] = {}  # how many pages were read in each way
    failure: str | None = None
    schedules: list[TranslatedSchedule] = []  # those that stand inside an official English text

    @property
    def kind_name(self) -> Message:
        return KIND_NAMES[self.kind]

    @property
    def path(self) -> str | None:
        """In `bdlaw serve`."""
        return self.sha256 and file_path(self.act_id, self.sha256)

    def name_of_page(self, page: int) -> Message:
        return name_of_page(self.kind, self.schedules, page)

    def describe(self) -> Message:
        """`179 pages: 178 read, 1 unreadable`."""
        counts = [
            say("{pages:,} {how}", pages=self.methods[method], how=words)
            for method, words in _METHOD_WORDS.items()
            if method in self.methods
        ]
        total = say_count("{count:,} page", "{count:,} pages", self.page_count or 0)
        pages = joined([total, joined(counts, ", ")], ": ")
        fetch = crawl_command(f"-a acts={self.act_id} -a attachments=1")
        read = command(f"read-pdfs {self.act_id}")
        state, for_the_operator = {
            "no_link": (say("the site links no file"), ""),
            "not_fetched": (say("not stored"), f"; `{fetch}` fetches it"),
            "not_pdf": (say("stored, and not a PDF"), ""),
            "unread": (say("stored, and not read yet"), f"; `{read}` reads it"),
            "partly_read": (pages, f"; `{read}` reads the rest"),
            "read": (pages, ""),
            "failed": (say("stored, and could not be read"), f" ({self.failure})"),
        }[self.state]
        words = in_terminal(state + for_the_operator, state)
        if self.is_current:
            return words
        stored = say("an earlier file, stored on {day}", day=(self.fetched_at or "")[:10])
        return stored if self.state in ("unread", "partly_read") else joined([stored, words], "; ")


class FileText(BaseModel, WithWarnings):
    file: ActFile
    pages: list[PdfPage]
    tables: list[PdfTable]
    caveats: list[Caveat]

    def caveats_of(self, page: PdfPage) -> list[Caveat]:
        return [file_caveats.OCR, *self.caveats] if page.method == "ocr" else self.caveats

    def page_records(self) -> Iterator[Record]:
        """The rows of `bdlaw export attachments`. A table stands on the page where it begins."""
        file = self.file
        for page in self.pages:
            yield {
                "act_id": file.act_id,
                "url": file.url,
                "page": page.page,
                "method": page.method,
                "text": page.text,
                "kind": file.kind,
                "title": file.title,
                "sha256": file.sha256,
                "page_count": file.page_count,
                "remark": page.remark,
                "caveats": [to_data(caveat) for caveat in self.caveats_of(page)],
                "warnings": caveats.messages(self.caveats_of(page)),
                "tables": [
                    {"last_page": table.last_page, "rows": table.rows}
                    for table in self.tables
                    if table.first_page == page.page
                ],
            }


def name_of_page(kind: FileKind, schedules: list[TranslatedSchedule], page: int) -> Message:
    """What a page of a file is part of: one or two of its schedules, or else its kind."""
    on_it = [verbatim(each.name) for each in schedules if each.first_page <= page <= each.last_page]
    if on_it:
        return say("{schedule} of the official English text", schedule=joined(on_it, AND))
    return KIND_NAMES[kind]


def files_of(library: Library, act: Act) -> list[ActFile]:
    """In the site's order, and then the earlier ones."""
    store, until = library.store, library.as_of
    versions = {
        url: [version for version in own if not until or version.fetched_at <= until]
        for url, own in store.files.versions(act.act_id).items()
    }
    # A capture without its contents page says nothing of files.
    indexed = [] if act.cross_checked else store.pdf_index.files(act.act_id)
    linked = [(file.kind, file.title, file.url) for file in act.attachments]
    linked = linked or [(file.kind, file.title, file.url) for file in indexed]
    files: list[ActFile] = []

    def add(kind: FileKind, title: str, url: str | None, version: FileVersion | None) -> ActFile:
        state: FileState = "not_fetched" if url else "no_link"
        file = ActFile(
            act_id=act.act_id, number=len(files) + 1, kind=kind, title=title, url=url, state=state
        )
        if version:
            _fill_in(library, file, version)
        files.append(file)
        return file

    for kind, title, url in linked:
        add(kind, title, url, next(reversed(versions.get(url or "", [])), None))
    names = {url: (kind, title) for kind, title, url in linked}
    for url, own in versions.items():
        for version in reversed(own[:-1] if url in names else own):
            kind, title = names.get(url) or _earlier_name(library, act.act_id, url)
            add(kind, title, url, version).is_current = False
    return files


def _earlier_name(library: Library, act_id: int, url: str) -> tuple[FileKind, str]:
    captures = library.store.captures
    for capture in reversed(captures.history(act_id).first_seen):
        for file in captures.act(capture).attachments:
            if file.url == url:
                return file.kind, file.title
    return "other", url.rpartition("/")[2]


def _fill_in(library: Library, file: ActFile, version: FileVersion) -> None:
    progress = library.store.pdf_texts.progress(version.sha256)
    file.sha256, file.file, file.fetched_at = version.sha256, version.file, version.fetched_at
    file.page_count, file.methods = progress.page_count, dict(Counter(progress.methods.values()))
    if file.kind == "authentic_text":
        file.schedules = library.store.pdf_index.schedules(version.sha256)
    if not version.file.endswith(".pdf"):
        file.state = "not_pdf"
    elif progress.failure:
        file.state, file.failure = "failed", f"{progress.failure}: {progress.detail}"
    elif not progress.methods:
        file.state = "unread"
    else:
        file.state = "read" if len(progress.methods) == progress.page_count else "partly_read"


def file_numbered(files: list[ActFile], act_id: int, number: int) -> ActFile:
    if not 1 <= number <= len(files):
        raise InputError(
            f"Act {act_id} has {counted(len(files), 'file')}, and no file {number}."
            f" `{command(f'files {act_id}')}` lists them."
        )
    return files[number - 1]


def text_of(library: Library, file: ActFile) -> FileText:
    pages = library.store.pdf_texts.pages(file.sha256) if file.sha256 else []
    known = [] if file.is_current else [file_caveats.REPLACED_FILE]
    known += [*file_caveats.of_pdf(file.url), *library.require(file.act_id).caveats]
    return FileText(file=file, pages=pages, tables=joined_tables(pages), caveats=known)


def stored_files(library: Library, act_ids: list[int]) -> Iterator[ActFile]:
    """The current files of these acts that are stored, each once."""
    for act_id in sorted(set(library.store.files.act_ids()).intersection(act_ids)):
        if reading := library.unresolved(act_id):
            files = files_of(library, reading.act)
            yield from {f.url: f for f in files if f.is_current and f.sha256}.values()
