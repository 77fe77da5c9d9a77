"""What the corpus is meant to hold: the whole site or chosen acts, less those that are left out."""

from collections.abc import Iterable
from typing import Literal

from bdlaw.store.database import Database

ScopeName = Literal["whole_site", "chosen"]


class Scope:
    def __init__(self, db: Database) -> None:
        self._db = db

    @property
    def exists(self) -> bool:
        """Not in a store that awaits its upgrade, which works the scope out from the audit log."""
        return self._db.has_table("scope")

    def get(self) -> ScopeName | None:
        """None until the user or the first sync has said."""
        return self._db.value("SELECT name FROM scope") if self.exists else None

    def set(self, name: ScopeName, is_stated: bool) -> None:
        """What the user has stated, only the user changes."""
        with self._db.transaction():
            if is_stated or not self._db.value("SELECT is_stated FROM scope"):
                self._db.run("DELETE FROM scope")
                self._db.run("INSERT INTO scope (name, is_stated) VALUES (?, ?)", name, is_stated)
                if name == "whole_site":
                    self._db.run("UPDATE queue SET wanted_as = 'site' WHERE wanted_as = 'trial'")

    def left_out(self) -> list[int]:
        sql = "SELECT act_id FROM left_out EXCEPT SELECT act_id FROM queue ORDER BY 1"
        return self._db.column(sql) if self.exists else []

    def leave_out(self, act_ids: Iterable[int]) -> None:
        sql = "INSERT OR IGNORE INTO left_out (act_id) VALUES (?)"
        self._db.run_many(sql, ((act_id,) for act_id in act_ids))

    def leave_none_out(self) -> None:
        self._db.run("DELETE FROM left_out")
