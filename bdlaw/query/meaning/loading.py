"""Keeps a data folder's vectors in memory, for as long as their file is unchanged."""

import threading
from typing import TYPE_CHECKING

from bdlaw.model.errors import BdlawError
from bdlaw.query.meaning import require_extra
from bdlaw.store.meanings import MeaningsFile

if TYPE_CHECKING:
    from bdlaw.query.meaning.vectors import SectionVectors


class LoadedVectors:
    """Threads may share it."""

    def __init__(self, file: MeaningsFile) -> None:
        self._file, self._lock = file, threading.Lock()
        self._state: object = None
        self._vectors: SectionVectors | None = None
        self._problem: str | None = None

    def current(self) -> "tuple[SectionVectors | None, str | None]":
        """If there is an index, and it cannot be used, this says why."""
        with self._lock:
            if (state := self._file.state()) != self._state:
                self._state, self._vectors, self._problem = state, None, None
                try:
                    self._vectors = self._load()
                except BdlawError as error:
                    self._problem = str(error)
            return self._vectors, self._problem

    def _load(self) -> "SectionVectors | None":
        model = self._file.model()
        acts = self._file.vectors(model) if model else []
        if model is None or not any(act.keys for act in acts):
            return None
        require_extra()
        from bdlaw.query.meaning.encoder import Encoder
        from bdlaw.query.meaning.vectors import SectionVectors

        return SectionVectors(Encoder(model), acts)
