"""The files of acts: each version that was stored, and which are wanted."""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from bdlaw.model import clock
from bdlaw.model.pdf import FileKind
from bdlaw.store.db.database import Database
from bdlaw.store.records.history import in_order_of_time
from bdlaw.store.records.queue import AMONG, listed

_COLUMNS = "act_id, url, sha256, size, file, fetched_at"


class FileVersion(NamedTuple):
    act_id: int
    url: str
    sha256: str
    size: int
    file: str  # its path in the data folder
    fetched_at: str


def _in_order(as_stored: Iterable[FileVersion]) -> list[FileVersion]:
    return in_order_of_time(as_stored, lambda file: file.fetched_at)


class Files:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, file: FileVersion) -> bool:
        """Returns whether it replaces another content. One saved earlier is kept as history."""
        with self._db.transaction():
            sql = f"SELECT {_COLUMNS} FROM attachments WHERE act_id = ? AND url = ?"
            row = self._db.row(sql, file.act_id, file.url)
            held = FileVersion(*row) if row else None
            self._add_version(file)
            # Only a day that the user gave says so. The held one's time may be a wrong clock's.
            if held and held.fetched_at > file.fetched_at and clock.is_given_day(file.fetched_at):
                self._add_version(held)
                return False
            self._db.run(f"REPLACE INTO attachments ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", *file)
            return held is not None and held.sha256 != file.sha256

    def _add_version(self, file: FileVersion) -> None:
        ordered = _in_order([*self.versions(file.act_id).get(file.url, []), file])
        before = list(takewhile(lambda version: version is not file, ordered))
        if not before or before[-1].sha256 != file.sha256:
            sql = f"INSERT INTO attachment_versions ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"
            self._db.run(sql, *file)

    def versions(self, act_id: int) -> dict[str, list[FileVersion]]:
        """Each URL's contents, the earliest first."""
        sql = f"SELECT {_COLUMNS} FROM attachment_versions WHERE act_id = ? ORDER BY url, rowid"
        files = (FileVersion(*row) for row in self._db.rows(sql, act_id))
        return {
            url: [next(same) for _, same in groupby(_in_order(own), lambda file: file.sha256)]
            for url, own in groupby(files, lambda file: file.url)
        }

    def act_ids(self, since: str = "") -> list[int]:
        """The acts with a file that was fetched or imported since then."""
        sql = "SELECT DISTINCT act_id FROM attachments WHERE fetched_at >= ? ORDER BY act_id"
        return self._db.column(sql, since)

    def want(self, act_ids: Iterable[int], kinds: Sequence[FileKind] | None, again: bool) -> None:
        """Which files queued acts are to be fetched with. `again` includes those that are held."""
        acts, chosen = listed(act_ids), kinds and json.dumps(kinds)
        self._db.run(f"UPDATE queue SET file_kinds = ? WHERE act_id {AMONG}", chosen, acts)
        if again:
            self._db.run(
                f"UPDATE attachments SET is_due = 1 WHERE act_id {AMONG} AND (?2 IS NULL OR"
                " (act_id, url) IN (SELECT act_id, url FROM listed_files"
                " WHERE kind IN (SELECT value FROM json_each(?2))))",
                acts,
                chosen,
            )

    def wanted_kinds(self, act_id: int) -> list[FileKind] | None:
        """None is every kind."""
        kinds = self._db.value("SELECT file_kinds FROM queue WHERE act_id = ?", act_id)
        return json.loads(kinds) if kinds else None

    def due(self, act_id: int) -> list[str]:
        return self._db.column("SELECT url FROM attachments WHERE act_id = ? AND is_due", act_id)
