"""The one gate to a store: an outdated one is upgraded here, so no other code ever meets one."""

import sys
import time
from pathlib import Path

from bdlaw.ingest.progress import progress_bar
from bdlaw.ingest.reparse import ReparseReport, rebuild
from bdlaw.model.errors import BusyError, StoreError
from bdlaw.model.hints import command, quoted
from bdlaw.store.folder import Store
from bdlaw.text.display import counted, printable

WAIT_SECONDS = 300  # for another process's upgrade, which takes under a minute for all acts
_POLL_SECONDS = 0.2


def open_store(
    folder: Path, create: bool = False, stays_open: bool = True, in_parallel: bool = True
) -> Store:
    """Without `create`, a folder without a store reads as an empty one, and stays as it is."""
    store = Store(folder, create, stays_open)
    upgrade(store, in_parallel)
    return store


def upgrade(store: Store, in_parallel: bool = True) -> ReparseReport:
    """If it is due: migrate, and parse every stored page again. Of two processes, one does it."""
    deadline, is_waiting = time.monotonic() + WAIT_SECONDS, False
    while store.is_outdated():
        if not store.db.is_writable:
            raise _cannot_write(store.folder)
        try:
            with store.locked(to_rebuild=True):
                if store.is_outdated():
                    return _rebuild_aloud(store, in_parallel)
        except BusyError as busy:
            if time.monotonic() > deadline:
                raise BusyError(f"The store must be upgraded before it is used. {busy}") from None
            if not is_waiting:
                _tell(f"The store in {store.folder} must be upgraded. Waiting for its lock.")
            is_waiting = True
            time.sleep(_POLL_SECONDS)
    return ReparseReport()


def _cannot_write(folder: Path) -> StoreError:
    return StoreError(
        f"Another version of bdlaw made the store in {folder}, and it is read-only here. Run"
        f" `bdlaw --data-dir {quoted(str(folder))} upgrade` as a user who may write it, or use a"
        " copy that you may write."
    )


def _rebuild_aloud(store: Store, in_parallel: bool) -> ReparseReport:
    _tell(f"Upgrading the store in {store.folder} for this version of bdlaw. This is done once.")
    with progress_bar("Upgrading") as progress:
        report = rebuild(store, progress, in_parallel)
    for act_id, problems in report.problems.items():
        for problem in problems:
            _tell(f"Act {act_id} keeps its earlier reading: {problem}")
    _tell(f"Upgraded {counted(report.acts, 'act')}; {len(report.changed):,} read differently now.")
    if report.problems:
        _tell(f"`{command('verify')}` names those that could not be parsed again.")
    return report


def _tell(line: str) -> None:
    """Standard output is the command's own, and may be JSON."""
    print(printable(line), file=sys.stderr, flush=True)
