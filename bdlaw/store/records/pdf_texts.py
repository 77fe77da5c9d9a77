"""What was read from each PDF, page by page, and why one could not be read."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bdlaw.model import clock
from bdlaw.model.errors import StoreError
from bdlaw.model.hints import command
from bdlaw.model.pdf import FailureReason, Method, PageLayout, PdfError, PdfPage
from bdlaw.model.serial import from_json, to_json
from bdlaw.store.db.database import Database


@dataclass
class PdfProgress:
    """How far one file has been read."""

    page_count: int | None = None
    failure: FailureReason | None = None
    detail: str | None = None
    methods: dict[int, Method] = field(default_factory=dict)  # by page
    readers: dict[int, int] = field(default_factory=dict)  # the version of the rules, by page


class PdfTexts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def hashes(self) -> list[str]:
        sql = "SELECT DISTINCT sha256 FROM pdf_pages ORDER BY sha256"
        return self._db.column(sql)

    def progress(self, sha256: str) -> PdfProgress:
        sql = "SELECT page_count, failure, detail FROM pdf_files WHERE sha256 = ?"
        progress = PdfProgress(*self._db.row(sql, sha256) or ())
        sql = "SELECT page, method, reader FROM pdf_pages WHERE sha256 = ?"
        for page, method, reader in self._db.rows(sql, sha256):
            progress.methods[page], progress.readers[page] = method, reader
        return progress

    def pages(self, sha256: str) -> list[PdfPage]:
        sql = (
            "SELECT page, method, text, remark, layout FROM pdf_pages"
            " WHERE sha256 = ? ORDER BY page"
        )
        rows = self._db.rows(sql, sha256)
        try:
            return [
                PdfPage(page, method, text, remark, from_json(PageLayout, layout))
                for page, method, text, remark, layout in rows
            ]
        except ValueError:
            raise StoreError(
                f"The stored text of the PDF {sha256[:12]} is damaged."
                f" `{command('read-pdfs --again')}` reads it again."
            ) from None

    def add_pages(
        self, sha256: str, page_count: int, pages: Iterable[PdfPage], reader: int
    ) -> None:
        """A page that is still unreadable keeps its OCR, and an OCR page the reason for it."""
        self._db.run(
            "INSERT INTO pdf_files (sha256, page_count, read_at) VALUES (?1, ?2, ?3)"
            " ON CONFLICT DO UPDATE SET page_count = ?2, read_at = ?3",
            sha256,
            page_count,
            clock.now(),
        )
        self._db.run_many(
            "INSERT INTO pdf_pages (sha256, page, method, reader, remark, text, layout)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET reader = ?4,"
            " method = iif(method = 'ocr' AND ?3 = 'unreadable', method, ?3),"
            " text = iif(method = 'ocr' AND ?3 = 'unreadable', text, ?6),"
            " remark = iif(?3 = 'ocr', remark, ?5), layout = ?7",
            (
                (sha256, p.page, p.method, reader, p.remark, p.text, to_json(p.layout).decode())
                for p in pages
            ),
        )

    def set_failure(self, sha256: str, error: PdfError | None) -> None:
        self._db.run(
            "INSERT INTO pdf_files (sha256, failure, detail, read_at) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET failure = ?2, detail = ?3",
            sha256,
            error and error.reason,
            error and error.detail,
            clock.now(),
        )

    def mark_outdated(self, sha256: str) -> None:
        self._db.run("UPDATE pdf_pages SET reader = 0 WHERE sha256 = ?", sha256)
