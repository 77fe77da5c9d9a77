"""What the panel keeps over a restart, in a small file of the data folder."""

import threading
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bdlaw.model.errors import StoreError


class Remembered(BaseModel):
    no_pause: bool = False
    launched_at: float = 0  # when the panel last started a crawl


class PanelMemory:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "panel.json"
        self._lock = threading.RLock()

    def read(self) -> Remembered:
        """A file that is missing or damaged gives the defaults, since nothing in it is precious."""
        with self._lock:
            try:
                return Remembered.model_validate_json(self._file.read_bytes())
            except (OSError, ValidationError):
                return Remembered()

    def change(self, **changes: object) -> None:
        with self._lock:
            changed = self.read().model_copy(update=changes)
            try:
                self._file.write_text(changed.model_dump_json(), "utf-8")
            except OSError as error:
                raise StoreError(f"Cannot write {self._file}: {error.strerror}.") from None
