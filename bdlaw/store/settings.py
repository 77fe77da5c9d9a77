"""The stored settings."""

from collections.abc import Mapping
from contextlib import suppress

from bdlaw.model.errors import InputError
from bdlaw.model.settings import CrawlSettings, checked_settings
from bdlaw.store.database import Database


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
