"""The stored settings."""

from collections.abc import Mapping

from bdlaw.model.settings import RANGES, CrawlSettings, checked_settings
from bdlaw.store.database import Database


class StoredSettings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self) -> CrawlSettings:
        """A stored value that is out of its range counts as not set."""
        stored = dict(map(tuple, self._db.rows("SELECT name, value FROM settings")))
        return CrawlSettings(
            **{
                name: value
                for name, (low, high, _) in RANGES.items()
                if isinstance(value := stored.get(name), int) and low <= value <= high
            }
        )

    def change(self, typed: Mapping[str, object]) -> None:
        """All of them, or none."""
        self._db.run_many("REPLACE INTO settings VALUES (?, ?)", checked_settings(typed).items())

    def reset(self) -> None:
        self._db.run("DELETE FROM settings")
