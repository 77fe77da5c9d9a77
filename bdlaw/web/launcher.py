"""Runs `bdlaw crawl` for a server, one at a time, in a process of its own."""

import os
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from bdlaw.model.errors import BusyError, InputError
from bdlaw.store.folder import Store


class Launcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(
        self,
        arguments: Mapping[str, str],
        environment: Mapping[str, str] | None = None,
        log: Path | None = None,
    ) -> subprocess.Popen[bytes]:
        """The crawl's output replaces the file `log`. Without one, it joins the server's."""
        command = [sys.executable, "-m", "bdlaw", "crawl"]
        for name, value in arguments.items():
            command += ["-a", f"{name}={value}"]
        variables = {**os.environ, "BDLAW_DATA_DIR": str(self._store.folder), **(environment or {})}
        with self._turn:
            if self.is_running:
                raise BusyError("A crawl is running already.")
            self._store.require_unlocked()  # so that another's crawl is refused in plain words
            try:
                with log.open("wb") if log else nullcontext() as output:
                    self._process = subprocess.Popen(
                        command,
                        env=variables,
                        stdin=subprocess.DEVNULL,
                        stdout=output,
                        stderr=output,
                        start_new_session=True,  # or Ctrl-C would reach it twice
                    )
            except OSError as error:
                raise InputError(f"Cannot start the crawl: {error}") from None
            return self._process

    def stop(self) -> None:
        if self._process and self.is_running:
            self._process.terminate()

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        """The crawl ends with its server. What is left stays queued."""
        try:
            yield
        finally:  # a second Ctrl-C cancels this, in place of a shutdown
            self.stop()
            if self._process:
                self._process.wait()
