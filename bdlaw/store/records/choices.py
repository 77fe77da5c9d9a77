"""What the user has chosen: the crawl's settings, and what the corpus is meant to hold."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Literal

from bdlaw.model.errors import InputError
from bdlaw.model.settings import CrawlSettings, checked_settings
from bdlaw.store.db.database import Database

ScopeName = Literal["whole_site", "chosen"]


class StoredSettings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self) -> CrawlSettings:
        """A stored value that is out of its range counts as not set."""
        stored: dict[str, int] = {}
        for name, value in self._db.rows("SELECT name, value FROM settings"):
            with suppress(InputError):
                stored |= checked_settings({name: value})
        return CrawlSettings.model_validate(stored)

    def change(self, typed: Mapping[str, object]) -> None:
        """All of them, or none."""
        sql = "REPLACE INTO settings (name, value) VALUES (?, ?)"
        self._db.run_many(sql, checked_settings(typed).items())

    def reset(self) -> None:
        self._db.run("DELETE FROM settings")


class Scope:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self) -> ScopeName | None:
        """None until the user or the first sync has said."""
        name: ScopeName | None = self._db.value("SELECT name FROM scope")
        return name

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
        return self._db.column(sql)

    def leave_out(self, act_ids: Iterable[int]) -> None:
        sql = "INSERT OR IGNORE INTO left_out (act_id) VALUES (?)"
        self._db.run_many(sql, ((act_id,) for act_id in act_ids))

    def leave_none_out(self) -> None:
        self._db.run("DELETE FROM left_out")
