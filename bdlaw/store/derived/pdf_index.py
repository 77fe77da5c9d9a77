"""The tables of pdfs.sql: which files are whose, translations, and the search of PDFs."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import NamedTuple

from bdlaw.model.act import Attachment
from bdlaw.model.pdf import FileKind, PdfPage, TranslatedSchedule, TranslatedSection, Translation
from bdlaw.store.db.database import Database
from bdlaw.store.derived.index import SearchFilters
from bdlaw.text.spelling import index_form

_LISTED = "listed_files JOIN attachments USING (act_id, url)"
_LISTED_COLUMNS = "act_id, url, listed_files.kind, listed_files.title, sha256, file"


class ListedFile(NamedTuple):
    act_id: int
    url: str
    kind: FileKind
    title: str
    sha256: str
    file: str


class PdfIndex:
    def __init__(self, db: Database) -> None:
        self._db = db

    def list_files(self, act_id: int, files: Iterable[Attachment]) -> None:
        self._db.run("DELETE FROM listed_files WHERE act_id = ?", act_id)
        self._db.run_many(
            "INSERT OR IGNORE INTO listed_files (act_id, url, kind, title) VALUES (?, ?, ?, ?)",
            ((act_id, file.url, file.kind, file.title) for file in files if file.url),
        )

    def files(self, act_id: int | None = None) -> list[ListedFile]:
        """Those that are stored, of one act or of all in the corpus, in the site's order."""
        sql = (
            f"SELECT {_LISTED_COLUMNS} FROM {_LISTED} JOIN corpus USING (act_id)"
            " WHERE act_id = coalesce(?, act_id) ORDER BY act_id, listed_files.rowid"
        )
        return [ListedFile(*row) for row in self._db.rows(sql, act_id)]

    def put_pages(self, sha256: str, pages: Sequence[PdfPage]) -> None:
        for page in pages:
            self._remove("sha256 = ? AND number IS NULL AND page = ?", sha256, page.page)
            if page.text:
                self._add(
                    sha256=sha256,
                    page=page.page,
                    last_page=page.page,
                    method=page.method,
                    text=page.text,
                )

    def put_translation(self, sha256: str, translation: Translation) -> None:
        """One without sections is recorded too, so that the file counts as finished."""
        self._remove("sha256 = ? AND number IS NOT NULL", sha256)
        self._db.run(
            "REPLACE INTO translations (sha256, date, laws_noted, schedules) VALUES (?, ?, ?, ?)",
            sha256,
            translation.date,
            json.dumps(translation.laws_noted),
            json.dumps(list(map(astuple, translation.schedules))),
        )
        for section in translation.sections:
            self._add(
                sha256=sha256,
                page=section.first_page,
                last_page=section.last_page,
                method="text_layer",
                number=section.number,
                unread_pages=json.dumps(section.unread_pages),
                tables=json.dumps(section.tables),
                heading=section.heading or "",
                text=section.text,
            )
        self._db.run(
            "UPDATE pdf_passages SET is_in_sections = (method = 'text_layer'"
            " AND page BETWEEN ? AND ?) WHERE sha256 = ? AND number IS NULL",
            min((section.first_page for section in translation.sections), default=0),
            # The schedules may begin on the page on which the sections end.
            max((section.last_page for section in translation.sections), default=0) - 1,
            sha256,
        )

    def _add(self, text: str, heading: str = "", **values: object) -> None:
        marks = ", ".join("?" for _ in values)
        sql = (
            f"INSERT INTO pdf_passages (heading, text, {', '.join(values)}) VALUES (?, ?, {marks})"
        )
        row_id = self._db.run(sql, heading, text, *values.values()).lastrowid
        sql = "INSERT INTO pdf_search (rowid, heading, text) VALUES (?, ?, ?)"
        self._db.run(sql, row_id, index_form(heading), index_form(text))

    def _remove(self, condition: str, *values: object) -> None:
        rows = self._db.rows(
            f"SELECT id, heading, text FROM pdf_passages WHERE {condition}", *values
        )
        self._db.run_many(
            "INSERT INTO pdf_search (pdf_search, rowid, heading, text) VALUES ('delete', ?, ?, ?)",
            ((row_id, index_form(heading), index_form(text)) for row_id, heading, text in rows),
        )
        self._db.run(f"DELETE FROM pdf_passages WHERE {condition}", *values)

    def translation(self, sha256: str) -> Translation | None:
        """None until the whole file has been read."""
        row = self._db.row("SELECT date, laws_noted FROM translations WHERE sha256 = ?", sha256)
        if row is None:
            return None
        sql = "SELECT * FROM pdf_passages WHERE sha256 = ? AND number IS NOT NULL ORDER BY id"
        return Translation(
            date=row["date"],
            laws_noted=[tuple(law) for law in json.loads(row["laws_noted"])],
            sections=[
                TranslatedSection(
                    number=passage["number"],
                    heading=passage["heading"] or None,
                    text=passage["text"],
                    first_page=passage["page"],
                    last_page=passage["last_page"],
                    unread_pages=json.loads(passage["unread_pages"]),
                    tables=json.loads(passage["tables"]),
                )
                for passage in self._db.rows(sql, sha256)
            ],
            schedules=self.schedules(sha256),
        )

    def schedules(self, sha256: str) -> list[TranslatedSchedule]:
        """Those that follow the sections of a translation."""
        stored = self._db.value("SELECT schedules FROM translations WHERE sha256 = ?", sha256)
        return [TranslatedSchedule(*fields) for fields in json.loads(stored or "[]")]

    def finished(self) -> set[str]:
        return set(self._db.column("SELECT sha256 FROM translations"))

    def mark_unfinished(self, sha256: str) -> None:
        self._db.run("DELETE FROM translations WHERE sha256 = ?", sha256)

    def search(
        self, match: str, filters: SearchFilters, limit: int, skip: int
    ) -> list[tuple[ListedFile, sqlite3.Row]]:
        """The best pages for an FTS5 expression. The filters are on the act, not on the file."""
        used = filters.conditions()
        rows = self._db.rows(
            f"SELECT {_LISTED_COLUMNS}, page, method, p.text, -bm25(pdf_search) AS score"
            " FROM pdf_search CROSS JOIN pdf_passages p ON id = pdf_search.rowid"
            " CROSS JOIN attachments USING (sha256) CROSS JOIN listed_files USING (act_id, url)"
            " CROSS JOIN corpus USING (act_id)"
            f" WHERE {' AND '.join(['pdf_search MATCH ?', 'p.number IS NULL', *used])}"
            " ORDER BY score DESC, act_id, url, page LIMIT ? OFFSET ?",
            match,
            *used.values(),
            limit,
            skip,
        )
        return [(ListedFile(*row[: len(ListedFile._fields)]), row) for row in rows]

    def search_sections(self, match: str, sha256: str, filters: SearchFilters) -> list[sqlite3.Row]:
        """Those of one official English text, the best first, if its act passes the filters."""
        used = filters.conditions()
        return self._db.rows(
            "SELECT p.*, -bm25(pdf_search) AS score"
            " FROM pdf_search CROSS JOIN pdf_passages p ON id = pdf_search.rowid"
            " WHERE pdf_search MATCH ? AND sha256 = ? AND p.number IS NOT NULL"
            f" AND EXISTS (SELECT 1 FROM corpus WHERE {' AND '.join(used)})"
            " ORDER BY score DESC, id",
            match,
            sha256,
            *used.values(),
        )

    def agrees_with_pages(self) -> bool:
        pages = "SELECT sha256, page, method, text FROM pdf_pages WHERE text != ''"
        indexed = "SELECT sha256, page, method, text FROM pdf_passages WHERE number IS NULL"
        return not any(
            self._db.row(f"{one} EXCEPT {other} LIMIT 1")
            for one, other in ((pages, indexed), (indexed, pages))
        )
