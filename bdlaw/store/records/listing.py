"""The site's index of acts as it was last read, and what each sync has made of it."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from bdlaw.model import clock
from bdlaw.model.capture import ListedAct
from bdlaw.store.db.database import Database
from bdlaw.store.records.queue import AMONG, listed

# A new law whose effects a sync has yet to follow; or one that changed nothing when it was tried.
News = Literal["added", "passed_over"]
Milestone = Literal["index_read", "first_sync", "last_sync", "rebuilt"]


class KnownAct(NamedTuple):
    act_id: int
    left_at: str | None
    synced_mark: bool | None
    news: News | None


class Listing:
    def __init__(self, db: Database) -> None:
        self._db = db

    def known(self) -> dict[int, KnownAct]:
        rows = self._db.rows("SELECT act_id, left_at, synced_mark, news FROM listing")
        return {row["act_id"]: KnownAct(**row) for row in rows}

    def on_the_site(self) -> set[int]:
        """Empty if the index has never been read."""
        return {act.act_id for act in self.known().values() if act.left_at is None}

    def with_news(self, news: News) -> set[int]:
        return {act.act_id for act in self.known().values() if act.news == news}

    def unfollowed(self) -> list[int]:
        """The new laws that are here, while the acts that they change are yet to be queued."""
        return self._db.column(
            "SELECT act_id FROM listing JOIN queue USING (act_id) JOIN acts USING (act_id)"
            " WHERE news = 'added' AND state != 'pending'"
        )

    def record(self, index: Mapping[int, ListedAct]) -> None:
        """A stored act that the index lacks has left it, even if it was never seen there."""
        with self._db.transaction():
            self._db.run_many(
                "INSERT INTO listing (act_id, year, repeal_mark) VALUES (?1, ?2, ?3)"
                " ON CONFLICT DO UPDATE SET year = ?2, repeal_mark = ?3, left_at = NULL",
                ((act_id, act.year, act.is_marked_repealed) for act_id, act in index.items()),
            )
            self._db.run(
                "INSERT OR IGNORE INTO listing (act_id, year, repeal_mark)"
                " SELECT act_id, year, 0 FROM corpus"
            )
            self._db.run(
                f"UPDATE listing SET left_at = ? WHERE left_at IS NULL AND act_id NOT {AMONG}",
                clock.now(),
                listed(index),
            )
            Milestones(self._db).reach("index_read")

    def mark_synced(self) -> None:
        self._db.run("UPDATE listing SET synced_mark = repeal_mark WHERE left_at IS NULL")

    def set_news(self, act_ids: Iterable[int], news: News | None) -> None:
        self._db.run(f"UPDATE listing SET news = ? WHERE act_id {AMONG}", news, listed(act_ids))


class Milestones:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, name: Milestone) -> str | None:
        at: str | None = self._db.value("SELECT at FROM milestones WHERE name = ?", name)
        return at

    def reach(self, name: Milestone) -> None:
        self._db.run("REPLACE INTO milestones (name, at) VALUES (?, ?)", name, clock.now())
