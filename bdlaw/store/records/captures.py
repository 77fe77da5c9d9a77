"""Captures: the original pages, and the act that was parsed from them. None is ever overwritten."""

import hashlib
import json
from collections.abc import Sequence

from bdlaw.model import clock
from bdlaw.model.act import Act
from bdlaw.model.capture import Origin, PageSource, SavedPage, Source
from bdlaw.model.errors import StoreError
from bdlaw.model.failures import Strategy
from bdlaw.model.serial import from_json
from bdlaw.model.urls import PageKind
from bdlaw.store.db.database import Database
from bdlaw.store.derived.packing import PackedAct, PackedPage
from bdlaw.store.records.compression import decompress
from bdlaw.store.records.history import History, StoredCapture, Verdict


class Captures:
    def __init__(self, db: Database, before: int | None = None) -> None:
        """With `before`, a history has only the captures that were stored before that one."""
        self._db = db
        self._before = before

    def add(
        self, act: PackedAct, pages: Sequence[PackedPage], origin: Origin, strategy: Strategy
    ) -> int:
        db = self._db
        db.run("REPLACE INTO documents (sha256, data) VALUES (?, ?)", *act.document)
        capture_id = db.run(
            "INSERT INTO captures (act_id, captured_at, origin, strategy, document, text_length,"
            " text_digest, contents_digest) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            act.summary.act_id,
            pages[0].fetched_at,
            origin,
            strategy,
            act.document.sha256,
            act.text_length,
            act.text_digest,
            act.contents_digest,
        ).lastrowid
        for page in pages:
            # REPLACE, so that fetching a page again mends a damaged copy of it.
            db.run("REPLACE INTO bodies (sha256, data) VALUES (?, ?)", *page.body)
            db.run(
                "INSERT INTO pages (capture_id, kind, url, fetched_at, headers, sha256)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                capture_id,
                page.kind,
                page.url,
                page.fetched_at,
                page.headers,
                page.body.sha256,
            )
        return capture_id or 0

    def set_doubt(self, capture_id: int, doubt: str) -> None:
        self._db.run("UPDATE captures SET doubt = ? WHERE id = ?", doubt, capture_id)

    def set_verdict(self, capture_id: int, verdict: Verdict) -> None:
        self._db.run("UPDATE captures SET verdict = ? WHERE id = ?", verdict, capture_id)

    def correct_date(self, act_id: int, page: PackedPage) -> None:
        """A page that was imported without a date takes the one that it is now given."""
        if not clock.is_given_day(page.fetched_at):
            return
        undated = self._db.column(
            "SELECT id FROM captures JOIN pages ON capture_id = id WHERE act_id = ?"
            " AND origin = 'imported' AND sha256 = ? AND captured_at NOT LIKE ?",
            act_id,
            page.body.sha256,
            f"%{clock.MIDNIGHT}",
        )
        for capture_id in undated:
            self._db.run(
                "UPDATE captures SET captured_at = ? WHERE id = ?", page.fetched_at, capture_id
            )
            self._db.run(
                "UPDATE pages SET fetched_at = ? WHERE capture_id = ?", page.fetched_at, capture_id
            )

    def reparsed(self, capture: StoredCapture, act: PackedAct) -> None:
        """Put a new reading in the place of the old one. The pages stay as they are."""
        self._db.run("REPLACE INTO documents (sha256, data) VALUES (?, ?)", *act.document)
        self._db.run(
            "UPDATE captures SET document = ?, text_length = ?, text_digest = ?,"
            " contents_digest = ? WHERE id = ?",
            act.document.sha256,
            act.text_length,
            act.text_digest,
            act.contents_digest,
            capture.id,
        )
        self._db.run(
            "DELETE FROM documents WHERE sha256 = ?1"
            " AND NOT EXISTS (SELECT 1 FROM captures WHERE document = ?1)",
            capture.document,
        )

    def act_ids(self, as_of: str | None = None) -> list[int]:
        """Every act with a capture that is believed, queued or not."""
        rows = self._db.rows("SELECT * FROM captures WHERE captured_at <= ?", as_of or "9")
        captures = (StoredCapture(**row) for row in rows)
        return sorted({capture.act_id for capture in captures if capture.is_believed})

    def captured_since(self, since: str) -> set[int]:
        return set(self._db.column("SELECT act_id FROM captures WHERE captured_at >= ?", since))

    def days(self) -> tuple[str, str]:
        """Those of the first capture and of the last. Empty, if there is none."""
        first, last = self._db.rows("SELECT min(captured_at), max(captured_at) FROM captures")[0]
        return (first or "")[:10], (last or "")[:10]

    def history(self, act_id: int, as_of: str | None = None) -> History:
        rows = self._db.rows(
            "SELECT * FROM captures WHERE act_id = ? AND captured_at <= ? AND coalesce(id < ?, 1)"
            " ORDER BY id",
            act_id,
            as_of or "9",
            self._before,
        )
        return History([StoredCapture(**row) for row in rows])

    def act(self, capture: StoredCapture) -> Act:
        try:
            return from_json(Act, self._unpack("documents", capture.document, capture))
        except ValueError:
            raise _damaged(capture, "documents") from None

    def pages(self, capture: StoredCapture) -> list[SavedPage]:
        return [
            SavedPage(
                PageKind(row["kind"]),
                row["url"],
                row["fetched_at"],
                json.loads(row["headers"]),
                self._unpack("bodies", row["sha256"], capture),
            )
            for row in self._db.rows(_PAGES, capture.id)
        ]

    def source(self, capture: StoredCapture) -> Source:
        return Source.model_validate(
            {
                "capture_id": capture.id,
                "origin": capture.origin,
                "captured_at": capture.captured_at,
                "checked_at": capture.checked_at or capture.captured_at,
                "selector_strategy": capture.strategy,
                "emptied": capture.emptied,
                "pages": [PageSource(**row) for row in self._db.rows(_PAGES, capture.id)],
            }
        )

    def _unpack(self, table: str, sha256: str, capture: StoredCapture) -> bytes:
        data = self._db.value(f"SELECT data FROM {table} WHERE sha256 = ?", sha256)
        content = decompress(data)
        if content is None or hashlib.sha256(content).hexdigest() != sha256:
            raise _damaged(capture, table)
        return content

    def files(self, act_id: int) -> dict[str, tuple[str, int, str]]:
        """The SHA-256, size and path of each downloaded attachment, by its URL."""
        sql = "SELECT url, sha256, size, file FROM attachments WHERE act_id = ?"
        return {row[0]: (row[1], row[2], row[3]) for row in self._db.rows(sql, act_id)}


_PAGES = "SELECT * FROM pages WHERE capture_id = ? ORDER BY rowid"


def _damaged(capture: StoredCapture, table: str) -> StoreError:
    what, cure = (
        ("A stored page", f"`bdlaw crawl -a acts={capture.act_id} -a refresh=1` fetches it again")
        if table == "bodies"
        else ("The stored text", "`bdlaw reparse` rebuilds it")
    )
    return StoreError(f"{what} of act {capture.act_id} does not match its hash. {cure}.")
