"""The record of recent requests to a site, which all of one user's crawls on a machine share."""

import contextlib
import getpass
import json
import logging
import os
import socket
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

log = logging.getLogger("bdlaw")


class Permit(NamedTuple):
    """A permit to send one request. Times are of the monotonic clock, which processes share."""

    site: str
    dated: float
    counts_until: float


def ledger_file() -> Path | None:
    """In the home folder, which cron and a shell agree on; failing that, in the temporary one."""
    for folder_of_user in (_in_home, _in_temporary_folder):
        with contextlib.suppress(OSError, RuntimeError, KeyError):
            folder = folder_of_user()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder / f"requests-{socket.gethostname()}.json"
    log.warning("No folder is writable, so other crawls of this site are not counted with this.")
    return None


def _in_home() -> Path:
    return Path.home() / ".cache" / "bdlaw"


def _in_temporary_folder() -> Path:
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"bdlaw-{user}")


class Ledger:
    """It also keeps its permits in memory, so that a failing file cannot lift the ceiling."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._permits: dict[str, Permit] = {}

    @contextlib.contextmanager
    def opened(self) -> Iterator[dict[str, Permit]]:
        """All permits by name, to read and change while no other process can."""
        with contextlib.ExitStack() as held:
            if self._file:
                with contextlib.suppress(OSError):
                    lock = FileLock(self._file.with_suffix(".lock"))
                    held.enter_context(lock.acquire(timeout=1, poll_interval=0.001))
                self._read(self._file)
            before = dict(self._permits)
            yield self._permits
            if self._file and self._permits != before:
                self._write(self._file)

    def _read(self, file: Path) -> None:
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            for name, (site, dated, counts_until) in json.loads(file.read_bytes()).items():
                permit = Permit(site, float(dated), float(counts_until))
                known = self._permits.get(name)
                if known is None or permit.dated > known.dated:
                    self._permits[name] = permit

    def _write(self, file: Path) -> None:
        with contextlib.suppress(OSError):
            partial = file.with_suffix(".part")
            partial.write_text(json.dumps(self._permits))
            partial.replace(file)
