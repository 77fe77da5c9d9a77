"""`bdlaw read-pdfs`: reads whatever is yet to be read of the stored PDFs, a few pages a step.

Each step is stored as it ends, so the store alone says what is left after a stop.
"""

import hashlib
from collections import Counter, deque
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field

from bdlaw.ingest.parallel import cores
from bdlaw.ingest.pdf import indexing
from bdlaw.ingest.pdf.steps import (
    PAGES_A_STEP,
    ReadingStep,
    StepResult,
    StepRunner,
    require_extra,
    require_tesseract,
)
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.model import limits
from bdlaw.model.pdf import FileKind, PdfError
from bdlaw.store.derived.pdf_index import ListedFile
from bdlaw.store.folder import Store

# Raise it when a text layer would be judged or spelt out otherwise. Pages are then read again,
# and those that are still unreadable keep their OCR.
READER_VERSION = 1

_OCR_PAGES_A_STEP = 2
_NOT_THE_FILES_FAULT = ("missing", "ocr_failed")  # so the next run tries again


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    act_ids: Collection[int] = ()  # none is all
    kinds: Collection[FileKind] | None = None
    ocr: bool = False
    ocr_pages: Collection[int] | None = None
    again: bool = False
    jobs: int | None = None


@dataclass
class FailedFile:
    act_id: int
    url: str
    reason: str
    detail: str | None


@dataclass
class ReadReport:
    files: int = 0
    pages_read: int = 0  # in this run
    pages: dict[str, int] = field(default_factory=dict)  # all of these files' pages, by method
    failed: list[FailedFile] = field(default_factory=list)


def read_pdfs(store: Store, options: ReadOptions, progress: Progress = no_progress) -> ReadReport:
    """It writes no act, so it takes no lock, and works beside a crawl."""
    require_extra()
    if options.ocr:
        require_tesseract()
    files = [file for file in store.pdf_index.files() if _is_chosen(file, options)]
    run = _ReadingRun(store, options, progress)
    run.read({file.sha256: file for file in files}.values())
    report, methods = ReadReport(files=len(files), pages_read=run.pages_read), Counter[str]()
    for file in files:
        state = store.pdf_texts.progress(file.sha256)
        methods.update(state.methods.values())
        if state.failure:
            report.failed.append(FailedFile(file.act_id, file.url, state.failure, state.detail))
    report.pages = {method: methods[method] for method in ("text_layer", "ocr", "unreadable")}
    return report


def _is_chosen(file: ListedFile, options: ReadOptions) -> bool:
    return (
        file.file.endswith(".pdf")
        and (not options.act_ids or file.act_id in options.act_ids)
        and (options.kinds is None or file.kind in options.kinds)
    )


class _ReadingRun:
    def __init__(self, store: Store, options: ReadOptions, progress: Progress) -> None:
        self._store, self._options, self._progress = store, options, progress
        self._files: dict[str, ListedFile] = {}
        self._waiting: deque[ReadingStep] = deque()
        self._open_steps: Counter[str] = Counter()
        self._checked: set[str] = set()
        self._failed: set[str] = set()
        self._pages_planned = 0
        self.pages_read = 0

    def read(self, files: Collection[ListedFile]) -> None:
        texts, finished = self._store.pdf_texts, self._store.pdf_index.finished()
        for file in files:
            self._files[file.sha256] = file
            if self._options.again:
                texts.mark_outdated(file.sha256)
            if failure := texts.progress(file.sha256).failure:
                if not self._options.again and failure not in _NOT_THE_FILES_FAULT:
                    continue
                texts.set_failure(file.sha256, None)
            if not self._plan(file) and file.sha256 not in finished:
                indexing.finish(self._store, file.sha256)
        jobs = self._options.jobs or cores()
        with ThreadPoolExecutor(jobs) as threads, closing(StepRunner()) as runner:
            running: dict[Future[StepResult], ReadingStep] = {}
            while self._waiting or running:
                self._progress(self.pages_read, self._pages_planned)
                while self._waiting and len(running) < jobs:
                    if self._may_start(step := self._waiting.popleft()):
                        running[threads.submit(runner.run, step)] = step
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    self._take(running.pop(future), future)

    def _plan(self, file: ListedFile) -> bool:
        """Queue the file's next steps: its first pages, then the rest, then OCR. False if none."""
        state, chosen = self._store.pdf_texts.progress(file.sha256), self._options.ocr_pages
        numbers = range(1, (state.page_count or PAGES_A_STEP) + 1)
        due = [n for n in numbers if not state.page_count or state.readers.get(n) != READER_VERSION]
        by_ocr = self._options.ocr and not due
        if by_ocr:
            unreadable = (n for n in numbers if state.methods[n] == "unreadable")
            due = [n for n in unreadable if chosen is None or n in chosen]
        size = _OCR_PAGES_A_STEP if by_ocr else PAGES_A_STEP
        path = self._store.folder / file.file
        steps = [
            ReadingStep(file.sha256, path, due[i : i + size], by_ocr)
            for i in range(0, len(due), size)
        ]
        if by_ocr or not state.page_count:
            self._waiting += steps
        else:  # a file that has been begun is finished first
            self._waiting.extendleft(reversed(steps))
        self._open_steps[file.sha256] += len(steps)
        self._pages_planned += len(due)
        return bool(steps)

    def _may_start(self, step: ReadingStep) -> bool:
        if step.sha256 not in self._checked:
            self._checked.add(step.sha256)
            try:
                _require_stored(step)
            except PdfError as error:
                self._fail(step, error)
        if step.sha256 in self._failed:
            self._pages_planned -= len(step.pages)
        return step.sha256 not in self._failed

    def _fail(self, step: ReadingStep, error: PdfError) -> None:
        if step.sha256 not in self._failed:
            self._failed.add(step.sha256)
            self._store.pdf_texts.set_failure(step.sha256, error)

    def _take(self, step: ReadingStep, future: Future[StepResult]) -> None:
        store, sha256 = self._store, step.sha256
        self._pages_planned -= len(step.pages)
        try:
            result = future.result()
        except PdfError as error:
            self._fail(step, error)
            return
        with store.db.transaction():
            methods = store.pdf_texts.progress(sha256).methods
            store.pdf_texts.add_pages(sha256, result.page_count, result.pages, READER_VERSION)
            kept = [n for n, method in methods.items() if method == "ocr"]
            new = [p for p in result.pages if p.method != "unreadable" or p.page not in kept]
            store.pdf_index.put_pages(sha256, new)
            if not step.by_ocr:
                store.pdf_index.mark_unfinished(sha256)
        self.pages_read += len(result.pages)
        self._pages_planned += len(result.pages)
        self._open_steps[sha256] -= 1
        if not self._open_steps[sha256] and not step.by_ocr:
            indexing.finish(store, sha256)
            self._plan(self._files[sha256])


def _require_stored(step: ReadingStep) -> None:
    """What is read is kept under the file's hash, so the bytes must still be those."""
    try:
        if (size := step.path.stat().st_size) > limits.ATTACHMENT_BYTES:
            raise PdfError("too_large", f"it has {size // limits.MB} MB, which is over the limit")
        with step.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise PdfError("missing", f"cannot read {step.path.name}: {error.strerror}") from None
    if digest != step.sha256:
        raise PdfError("missing", f"{step.path.name} has changed since it was stored")
