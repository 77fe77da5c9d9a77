"""The index of meanings: a model, and the vectors that it made of each act's passages.

It is all derived, and is a file of its own, so that an upgrade of the store does not cost it.
"""

import json
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bdlaw.model.errors import StoreError
from bdlaw.model.hints import command
from bdlaw.store.db.connection import FileState, file_state, sqlite_uri

_TABLES = """
CREATE TABLE IF NOT EXISTS model (digest TEXT PRIMARY KEY, name TEXT, tokenizer TEXT, weights BLOB);
CREATE TABLE IF NOT EXISTS acts (
    act_id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,    -- its digest
    source TEXT NOT NULL,   -- changes whenever the act's passages may have
    keys TEXT NOT NULL,     -- JSON: for each passage, the key of its section
    vectors BLOB NOT NULL
);
"""
_BUSY_SECONDS = 60


class StoredModel(NamedTuple):
    digest: str
    name: str
    tokenizer: str
    weights: bytes


class ActVectors(NamedTuple):
    act_id: int
    keys: list[str]
    vectors: bytes


class MeaningsFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "meanings.sqlite3"

    def state(self) -> FileState | None:
        """None if there is no index."""
        return file_state(self.path)

    @contextmanager
    def _opened(self, to_write: bool = False) -> Iterator[sqlite3.Connection]:
        """As one transaction."""
        address = f"{sqlite_uri(self.path)}?mode={'rwc' if to_write else 'rw'}"
        try:
            with closing(sqlite3.connect(address, _BUSY_SECONDS, uri=True)) as db, db:
                if to_write:
                    db.executescript(_TABLES)
                yield db
        except sqlite3.OperationalError as error:
            raise StoreError(f"Cannot use {self.path}: {error}.") from None
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"{self.path} is damaged ({error}). Delete it, and run `{command('embed')}`."
            ) from None

    def model(self) -> StoredModel | None:
        if not (state := self.state()) or not state.size:
            return None
        with self._opened() as db:
            row = db.execute("SELECT digest, name, tokenizer, weights FROM model").fetchone()
        return StoredModel(*row) if row else None

    def set_model(self, model: StoredModel) -> None:
        """Another model's vectors go with it."""
        with self._opened(to_write=True) as db:
            db.execute("DELETE FROM model")
            db.execute("DELETE FROM acts WHERE model != ?", [model.digest])
            db.execute(
                "INSERT INTO model (digest, name, tokenizer, weights) VALUES (?, ?, ?, ?)", model
            )

    def sources(self, model: StoredModel) -> dict[int, str]:
        with self._opened() as db:
            return dict(
                db.execute("SELECT act_id, source FROM acts WHERE model = ?", [model.digest])
            )

    def put(self, model: StoredModel, source: str, act: ActVectors) -> None:
        row = act.act_id, model.digest, source, json.dumps(act.keys), act.vectors
        with self._opened(to_write=True) as db:
            db.execute(
                "INSERT OR REPLACE INTO acts (act_id, model, source, keys, vectors)"
                " VALUES (?, ?, ?, ?, ?)",
                row,
            )

    def remove(self, act_ids: Collection[int]) -> None:
        if act_ids:
            with self._opened(to_write=True) as db:
                db.executemany("DELETE FROM acts WHERE act_id = ?", [[i] for i in act_ids])

    def vectors(self, model: StoredModel) -> list[ActVectors]:
        sql = "SELECT act_id, keys, vectors FROM acts WHERE model = ? ORDER BY act_id"
        with self._opened() as db:
            rows = db.execute(sql, [model.digest])
            return [ActVectors(act_id, json.loads(keys), vectors) for act_id, keys, vectors in rows]
