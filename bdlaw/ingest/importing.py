"""`bdlaw import`: saved pages through the same parse and check as a crawl's."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bdlaw.ingest.capture import Capture, CaptureOutcome, keep, make_capture
from bdlaw.ingest.parallel import workers
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.ingest.saved_files import SavedFile, files_under, identify, page_bytes
from bdlaw.ingest.saved_pdfs import import_pdfs, is_pdf
from bdlaw.model import clock
from bdlaw.model.capture import SavedPage
from bdlaw.model.errors import InputError
from bdlaw.model.failures import Fault, Strategy
from bdlaw.model.urls import PageKind
from bdlaw.parsing.markup.contents import Contents
from bdlaw.parsing.markup.page import Page
from bdlaw.parsing.pages import contents_of, lacks_rows_of, parse_pages, ready_page
from bdlaw.store.folder import Store

_ACTS_IN_A_TRANSACTION = 24


@dataclass
class ImportReport:
    imported: int = 0
    changed: list[int] = field(default_factory=list)
    failed: dict[int, str] = field(default_factory=dict)
    unusable: dict[str, str] = field(default_factory=dict)
    warnings: dict[str, str] = field(default_factory=dict)
    not_current: list[int] = field(default_factory=list)
    other_files: int = 0
    pdfs: int = 0
    replaced_files: list[int] = field(default_factory=list)  # the acts


class _ActToImport(NamedTuple):
    act_id: int
    files: list[SavedFile]
    root: Path
    saved_at: str
    threshold: int


class _Outcome(NamedTuple):
    captures: list[Capture]
    fault: Fault | None
    unusable: dict[str, str]


def import_folder(
    store: Store, folder: Path, saved_on: str | None = None, progress: Progress = no_progress
) -> ImportReport:
    saved_at = _time_of(saved_on)
    folder = folder.resolve()
    paths = files_under(folder)
    report, pdfs = ImportReport(), []
    with store.locked(), workers(len(paths)) as pool:
        by_act: dict[int, list[SavedFile]] = defaultdict(list)
        for file in pool.map(identify, paths, chunk=32):
            if file.act_id:
                by_act[file.act_id].append(file)
            elif file.problem:
                report.unusable[_name(file.path, folder)] = file.problem
            elif is_pdf(file.path):
                pdfs.append(file.path)
            else:
                report.other_files += 1
        if not by_act and not report.unusable and not pdfs:
            raise InputError(f"No page of an act was found in {folder} ({len(paths)} files seen).")
        threshold = store.settings.read().minimum_content_threshold
        jobs = [
            _ActToImport(i, files, folder, saved_at, threshold)
            for i, files in sorted(by_act.items())
        ]
        outcomes = zip(jobs, pool.map(_read, jobs), strict=True)
        done = 0
        while group := list(islice(outcomes, _ACTS_IN_A_TRANSACTION)):
            with store.index.in_bulk():
                for job, outcome in group:
                    _store(store, job, outcome, report)
            done += len(group)
            progress(done, len(jobs))
        if pdfs:  # after the pages, which say whose they are
            _import_pdfs(store, pdfs, folder, saved_at, report)
    if not (by_act or report.unusable or report.pdfs):
        raise InputError(
            f"No page of an act was found in {folder} ({len(paths)} files seen), and no PDF under"
            " a name that a stored act links. Keep the site's names, and import or crawl the acts"
            " first, with their contents pages."
        )
    return report


def _import_pdfs(
    store: Store, paths: list[Path], root: Path, saved_at: str, report: ImportReport
) -> None:
    result = import_pdfs(store, paths, saved_at)
    report.pdfs, report.replaced_files = result.taken, result.replaced
    report.other_files += len(result.passed_over)
    report.unusable |= {_name(path, root): why for path, why in result.unusable.items()}
    report.warnings |= {_name(path, root): why for path, why in result.passed_over.items()}


def _time_of(saved_on: str | None) -> str:
    now = clock.now()
    saved_at = clock.start_of(saved_on) if saved_on else now
    if saved_at < now[:10]:
        return saved_at
    if saved_at[:10] > max(now[:10], date.today().isoformat()):
        raise InputError(f"Pages cannot have been saved on {saved_on}, which is in the future.")
    return now  # today's pages come after whatever was captured earlier today


def _name(path: Path, root: Path) -> str:
    """Without the folders above the import, which a published corpus should not give away."""
    name = path.relative_to(root.parent).as_posix()
    return name.encode(errors="replace").decode()


def _read(job: _ActToImport) -> _Outcome:
    unusable: dict[str, str] = {}
    first_fault = None
    for kind in (PageKind.FULL_TEXT, PageKind.PRINT):
        texts = [file for file in job.files if file.kind is kind]
        captures = []
        for text in texts:
            try:
                captures.append(_capture(text, len(texts) == 1, job, unusable))
            except Fault as fault:
                first_fault = first_fault or fault
                unusable[_name(text.path, job.root)] = str(fault)
        if captures:
            return _Outcome(captures, None, unusable)
    if first_fault is None:
        problem = f"a contents page of act {job.act_id}, whose text is not among the files"
        return _Outcome([], None, {_name(file.path, job.root): problem for file in job.files})
    return _Outcome([], first_fault, {})


def _page(file: SavedFile, job: _ActToImport) -> SavedPage:
    kind = file.kind or PageKind.FULL_TEXT
    return SavedPage(kind, _name(file.path, job.root), job.saved_at, {}, page_bytes(file.path))


def _capture(
    text: SavedFile, only_text: bool, job: _ActToImport, unusable: dict[str, str]
) -> Capture:
    saved = [_page(text, job)]
    page, contents = ready_page(saved[0], job.act_id, job.threshold), None
    if found := _contents(text, only_text, job, unusable):
        saved_contents, contents = found
        saved.append(saved_contents)
    parsed = parse_pages(job.act_id, page, contents)
    if contents is None and text.kind is PageKind.FULL_TEXT and only_text:
        for file in job.files:
            if file.kind is PageKind.PRINT:
                with suppress(Fault):  # a print page that cannot be read is no witness
                    parsed.doubt = parsed.doubt or lacks_rows_of(page, page_bytes(file.path))
    return make_capture(parsed, saved, Strategy.STANDARD)


def _contents(
    text: SavedFile, only_text: bool, job: _ActToImport, unusable: dict[str, str]
) -> tuple[SavedPage, Contents] | None:
    """The contents page beside the text. One from elsewhere serves only if there is no doubt."""
    listed = [file for file in job.files if file.kind is PageKind.CONTENTS]
    beside = [file for file in listed if file.path.parent == text.path.parent]
    for file in beside or (listed if only_text else []):
        try:
            saved = _page(file, job)
            return saved, contents_of(Page.read(saved.body), job.act_id)
        except Fault as fault:
            unusable[_name(file.path, job.root)] = str(fault)
    return None


def _store(store: Store, job: _ActToImport, outcome: _Outcome, report: ImportReport) -> None:
    report.unusable |= outcome.unusable
    if not outcome.captures and not outcome.fault:
        return
    act_id, fault, strategy = job.act_id, outcome.fault, Strategy.STANDARD
    with store.db.transaction():
        store.queue.add({act_id: None})
        has_failed_since = _refresh_failed_since(store, act_id, job.saved_at)
        changes = []
        for capture in outcome.captures:
            store.captures.correct_date(act_id, capture.pages[0])
            change, fault = keep(store, capture, "imported")
            changes.append(change)
            strategy = capture.strategy
        if fault:
            store.audit.attempt(act_id, fault, strategy)
            store.queue.fail(act_id, fault, retry_at=None)
            report.failed[act_id] = str(fault)
        elif has_failed_since:
            warning = f"a refresh of act {act_id} has failed since this was saved, and stays failed"
            report.warnings[outcome.captures[-1].pages[0].url] = warning
        else:
            store.audit.attempt(act_id, None, strategy)
            store.queue.succeed(act_id)
    if CaptureOutcome.NEW_VERSION in changes:
        report.changed.append(act_id)
    if not fault:
        report.imported += 1
        current = store.captures.history(act_id).current
        if current and current.text_digest != outcome.captures[-1].act.text_digest:
            report.not_current.append(act_id)


def _refresh_failed_since(store: Store, act_id: int, saved_at: str) -> bool:
    """An older page says nothing of what the site holds now."""
    entry = store.queue.entry(act_id)
    if not entry or not entry.reason or entry.title is None:
        return False
    attempts = store.audit.attempts(act_id)[-1:]
    return any(attempt.batch_id and attempt.timestamp > saved_at for attempt in attempts)
