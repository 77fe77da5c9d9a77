"""Runs `bdlaw crawl` for a server, one at a time, in a process of its own."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

from bdlaw.model.errors import BusyError, InputError, StoreError
from bdlaw.store.folder import Store

_SECONDS_TO_START = 5


class Launcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = 0.0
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
            self._started_at = time.time()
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

    def wait_until_begun(self, seconds: float) -> bool:
        """A crawl stores its request as it opens its batch, so a stop before that would drop it.

        Returns False if the time has run out.
        """
        deadline = time.monotonic() + seconds
        while self.is_running:
            if self._started_at <= self._store.batches.last_heartbeat() <= time.time():
                break
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        """The crawl ends with its server. What is left stays queued."""
        try:
            yield
        finally:  # a second Ctrl-C cancels this, in place of a shutdown
            if self._process:
                with suppress(StoreError):
                    self.wait_until_begun(_SECONDS_TO_START)
                self._process.terminate()
                self._process.wait()
